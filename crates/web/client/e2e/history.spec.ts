import { TrainingService } from '@tactica/client';
import { link, myTurn, play, prompt } from './support/board';
import { expect, test } from './support/fixtures';

test('a solved and a failed Puzzle are listed, and one is replayed unrated', async ({
  page,
  player,
}) => {
  await page.goto('/puzzles/history');
  await expect(link(page, 'Solve a Puzzle')).toBeVisible();
  await page.goto('/puzzles?theme=enPassant');
  await play(page, 'd5c6');
  await expect(prompt(page)).toContainText('Solved!');
  await page.goto('/puzzles?theme=backRankMate');
  await play(page, 'b1b7');
  await expect(prompt(page)).toContainText('is not the Move');

  await link(page, 'History').click();
  const rows = page.locator('.history-row');
  await expect(rows).toHaveText([
    /Failed.*−\d+.*Wrong Move: Rb7Time\d+ sec.*1411.*Never/,
    /Solved.*\+\d+/,
  ]);
  await expect(rows.first().locator('piece')).toHaveCount(11);
  await link(page, 'Failed only').click();
  await expect(page).toHaveURL('/puzzles/history?failed=1');
  await expect(rows).toHaveCount(1);

  const before = await player.client(TrainingService).getRating({});
  await link(page, 'Replay Puzzle backRank, unrated').click();
  await myTurn(page);
  await expect(page).toHaveURL('/puzzles/replay/backRank');
  await expect(page.locator('.stage-side')).toContainText('Unrated');
  await play(page, 'e1e8');
  await expect(prompt(page)).toContainText('Solved, unrated');
  expect(await player.client(TrainingService).getRating({})).toEqual(before);

  await link(page, 'Back to the History').click();
  await expect(page).toHaveURL('/puzzles/history?failed=1');
  await link(page, 'All').click();
  await expect(rows).toHaveText([/Failed.*Last Replay.*\d{4}/, /Solved.*Never/]);
});

test('the page is in the URL', async ({ page, player }) => {
  const training = player.client(TrainingService);
  const newestFirst: string[] = [];
  for (let count = 0; count < 14; count++) {
    const { puzzle } = await training.nextPuzzle({ theme: 'enPassant' });
    await training.showSolution({ puzzleId: puzzle!.id });
    newestFirst.unshift(`/puzzles/replay/${puzzle!.id}`);
  }
  const listed = () =>
    page.locator('.history-row a').evaluateAll((links) => links.map((a) => a.getAttribute('href')));

  await page.goto('/puzzles/history');
  await expect.poll(listed).toEqual(newestFirst.slice(0, 12));
  await expect(page.locator('.history-ending').first()).toHaveText('Gave up or saw the solution');
  await link(page, 'Older').click();
  await expect(page).toHaveURL(/page=/);
  await page.reload();
  await expect.poll(listed).toEqual(newestFirst.slice(12));
  await expect(link(page, 'Older')).toBeHidden();
  await page.locator('.history-row a').first().click();
  await play(page, 'd5c6');
  await expect(prompt(page)).toContainText('Solved, unrated');
  await page.reload();
  await link(page, 'Back to the History').click();
  await expect.poll(listed).toEqual(newestFirst.slice(12));
  await link(page, 'Newer').click();
  await expect.poll(listed).toEqual(newestFirst.slice(0, 12));

  // Until the other filter's rows come, there is no token to page with.
  await page.route('**/ListHistory', () => undefined);
  await link(page, 'Failed only').click();
  await expect(link(page, 'Older')).toBeHidden();
});
