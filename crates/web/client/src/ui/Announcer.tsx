import { Store, useStore } from '../lib/store';

const KEPT = 8;
const spoken = new Store<{ key: number; text: string }[]>([]);

export const forgetSpoken = (): void => spoken.set([]);

/** Says `text` to screen readers, after whatever they are saying. */
export function announce(text: string): void {
  const key = (spoken.value.at(-1)?.key ?? 0) + 1;
  spoken.set([...spoken.value, { key, text }].slice(-KEPT));
}

export function Announcer() {
  return (
    <div class="sr-only" role="log" aria-live="polite">
      {useStore(spoken).map(({ key, text }) => (
        <p key={key}>{text}</p>
      ))}
    </div>
  );
}
