import type { Page } from '@playwright/test';
import { TrainingService } from '@tactica/client';
import {
  button,
  clickSquare,
  drag,
  expectSquares,
  link,
  moves,
  myTurn,
  play,
  prompt,
} from './support/board';
import { expect, signedInTest as test } from './support/fixtures';

test('a Puzzle is solved by click and by drag', async ({ page }) => {
  await page.goto('/puzzles?theme=mateIn2');
  await myTurn(page);
  await expect(page).toHaveURL('/puzzles?theme=mateIn2&id=doubled');
  await expect(prompt(page)).toContainText('Find the best Move for Black');
  await expect(page.getByRole('img', { name: 'Chessboard, black at the bottom' })).toBeVisible();
  await expectSquares(page, '.last-move', ['a2', 'a3']);

  await clickSquare(page, 'g8');
  await expectSquares(page, '.move-dest', ['f8', 'h8']);
  await clickSquare(page, 'c1');
  await expectSquares(page, '.selected', []);

  await play(page, 'd7d1');
  await expect(moves(page)).toHaveText(['a3', 'Rd1+', 'Rxd1']);
  const details = page.getByRole('region', { name: 'Puzzle', exact: true });
  const rating = page.getByRole('region', { name: 'Puzzle rating' });
  await expect(details).not.toContainText(/1637|Sacrifice/);
  await expect(rating).not.toContainText(/[+−]/);

  await drag(page, 'd8d1');
  await expect(prompt(page)).toContainText('Solved!');
  await expectSquares(page, '.check', ['g1']);
  await expect(rating).toContainText(/\+\d+/);
  await expect(details).toContainText('1637');
  await expect(details.locator('.puzzle-themes .badge')).toHaveCount(3);
  await expect(details).toContainText('Sacrifice');
  await expect(link(page, 'Lichess puzzle database')).toBeVisible();

  await page.keyboard.press('ArrowLeft');
  await expectSquares(page, 'piece.white.rook', ['d1']);
});

test('a wrong Move offers another try, unrated, and keeps the right one back', async ({
  page,
  player,
}) => {
  await page.goto('/puzzles?theme=backRankMate');
  await play(page, 'b1b7');
  await expect(prompt(page)).toHaveText('Rb7 is not the MoveTry another Move, unrated.');
  await expect(page.locator('.rating .badge')).toHaveText(/^−\d+$/);
  await myTurn(page);
  await expectSquares(page, 'piece.white.rook', ['b1', 'e1']);
  await expect(page.locator('.cg-shapes line')).toHaveCount(0);
  const before = await player.client(TrainingService).getRating({});

  await play(page, 'e1e8');
  await expect(prompt(page)).toContainText('Solved, unrated');
  expect(await player.client(TrainingService).getRating({})).toEqual(before);
});

test('a Hint warns first, then play goes on unrated', async ({ page, player }) => {
  await page.goto('/puzzles?theme=mateIn2');
  await play(page, 'd7d1');
  await expect(moves(page)).toHaveCount(3);
  await button(page, 'Hint').click();
  await expect(page.getByRole('dialog')).toContainText('counts as a failure');
  await button(page, 'Cancel').click();
  expect((await player.client(TrainingService).getAttempt({})).outcome).toBeUndefined();

  await button(page, 'Hint').click();
  await button(page, 'Take the Hint').click();
  await expectSquares(page, '.mark-hint', ['d8']);
  await expect(page.locator('.rating .badge')).toHaveText(/^−/);
  await expect(button(page, 'Next Puzzle')).toBeVisible();
  await play(page, 'd8d1');
  await expect(prompt(page)).toContainText('Solved, unrated');
});

test('giving up is explicit, and help is free afterwards', async ({ page }) => {
  await page.goto('/puzzles?theme=mateIn2');
  await myTurn(page);
  await button(page, 'Give up').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Give up' }).click();
  await expect(prompt(page)).toContainText('You gave up');
  await expect(moves(page)).toHaveCount(1);

  await button(page, 'Hint').click();
  await expectSquares(page, '.mark-hint', ['d7']);
  await button(page, 'Show solution').click();
  await expect(moves(page)).toHaveText(['a3', 'Rd1+', 'Rxd1', 'Rxd1#']);
  await expectSquares(page, 'piece.black.rook', ['d1']);
});

test('promotion offers four pieces, can be cancelled, and takes a knight', async ({ page }) => {
  await page.goto('/puzzles?theme=promotion');
  await play(page, 'e7e8');
  const chooser = page.getByRole('dialog', { name: 'Promote to' });
  await expect(chooser.locator('piece')).toHaveCount(4);
  await button(page, 'Cancel the promotion').click();
  await expectSquares(page, 'piece.white.pawn', ['e7']);

  await drag(page, 'e7e8');
  await button(page, 'Knight').click();
  await expect(moves(page)).toHaveText(['a5', 'e8=N+', 'Kf8']);
  await play(page, 'e8c7');
  await expect(prompt(page)).toContainText('Solved!');
});

test('castling and en passant leave the right pieces', async ({ page }) => {
  await page.goto('/puzzles?theme=enPassant');
  await play(page, 'd5c6');
  await expectSquares(page, 'piece.pawn', ['c6']);
  await page.goto('/puzzles?theme=quietMove');
  await play(page, 'e1g1');
  await expect(moves(page)).toHaveText(['a6', 'O-O+', 'Ke7']);
  await expectSquares(page, 'piece.white', ['f1', 'g1']);
});

