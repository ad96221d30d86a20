import type { Page, Route } from '@playwright/test';
import { Assessment, CoachService } from '@tactica/client';
import {
  button,
  clickSquare,
  drag,
  expectInView,
  expectSquares,
  moveField,
  moves,
  myTurn,
  play,
  prompt,
} from './support/board';
import {
  expect,
  expectAccessible,
  needsEngine,
  signedInTest as test,
  SMALL_PHONES,
} from './support/fixtures';

async function setUp(page: Page, fen: string) {
  await page.getByLabel('Position (FEN)').fill(fen);
  await page.getByLabel('Position (FEN)').press('Enter');
}

const grading = (fen: string) => `/coach/moves?fen=${encodeURIComponent(fen)}`;

test('an exercise is assessed, played and graded', async ({ page, player }) => {
  const coach = player.client(CoachService);
  const { board } = await coach.getExercise({ number: 1 });
  const { moves: ranked } = await coach.answerExercise({
    number: 1,
    assessment: Assessment.EQUAL,
    uci: board!.legalMoves[0],
  });
  const best = ranked[0].step!;

  await page.goto('/coach');
  await page.getByRole('link', { name: 'Positional exercises' }).click();
  await expect(page).toHaveURL(/\/coach\/exercises\?n=\d+/);
  await page.goto('/coach/exercises?n=1');
  await expect(prompt(page)).toContainText('Who stands better?');
  await page.getByLabel('It is equal').check();
  await expect(prompt(page)).toContainText('Now pick a Move');
  await play(page, best.uci);
  await expect(prompt(page)).toContainText(`${best.san}: Best`);
  await expect(page.getByRole('alert')).toContainText('Your assessment is');
  await expect(page.locator('.coach-ranking li').first()).toContainText(`${best.san} yours`);
  await expectAccessible(page);

  await button(page, 'Next exercise').click();
  await expect(page).toHaveURL('/coach/exercises?n=2');
  await expect(prompt(page)).toContainText('Who stands better?');
  await page.goto('/coach/exercises?n=999999');
  await expect(page.getByRole('alert')).toContainText('There is no such exercise');
});

test.describe('in French', () => {
  test.use({ locale: 'fr-FR' });

  test('a phone shows an exercise’s board with its choices, then with its verdict', async ({
    page,
  }) => {
    const expectAllInView = async (...more: string[]) => {
      for (const size of SMALL_PHONES) {
        await page.setViewportSize(size);
        const parts = ['.stage-board', '.prompt', ...more].map((part) => page.locator(part));
        await expectInView(page, ...parts);
      }
    };
    await page.goto('/coach/exercises?n=1');
    await expectAllInView('.coach-assessments');
    await page.getByLabel('Net avantage noir').check();
    await expect(prompt(page)).toContainText('Choisissez un coup');
    await expectAccessible(page);
    await play(page, 'f3h4');
    await expect(prompt(page)).toContainText('Dxh4 le punit');
    await expectAllInView('.move-browser', '.actions', '.notice');
  });
});

