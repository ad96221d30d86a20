import type { Page } from '@playwright/test';
import { SetService } from '@tactica/client';
import type { Player } from './fixtures';

/** Legal in every position of `MATES`, and never the solution. */
export const MISS = 'Kh1';

/** Thirty back-rank mates, which differ by the rook's square. */
export const MATES = [1, 2, 3, 4, 5, 6].flatMap((rank) =>
  [...'abcde'].map((file, left) => {
    const ranks = ['8', '8', '8', '8', '8', '6K1'];
    const rest = rank === 1 ? `${5 - left}K1` : 7 - left;
    ranks[6 - rank] = `${left || ''}R${rest}`;
    return { fen: `6k1/5ppp/${ranks.join('/')} w - - 0 1`, san: `R${file}8#` };
  }),
);

export const chapter = (fen: string, moves: string) =>
  `[Event "Back rank"]\n[FEN "${fen}"]\n\n${moves} *\n\n`;

/** The first `count` of `MATES` as a study, each with its number in its prompt. */
export const study = (count = MATES.length) =>
  MATES.slice(0, count)
    .map(({ fen, san }, index) => chapter(fen, `{ Task ${index + 1}. } 1. ${san}`))
    .join('');

/** Drops a file on the page's mark for it. */
export async function drop(page: Page, name: string, text: string) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.locator('.sets-drop').dispatchEvent('drop', { dataTransfer });
}

/** A shared Set of `owner`'s, made beside the browser. */
export async function makeSet(owner: Player, title: string, pgn: string) {
  const sets = owner.client(SetService);
  const setId = (await sets.createSet({ title })).set!.id;
  await sets.addSetPuzzles({ setId, source: { case: 'file', value: Buffer.from(pgn) } });
  return (await sets.updateSet({ setId, shared: true })).set!;
}
