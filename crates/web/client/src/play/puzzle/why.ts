/** What the engine makes of a wrong Move, less all that would give the solution away. */

import { Grade, type GradedMove, type GradeMoveResponse, type Step } from '@tactica/client';
import { sideToMove, squaresOf } from '../../board/notation';
import { present } from '../../lib/present';

/** The win probability from which a Move is said to win: a little over two pawns. */
const WINNING = 70;

export interface Why {
  /** The Move still wins, or else is as good as the best, or else fails. */
  finding: 'wins' | 'asGood' | 'fails';
  /** The Player's win probability with the best Move, and after theirs. */
  before: number;
  after: number;
  /** What may be shown of the refutation. */
  answer: Step[];
}

/** `right` is the Puzzle's own Move as UCI, where it is known. */
export function explain(grading: GradeMoveResponse, right: string | undefined): Why {
  const [played, best] = [present(grading.played), present(grading.best)];
  const chance = ({ step, evaluation }: GradedMove): number => {
    const white = present(evaluation).whiteWinPercent;
    return Math.round(sideToMove(present(step).fen) === 'black' ? white : 100 - white);
  };
  const after = chance(played);
  const isAsGood = played.grade === Grade.BEST || played.grade === Grade.EXCELLENT;
  const finding = after >= WINNING ? 'wins' : isAsGood ? 'asGood' : 'fails';

  // The engine often plays the solution a Move late, and nearly always does if it still wins.
  const goals = [right, best.step?.uci].map((uci) => uci && squaresOf(uci)[1]);
  const isTelling = ({ uci }: Step): boolean =>
    finding !== 'fails' ||
    goals.includes(squaresOf(uci)[1]) ||
    grading.bestLine.some((step) => step.uci === uci);
  const cut = grading.refutation.findIndex((step, index) => index % 2 === 1 && isTelling(step));
  const answer = cut < 0 ? grading.refutation : grading.refutation.slice(0, cut);
  return { finding, before: Math.max(chance(best), after), after, answer };
}
