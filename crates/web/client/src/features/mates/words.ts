import type { MateStep } from '@tactica/client';
import type { messages } from './messages';
import { piecesOf, pointsOf } from './position';

/** A move in words, such as "Red: Chariot from a1 to a8, check". */
export function inWords(t: typeof messages.en, fenBefore: string, step: MateStep): string {
  const [from, to] = pointsOf(step.iccs);
  const pieces = piecesOf(fenBefore);
  const [mover, taken] = [pieces.get(from), pieces.get(to)];
  const parts = [
    mover && t.spokenMove(t.sides[mover.side], t.roles[mover.role], from, to),
    taken && t.takes(t.roles[taken.role]),
    step.checkedGeneral && t.check,
  ];
  return parts.filter(Boolean).join(', ');
}
