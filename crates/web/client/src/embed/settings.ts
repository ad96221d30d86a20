/** What an element's attributes ask for. */

import { RunKind } from '@tactica/client';
import { type Choice, isReadable, readChoice } from '../play/puzzle/choice';

const OF_CHOICE = ['theme', 'any', 'not', 'opening', 'min', 'max', 'offset'];
export const ATTRIBUTES = ['mode', 'join-code', 'name', ...OF_CHOICE];

const KINDS = {
  storm: RunKind.STORM,
  streak: RunKind.STREAK,
  daily: RunKind.DAILY,
  set: RunKind.SET,
} as const;

export interface RunSettings {
  mode: keyof typeof KINDS;
  kind: RunKind;
  joinCode: string;
  /** What the Set's owner will call the Player. */
  name: string;
}

export type Settings =
  { mode: 'training'; choice: Choice } | RunSettings | { mode: 'invalid'; attributes: string };

export function readSettings(element: Element): Settings {
  const read = (name: string): string => element.getAttribute(name)?.trim() ?? '';
  const joinCode = read('join-code');
  const mode = read('mode').toLowerCase() || (joinCode ? 'set' : 'training');
  if (mode === 'training') {
    const query = new URLSearchParams(OF_CHOICE.map((name) => [name, read(name)]));
    const choice = readChoice(query.toString());
    return isReadable(choice)
      ? { mode, choice }
      : { mode: 'invalid', attributes: 'min, max, offset' };
  }
  if (!Object.hasOwn(KINDS, mode)) return { mode: 'invalid', attributes: 'mode' };
  if (mode === 'set' && !joinCode) return { mode: 'invalid', attributes: 'join-code' };
  const known = mode as keyof typeof KINDS;
  return { mode: known, kind: KINDS[known], joinCode, name: read('name') };
}
