import type { ComponentChildren } from 'preact';
import { Loading } from './Loading';

/** Stands in for a page that is not there. With no children to say why, it is still loading. */
export function StandIn({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="page narrow">
      <h1 class="sr-only">{title}</h1>
      {children || <Loading />}
    </div>
  );
}
