import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { SetService } from '@tactica/client';
import { button, confirm, link, prompt, type } from './support/board';
import {
  expect,
  expectAccessible,
  newName,
  newPlayer,
  PASSWORD,
  PHONE,
  signIn,
  test,
} from './support/fixtures';
import { chapter, drop, makeSet, MATES, MISS, study } from './support/study';

/** A newcomer follows the link, signs up, joins, and plays the Set to its end. */
async function doHomework(page: Page, address: string, name: string, misses: number[]) {
  await page.evaluate(() => localStorage.clear());
  await page.goto(address);
  await link(page, 'Sign up').click();
  await expect(button(page, 'Sign up')).toBeVisible();
  await page.getByLabel('Username').fill(newName());
  await page.getByLabel('Password').fill(PASSWORD);
  await button(page, 'Sign up').click();
  await page.getByLabel('Your name').fill(name);
  await button(page, 'Join').click();
  await link(page, 'Start').click();
  for (const [index, { san }] of MATES.entries()) {
    await expect(prompt(page)).toContainText(`Task ${index + 1}.`);
    const isMiss = misses.includes(index + 1);
    await type(page, isMiss ? MISS : san);
    if (!isMiss) continue;
    await expect(prompt(page)).toContainText(`You played ${MISS}. The Move was ${san}.`);
    await button(page, 'Next Puzzle').click();
  }
  await expect(prompt(page)).toContainText(`${30 - misses.length} of 30 solved`);
}

test('a coach drops a study of 30, two pupils play it, and the coach sees who missed what', async ({
  page,
  player,
  server,
}) => {
  await page.goto('/sets');
  await drop(page, 'Week_1.pgn', study() + chapter(MATES[0].fen, '1. Qh5'));
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Week 1');
  await expect(page.getByRole('alert')).toHaveText('30 Puzzles added. 1 left out.');
  await expect(page.locator('.sets-notes li')).toHaveText([/^Line 15\d, left out .*Qh5/]);
  await expect(page.locator('.sets-tile')).toHaveCount(30);
  await expectAccessible(page);
  await link(page, 'Members').click();
  await button(page, 'Create a join link').click();
  const address = await page.getByLabel('Join link').inputValue();
  const results = page.url();

  const names = ['=1+1 <b>Ada</b>', 'Zoé, "Z"'];
  await doHomework(page, address, names[0], [3, 17]);
  await page.setViewportSize(PHONE);
  await doHomework(page, address, names[1], [17, 22, 29]);
  await page.goto(results);
  await expect(page.getByText('Only the Set’s owner can open this page.')).toBeVisible();

  await signIn(page, player);
  await page.goto(results);
  const rows = page.locator('.sets-grid tbody tr');
  await expect(rows.getByRole('rowheader')).toHaveText(names);
  const missed = async (row: number) =>
    (await rows.nth(row).locator('.sets-result').allTextContents()).flatMap((result, index) =>
      result === 'Solved' ? [] : `${index + 1} ${result}`,
    );
  expect(await missed(0)).toEqual(['3 Missed', '17 Missed']);
  expect(await missed(1)).toEqual(['17 Missed', '22 Missed', '29 Missed']);
  await expect(page.getByRole('button', { name: /Most missed$/ })).toHaveText(['17']);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Puzzle 17 Missed by 2 of 2' }).click();
  await expect(page.getByRole('dialog')).toContainText('Rb8#');
  await page.keyboard.press('Escape');

  const saving = page.waitForEvent('download');
  await button(page, 'Download as CSV').click();
  const csv = readFileSync(await (await saving).path(), 'utf8');
  expect(csv).toContain(`'${names[0]}`);
  const printed = server.run(['set', 'results', '--owner', player.username, '--title', 'Week 1']);
  expect(csv.trim().split(/\r?\n/)).toEqual(printed.trim().split(/\r?\n/));

  await button(page, `Remove ${names[0]}`).click();
  await confirm(page, 'Remove');
  await expect(rows.getByRole('rowheader')).toHaveText([names[1]]);
});

test('a code is typed as it is heard, and works until it is withdrawn', async ({
  page,
  player,
  server,
}) => {
  const owner = await newPlayer(server);
  const { id: setId, joinCode } = await makeSet(owner, '<i>Mates</i>', study(2));
  const join = async () => {
    await link(page, 'Join a Set').click();
    await page.getByLabel('Join code').fill(joinCode.toLowerCase().replace('-', ' '));
    await expect(page.getByLabel('Your name')).toHaveValue(player.username);
    await button(page, 'Join').click();
  };
  await page.goto('/sets');
  await join();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('<i>Mates</i>');
  await button(page, 'Leave').click();
  await confirm(page, 'Leave');
  await expect(page.getByText('A Set is a list of Puzzles')).toBeVisible();

  await owner.client(SetService).updateSet({ setId, shared: false });
  await join();
  await expect(page.getByRole('alert')).toContainText('No Set has this code');
  await page.goto(`/sets/${setId}`);
  await expect(page.getByRole('alert')).toContainText('you are not one of its members');
});

test('the worksheet has six diagrams to a page, and the answers apart', async ({
  page,
  player,
}) => {
  const wordy = chapter(MATES[29].fen, `{ ${'Look at every check. '.repeat(24)}} 1. Re8#`);
  const { id } = await makeSet(player, 'A long title '.repeat(7), wordy + study(12));
  await page.goto(`/sets/${id}/worksheet`);
  const sheets = page.locator('.sets-sheet');
  await expect(sheets).toHaveCount(4);
  await expect(sheets.first().locator('.mini-board')).toHaveCount(6);
  await expect(sheets.filter({ hasText: 'Re8#' })).toHaveText([/Answers1\s*1\.\sRe8#/]);
  await expectAccessible(page);
  const pageCount = async (format: string) =>
    (await page.pdf({ format })).toString('latin1').match(/\/Type \/Page\b/g)?.length;
  expect([await pageCount('A4'), await pageCount('Letter')]).toEqual([4, 4]);
  await page.getByLabel('With the answers').uncheck();
  expect(await pageCount('Letter')).toBe(3);
});
