import { CoachService } from '../src/gen/tactica/v1/coach_pb';
import { link, play, prompt } from './support/board';
import { expect, expectAccessible, signedInTest as test } from './support/fixtures';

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

test('a link to a drill or to graded Moves says why not, before any Move', async ({ page }) => {
  for (const address of ['/coach/drills/lucena', '/coach/moves']) {
    await page.goto(address);
    await expect(page.getByText('This server has no chess engine')).toBeVisible();
    await expect(page.locator('.board')).toHaveCount(0);
  }
  await expectAccessible(page);
  await link(page, 'Positional exercises').click();
  await expect(prompt(page)).toContainText('Who stands better?');
});
