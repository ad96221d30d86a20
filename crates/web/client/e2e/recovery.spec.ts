import { TrainingService } from '@tactica/client';
import { button, expectSquares, link, moves, myTurn, play, prompt } from './support/board';
import { expect, loseAnswer, signedInTest as test } from './support/fixtures';

test('a reload resumes mid-line, then shows the result again', async ({ page, player }) => {
  await page.goto('/puzzles?theme=mateIn2');
  await play(page, 'd7d1');
  await expect(moves(page)).toHaveCount(3);
  await page.reload();
  await expect(moves(page)).toHaveText(['a3', 'Rd1+', 'Rxd1']);
  await play(page, 'd8d1');
  const change = await page.locator('.rating .badge').innerText();

  await page.goto('/puzzles?id=doubled');
  await expect(prompt(page)).toContainText('Solved!');
  await expect(page.locator('.rating .badge')).toHaveText(change);
  await link(page, 'History').click();
  await expect(page.locator('.history-row')).toHaveCount(1);
  // Neither the reload nor leaving the page opened an Attempt.
  expect((await player.client(TrainingService).nextPuzzle({})).resumed).toBe(false);
});

test('a second tab catches up, and cannot fail the Attempt', async ({ page, context }) => {
  await page.goto('/puzzles?theme=mateIn2');
  await myTurn(page);
  const other = await context.newPage();
  await other.goto('/puzzles');
  await myTurn(other);

  await play(page, 'd7d1');
  await expect(moves(page)).toHaveCount(3);
  await play(other, 'h7h6');
  await expect(moves(other)).toHaveText(['a3', 'Rd1+', 'Rxd1']);
  await expectSquares(other, 'piece.black.pawn', ['f7', 'g7', 'h7']);

  await play(other, 'd8d1');
  await expect(prompt(other)).toContainText('Solved!');
  await play(page, 'h7h6');
  await expect(prompt(page)).toContainText('Solved!');
});

test('help in a second tab does not deny that the Puzzle is solved', async ({ page, player }) => {
  for (const [help, confirm] of [
    ['Give up', 'Give up'],
    ['Hint', 'Take the Hint'],
    ['Show solution', 'Show solution'],
  ]) {
    await page.goto('/puzzles?theme=enPassant');
    await myTurn(page);
    const puzzleId = new URL(page.url()).searchParams.get('id')!;
    await player.client(TrainingService).playMove({ puzzleId, uci: 'd5c6' });
    await button(page, help).click();
    await page.getByRole('dialog').getByRole('button', { name: confirm }).click();
    await expect(prompt(page)).toContainText('Solved!');
    await expect(moves(page)).toHaveText(['c5', 'dxc6']);
  }
});

test('a Move whose answer is lost is sent again, and counts once', async ({ page, player }) => {
  await page.goto('/puzzles?theme=backRankMate');
  await loseAnswer(page, 'PlayMove');
  await play(page, 'e1e8');
  await expect(page.getByRole('alert')).toContainText('The server cannot be reached');
  await myTurn(page);
  await expectSquares(page, 'piece.white.rook', ['b1', 'e1']);
  const training = player.client(TrainingService);
  const { rating } = await training.getRating({});

  await button(page, 'Try again').click();
  await expect(prompt(page)).toContainText('Solved!');
  await expect(page.locator('.rating .badge')).toHaveText(`+${rating!.value - 1500}`);
  expect((await training.getRating({})).rating).toEqual(rating);
  expect((await training.listHistory({})).entries).toHaveLength(1);
});

test('a page that could not load says so, and tries again', async ({ page }) => {
  for (const [address, lost, shown] of [
    ['/puzzles', '**/NextPuzzle', 'Your turn'],
    ['/puzzles/history', '**/ListHistory', 'Your History is empty'],
    ['/account', '**/AccountPage-*.js', 'Signed in as'],
  ]) {
    await page.route(lost, (route) => route.abort());
    await page.goto(address);
    await expect(page.getByRole('alert')).toContainText('The server cannot be reached');
    await page.unroute(lost);
    await button(page, 'Try again').click();
    await expect(page.getByRole('main').getByText(shown)).toBeVisible();
  }
});
