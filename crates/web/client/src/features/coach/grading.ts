/** The course of a game whose Moves are graded. */

import { type CoachBoard, Grade, type GradeMoveResponse } from '../../gen/tactica/v1/coach_pb';
import { present } from '../../lib/api';
import { LineDirector, whole } from '../../stage/line';
import { coach } from './coach';
import { type Lesson, lessonAt } from './lesson';

const GLYPHS: Partial<Record<Grade, string>> = {
  [Grade.INACCURACY]: '?!',
  [Grade.MISTAKE]: '?',
  [Grade.BLUNDER]: '??',
};

interface Game extends Lesson {
  /** One for each Move of `line`. */
  grades: GradeMoveResponse[];
}

function gameOf(start: CoachBoard, grades: GradeMoveResponse[]): Game {
  const line = grades.map(({ played }) => {
    const step = present(played?.step);
    return { ...step, san: step.san + (GLYPHS[present(played).grade] ?? '') };
  });
  return { ...lessonAt(grades.at(-1)?.board ?? start), start, ...whole(line), grades };
}

export class GradingDirector extends LineDirector<Game> {
  open(fen: string): void {
    this.load(async (signal) => {
      const { board } = await coach.getCoachBoard({ fen }, { signal });
      this.state.set(gameOf(present(board), []));
    });
  }

  takeBack(): void {
    const { start, grades } = present(this.state.value);
    this.cutTo(gameOf(start, grades.slice(0, -1)));
  }

  move(uci: string): void {
    this.onTurn(async ({ start, line, grades }, signal) => {
      const graded = await coach.gradeMove({ fen: (line.at(-1) ?? start).fen, uci }, { signal });
      this.state.set(gameOf(start, [...grades, graded]));
    });
  }
}
