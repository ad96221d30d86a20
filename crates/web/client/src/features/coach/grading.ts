/** The course of a game whose Moves are graded. */

import { type CoachBoard, FenFault, type GradeMoveResponse } from '@tactica/client';
import { present } from '../../lib/present';
import { Store } from '../../lib/store';
import { LineDirector } from '../../stage/line';
import { coach } from './coach';
import { glyphed } from './grades';
import { type Lesson, lessonAt } from './lesson';

/** The longest line that GradeMove takes. */
const MAX_LINE = 400;

export interface Game extends Lesson {
  /** One for each Move of `line`. */
  grades: GradeMoveResponse[];
}

function gameOf(start: CoachBoard, grades: GradeMoveResponse[]): Game {
  const line = grades.map(({ played }) => glyphed(present(played)));
  return { ...lessonAt(start, line, grades.at(-1)?.board), grades };
}

export class GradingDirector extends LineDirector<Game> {
  /** Why the last FEN that was opened gave no game. */
  readonly fault = new Store(FenFault.UNSPECIFIED);

  open(fen: string): void {
    this.fault.set(FenFault.UNSPECIFIED);
    this.load(async (signal) => {
      const { board, fault } = await coach.getCoachBoard({ fen, reportFault: true }, { signal });
      this.fault.set(fault);
      this.state.set(board ? gameOf(board, []) : null);
    });
  }

  /** Takes back the last Move on the board, which may still be waiting for its grade. */
  takeBack(): void {
    const { start, grades, phase } = present(this.state.value);
    this.cutTo(gameOf(start, phase === 'sending' ? grades : grades.slice(0, -1)));
  }

  move(uci: string): void {
    this.onTurn(async ({ start, line, grades }, signal) => {
      const { fen } = line.at(-MAX_LINE - 1) ?? start;
      const request = { fen, line: line.slice(-MAX_LINE).map((step) => step.uci), uci };
      this.state.set(gameOf(start, [...grades, await coach.gradeMove(request, { signal })]));
    });
  }
}
