import type { ComponentChildren } from 'preact';
import { Icon } from './Icon';

interface Props {
  tone: 'plain' | 'good' | 'bad' | 'info' | 'warn';
  icon: string;
  /** Whether it answers what the Player just did, so that screen readers say it at once. */
  urgent?: boolean;
  buttons?: ComponentChildren;
  children: ComponentChildren;
}

export function Notice({ tone, icon, urgent, buttons, children }: Props) {
  return (
    <div class={`notice ${tone}`} role={urgent ? 'alert' : 'status'}>
      <Icon path={icon} />
      <p>{children}</p>
      {buttons}
    </div>
  );
}
