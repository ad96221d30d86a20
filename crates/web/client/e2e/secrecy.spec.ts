import { type DescMethod, fromBinary, toJsonString } from '@bufbuild/protobuf';
import type { APIResponse } from '@playwright/test';
import { TrainingService } from '@tactica/client';
import { link, moves, myTurn, play, prompt } from './support/board';
import { expect, test } from './support/fixtures';

/** An answer as JSON, so that numbers can be searched too. A refusal is JSON already. */
async function decode(method: DescMethod, response: APIResponse): Promise<string> {
  if (!response.ok()) return response.text();
  return toJsonString(method.output, fromBinary(method.output, await response.body()));
}

test('the traffic of a pending Attempt gives nothing away', async ({ page, player }) => {
  const traffic: string[] = [];
  await page.route('**/tactica.v1.*/*', async (route) => {
    const response = await route.fetch();
    const name = route.request().url().split('/').at(-1);
    const method = TrainingService.methods.find((method) => method.name === name)!;
    // ListThemes names every Theme, for anyone; legal Moves follow from the position alone.
    // GetCoach, too, knows no Puzzle.
    if (name !== 'ListThemes' && name !== 'GetCoach') {
      const json = (await decode(method, response)).replace(/"legalMoves":\[.*?\]/, '');
      traffic.push(`${name} ${json}`);
    }
    await route.fulfill({ response });
  });
  await player.client(TrainingService).nextPuzzle({ theme: 'mateIn2' });
  const secrets = /d8d1|Rxd1#|mateIn2|sacrifice|short|1637/;

  await page.goto('/puzzles');
  await myTurn(page);
  for (const address of ['/puzzles/replay/doubled', '/puzzles/history']) {
    await page.goto(address);
    await expect(page.locator('.empty')).toBeVisible();
  }
  await link(page, 'Puzzles').click();
  await myTurn(page);
  expect(traffic.join()).not.toMatch(/d7d1|Rd1|c1d1|Rxd1/);

  await play(page, 'd7d1');
  await expect(moves(page)).toHaveCount(3);
  await page.reload();
  await myTurn(page);
  expect(traffic.join()).toMatch(/NextPuzzle.*StartReplay.*ListHistory.*PlayMove.*GetAttempt/);
  expect(traffic.join()).not.toMatch(secrets);

  // The same search does find them once they may be told.
  await play(page, 'd8d1');
  await expect(prompt(page)).toContainText('Solved!');
  expect(traffic.join()).toMatch(/Rxd1#.*1637.*mateIn2/);
  await page.unrouteAll({ behavior: 'wait' });
});
