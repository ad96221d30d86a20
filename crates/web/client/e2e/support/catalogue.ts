import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { signedInTest } from './fixtures';

/** Every Puzzle of this catalogue is the same position. */
export const [RIGHT, WRONG] = ['d5c6', 'd5d6'];

const KINDS = [
  ['pin', 'French_Defense French_Defense_Advance_Variation'],
  ['fork', 'French_Defense French_Defense_Exchange_Variation'],
  ['fork deflection', 'Sicilian_Defense'],
];

/** Sixty Puzzles of each kind, from 1000 to 2180. Each id names its Themes and difficulty. */
export function dump(): string {
  const rows = KINDS.flatMap(([themes, openings]) =>
    Array.from({ length: 60 }, (_, index) => {
      const difficulty = 1000 + 20 * index;
      const id = themes.replace(' ', '') + difficulty;
      const position = '7k/2p5/8/3P4/8/8/8/K7 b - - 0 1';
      return [
        id,
        position,
        `c7c5 ${RIGHT}`,
        difficulty,
        80,
        themes,
        `https://games.example/${id}`,
        openings,
      ].join();
    }),
  );
  return ['PuzzleId,FEN,Moves,Rating,RatingDeviation,Themes,GameUrl,OpeningTags', ...rows].join(
    '\n',
  );
}

/** `signedInTest`, on a server with enough Puzzles to filter and to draw conclusions from. */
export const test = signedInTest.extend({
  serverOptions: [
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), 'tactica-e2e-'));
      const file = join(folder, 'puzzles.csv');
      writeFileSync(file, dump());
      await use({ prepare: [['load', '--strict', file]], flags: ['--no-sample', '--no-engine'] });
      rmSync(folder, { recursive: true });
    },
    { scope: 'worker' },
  ],
});
