import { fromBinary } from '@bufbuild/protobuf';
import type { Page } from '@playwright/test';
import { CoachService, PlayDrillMoveResponseSchema } from '../src/gen/tactica/v1/coach_pb';
import { button, expectSquares, link, moves, myTurn, play, prompt } from './support/board';
import {
  expect,
  expectAccessible,
  needsEngine,
  PHONE,
  type Player,
  signedInTest as test,
} from './support/fixtures';

test.beforeEach(({ player }) => needsEngine(player));

/** Opens a drill and types the engine's own best Moves until it is over. */
async function playOut(page: Page, player: Player, id: string) {
  const coach = player.client(CoachService);
  let board = (await coach.listDrills({})).drills.find((drill) => drill.id === id)!.board!;
  await page.goto(`/coach/drills/${id}`);
  while (board.legalMoves.length > 0) {
    const { best } = await coach.gradeMove({ fen: board.fen, uci: board.legalMoves[0] });
    await myTurn(page);
    const answered = page.waitForResponse('**/PlayDrillMove');
    await page.getByLabel('Type a Move').fill(best!.step!.uci);
    await page.keyboard.press('Enter');
    // A gRPC-Web frame is a flag, a length and the message.
    const frames = await (await answered).body();
    const message = frames.subarray(5, 5 + frames.readUInt32BE(1));
    board = fromBinary(PlayDrillMoveResponseSchema, message).board!;
  }
}

test('a win is played to checkmate, and leads to the next drill', async ({ page, player }) => {
  await playOut(page, player, 'queen-mate');
  await expect(prompt(page)).toContainText('You won it');
  await expect(moves(page).last()).toHaveText(/#$/);
  await expect(link(page, 'Next drill')).toBeFocused();
  await expectAccessible(page);

  await page.keyboard.press('Enter');
  await expect(page).toHaveURL('/coach/drills/rook-mate');
  await expect(prompt(page)).toContainText('Win with White');
  await expect(moves(page)).toHaveCount(0);
  await expectSquares(page, 'piece.white', ['a1', 'e1']);
});

test('a draw is held, and can be started over', async ({ page, player }) => {
  await playOut(page, player, 'square-of-the-pawn');
  await expect(prompt(page)).toContainText('You held the draw');
  await button(page, 'Start over').click();
  await expect(prompt(page)).toContainText('Hold the draw with Black');
  await expect(moves(page)).toHaveCount(0);
  await expectSquares(page, 'piece.black', ['g3']);
});

test('a drill says where the win slipped, in French on a phone', async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.goto('/coach');
  await button(page, 'Français').click();
  const drill = page.getByRole('link', { name: 'Mat avec la dame' });
  await expect(drill).toBeVisible();
  await expectAccessible(page);
  await drill.click();
  await expect(prompt(page)).toContainText('Gagnez avec les Blancs');
  await play(page, 'd1d4');
  await expect(prompt(page)).toContainText('votre coup 1, Dd4+.');
  await expect(moves(page)).toHaveText(['Dd4+?', 'Rxd4']);

  await button(page, 'Reprendre à ce coup').click();
  await expect(moves(page)).toHaveCount(0);
  await expectSquares(page, 'piece.white.queen', ['d1']);
  await play(page, 'd1d3');
  await expect(moves(page)).toHaveCount(2);
  await expect(prompt(page)).not.toContainText('échappé');
});
