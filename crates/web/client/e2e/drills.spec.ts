import { fromBinary, toBinary } from '@bufbuild/protobuf';
import type { Page } from '@playwright/test';
import { PlayDrillMoveRequestSchema } from '@tactica/client';
import {
  button,
  expectInView,
  expectSquares,
  link,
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
  PHONE,
  signedInTest as test,
  SMALL_PHONES,
} from './support/fixtures';

test.beforeEach(({ player }) => needsEngine(player));

/** Types the Player's Moves. The server supplies the answers. */
async function type(page: Page, line: string) {
  for (const uci of line.split(' ')) {
    await myTurn(page);
    const count = await moves(page).count();
    await moveField(page).fill(uci);
    await page.keyboard.press('Enter');
    await expect(moves(page).nth(count)).toBeAttached();
  }
}

test('a win is played to checkmate, and leads to the next drill', async ({ page }) => {
  await page.goto('/coach/drills');
  await page.getByRole('link', { name: 'Mate with the queen' }).click();
  await type(page, 'd1d3 d3d4 d4e3 e3e4 e4f3 f3f4 f4g3 g3g4 g4g5 e1f2 f2f3 f3f4 f4f5 f5f6 g5g7');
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

test('a draw is held, and can be started over', async ({ page }) => {
  await page.goto('/coach/drills/square-of-the-pawn');
  await expect(prompt(page)).toContainText('for 20 more Moves');
  await type(page, 'g3f4');
  await expect(prompt(page)).toContainText('for 19 more Moves');
  await type(page, 'f4e5 e5d6 d6c7 c7b8');
  await expect(prompt(page)).toContainText('You held the draw');
  await expect(prompt(page)).toContainText('Insufficient material.');
  await button(page, 'Start over').click();
  await expect(prompt(page)).toContainText('Hold the draw with Black');
  await expect(moves(page)).toHaveCount(0);
  await expectSquares(page, 'piece.black', ['g3']);
});

test('the Saavedra drill shows its idea, and outlasts a reload', async ({ page }) => {
  await page.goto('/coach/drills/saavedra');
  await button(page, 'Hint').click();
  await expect(prompt(page)).toContainText('Play c7.');
  await type(page, 'c6c7 b6b5 b5b4 b4b3 b3c2');
  await myTurn(page);
  await page.reload();
  await expect(moves(page)).toHaveText('c7 Rd6+ Kb5 Rd5+ Kb4 Rd4+ Kb3 Rd3+ Kc2 Rd4'.split(' '));

  await type(page, 'c7c8q');
  await expect(prompt(page)).toContainText('c8=R was better.');
  await button(page, 'Show the rest').click();
  await expect(moves(page).last()).toHaveText('Qxc4');
  await button(page, 'Try again from there').click();
  await type(page, 'c7c8r');
  await expect(prompt(page)).toContainText('It could go on 6… Ra4 7. Kb3.');
});

test('a mate that runs out of Moves is counted down, and then too slow', async ({ page }) => {
  // 48 Moves go in front of the page's own. The rook walks a round of 16 squares and the black
  // king one of 3, so that no position comes back before the start does.
  const round = (squares: string, move: number) => {
    const all = squares.split(' ');
    return all[move % all.length] + all[(move + 1) % all.length];
  };
  const idle = Array.from({ length: 48 }, (_, move) => [
    round('a1 b1 c1 d1 d2 c2 b2 b3 c3 d3 g3 g2 h2 h3 a3 a2', move),
    round('e5 e6 f5', move),
  ]).flat();
  await page.route('**/PlayDrillMove', async (route) => {
    const request = fromBinary(PlayDrillMoveRequestSchema, route.request().postDataBuffer()!);
    request.line.unshift(...idle);
    await route.continue({ postData: Buffer.from(toBinary(PlayDrillMoveRequestSchema, request)) });
  });
  await page.goto('/coach/drills/rook-mate');
  await type(page, 'a1a4');
  await expect(prompt(page)).toContainText('1 Move left before the fifty-move rule.');
  await type(page, 'e1e2');
  await expect(prompt(page)).toHaveText(/^Too slow/);
  await expect(moves(page)).toHaveText(['Ra4', 'Kd5', 'Ke2', 'Kc5']);
  await button(page, 'Try again').click();
  await expect(moves(page)).toHaveCount(0);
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
  await expect(prompt(page)).toContainText('Il fallait jouer Dd3.');
  for (const size of SMALL_PHONES) {
    await page.setViewportSize(size);
    const parts = ['.stage-board', '.prompt', '.move-browser', '.actions'];
    await expectInView(page, ...parts.map((part) => page.locator(part)));
  }

  await button(page, 'Reprendre à ce coup').click();
  await expect(moves(page)).toHaveCount(0);
  await expectSquares(page, 'piece.white.queen', ['d1']);
  await play(page, 'd1d3');
  await expect(moves(page)).toHaveCount(2);
  await expect(prompt(page)).not.toContainText('échappé');
});
