/** The course of one drill. */

import type { CoachBoard, Drill, DrillSlip, PlayDrillMoveResponse } from '@tactica/client';
import { present } from '../../lib/present';
import { pause } from '../../lib/motion';
import { LineDirector, whole } from '../../stage/line';
import { coach } from './coach';
import { type Lesson, lessonAt, REPLY_MS, withGlyph } from './lesson';

export interface Drilling extends Lesson {
  drillId: string;
  /** The answer to each of the Player's Moves. */
  turns: PlayDrillMoveResponse[];
  /** What the Player has asked to see: the next Move, or once it is over, how it would go on. */
  help?: 'hint' | 'sequel';
}

/** How many Moves of the line came before the slip. */
export const soundMoves = (slip: DrillSlip): number => 2 * (slip.moveNumber - 1);

function drillingOf(drillId: string, start: CoachBoard, turns: PlayDrillMoveResponse[]): Drilling {
  const { slip, board } = turns.at(-1) ?? {};
  // The slip may be several Moves back, so the list points it out.
  const blamed = slip && !slip.tooSlow ? soundMoves(slip) : -1;
  const line = turns
    .flatMap(({ played, reply }) => (reply ? [present(played), reply] : [present(played)]))
    .map((step, index) => (index === blamed ? withGlyph(step, '?') : step));
  return { ...lessonAt(start, line, board), drillId, turns };
}

export class DrillDirector extends LineDirector<Drilling> {
  begin({ id, board }: Drill): void {
    this.cutTo(drillingOf(id, present(board), []));
  }

  resumeAt(slip: DrillSlip): void {
    const { drillId, start, turns } = present(this.state.value);
    this.cutTo(drillingOf(drillId, start, turns.slice(0, slip.moveNumber - 1)));
  }

  hint(): void {
    this.update({ ...whole(present(this.state.value).line), help: 'hint' });
  }

  showSequel(): void {
    const { sequel } = present(this.state.value?.turns.at(-1));
    this.update({ help: 'sequel' });
    this.run((signal) => this.unfold(sequel, signal));
  }

  move(uci: string): void {
    this.onTurn(async ({ drillId, start, line, turns }, signal) => {
      const request = { drillId, line: line.map((step) => step.uci), uci };
      const turn = await coach.playDrillMove(request, { signal });
      if (turn.reply) {
        this.update({ ...whole([...line, present(turn.played)]), phase: 'watching' });
        await pause(REPLY_MS, signal);
      }
      this.state.set(drillingOf(drillId, start, [...turns, turn]));
    });
  }
}