test('the king castles onto its rook, by clicks, by drag or typed', async ({ page }) => {
  await page.goto('/puzzles?theme=quietMove');
  const type = async (page: Page, uci: string) => {
    await myTurn(page);
    await page.getByLabel('Type a Move').fill(uci);
    await button(page, 'Play').click();
  };
  for (const move of [play, drag, type]) {
    await move(page, 'e1h1');
    await expect(moves(page)).toHaveText(['a6', 'O-O+', 'Ke7']);
    await expectSquares(page, 'piece.white.king', ['g1']);
    await play(page, 'f1a1');
    await expect(prompt(page)).toContainText('Solved');
    await button(page, 'Retry, unrated').click();
    await expect(moves(page)).toHaveText(['a6']);
  }
});

test('a Theme waits for the pending Puzzle, survives Next, and runs dry', async ({ page }) => {
  await page.goto('/puzzles?theme=backRankMate');
  await myTurn(page);
  await button(page, 'Theme Back-rank mate').click();
  await expect(page.getByRole('dialog').getByRole('combobox')).toHaveCount(0);
  await page.getByRole('radio', { name: /^Mate in 2/ }).check();
  await button(page, 'Train').click();
  await expect(page.getByText('You had already started this Puzzle')).toBeVisible();
  await expect(page).toHaveURL('/puzzles?theme=mateIn2&id=backRank');

  await play(page, 'e1e8');
  await button(page, 'Next Puzzle').click();
  await expect(page).toHaveURL('/puzzles?theme=mateIn2&id=doubled');
  await play(page, 'h7h6');
  await button(page, 'Next Puzzle').click();
  await expect(page.getByText('No Puzzle left in this choice')).toBeVisible();
  await link(page, 'Train on mixed Puzzles').click();
  await myTurn(page);
  const notice = page.getByText('You had already started this Puzzle');
  await expect(notice).toBeHidden();
  await button(page, 'Theme Mixed').click();
  await page.getByRole('radio', { name: /^Mixed/ }).check();
  await button(page, 'Train').click();
  await expect(notice).toBeVisible();
});

test('a bad address says so, and offers a way on', async ({ page }) => {
  for (const [address, message] of [
    ['/puzzles?theme=nonsense', 'There is no such Theme'],
    ['/puzzles?id=doubled', 'This Puzzle is not one of yours'],
    ['/puzzles?id=%20%25', 'This Puzzle is not one of yours'],
    ['/puzzles/replay/doubled', 'This Puzzle cannot be replayed'],
    ['/puzzles/history?page=damaged', 'This page of your History does not exist'],
    ['/nowhere', 'There is no such page'],
  ]) {
    await page.goto(address);
    await expect(page.getByText(message)).toBeVisible();
    await expect(page.locator('main a.button')).toBeVisible();
  }
});

test('the provisional icon explains itself, and goes when the server says so', async ({
  page,
  player,
}) => {
  await page.goto('/puzzles?theme=backRankMate');
  await button(page, 'Provisional').focus();
  await expect(page.getByRole('tooltip')).toContainText('moves fast while the site learns');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('tooltip')).toBeHidden();

  // Solving one and failing one, in turn, settles the Puzzle rating.
  const training = player.client(TrainingService);
  await training.showSolution({ puzzleId: 'backRank' });
  for (let count = 0; count < 14; count++) {
    const { puzzle } = await training.nextPuzzle({ theme: 'enPassant' });
    await training.playMove({ puzzleId: puzzle!.id, uci: count % 2 ? 'd5d6' : 'd5c6' });
  }
  const { rating } = await training.getRating({});
  expect(rating!.provisional).toBe(false);
  await page.reload();
  await expect(page.locator('.rating strong')).toHaveText(String(rating!.value));
  await expect(button(page, 'Provisional')).toBeHidden();
});

test('a change stands beside the Puzzle rating that it led to, in the result’s colour', async ({
  page,
}) => {
  const rating = page.getByRole('region', { name: 'Puzzle rating' });
  await page.goto('/puzzles?theme=skewer');
  await play(page, 'd5d6');
  await expect(rating.locator('.badge.bad')).toHaveText('±0');

  await page.goto('/puzzles?theme=enPassant');
  await play(page, 'd5d6');
  const change = await rating.locator('.badge').innerText();
  const then = await rating.locator('strong').innerText();
  await button(page, 'Next Puzzle').click();
  await expect(prompt(page)).toContainText('Your turn');
  await play(page, 'd5c6');
  await expect(prompt(page)).toContainText('Solved!');
  const now = await rating.locator('strong').innerText();

  await page.goBack();
  await expect(prompt(page)).toContainText('d6 is not the Move');
  await expect(rating.locator('strong')).toHaveText(now);
  await expect(rating.locator('.badge')).toHaveCount(0);
  await expect(page.locator('.puzzle-details')).toContainText(`after it${then} ${change}`);
});

test('the Theme outlasts a visit to the History, until another is chosen', async ({ page }) => {
  const leaveAndReturn = async () => {
    await link(page, 'History').click();
    await expect(page.locator('.history-row')).toHaveCount(1);
    await page.reload();
    await link(page, 'Puzzles').click();
    await myTurn(page);
  };
  await page.goto('/puzzles?theme=enPassant');
  await play(page, 'd5c6');
  await expect(prompt(page)).toContainText('Solved!');
  await leaveAndReturn();
  await expect(page).toHaveURL(/theme=enPassant&id=passing/);
  await leaveAndReturn();
  await expect(page.getByText('You had already started this Puzzle')).toBeHidden();

  await page.getByRole('button', { name: /^Theme/ }).click();
  await page.getByRole('radio', { name: /^Mixed/ }).check();
  await button(page, 'Train').click();
  await expect(page).toHaveURL(/\?id=passing/);
  await leaveAndReturn();
  await expect(button(page, 'Theme Mixed')).toBeVisible();
});
