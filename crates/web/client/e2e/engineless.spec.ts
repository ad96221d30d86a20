import { CoachService } from '@tactica/client';
import { button, expectSquares, link, moves, play, prompt } from './support/board';
import { expect, expectAccessible, PASSWORD, signedInTest as test } from './support/fixtures';

test.use({ serverOptions: { flags: ['--no-sample', '--no-engine'] } });

test('with no engine, the coach offers only its exercises, and they work', async ({
  page,
  player,
}) => {
  await page.goto('/coach');
  const main = page.getByRole('main');
  await expect(main.getByText('This server has no chess engine')).toBeVisible();
  await expect(main.getByText('Lucena')).toBeVisible();
  await expect(main.getByRole('link')).toHaveText([/^Positional exercises/]);
  await expectAccessible(page);

  await main.getByRole('link').click();
  await expect(page).toHaveURL(/n=\d+$/);
  const number = Number(new URL(page.url()).searchParams.get('n'));
  const { board } = await player.client(CoachService).getExercise({ number });
  await page.getByLabel('It is equal').check();
  await play(page, board!.legalMoves[0]);
  await expect(page.getByRole('alert')).toContainText('Your assessment is');
  await expect(page.locator('.coach-ranking')).toContainText('yours');
});

test('a poor Move is punished, can be tried again, and is marked in the list', async ({ page }) => {
  await page.goto('/coach/exercises?n=1');
  await page.getByLabel('White is better').check();
  await play(page, 'f3h4');
  await expect(prompt(page)).toContainText('Qxh4 punishes it');
  await expectSquares(page, 'piece.black.queen', ['h4']);
  await page.reload();
  await expect(moves(page)).toContainText(['Nh4??', 'Qxh4']);
  const evaluation = page.getByRole('region', { name: 'Evaluation' });
  await expect(evaluation).toContainText('Before Nh4+0.38After Nh4−4.10');

  await button(page, 'Try another Move').click();
  await play(page, 'a3a4');
  await expect(prompt(page)).toContainText('a4: Best');

  await link(page, 'All exercises').click();
  await expect(page.getByText('You have played 1 of 120')).toBeVisible();
  await expect(link(page, 'Exercise 1: Blunder')).toBeVisible();
  await expectAccessible(page);
  await link(page, 'Exercise 120').click();
  await expect(page).toHaveURL('/coach/exercises?n=120');
  await expect(prompt(page)).toContainText('Who stands better?');

  await page.goto('/account');
  await button(page, 'Delete the Account').click();
  await page.getByRole('dialog').getByLabel('Password').fill(PASSWORD);
  await button(page, 'Delete for good').click();
  await expect(page.getByText('Your Account is deleted')).toBeVisible();
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual([]);
});

test('a link to a drill or to graded Moves says why not, before any Move', async ({ page }) => {
  for (const address of ['/coach/drills', '/coach/drills/lucena', '/coach/moves']) {
    await page.goto(address);
    await expect(page.getByText('This server has no chess engine')).toBeVisible();
    await expect(page.locator('.board')).toHaveCount(0);
  }
  await expectAccessible(page);
  await link(page, 'Positional exercises').click();
  await expect(prompt(page)).toContainText('Who stands better?');
});

test('Sets do not offer to mine games, and a link to that says why not', async ({ page }) => {
  await page.goto('/sets/games');
  await expect(page.getByText('This server has no chess engine')).toBeVisible();
  await link(page, 'Back to Sets').click();
  await expect(link(page, 'Join a Set')).toBeVisible();
  await expect(link(page, 'My games')).toHaveCount(0);
});
