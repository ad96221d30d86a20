import { Code } from '@connectrpc/connect';
import type { Page } from '@playwright/test';
import { AccountService } from '@tactica/client';
import { button, link, myTurn, play, prompt } from './support/board';
import { expect, loseAnswer, newName, PASSWORD, test } from './support/fixtures';

async function enter(page: Page, action: string, username: string, password = PASSWORD) {
  await expect(page.getByRole('heading', { name: action })).toBeVisible();
  await page.getByLabel('Username').fill(username);
  await page.getByLabel('Password').fill(password);
  await button(page, action).click();
}

test('a training page leads to sign-in, and back', async ({ page }) => {
  await page.goto('/puzzles/history?failed=1');
  await expect(page).toHaveURL(/\/sign-in\?next=/);
  await link(page, 'Sign up').click();
  await enter(page, 'Sign up', newName());
  await expect(page).toHaveURL('/puzzles/history?failed=1');
  await expect(page.getByText('No failed Puzzle')).toBeVisible();
});

test('an ended Session leads to sign-in, and back to the same Puzzle', async ({ page, player }) => {
  await page.goto('/puzzles?theme=backRankMate');
  await myTurn(page);
  await player.client(AccountService).signOut({});
  await play(page, 'e1e8');

  await enter(page, 'Sign in', player.username, 'not the password');
  await expect(page.getByRole('alert')).toHaveText('The username or the password is wrong.');
  await enter(page, 'Sign in', player.username);
  await expect(page).toHaveURL('/puzzles?theme=backRankMate&id=backRank');
  await play(page, 'e1e8');
  await expect(prompt(page)).toContainText('Solved!');
});

test('sign-in only ever goes on to a page of this site', async ({ page, player }) => {
  for (const next of ['//elsewhere.invalid/', '/.//elsewhere.invalid', 'http://']) {
    await page.goto(`/sign-in?next=${encodeURIComponent(next)}`);
    await expect(page).toHaveURL(/\/puzzles\?id=/);
  }
  await expect(page.getByRole('banner')).toContainText(player.username);
});

test('sign-up explains a refusal, and a username is only text', async ({ page, player }) => {
  await page.goto('/account');
  await button(page, 'Sign out').click();
  await link(page, 'Sign up').click();
  const alert = page.getByRole('alert');
  await enter(page, 'Sign up', player.username.toUpperCase());
  await expect(alert).toContainText('This username is taken');
  await enter(page, 'Sign up', newName(), 'short');
  await expect(alert).toContainText('A password has 8 to 256 characters');
  await enter(page, 'Sign up', 'x');
  await expect(alert).toContainText('A username has 2 to 32 characters');

  const markup = `<b>${newName()}</b>`;
  await enter(page, 'Sign up', markup);
  await expect(link(page, `Account: ${markup}`)).toHaveText(markup);
});

test('sign-out leaves nothing of the Player, in any tab', async ({ page, context, player }) => {
  await page.goto('/puzzles?theme=backRankMate');
  await play(page, 'e1e8');
  await expect(prompt(page)).toContainText('Solved!');
  const other = await context.newPage();
  await other.goto('/puzzles/history');
  await expect(other.locator('.history-row')).toHaveCount(1);

  await button(page, 'Sign out').click();
  await expect(page).toHaveURL('/sign-in');
  for (const tab of [page, other]) {
    await expect(button(tab, 'Sign in')).toBeVisible();
    expect(await tab.content()).not.toMatch(new RegExp(`${player.username}|Re8|1411`));
  }
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).toBe('[{},{}]');
  const stillValid = () =>
    player
      .client(AccountService)
      .getAccount({})
      .then(Boolean, () => false);
  await expect.poll(stillValid).toBe(false);

  await link(other, 'Sign up').click();
  await enter(other, 'Sign up', newName());
  await expect(other.getByText('Your History is empty')).toBeVisible();
});

test('a sign-out with no connection says so, and is made good later', async ({
  page,
  context,
  player,
}) => {
  await page.goto('/account');
  await expect(page.getByText('Signed in as')).toBeVisible();
  await context.setOffline(true);
  await button(page, 'Sign out').click();
  await expect(page.getByText('your Session is still open')).toBeVisible();
  const accounts = player.client(AccountService);
  await accounts.getAccount({});

  await context.setOffline(false);
  await expect(page.getByText('Your Session is now ended.')).toBeVisible();
  await expect(accounts.getAccount({})).rejects.toMatchObject({ code: Code.Unauthenticated });
});

test('the password is changed, and the Account deleted', async ({ page, player }) => {
  await page.goto('/daily?date=2020-01-05');
  await button(page, 'Hint').click();
  await expect(prompt(page)).toContainText('is in its place');
  await page.goto('/account');
  const change = async (old: string) => {
    await page.getByLabel('Current password').fill(old);
    await page.getByLabel('New password').fill('battery staple');
    await button(page, 'Change the password').click();
  };
  // This refusal is UNAUTHENTICATED too, but does not end the Session.
  await change('not the password');
  await expect(page.getByRole('alert')).toHaveText('This is not your current password.');
  await change(PASSWORD);
  await expect(page.getByRole('alert')).toContainText('Your password is changed');

  await button(page, 'Delete the Account').click();
  const dialog = page.getByRole('dialog', { name: 'Delete your Account?' });
  await dialog.getByLabel('Password').fill(PASSWORD);
  await button(page, 'Delete for good').click();
  await expect(dialog.getByRole('alert')).toBeVisible();
  await dialog.getByLabel('Password').fill('battery staple');
  await button(page, 'Delete for good').click();

  await expect(page.getByText('Your Account is deleted')).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).toBe('[{},{}]');
  await enter(page, 'Sign in', player.username, 'battery staple');
  await expect(page.getByRole('alert')).toHaveText('The username or the password is wrong.');
});

test('a form whose answer is lost is sent again, and succeeds', async ({ page }) => {
  const sendTwice = async (method: string, action: string) => {
    await loseAnswer(page, method);
    await button(page, action).click();
    await expect(page.getByText('The server cannot be reached')).toBeVisible();
    await button(page, action).click();
  };
  await page.goto('/sign-up?next=/account');
  await page.getByLabel('Username').fill(newName());
  await page.getByLabel('Password').fill(PASSWORD);
  await sendTwice('SignUp', 'Sign up');

  await page.getByLabel('Current password').fill(PASSWORD);
  await page.getByLabel('New password').fill('battery staple');
  await sendTwice('ChangePassword', 'Change the password');
  await expect(page.getByRole('alert')).toContainText('Your password is changed');

  await button(page, 'Delete the Account').click();
  await page.getByRole('dialog').getByLabel('Password').fill('battery staple');
  await sendTwice('DeleteAccount', 'Delete for good');
  await expect(page.getByText('Your Account is deleted')).toBeVisible();
});
