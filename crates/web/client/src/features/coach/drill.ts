/** The course of one drill. */

import { type Drill, type DrillSlip, DrillStatus } from '../../gen/tactica/v1/coach_pb';
import { present } from '../../lib/api';
import { pause } from '../../lib/motion';
import { LineDirector, whole } from '../../stage/line';
import { coach } from './coach';
import { type Lesson, lessonAt } from './lesson';

const REPLY_MS = 300;

export interface Drilling extends Lesson {
  drillId: string;
  slip?: DrillSlip | undefined;
}

/** How many Moves of the line came before the slip. */
export const soundMoves = (slip: DrillSlip): number => 2 * (slip.moveNumber - 1);

export class DrillDirector extends LineDirector<Drilling> {
  begin({ id, board }: Drill): void {
    this.cutTo({ ...lessonAt(present(board)), drillId: id });
  }

  resumeAt(slip: DrillSlip): void {
    const state = present(this.state.value);
    const line = state.line.slice(0, soundMoves(slip));
    const { legalMoves } = present(slip.board);
    this.cutTo({ ...state, ...whole(line), legalMoves, phase: 'turn', slip: undefined });
  }

  move(uci: string): void {
    this.onTurn(async ({ drillId, line: before }, signal) => {
      const request = { drillId, line: before.map((step) => step.uci), uci };
      const { status, played, reply, board, slip } = await coach.playDrillMove(request, { signal });
      let line = [...before, present(played)];
      if (reply) {
        this.update({ ...whole(line), phase: 'watching' });
        await pause(REPLY_MS, signal);
        line = [...line, reply];
      }
      // The slip may be several Moves back, so the list points it out.
      const slipAt = slip ? soundMoves(slip) : -1;
      line = line.map((step, index) =>
        index === slipAt ? { ...step, san: `${step.san}?` } : step,
      );
      const phase = status === DrillStatus.PLAYING ? 'turn' : 'over';
      this.update({ ...whole(line), legalMoves: present(board).legalMoves, phase, slip });
    });
  }
}
