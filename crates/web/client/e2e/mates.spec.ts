import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';
import { MateTrailService } from '@tactica/client';
import { button, link, moves, myTurn, prompt } from './support/board';
import {
  expect,
  expectAccessible,
  loseAnswer,
  PHONE,
  signedInTest as test,
} from './support/fixtures';

// One mate in 1, two in 3 and one in 7.
const MATES = fileURLToPath(new URL('support/mates.jsonl', import.meta.url));
test.use({ serverOptions: { prepare: [['book', 'load', MATES]], flags: ['--no-sample'] } });

const piece = (page: Page, point: string) => page.locator(`.mates-piece[data-point=${point}]`);
const depth = (page: Page, plies: number) =>
  page.getByRole('link', { name: new RegExp(`^Mate in ${plies} `) });

async function onScreen(page: Page, point: string): Promise<[number, number]> {
  const place = { x: 100 * 'abcdefghi'.indexOf(point[0]), y: 100 * (9 - Number(point[1])) };
  return page.locator('.mates-board').evaluate((board: SVGSVGElement, { x, y }) => {
    const at = new DOMPoint(x, y).matrixTransform(board.getScreenCTM()!);
    return [at.x, at.y];
  }, place);
}

async function play(page: Page, ...line: string[]) {
  for (const move of line) {
    await myTurn(page);
    await page.mouse.click(...(await onScreen(page, move.slice(0, 2))));
    await page.mouse.click(...(await onScreen(page, move.slice(2))));
  }
}

test('a new Player starts with a mate in 1, and a quiet move is explained', async ({ page }) => {
  await page.goto('/mates');
  await expect(page.locator('.mates-depths li')).toHaveCount(3);
  await expect(depth(page, 3)).toContainText('0 of 2 solved');
  await expectAccessible(page);
  await depth(page, 7).click();
  await expect(page.locator('.mates-round')).toHaveText('Mate in 7New');
  await link(page, 'All depths').click();
  await link(page, 'Start the trail').click();
  await expect(page.locator('.mates-round')).toHaveText('Mate in 1New');
  await expect(prompt(page)).toContainText('Every move must give check.');

  await play(page, 'h7i9');
  await expect(prompt(page)).toContainText('That move gives no check');
  await play(page, 'e8e9');
  await expect(prompt(page)).toContainText('You found the whole line.');
  await expect(page.locator('.mates-spot.check')).toHaveAttribute('data-point', 'f9');
  await expect(page.getByText('An original composition.')).toBeVisible();
  await expectAccessible(page);
  await link(page, 'All depths').click();
  await expect(depth(page, 1)).toContainText('1 of 1 solved');
});

test('a missed problem comes back when it is due', async ({ page, server }) => {
  await page.goto('/mates/play?depth=1');
  await play(page, 'e8f8');
  await expect(prompt(page)).toContainText('The right move is e8–e9.');
  await expect(page.getByText(/comes back for review (today|tomorrow)/)).toBeVisible();
  await play(page, 'e8e9');
  await expect(prompt(page)).toContainText('That was practice');
  await page.goto('/mates');
  await expect(depth(page, 1)).toContainText('0 of 1 solved');
  await expect(depth(page, 1)).toContainText(/1 missed.*Next review (today|tomorrow)/);
  await expect(depth(page, 1)).not.toContainText('due');
  // A problem that was only looked at gives way to the review.
  await depth(page, 7).click();
  await myTurn(page);
  await link(page, 'All depths').click();
  await expect(link(page, 'Continue the trail')).toBeVisible();

  server.age(1);
  await page.reload();
  await expect(depth(page, 1)).toContainText('1 due');
  await link(page, 'Continue the trail').click();
  await expect(page.locator('.mates-round')).toHaveText('Mate in 1Review: due today');
  await play(page, 'e8e9');
  await expect(prompt(page)).toContainText('You found the whole line.');
  await button(page, 'Next problem').click();
  await expect(page.locator('.mates-round')).toHaveText('Mate in 3New');
  await page.goto('/mates/play?depth=1');
  await expect(page.getByText('Seen before: no new problems left')).toBeVisible();
});