test.describe('with an engine', () => {
  test.beforeEach(({ player }) => needsEngine(player));

  test('Moves are graded in any position, and can be taken back', async ({ page }) => {
    await page.goto('/coach/moves');
    await myTurn(page);
    await setUp(page, 'r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1');
    await expectSquares(page, 'piece.white.rook', ['e1', 'e2']);

    await play(page, 'e1a1');
    await expect(prompt(page)).toContainText('Ra1: Blunder');
    await expect(moves(page)).toHaveText(['Ra1??']);
    const refutation = page.getByRole('region', { name: 'The reply that punishes it' });
    await expect(refutation).toContainText('1… Rxa1+');
    await button(page, 'Take back').click();
    await expectSquares(page, 'piece.white.rook', ['e1', 'e2']);
    await play(page, 'e2e8');
    await expect(prompt(page)).toContainText('Re8+: Best');
    await expect(page.getByRole('region', { name: 'Evaluation' })).toContainText('#2');
    const bestLine = page.getByRole('region', { name: 'The best line' });
    await expect(bestLine).toContainText('1. Re8+ Rxe8 2. Rxe8#');
    await play(page, 'a8e8');
    await expect(bestLine).toContainText('1… Rxe8 2. Rxe8#');
  });

  test('a game outlasts a bad FEN, a reload and a take-back in mid-thought', async ({ page }) => {
    const fen = '6k1/5ppp/8/8/8/8/5PPP/Q2R2K1 w';
    await page.goto(grading(fen));
    await play(page, 'a1a7');
    await expect(prompt(page)).toContainText('Qa7: Excellent');
    await expect(prompt(page)).toContainText('Rd8# mates at once.');

    for (const [bad, cause] of [
      ['8/8/8/8/8/8/8/8 w - - 0 1', 'A king is missing.'],
      ['4k3/8/8/8/8/8/8/K3R3 w - - 0 1', 'The side that is not to move is in check'],
      ['e4 e5', 'The board must be eight ranks'],
    ]) {
      await setUp(page, bad);
      await expect(page.getByRole('alert')).toContainText(cause);
    }
    await expect(moves(page)).toHaveText(['Qa7']);
    await page.reload();
    await expect(moves(page)).toHaveText(['Qa7']);

    const held = new Promise<Route>((hold) => void page.route('**/GradeMove', hold, { times: 1 }));
    await play(page, 'h7h6');
    await held;
    await expect(prompt(page)).toContainText('Thinking…');
    await button(page, 'Take back').click();
    await expectSquares(page, 'piece.black.pawn', ['f7', 'g7', 'h7']);
    await expect(moves(page)).toHaveText(['Qa7']);

    await setUp(page, fen);
    await expect(moves(page)).toHaveCount(0);
    await play(page, 'd1d8');
    await expect(prompt(page)).toContainText('Checkmate: White wins');
    for (const size of SMALL_PHONES) {
      await page.setViewportSize(size);
      const parts = ['.stage-board', '.prompt', '.move-browser', '.actions'];
      await expectInView(page, ...parts.map((part) => page.locator(part)));
    }

    await page.goto(grading('k6P/8/8/8/8/8/8/K7 w'));
    await button(page, 'Français').click();
    await expect(page.getByRole('alert')).toContainText('Un pion est sur la première');
  });

  test('every kind of draw is announced, and ends the game', async ({ page }) => {
    await page.goto(grading('4k3/8/8/8/8/8/8/4KB2 w'));
    await expect(prompt(page)).toContainText('Insufficient material: a draw');
    for (const [fen, line, rule] of [
      ['7k/8/5K2/8/8/8/8/6Q1 w', 'g1g6', 'Stalemate'],
      ['4k3/8/8/8/8/8/4r3/4KB2 w', 'e1e2', 'Insufficient material'],
      ['4k3/8/8/8/8/8/8/R3K3 w - - 99 80', 'a1a2', 'Fifty-move rule'],
      ['k7/p7/P7/8/8/8/8/K7 w', 'a1b1 a8b8 b1a1 b8a8 a1b1 a8b8 b1a1 b8a8', 'Threefold repetition'],
    ]) {
      await setUp(page, fen);
      await expect(prompt(page)).toContainText('White to move');
      for (const [count, uci] of line.split(' ').entries()) {
        await myTurn(page);
        await moveField(page).fill(uci);
        await moveField(page).press('Enter');
        await expect(moves(page)).toHaveCount(count + 1);
      }
      await expect(prompt(page)).toContainText(`${rule}: a draw`);
      await expect(page.getByRole('region', { name: 'Evaluation' })).toContainText('½–½');
      await expect(page.locator('.stage')).toHaveAttribute('data-phase', 'over');
    }
  });

  test('either king castles onto its rook, where it may', async ({ page }) => {
    await page.goto(grading('r3k2r/8/8/8/8/8/8/R3K2R w Qk - 0 1'));
    await myTurn(page);
    await clickSquare(page, 'e1');
    await expectSquares(page, 'square.move-dest', ['a1', 'c1', 'd1', 'd2', 'e2', 'f1', 'f2']);
    await clickSquare(page, 'a1');
    await expect(moves(page)).toHaveText([/^O-O-O/]);
    await drag(page, 'e8h8');
    await expect(moves(page)).toHaveText([/^O-O-O/, /^O-O(?!-)/]);
    await expectSquares(page, 'piece.king', ['c1', 'g8']);
    await expectSquares(page, 'piece.rook', ['a8', 'd1', 'f8', 'h1']);

    // A rook that can go from e1 to g1 is not castling.
    await page.goto(grading('k7/8/8/8/8/8/4P3/3KR2R w - - 0 1'));
    await myTurn(page);
    await clickSquare(page, 'e1');
    await expectSquares(page, 'square.move-dest', ['f1', 'g1']);
  });
});
