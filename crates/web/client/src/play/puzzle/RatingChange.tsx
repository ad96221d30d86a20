import { AttemptResult, type Outcome, type PuzzleRating } from '@tactica/client';

/** A rating change with its sign, and a true minus. */
export function signed(change: number): string {
  return change < 0 ? `−${-change}` : change > 0 ? `+${change}` : '±0';
}

/** The Outcome, if it led to `rating`. Beside a later Puzzle rating, its change would mislead. */
export function ifLatest(outcome?: Outcome, rating?: PuzzleRating): Outcome | undefined {
  const then = outcome?.rating;
  return then?.value === rating?.value && then?.deviation === rating?.deviation
    ? outcome
    : undefined;
}

/** Coloured by the result: a failure may cost nothing. */
export function RatingChange({ outcome: { result, ratingChange } }: { outcome: Outcome }) {
  const tone = result === AttemptResult.SOLVED ? 'good' : 'bad';
  return <span class={`badge ${tone}`}>{signed(ratingChange)}</span>;
}
