/** The course of one Round on the board. The server judges; this only paces its answers. */

import {
  ErrorReason,
  type MateOutcome,
  MateResult,
  type MateRound,
  type MateStep,
  MateVerdict,
  type PlayMateMoveResponse,
  reasonOf,
} from '@tactica/client';
import { present } from '../../lib/present';
import { pause } from '../../lib/motion';
import { type Line, LineDirector, whole } from '../../stage/line';
import { trail } from './service';

const REPLY_MS = 450;
const TAKE_BACK_MS = 700;

/** What the Player is told. */
export type News =
  | { kind: 'start' | 'correct' | 'solved' | 'practised' | 'missed' | 'solution' }
  | { kind: 'hint'; point: string }
  | { kind: 'noCheck'; played: MateStep }
  | { kind: 'wrong'; played: MateStep; right: MateStep };

export interface Play extends Line<MateStep> {
  round: MateRound;
  /** The move that the server is judging, while the phase is `sending`. */
  sent?: string | undefined;
  /** A refused move, on the board for a moment. */
  stray?: MateStep | undefined;
  news: News;
  outcome?: MateOutcome | undefined;
}

/** The fields that say where the board stands. With them, a resent call counts once. */
function whereAt({ round, line }: Play) {
  return { roundId: round.id, line: line.map((step) => step.iccs) };
}

/** Help misses an open Round, so if its answer says "solved", another tab did that. */
const isSolvedElsewhere = (play: Play, answered: MateOutcome | undefined): boolean =>
  !play.outcome && answered?.result === MateResult.SOLVED;

export class RoundDirector extends LineDirector<Play> {
  /** Puts the Round that `fetch` gives on the board, or the practice from before a reload. */
  open(fetch: (signal: AbortSignal) => Promise<{ round?: MateRound | undefined }>): void {
    if (this.resume()) return;
    this.load(async (signal) => this.#setUp(present((await fetch(signal)).round)));
  }

  /** Starts a Round that is over again, as practice. */
  restart(): void {
    const play = this.state.value;
    if (!play?.outcome) return;
    const { round, outcome } = play;
    const legalMoves = round.startLegalMoves;
    const news: News = { kind: 'start' };
    this.cutTo({ round, outcome, line: [], shown: 0, legalMoves, phase: 'turn', news });
  }

  move(iccs: string): void {
    this.#call(async (play, signal) => {
      this.update({ sent: iccs });
      const answer = await trail.playMateMove({ ...whereAt(play), iccs }, { signal });
      await this.#judged(play, answer, signal);
    });
  }

  hint(): void {
    this.#call(async (play, signal) => {
      const { point, outcome } = await trail.takeMateHint(whereAt(play), { signal });
      if (isSolvedElsewhere(play, outcome)) return this.#catchUp(play, signal);
      this.update({ outcome, phase: 'turn', news: { kind: 'hint', point } });
    });
  }

  showSolution(): void {
    this.#call(async (play, signal) => {
      const { remaining, outcome } = await trail.showMateSolution(whereAt(play), { signal });
      if (isSolvedElsewhere(play, outcome)) return this.#catchUp(play, signal);
      this.update({ outcome, news: { kind: 'solution' } });
      await this.unfold(remaining, signal);
    });
  }

  protected override isOnServer({ outcome }: Play): boolean {
    return !outcome;
  }

  /** A call on the Player's turn. If the server is further on than this tab, it catches up. */
  #call(scene: (play: Play, signal: AbortSignal) => Promise<void>): void {
    this.onTurn(async (play, signal) => {
      this.update({ sent: undefined });
      try {
        await scene(play, signal);
      } catch (error) {
        if (reasonOf(error) !== ErrorReason.STALE_LINE) throw error;
        await this.#catchUp(play, signal);
      }
    });
  }

  async #catchUp(play: Play, signal: AbortSignal): Promise<void> {
    const { round } = await trail.getMateRound({ roundId: play.round.id }, { signal });
    this.#setUp(present(round));
  }

  #setUp(round: MateRound): void {
    const { line, legalMoves, outcome } = round;
    const isSolved = outcome?.result === MateResult.SOLVED;
    this.state.set({
      round,
      line,
      legalMoves,
      outcome,
      shown: line.length,
      phase: isSolved ? 'over' : 'turn',
      news: { kind: isSolved ? 'solved' : outcome ? 'missed' : 'start' },
    });
  }

  async #judged(play: Play, answer: PlayMateMoveResponse, signal: AbortSignal): Promise<void> {
    const played = present(answer.played);
    const outcome = answer.outcome ?? play.outcome;
    const line = [...play.line, played];
    this.update({ outcome, phase: 'watching' });
    if (answer.verdict === MateVerdict.CORRECT) {
      const answered = [...line, present(answer.reply)];
      this.update({ ...whole(line), news: { kind: 'correct' } });
      await pause(REPLY_MS, signal);
      const { legalMoves } = answer;
      this.update({ ...whole(answered), legalMoves, phase: 'turn' });
    } else if (answer.verdict === MateVerdict.SOLVED) {
      const counts = !play.outcome && outcome?.result === MateResult.SOLVED;
      const news: News = { kind: counts ? 'solved' : 'practised' };
      this.update({ ...whole(line), legalMoves: [], phase: 'over', news });
    } else {
      const news: News =
        answer.verdict === MateVerdict.NO_CHECK
          ? { kind: 'noCheck', played }
          : { kind: 'wrong', played, right: present(answer.rightMove) };
      this.update({ stray: played, news });
      await pause(TAKE_BACK_MS, signal);
      this.update({ stray: undefined, phase: 'turn' });
    }
  }
}
