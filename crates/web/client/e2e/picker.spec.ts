import { fromBinary } from '@bufbuild/protobuf';
import type { Page } from '@playwright/test';
import { NextPuzzleRequestSchema } from '@tactica/client';
import { button, link, moveField, myTurn, play, prompt } from './support/board';
import { RIGHT, test, WRONG } from './support/catalogue';
import { expect, expectAccessible } from './support/fixtures';

const count = (page: Page) => page.locator('.picker-foot > p strong');

test('a choice is counted as it is built, lives in the URL and is remembered', async ({ page }) => {
  await page.goto('/puzzles');
  await play(page, RIGHT);
  await button(page, 'Theme Mixed').click();
  await expect(count(page)).toHaveText('180 Puzzles');
  await page.getByLabel('Search the Themes').fill('FÔR');
  await expect(page.locator('.picker-theme')).toHaveText([/^Fork 120/]);
  await page.locator('.picker-theme').click();
  await expect(count(page)).toHaveText('120 Puzzles');
  await page.getByLabel('Search the Themes').clear();

  await page.getByLabel('Combine Themes').check();
  for (const [name, label, expected] of [
    ['Pin', 'Required', 'No Puzzle fits'],
    ['Pin', 'One of', 'No Puzzle fits'],
    ['Fork', 'One of', '180 Puzzles'],
    ['Deflection', 'Excluded', '120 Puzzles'],
    ['Opening', 'Sicilian Defense (60)', 'No Puzzle fits'],
    ['Opening', 'French Defense (120)', '120 Puzzles'],
    ['Variation', 'Advance Variation (60)', '60 Puzzles'],
  ]) {
    await page.getByRole('combobox', { name, exact: true }).selectOption({ label });
    await expect(count(page)).toHaveText(expected);
  }
  await page.getByLabel('Minimum').fill('1200');
  await page.getByLabel('Maximum').fill('1100');
  await expect(count(page)).toHaveText('The minimum is above the maximum.');
  await expect(button(page, 'Train')).toBeDisabled();
  await page.getByLabel('Maximum').fill('1500');
  await expect(count(page)).toHaveText('16 Puzzles');
  await button(page, 'Easier').click();
  await page.getByLabel('Favour my weak Themes').check();
  await expectAccessible(page);

  const sent = page.waitForRequest('**/NextPuzzle');
  await button(page, 'Train').click();
  const request = fromBinary(NextPuzzleRequestSchema, (await sent).postDataBuffer()!);
  expect(request).toMatchObject({ difficultyOffset: -300, favorWeakThemes: true });
  const address =
    /\?any=pin\+fork&not=deflection&opening=French_Defense_Advance_Variation&min=1200&max=1500&offset=-300&weak=1&id=pin1[2-5]\d0$/;
  await expect(page).toHaveURL(address);
  await page.goto('/puzzles');
  await expect(page).toHaveURL(address);
  await expect(page.locator('.stage-side')).toContainText(
    /Pin or Fork.*Without Deflection · 1200–1500 · Easier/,
  );
});

test('by keyboard, a search and Enter twice train a Theme', async ({ page }) => {
  await page.goto('/puzzles');
  await play(page, RIGHT);
  await button(page, 'Theme Mixed').press('Enter');
  await page.getByLabel('Search the Themes').pressSequentially('pin\n');
  await expect(count(page)).toHaveText('60 Puzzles');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/\?theme=pin&id=pin/);
});

test('a resolved Puzzle links to its game and opening; with no engine, there is no "Why?"', async ({
  page,
}) => {
  await page.goto('/puzzles?theme=deflection');
  await myTurn(page);
  const details = page.getByRole('region', { name: 'Puzzle', exact: true });
  await expect(details.getByRole('link')).toHaveCount(0);
  await play(page, WRONG);
  await expect(prompt(page)).toContainText('d6 is not the Move');
  await expect(button(page, 'Retry, unrated')).toBeVisible();
  await expect(button(page, 'Why?')).toBeHidden();

  await expect(details.locator('.puzzle-themes a')).toHaveCount(2);
  await expect(moveField(page)).toBeInViewport({ ratio: 1 });
  const game = link(page, 'See it on games.example');
  await expect(game).toHaveAttribute('href', /^https:\/\/games\.example\/forkdeflection\d+$/);
  await expect(game).toHaveAttribute('rel', /noopener noreferrer/);
  await link(page, 'Sicilian Defense').click();
  await expect(page).toHaveURL(/\?opening=Sicilian_Defense&id=forkdeflection/);
});

test('a choice that is far, used up, empty or broken says so, and has a way out', async ({
  page,
}) => {
  await page.goto('/puzzles?theme=pin&max=1000');
  await expect(page.locator('.stage-side')).toContainText('Far from your level');
  await expect(page.getByText('Your choice has no new Puzzle near your level')).toBeVisible();
  await play(page, RIGHT);
  await button(page, 'Next Puzzle').click();
  await expect(page.getByText('No Puzzle left in this choice')).toBeVisible();

  for (const [query, message, mended] of [
    ['theme=skewer', 'No Puzzle fits this choice', 'No Puzzle fits'],
    ['theme=pin+nonsense', 'There is no such Theme', '60 Puzzles'],
    ['theme=fork&not=fork', 'This choice cannot be used', '120 Puzzles'],
    ['theme=pin&opening=Gone&offset=900', 'This choice cannot be used', '60 Puzzles'],
    ['min=easy', 'This choice cannot be used', '180 Puzzles'],
  ]) {
    await page.goto(`/puzzles?${query}`);
    await expect(page.getByText(message)).toBeVisible();
    await button(page, 'Change my choice').click();
    await expect(count(page)).toHaveText(mended);
  }
  await page.keyboard.press('Escape');
  await link(page, 'Train on mixed Puzzles').click();
  await expect(button(page, 'Theme Mixed')).toBeVisible();
});
