import type { CoachBoard } from '../../gen/tactica/v1/coach_pb';
import type { Step } from '../../gen/tactica/v1/training_pb';
import type { Line } from '../../stage/line';

/** What every page of the coach has on its board. */
export interface Lesson extends Line<Step> {
  start: CoachBoard;
  /** The Move that led to `start`. */
  lead?: Step | undefined;
}

export function lessonAt(start: CoachBoard): Lesson {
  const { legalMoves } = start;
  return { start, line: [], shown: 0, legalMoves, phase: legalMoves.length > 0 ? 'turn' : 'over' };
}
