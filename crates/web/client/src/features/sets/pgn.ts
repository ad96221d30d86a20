import type { SetPuzzle } from '@tactica/client';
import { colorOf } from '../../board/notation';

/** A Puzzle with its solution, as a Set lists it or a Run leaves it. */
export type Solved = Pick<
  SetPuzzle,
  'startFen' | 'playerColor' | 'solution' | 'prompt' | 'explanation' | 'alternatives'
>;

/** PGN has no way to write a closing brace in a comment. */
const comment = (text: string): string => text && `{ ${text.replaceAll('}', ')')} }`;

/** One Puzzle as a file for AddSetPuzzles: the only way to copy a Set's own Puzzle. */
export function pgnOf(puzzle: Solved): Uint8Array {
  const { startFen, playerColor, solution, prompt, explanation, alternatives } = puzzle;
  const moves = solution.flatMap(({ san }, index) => [
    san,
    ...alternatives.flatMap(({ progress, step }) =>
      progress === index && step ? [`(${step.san}!)`] : [],
    ),
  ]);
  const tags = `[FEN "${startFen}"]\n[Orientation "${colorOf(playerColor)}"]`;
  const text = [comment(prompt), ...moves, comment(explanation), '*'].join(' ');
  return new TextEncoder().encode(`${tags}\n\n${text}\n`);
}
