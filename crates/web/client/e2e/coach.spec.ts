import { Assessment, CoachService } from '../src/gen/tactica/v1/coach_pb';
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
import {
  expect,
  expectAccessible,
  needsEngine,
  PHONE,
  signedInTest as test,
} from './support/fixtures';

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

test('a phone shows every assessment with the board, above its tabs', async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.goto('/coach/exercises?n=1');
  const last = page.getByLabel('Black is clearly better');
  const choice = (await last.boundingBox())!;
  const tab = (await link(page, 'Coach').boundingBox())!;
  expect(choice.y + choice.height).toBeLessThanOrEqual(tab.y);
  await last.check();
  await expect(prompt(page)).toContainText('Now pick a Move');
  await expectAccessible(page);
});

test.describe('with an engine', () => {
  test.beforeEach(({ player }) => needsEngine(player));

  test('Moves are graded in any position, and can be taken back', async ({ page }) => {
    await page.goto('/coach/moves');
    await myTurn(page);
    const setUp = async (fen: string) => {
      await page.getByLabel('Position (FEN)').fill(fen);
      await button(page, 'Set up').click();
    };
    await setUp('8/8/8/8/8/8/8/8 w - - 0 1');
    await expect(page.getByRole('alert')).toContainText('not the FEN of a legal position');
    await setUp('r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1');

    await play(page, 'e1a1');
    await expect(prompt(page)).toContainText('Ra1: Blunder');
    await expect(moves(page)).toHaveText(['Ra1??']);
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

  test('either king castles onto its rook, where it may', async ({ page }) => {
    await page.goto(`/coach/moves?fen=${encodeURIComponent('r3k2r/8/8/8/8/8/8/R3K2R w Qk - 0 1')}`);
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
    await page.goto(`/coach/moves?fen=${encodeURIComponent('k7/8/8/8/8/8/4P3/3KR2R w - - 0 1')}`);
    await myTurn(page);
    await clickSquare(page, 'e1');
    await expectSquares(page, 'square.move-dest', ['f1', 'g1']);
  });
});
