import { TrainingService } from '@tactica/client';
import { button, link, myTurn, play, prompt } from './support/board';
import { expect, test } from './support/fixtures';

test('a failed Puzzle comes back when it is due, unrated', async ({ page, player, server }) => {
  const training = player.client(TrainingService);
  await training.nextPuzzle({ theme: 'backRankMate' });
  await training.showSolution({ puzzleId: 'backRank' });
  const before = await training.getRating({});
  await page.goto('/puzzles?id=backRank');
  await page.getByRole('link', { name: 'Review (0 due)' }).click();
  await expect(page.getByText('The next one is due on')).toBeVisible();

  server.age(1);
  await page.goBack();
  await page.getByRole('link', { name: 'Review (1 due)' }).click();
  await expect(page.locator('.stage-side')).toContainText('Unrated');
  await myTurn(page);
  await button(page, 'Français').click();
  await expect(page.locator('.stage-side')).toContainText('Révision (1 à revoir)');
  await play(page, 'e1e8');
  await expect(prompt(page)).toContainText('Résolu, non classé');
  await expect(page.locator('.stage-side')).toContainText('Révision (0 à revoir)');
  await page.reload();
  await expect(prompt(page)).toContainText('Résolu, non classé');
  await button(page, 'Révision suivante').click();
  await expect(link(page, 'Retour aux problèmes')).toBeVisible();
  expect(await training.getRating({})).toEqual(before);
});

test('the count follows the clock, and a Replay that is a review', async ({
  page,
  player,
  server,
}) => {
  const training = player.client(TrainingService);
  await training.nextPuzzle({ theme: 'backRankMate' });
  await training.showSolution({ puzzleId: 'backRank' });
  await page.clock.install();
  await page.goto('/puzzles?id=backRank');
  const entry = page.getByRole('main').getByRole('link', { name: /^Review/ });
  await expect(entry).toContainText('(0 due)');
  server.age(1);
  await page.clock.fastForward('24:00:00');
  await expect(entry).toContainText('(1 due)');
  await play(page, 'e1e8');
  await expect(entry).toContainText('(0 due)');
});
