import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { SetService } from '@tactica/client';
import {
  button,
  confirm,
  expectStageInView,
  link,
  moves,
  myTurn,
  play,
  prompt,
  type,
} from './support/board';
import { expect, expectAccessible, loseAnswer, signedInTest as test } from './support/fixtures';
import { chapter, drop, makeSet, MATES, MISS, study } from './support/study';

const LESSON = chapter(
  '3q2k1/6pp/8/8/7B/8/6PP/3R2K1 w - - 0 1',
  '{ Win the <b>queen</b>. } 1. Rxd8+ { With check. } (1. Bxd8!)',
);
const tiles = (page: Page) => page.locator('.sets-tile');

test('a Set is filled from a filter and a file, edited, exported and deleted', async ({ page }) => {
  await page.goto('/sets');
  await button(page, 'New Set').click();
  await page.getByLabel('Title').fill('Mixed bag');
  await loseAnswer(page, 'CreateSet');
  await button(page, 'Create').click();
  await expect(page.getByRole('alert')).toContainText('cannot be reached');
  await button(page, 'Create').click();

  await button(page, 'Choose by filter').click();
  await page.getByLabel('Minimum').fill('1200');
  await page.getByLabel('Maximum').fill('1600');
  await page.getByLabel('How many').fill('5');
  await confirm(page, 'Add');
  await expect(page.getByRole('alert')).toHaveText(
    '3 Puzzles added. No other Puzzle passes this filter.',
  );
  await expect(tiles(page)).toHaveText([/1290/, /1411/, /1583/]);

  await drop(page, 'notes.txt', 'Bring a board on Tuesday.');
  await expect(page.getByRole('alert')).toContainText('cannot be read as PGN');
  await drop(page, 'huge.pgn', ' '.repeat(5 << 20));
  await expect(page.getByRole('alert')).toContainText('too large');
  const buffer = Buffer.from(`${LESSON}[Event "Club game"]\n\n1. e4 e5 1-0\n`);
  await page.locator('[type=file]').setInputFiles({ name: 'a.pgn', mimeType: '', buffer });
  await expect(page.getByRole('alert')).toHaveText('1 Puzzle added. 1 left out.');
  await expect(page.locator('.sets-notes li')).toHaveText([/^Line 6, left out .*min/]);

  await button(page, 'Remove Puzzle 1').click();
  await confirm(page, 'Remove');
  await expect(tiles(page)).toHaveText([/1411/, /1583/, /Win the <b>queen<\/b>/]);
  await expect(page.locator('main :focus')).toHaveCount(1);
  const saving = page.waitForEvent('download');
  await button(page, 'Download as PGN').click();
  expect(readFileSync(await (await saving).path(), 'utf8').match(/\[FEN /g)).toHaveLength(3);

  await button(page, 'Edit').click();
  await page.getByLabel('Title').fill('Week 2');
  await page.getByLabel('Due').fill('2031-03-04T18:30');
  await confirm(page, 'Save');
  await link(page, 'Sets').click();
  await expect(page.locator('.sets-list li')).toHaveText([
    /Week 2.*3 Puzzles Due Mar 4, 2031, 6:30/,
  ]);
  await link(page, 'Week 2').click();
  await button(page, 'Delete').click();
  await confirm(page, 'Delete');
  await expect(page.getByText('A Set is a list of Puzzles')).toBeVisible();
});

test('a file with no Puzzle leaves no Set behind', async ({ page, player }) => {
  await page.goto('/sets');
  await drop(page, 'game.pgn', '[Event "Club game"]\n\n1. e4 e5 1-0\n');
  await expect(page.getByRole('alert')).toHaveText('No new Puzzle was added. 1 left out.');
  expect((await player.client(SetService).listSets({})).sets).toEqual([]);
  await drop(page, 'game.pgn', study(1));
  await expect(tiles(page)).toHaveCount(1);
});

test('a Set is played in cycles, charted, and cut down to the misses', async ({ page, player }) => {
  const { id } = await makeSet(player, 'Cycles', study(2) + LESSON);
  const answer = async (shown: string, move: string) => {
    await expect(prompt(page)).toContainText(shown);
    await type(page, move);
  };
  await page.goto(`/sets/${id}`);
  await link(page, 'Start').click();
  await answer('Task 1.', MATES[0].san);
  await answer('Task 2.', MISS);
  await expect(prompt(page)).toContainText('Puzzle 2: Missed');
  await page.reload();
  await expect(prompt(page)).toContainText('The Move was Rb8#.');
  await page.getByRole('link', { name: 'Go on later' }).click();
  await link(page, 'Resume at Puzzle 3 of 3').click();
  await answer('Win the <b>queen</b>.', 'Bxd8');
  await expect(page.locator('.runs-lesson')).toHaveText(/With check\..*Also right: 1\.\sBxd8/s);
  await expect(button(page, 'See my result')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(prompt(page)).toContainText('2 of 3 solved');
  await button(page, 'Back to the Set').click();

  await link(page, 'Only my misses').click();
  await answer('Task 2.', MATES[1].san);
  await expect(prompt(page)).toContainText('1 of 1 solved');
  await button(page, 'Back to the Set').click();
  await expect(page.getByText('2 solved at the first try')).toBeVisible();
  await expect(link(page, 'Only my misses')).toBeHidden();

  await link(page, 'Play it again').click();
  await answer('Task 1.', MATES[0].san);
  await answer('Task 2.', MATES[1].san);
  await answer('Win the', 'Rxd8');
  await button(page, 'See my result').click();
  await button(page, 'Back to the Set').click();
  const cells = (name: string) => page.getByRole('table', { name }).getByRole('cell');
  await expect(cells('Accuracy by cycle')).toHaveText(['67%', '100%']);
  await expect(cells('Time by cycle')).toHaveCount(2);
  await expect(page.locator('.runs-table tbody tr')).toHaveText([/3\/3/, /Misses1\/1/, /2\/3/]);
  await expectAccessible(page);
});

test('any resolved Puzzle can be bookmarked, a Set’s own too', async ({ page, player }) => {
  const { id } = await makeSet(player, 'Lesson', LESSON);
  const bookmark = async (choice: string | RegExp, told: string) => {
    await button(page, 'Bookmark').click();
    await page.getByRole('dialog').getByRole('button', { name: choice }).click();
    await expect(page.locator('.sets-bookmarked')).toHaveText(told);
    await expect(button(page, 'Bookmark')).toBeFocused();
  };
  await page.goto('/puzzles?theme=backRankMate');
  await myTurn(page);
  await expect(button(page, 'Bookmark')).toBeHidden();
  await play(page, 'e1e8');
  await bookmark('Create and add', 'Added to Bookmarks');
  await bookmark(/^Bookmarks/, 'Already in Bookmarks');

  await page.goto(`/sets/${id}/play`);
  await myTurn(page);
  await button(page, 'Show solution').click();
  await confirm(page, 'Show solution');
  await expect(moves(page)).toHaveText(['Rxd8+']);
  await bookmark(/^Bookmarks/, 'Added to Bookmarks');

  const sets = player.client(SetService);
  const read = async (setId: string) => (await sets.listSetPuzzles({ setId })).puzzles;
  const [first, copy] = await read((await sets.listSets({})).sets[0].id);
  expect(first.puzzleId).toBe('backRank');
  expect(copy).toEqual({ ...(await read(id))[0], puzzleId: copy.puzzleId });
});

test.describe('in French, whose words are longer', () => {
  test.use({ locale: 'fr-FR' });

  test('a phone keeps the board in view, whatever the prompt', async ({ page, player }) => {
    const wordy = chapter(MATES[0].fen, `{ ${'Cherchez les échecs. '.repeat(23)}} 1. Ra8#`);
    const { id } = await makeSet(player, 'Un titre bien long '.repeat(5), wordy + LESSON);
    await page.goto(`/sets/${id}/play`);
    await myTurn(page);
    await expectStageInView(page, '.move-browser', '.actions');
    await type(page, 'Rh1');
    await expect(prompt(page)).toContainText('Il fallait jouer Ta8#.');
    await expectStageInView(page, '.move-browser', '.actions');
    await expectAccessible(page);
  });
});
