import type { Page } from '@playwright/test';
import { RunKind, RunService, TrainingService } from '@tactica/client';
import {
  button,
  confirm,
  expectStageInView,
  link,
  moves,
  myTurn,
  play,
  prompt,
  type,
} from './support/board';
import { RIGHT, test, WRONG } from './support/catalogue';
import { expect, expectAccessible, loseAnswer, newPlayer, signIn } from './support/fixtures';

const figure = (page: Page, name: string) =>
  page.locator('.runs-figure', { hasText: name }).locator('strong');

async function solve(page: Page, score: number) {
  await play(page, RIGHT);
  await expect(figure(page, 'Solved')).toHaveText(String(score));
}

test('a storm has a clock, a combo and a best, and then every Puzzle to step through', async ({
  page,
  player,
}) => {
  await page.goto('/puzzles/history');
  await link(page, 'Play').click();
  await button(page, 'Start').click();
  await myTurn(page);
  await expect(page.getByRole('timer')).toHaveText(/Time [23]:\d\d/);
  const calls: string[] = [];
  page.on('request', (request) => calls.push(request.url().split('/').at(-1)!));
  for (const score of [1, 2, 3]) await solve(page, score);
  await myTurn(page);
  expect(calls.filter((name) => /Run(Move)?$/.test(name))).toEqual(Array(3).fill('PlayRunMove'));
  await page.reload();
  await expect(figure(page, 'Combo')).toHaveText('3');
  await expect(page.getByLabel('3 more seconds at a combo of 5')).toHaveAttribute('value', '3');
  await play(page, WRONG);
  await expect(figure(page, 'Combo')).toHaveText('0');
  await myTurn(page);
  await button(page, 'End the Run').click();
  await confirm(page, 'End the Run');
  await expect(prompt(page)).toContainText('Run over: 3 solved');
  await expect(figure(page, 'Your best')).toHaveText('3');

  const entries = page.getByRole('region', { name: 'The Puzzles of this Run' });
  await expect(entries.getByRole('button')).toHaveCount(5);
  await button(page, 'Puzzle 4: Missed').click();
  await page.reload();
  await expect(prompt(page)).toContainText('You played d6. The Move was dxc6.');
  await button(page, 'Previous Puzzle').click();
  await expect(prompt(page)).toContainText('Puzzle 3: Solved');
  await expect(button(page, 'Bookmark')).toBeVisible();
  await expectAccessible(page);
  await link(page, 'Storm').click();
  await expect(page.locator('.runs-table tbody td').nth(2)).toHaveText('75%');
  expect((await player.client(TrainingService).listHistory({})).entries).toEqual([]);
});

test('a storm ends by itself when the server’s time is up', async ({ page, player }) => {
  const runs = player.client(RunService);
  let run = (await runs.startRun({ kind: RunKind.STORM })).run!;
  while (run.timeLeft!.seconds > 15)
    run = (await runs.skipRunPuzzle({ runId: run.id, index: run.index })).run!;
  await page.goto(`/play/storm?id=${run.id}`);
  await expect(prompt(page)).toContainText('Run over: 0 solved');
  await button(page, 'Play again').click();
  await expect(page.getByRole('timer')).toHaveText(/Time [23]:\d\d/);
});

test('a streak has one free skip, ends at a miss, and tells a new best', async ({ page }) => {
  await page.goto('/play/streak');
  await button(page, 'Start').click();
  await play(page, WRONG);
  await expect(prompt(page)).toContainText('Run over: 0 solved');
  await button(page, 'Play again').click();
  await myTurn(page);
  await button(page, 'Free skip').click();
  await expect(button(page, 'Free skip')).toBeDisabled();
  await solve(page, 1);
  await play(page, WRONG);
  await expect(prompt(page)).toContainText('New personal best: 1!You played d6.');
});

test('a lost answer counts once, and a tab that is behind catches up', async ({ page, player }) => {
  const runs = player.client(RunService);
  const runId = (await runs.startRun({ kind: RunKind.STREAK })).run!.id;
  await page.goto('/play/streak');
  await button(page, 'Resume').click();
  await loseAnswer(page, 'PlayRunMove');
  await play(page, RIGHT);
  await button(page, 'Try again').click();
  await expect(figure(page, 'Solved')).toHaveText('1');
  await myTurn(page);

  await runs.playRunMove({ runId, index: 1, line: ['c7c5'], uci: RIGHT });
  await play(page, WRONG);
  await expect(page.getByRole('alert')).toContainText('went on in another tab');
  await expect(figure(page, 'Solved')).toHaveText('2');
  await runs.endRun({ runId });
  await play(page, RIGHT);
  await expect(page.getByRole('alert')).toContainText('had already ended');
  await expect(prompt(page)).toContainText('Run over: 2 solved');
});

test('the Puzzle of the day is played once, and waits for a pending Attempt on it', async ({
  page,
  player,
  server,
}) => {
  await page.goto('/play/today');
  await type(page, RIGHT);
  await expect(prompt(page)).toContainText('A new one comes at midnight UTC.');
  await page.goto('/play/today');
  await expect(moves(page)).toHaveText(['c5', 'dxc6']);
  await expect(prompt(page)).toContainText('Solved');

  const runs = player.client(RunService);
  const { run } = await runs.startRun({ kind: RunKind.DAILY });
  const { details } = (await runs.getRun({ runId: run!.id })).entries[0];
  const { difficulty, themes, openings } = details!;
  const other = await newPlayer(server);
  await other.client(TrainingService).nextPuzzle({
    filter: {
      allThemes: themes,
      opening: openings[0],
      minDifficulty: difficulty,
      maxDifficulty: difficulty,
    },
  });
  await signIn(page, other);
  await page.goto('/play/today');
  await link(page, 'Go to my rated Puzzle').click();
  await play(page, RIGHT);
  await expect(prompt(page)).toContainText('Solved!');
  await page.goto('/play/today');
  await myTurn(page);
});

test.describe('in French, whose words are longer', () => {
  test.use({ locale: 'fr-FR' });

  test('a phone shows a storm’s clock, board and buttons together', async ({ page }) => {
    await page.goto('/play/storm');
    await button(page, 'Commencer').click();
    await myTurn(page);
    await expectStageInView(page, '.stage-side', '.move-browser', '.actions');
    await expectAccessible(page);
    await button(page, 'Passer (−10\u00a0s)').click();
    await button(page, 'Arrêter').click();
    await confirm(page, 'Arrêter');
    await expect(prompt(page)).toContainText('Terminé');
    await expectStageInView(page, '.move-browser', '.actions');
  });
});
