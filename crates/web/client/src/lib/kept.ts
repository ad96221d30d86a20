/** Unrated play, which the server does not store. A tab keeps that of the page that it is on. */

const KEY = 'tactica.play';

let player: (() => string | undefined) | undefined;

/** Nothing is kept until this says how to tell who plays. */
export function keepPlayOf(who: () => string | undefined): void {
  player = who;
}

/** Play is only given back to the same Player, at the same address, by the same build. */
const owner = (): string =>
  JSON.stringify([player?.(), location.pathname, location.search, import.meta.url]);

// JSON has no bigint, and the contract's ids and times are such.
const pack = (_: string, value: unknown): unknown =>
  typeof value === 'bigint' ? { $bigint: String(value) } : value;

function unpack(_: string, value: unknown): unknown {
  const { $bigint } = Object(value) as { $bigint?: string };
  return $bigint === undefined ? value : BigInt($bigint);
}

/** Keeps `play`, which is plain data, in place of what was kept. Null forgets. */
export function keepPlay(play: unknown): void {
  if (!player) return;
  try {
    sessionStorage.removeItem(KEY);
    if (play === null || player() === undefined) return;
    sessionStorage.setItem(KEY, JSON.stringify([owner(), play], pack));
  } catch {
    // Where storage is refused or full, a reload starts over.
  }
}

export function keptPlay(): unknown {
  try {
    const [keptFor, play] = JSON.parse(sessionStorage.getItem(KEY) ?? '[]', unpack) as unknown[];
    return keptFor === owner() ? play : undefined;
  } catch {
    return undefined;
  }
}
