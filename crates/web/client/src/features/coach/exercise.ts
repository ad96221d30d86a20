/** The course of one exercise. */

import type { AnswerExerciseResponse, Assessment } from '@tactica/client';
import { present } from '../../lib/present';
import { pause } from '../../lib/motion';
import { LineDirector } from '../../stage/line';
import { coach } from './coach';
import { glyphed } from './grades';
import { type Lesson, lessonAt, REPLY_MS } from './lesson';
import { recordGrade } from './progress';

export interface Exercise extends Lesson {
  number: number;
  count: number;
  assessment?: Assessment;
  result?: AnswerExerciseResponse | undefined;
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

  /** Takes the Move back, and keeps the assessment. */
  retry(): void {
    const exercise = present(this.state.value);
    this.cutTo({ ...exercise, ...lessonAt(exercise.start), result: undefined });
  }

  move(uci: string): void {
    this.onTurn(async ({ number, assessment }, signal) => {
      const result = await coach.answerExercise({ number, assessment, uci }, { signal });
      const played = present(result.played);
      recordGrade(number, played.grade);
      const line = [glyphed(played), ...result.refutation];
      this.update({ result, line, shown: 1, phase: 'over' });
      if (line.length === 1) return;
      // The reply is played. The rest is in the list, for whoever does not see its point.
      await pause(2 * REPLY_MS, signal);
      if (this.state.value?.shown === 1) this.show(2);
    });
  }
}
