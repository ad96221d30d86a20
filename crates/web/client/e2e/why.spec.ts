import { create } from '@bufbuild/protobuf';
import { test as base } from '@playwright/test';
import { Grade, GradeMoveResponseSchema, TrainingService } from '@tactica/client';
import { explain } from '../src/play/puzzle/why';
import { button, expectSquares, moves, myTurn, play, prompt } from './support/board';
import { expect, expectAccessible, needsEngine, signedInTest as test } from './support/fixtures';

test('"Why?" plays the refutation, outlasts a reload, and leads back to another try', async ({
  page,
  player,
}) => {
  await needsEngine(player);
  const training = player.client(TrainingService);
  await training.nextPuzzle({ theme: 'promotion' });
  await training.playMove({ puzzleId: 'knighted', san: 'Kg2' });
  await page.goto('/puzzles?id=knighted');
  await expect(prompt(page)).toContainText('Kg2 is not the Move');

  await button(page, 'Why?').click();
  await expect(prompt(page)).toContainText(
    /Kg2 is met by \S+Win probability: \d+% before, \d% after/,
  );
  await expect(moves(page).nth(1)).toHaveText('Kg2');
  await expect(moves(page).nth(2)).toBeVisible();
  await page.reload();
  await myTurn(page);
  await expect(prompt(page)).toContainText('Kg2 is met by');
  await expect(page.getByRole('main')).not.toContainText('e8=N');
  await expectAccessible(page);

  await button(page, 'Try again').click();
  await expect(moves(page)).toHaveText(['a5']);
  await button(page, 'Why?').click();
  await expect(moves(page).nth(1)).toHaveText('Kg2');
  await button(page, 'Hint').click();
  await expectSquares(page, '.mark-hint', ['e7']);
  await expect(moves(page)).toHaveText(['a5']);
});

test('in a Replay too, a Move that also wins is said to, and the mate stays hidden', async ({
  page,
  player,
}) => {
  await needsEngine(player);
  const training = player.client(TrainingService);
  await training.nextPuzzle({ theme: 'backRankMate' });
  await training.showSolution({ puzzleId: 'backRank' });
  await page.goto('/puzzles/replay/backRank');
  await play(page, 'h2h3');
  await button(page, 'Why?').click();
  await expect(prompt(page)).toContainText('h3 also wins');
  await myTurn(page);
  await expect(moves(page)).toHaveCount(3);
});

base('a refutation stops before any Move that tells the solution', () => {
  const graded = (uci: string, whiteWinPercent: number) => ({
    step: { uci, fen: '- b' },
    grade: Grade.BLUNDER,
    evaluation: { whiteWinPercent },
  });
  const steps = (line: string) => line.split(' ').map((uci) => ({ uci }));
  for (const [refutation, shown] of [
    ['h7h6 a2a3 h6h5 a3a4', 4],
    ['h7h6 a2a3 h6h5 e1e8', 3],
    ['h7h6 e2e8 h6h5', 1],
    ['h7h6 b1b8 h6h5', 1],
    ['h7h6 c1c7 h6h5', 1],
  ] as const) {
    const grading = create(GradeMoveResponseSchema, {
      played: graded('e1e2', 20),
      best: graded('e1e8', 95),
      bestLine: steps('e1e8 g8h7 b1b8'),
      refutation: steps(refutation),
    });
    expect(explain(grading, 'c1c7').answer, refutation).toHaveLength(shown);
  }
});
