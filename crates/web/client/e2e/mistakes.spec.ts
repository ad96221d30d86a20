import { readFileSync } from 'node:fs';
import { SetService } from '@tactica/client';
import { button, link, prompt, type } from './support/board';
import { expect, expectAccessible, needsEngine, PHONE, test } from './support/fixtures';
import { drop } from './support/study';

const read = (name: string) =>
  readFileSync(new URL(`../../../../fixtures/cases/files/${name}`, import.meta.url), 'utf8');

test.use({ serverOptions: { flags: ['--no-sample', '--mining-nodes', '1000000'] } });
test.beforeEach(({ player }) => needsEngine(player));

test('a dropped PGN becomes a Set, which the Player plays', async ({ page }) => {
  await page.goto('/sets');
  await link(page, 'My games').click();
  await expect(page.getByRole('heading', { name: 'What you get' })).toBeVisible();
  await expectAccessible(page);
  await drop(page, 'games.pgn', read('games-lichess.pgn') + read('games-chesscom.pgn'));
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(/^My mistakes, /);
  const mining = page.getByRole('region', { name: 'My games' });
  await expect(mining.getByRole('heading', { level: 2 })).toHaveText('Your games are done');
  await expect(mining.getByRole('status')).toHaveText(/^5 of 5 games · \d+ Puzzles found$/);
  await expect(mining.getByRole('listitem')).toHaveText([/^Line 34, left out .*Atomic/]);
  await expectAccessible(page);

  await link(page, 'Start').click();
  await expect(prompt(page)).toContainText('mate');
  await type(page, 'Qxf7#');
  await expect(page.locator('.runs-lesson')).toContainText(/Ada – Zoe_64.*3\.\.\. Nf6\?\?/);
  await expect(link(page, 'See it on lichess.org')).toHaveAttribute('href', /aaaaaaaa/);
  await button(page, 'Report').click();
  await expect(page.getByRole('dialog')).toContainText('belongs to its Set');
});

test('the first Puzzles can be played while the rest is mined, until it is stopped', async ({
  page,
}) => {
  await page.setViewportSize(PHONE);
  await page.goto('/sets/games');
  await drop(page, 'games.pgn', read('games-lichess.pgn').repeat(50));
  await link(page, 'Start').click();
  await type(page, 'Qxf7#');
  await expect(page.locator('.runs-lesson')).toContainText('Nf6??');

  await page.goto('/sets/games');
  await drop(page, 'more.pgn', read('games-chesscom.pgn'));
  await expect(page.getByRole('alert')).toContainText('still being looked at');
  await page.goto('/sets');
  await page.getByRole('link', { name: /^My mistakes/ }).click();
  await expect(page.getByText('Looking for your mistakes…')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Stop').click();
  await expect(button(page, 'Stop')).toHaveCount(0);
});

test('the page asks whose games they are, and a refused file leaves no Set', async ({
  page,
  player,
}) => {
  await page.goto('/sets/games');
  await drop(page, 'notes.txt', 'Dear diary');
  await expect(page.getByRole('alert')).toContainText('This file has no game');
  const name = 'Zoé "<b>Z</b>", the file has';
  const tag = name.replaceAll('"', '\\"');
  await drop(page, 'one.pgn', `[White "Ada"]\n[Black "${tag}"]\n\n1. e4 e5 *\n`);
  await expect(page.getByRole('alert')).toHaveText('Which player are you?');
  expect((await player.client(SetService).listSets({})).sets).toEqual([]);
  await button(page, name).click();
  await expect(page.getByText('No mistake in these games')).toBeVisible();
});
