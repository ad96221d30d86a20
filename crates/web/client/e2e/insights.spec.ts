import { TrainingService } from '@tactica/client';
import { link, myTurn, play } from './support/board';
import { RIGHT, test, WRONG } from './support/catalogue';
import { expect, expectAccessible, PHONE } from './support/fixtures';

// Fourteen hours ahead of UTC, or eleven behind: whichever is on another date now.
const timezoneId = new Date().getUTCHours() >= 10 ? 'Pacific/Kiritimati' : 'Pacific/Pago_Pago';
test.use({ timezoneId });

test('a Player who is weak at pins finds that, and trains it with one click', async ({
  page,
  player,
}) => {
  // The Player solves their expected share of each kind, so that luck plays no part.
  const training = player.client(TrainingService);
  const pins = { strength: 1000, owed: 0, count: 0 };
  const others = { strength: 1800, owed: 0, count: 0 };
  let solved = 0;
  while (pins.count < 15 || others.count < 25) {
    const puzzleId = (await training.nextPuzzle({})).puzzle!.id;
    const kind = puzzleId.startsWith('pin') ? pins : others;
    kind.count++;
    kind.owed += 1 / (1 + 10 ** ((Number(puzzleId.slice(-4)) - kind.strength) / 400));
    const solves = Math.round(kind.owed);
    kind.owed -= solves;
    solved += solves;
    await training.playMove({ puzzleId, uci: solves ? RIGHT : WRONG });
  }
  const { rating } = await training.getRating({});
  const { days } = await training.getInsights({ timeZone: timezoneId });
  const day = new Date(days.at(-1)!.date).toLocaleDateString('en', {
    day: 'numeric',
    month: 'short',
    timeZone: 'UTC',
  });

  await page.goto('/puzzles/history');
  await link(page, 'Insights').click();
  const weak = page.getByRole('region', { name: 'Your weak Themes' });
  await expect(weak.getByRole('link', { name: /^Train/ })).toHaveText(['Train: Pin']);
  const first = page
    .getByRole('region', { name: 'Themes', exact: true })
    .getByRole('listitem')
    .first();
  await expect(first).toHaveText(
    new RegExp(`Pin Weak \\d+ of ${pins.count} solved.*\\d+ ±\\s\\d+`),
  );
  const attempts = pins.count + others.count;
  await expect(page.locator('.insights-totals')).toContainText(
    `Attempts${attempts}Solved${Math.round((100 * solved) / attempts)}%`,
  );
  const lastRow = (name: string) =>
    page.getByRole('table', { name }).getByRole('row').last().locator('> *');
  const { solvedCount, attemptCount } = days.at(-1)!;
  await expect(lastRow('Puzzle rating')).toHaveText([day, String(rating!.value)]);
  await expect(lastRow('Activity by day')).toHaveText([
    day,
    String(solvedCount),
    String(attemptCount - solvedCount),
  ]);
  await page.setViewportSize(PHONE);
  await expect(page.locator('canvas').first()).toHaveCSS('width', /^3\d\d/);
  await expectAccessible(page);

  await weak.getByRole('link', { name: 'Train: Pin' }).click();
  await myTurn(page);
  await expect(page).toHaveURL(/\/puzzles\?theme=pin&id=pin\d+$/);
  await play(page, RIGHT);
  await expect(page.locator('.puzzle-themes')).toHaveText('Pin');
});

test('a period with no Attempt says so, and a longer one finds them', async ({
  page,
  player,
  server,
}) => {
  await page.goto('/puzzles/insights?days=3660');
  await expect(page.getByText('No Insights yet')).toBeVisible();
  const training = player.client(TrainingService);
  await training.showSolution({ puzzleId: (await training.nextPuzzle({})).puzzle!.id });
  server.age(40);

  await link(page, '30 days').click();
  await expect(page.getByText('No Attempt in this period')).toBeVisible();
  await link(page, '90 days').click();
  await expect(page).toHaveURL('/puzzles/insights?days=90');
  await expect(page.getByText('No weak Theme so far')).toBeVisible();
  await expect(page.getByText('0 of 1 solved').first()).toBeVisible();
});
