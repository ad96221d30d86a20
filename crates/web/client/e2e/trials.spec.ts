import { AccountService, TrainingService } from '@tactica/client';
import { button, confirm, link, myTurn, play, prompt } from './support/board';
import {
  clientAt,
  expect,
  expectAccessible,
  loseAnswer,
  newName,
  PASSWORD,
  test,
} from './support/fixtures';

test('a visitor is one click from a board, and then keeps the progress', async ({
  page,
  server,
}) => {
  await page.goto('/puzzles?theme=backRankMate');
  await expect(page.getByRole('main').getByRole('button').first()).toHaveText(
    'Try without an account',
  );
  await button(page, 'Try without an account').click();
  await play(page, 'e1e8');
  await expect(prompt(page)).toContainText('Solved!');
  await page.getByRole('main').getByRole('link', { name: 'Keep my progress' }).click();
  await expect(button(page, 'Keep my progress')).toBeVisible();
  await expectAccessible(page);

  const username = newName();
  await page.getByLabel('Username').fill(username);
  await page.getByLabel('Password').fill(PASSWORD);
  await loseAnswer(page, 'ClaimTrial');
  await button(page, 'Keep my progress').click();
  await expect(page.getByRole('alert')).toContainText('cannot be reached');
  await button(page, 'Keep my progress').click();
  await expect(page.getByRole('alert')).toHaveText('Your progress is kept.');
  await expect(link(page, `Account: ${username}`)).toBeVisible();

  const { token } = await clientAt(AccountService, server.url).signIn({
    username,
    password: PASSWORD,
  });
  const { entries } = await clientAt(TrainingService, server.url, token).listHistory({});
  expect(entries.map((entry) => entry.puzzleId)).toEqual(['backRank']);
});

test('ending a trial asks first, and leads to the sign-in', async ({ page }) => {
  await page.goto('/');
  await button(page, 'Try without an account').click();
  await myTurn(page);
  await link(page, 'Keep my progress').click();
  await button(page, 'End the trial').click();
  await confirm(page, 'End the trial');
  await expect(button(page, 'Sign in')).toBeVisible();
});
