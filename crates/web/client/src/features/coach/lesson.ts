import type { CoachBoard, Step } from '@tactica/client';
import type { Line } from '../../stage/line';

/** The pause before the other side's answer. */
export const REPLY_MS = 300;

/** What every page of the coach has on its board. */
export interface Lesson extends Line<Step> {
  start: CoachBoard;
  /** The Move that led to `start`. */
  lead?: Step | undefined;
}

/** A game from `start` that `line` has brought to `now`. */
export function lessonAt(start: CoachBoard, line: Step[] = [], now = start): Lesson {
  const legalMoves = now.end ? [] : now.legalMoves;
  const phase = legalMoves.length > 0 ? 'turn' : 'over';
  return { start, line, shown: line.length, legalMoves, phase };
}

/** `step` as the list of Moves shows it, with a sign such as `?`. */
export const withGlyph = (step: Step, glyph = ''): Step => ({ ...step, san: step.san + glyph });