test('a mate in 7 survives a reload, a second tab and a lost answer', async ({ page, context }) => {
  await page.goto('/mates/play?depth=7');
  await myTurn(page);
  const other = await context.newPage();
  await other.goto(page.url());
  await myTurn(other);

  await page.mouse.move(...(await onScreen(page, 'd8')));
  await page.mouse.down();
  await expect(page.locator('.mates-spot.capture[data-point=d9]')).toBeVisible();
  await page.mouse.move(...(await onScreen(page, 'd9')), { steps: 3 });
  await page.mouse.up();
  await expect(moves(page)).toHaveText(['前车进一', '马６退４']);
  await page.reload();
  await expect(moves(page)).toHaveCount(2);
  await play(other, 'h2e2');
  await expect(moves(other)).toHaveCount(2);
  await other.close();

  await loseAnswer(page, 'PlayMateMove');
  await play(page, 'd5d9');
  await expect(page.getByRole('alert')).toContainText('cannot be reached');
  await expect(piece(page, 'd5')).toHaveAttribute('data-piece', 'red chariot');
  await button(page, 'Try again').click();
  await expect(moves(page)).toHaveCount(4);
  await play(page, 'h2h8', 'd9d7');
  await expect(prompt(page)).toContainText('You found the whole line.');
});

test('help in a second tab does not deny that the problem is solved', async ({ page, player }) => {
  await page.goto('/mates/play?depth=1');
  await myTurn(page);
  await player.client(MateTrailService).playMateMove({ roundId: 1n, iccs: 'e8e9' });
  await button(page, 'Hint').click();
  await button(page, 'Take the hint').click();
  await expect(prompt(page)).toContainText('You found the whole line.');
});

test('help warns first, and the problem can be played again', async ({ page }) => {
  await page.goto('/mates/play?depth=3');
  await button(page, 'Hint').click();
  await expect(page.getByRole('dialog')).toContainText('count as missed');
  await button(page, 'Cancel').click();
  await expect(button(page, 'Next problem')).toBeHidden();
  await button(page, 'Hint').click();
  await button(page, 'Take the hint').click();
  await expect(page.locator('.mates-spot.mark')).toHaveAttribute('data-point', 'f6');

  await button(page, 'Show solution').click();
  await expect(moves(page)).toHaveCount(3);
  await button(page, 'Play it again').click();
  await expect(moves(page)).toHaveCount(0);
  await play(page, 'f6f7', 'f7f8');
  await expect(prompt(page)).toContainText('That was practice');
});

test('it is played by keyboard, and read out', async ({ page }) => {
  await page.goto('/mates/play?depth=3');
  await myTurn(page);
  await expect(page.getByRole('list', { name: 'Red' }).getByRole('listitem')).toHaveText([
    'General f0',
    'Cannon d8',
    'Cannon f2',
    'Soldier f6',
  ]);
  await page.keyboard.press('Tab');
  await page.getByRole('textbox', { name: 'Type a move' }).focus();
  const type = async (move: string) => {
    await myTurn(page);
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.type(`${move}\n`);
  };
  await type('f6f9');
  await expect(page.getByRole('alert')).toHaveText('That move is not legal here.');
  await type('F6-F7');
  await expect(page.getByRole('log').locator('p', { hasText: ' from ' })).toHaveText([
    'Red: Soldier from f6 to f7, takes Horse, check',
    'Black: Soldier from e2 to f2, takes Cannon',
  ]);
  await type('f7f8');
  await expect(button(page, 'Next problem')).toBeFocused();
  await page.keyboard.press('ArrowLeft');
  await expect(piece(page, 'f7')).toHaveAttribute('data-piece', 'red soldier');
  await page.keyboard.press('Enter');
  await expect(piece(page, 'i5')).toHaveAttribute('data-piece', 'red chariot');
});

test('a link that leads nowhere says so', async ({ page }) => {
  for (const [query, text] of [
    ['depth=5', 'no problem of this depth'],
    ['depth=x', 'no problem of this depth'],
    ['round=99', 'no longer open'],
    ['round=1e99', 'no longer open'],
  ]) {
    await page.goto(`/mates/play?${query}`);
    await expect(page.getByText(text)).toBeVisible();
  }
  await link(page, 'All depths').click();
  await expect(depth(page, 7)).toBeVisible();
});

test.describe('on a French phone in the dark', () => {
  test.use({ locale: 'fr-FR', viewport: PHONE, hasTouch: true, colorScheme: 'dark' });

  test('Western pieces are kept, and move by touch', async ({ page }) => {
    await page.goto('/mates');
    await expect(page.getByText('0 résolu sur 2')).toBeVisible();
    await expectAccessible(page);
    await link(page, 'Commencer le parcours').tap();
    await expect(piece(page, 'e0')).toHaveText('帥');
    await button(page, 'Occidental').tap();
    await page.goto(page.url());
    await expect(piece(page, 'e0').locator('path')).toBeVisible();

    await page.evaluate(() => scrollTo(0, 0));
    await page.touchscreen.tap(...(await onScreen(page, 'e8')));
    await page.touchscreen.tap(...(await onScreen(page, 'e9')));
    await expect(prompt(page)).toContainText('Échec et mat');
    await expect(moves(page)).toHaveText(['P5+1']);
    await expectAccessible(page);
  });
});
