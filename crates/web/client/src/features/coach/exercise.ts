/** The course of one exercise. */

import type { AnswerExerciseResponse, Assessment } from '../../gen/tactica/v1/coach_pb';
import { present } from '../../lib/api';
import { LineDirector } from '../../stage/line';
import { coach } from './coach';
import { type Lesson, lessonAt } from './lesson';

interface Exercise extends Lesson {
  number: number;
  count: number;
  assessment?: Assessment;
  result?: AnswerExerciseResponse;
}

export class ExerciseDirector extends LineDirector<Exercise> {
  /** Number 0 draws one at random. */
  open(wanted: number): void {
    const shown = this.state.value;
    if (wanted === shown?.number) {
      return this.cutTo({ ...shown, phase: shown.result ? 'over' : 'turn' });
    }
    this.load(async (signal) => {
      const found = await coach.getExercise({ number: wanted }, { signal });
      const { number, exerciseCount: count, lastMove: lead } = found;
      // The pieces stay locked until the position is assessed.
      this.state.set({ ...lessonAt(present(found.board)), legalMoves: [], lead, number, count });
    });
  }

  assess(assessment: Assessment): void {
    this.update({ assessment, legalMoves: this.state.value?.start.legalMoves ?? [] });
  }

  move(uci: string): void {
    this.onTurn(async ({ number, assessment }, signal) => {
      const result = await coach.answerExercise({ number, assessment, uci }, { signal });
      this.update({ result, line: [present(result.played?.step)], shown: 1, phase: 'over' });
    });
  }
}
