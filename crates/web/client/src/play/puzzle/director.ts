/** The course of one Puzzle on the board. The server judges; this only paces its answers. */

import type { CallOptions, Client } from '@connectrpc/connect';
import {
  AttemptResult,
  type CoachService,
  Ending,
  ErrorReason,
  Mode,
  type Outcome,
  type PlayMoveResponse,
  type Puzzle,
  type PuzzleDetails,
  type PuzzleRating,
  reasonOf,
  type Step,
  type TrainingService,
  Verdict,
} from '@tactica/client';
import { present } from '../../lib/present';
import { pause } from '../../lib/motion';
import { type Line, LineDirector, whole } from '../../stage/line';
import { explain, type Why } from './why';

const OPENING_MS = 600;
const REPLY_MS = 350;
const TAKE_BACK_MS = 700;

/** What the Player is told. */
export type News =
  | { kind: 'start' | 'correct' | 'solved' | 'solvedUnrated' | 'failed' | 'gaveUp' | 'solution' }
  | { kind: 'hint'; square: string }
  | Wrong
  /** The wrong Move and its answer are on the board. `from` is where the Player left off. */
  | { kind: 'why'; why: Why; wrong: Wrong; from: Line<Step> };

/** `right` is never shown: it is kept out of the answer to "Why?". */
interface Wrong {
  kind: 'wrong';
  played: Step;
  right?: string | undefined;
}

export interface Play extends Line<Step> {
  puzzle: Puzzle;
  /** Counts the times that a board was set up. */
  round: number;
  mode: Mode;
  /** A wrong Move, on the board for a moment. */
  stray?: Step | undefined;
  news: News;
  rating?: PuzzleRating | undefined;
  outcome?: Outcome | undefined;
  details?: PuzzleDetails | undefined;
}

/** The part of an answer that puts a Puzzle on the board. */
export interface Served {
  puzzle?: Puzzle | undefined;
  rating?: PuzzleRating | undefined;
  outcome?: Outcome | undefined;
  details?: PuzzleDetails | undefined;
  ending?: Ending;
  wrongMove?: Step | undefined;
}

/** The fields that say where the board stands. With them, a resent call counts once. */
function whereAt({ puzzle, mode, line }: Play) {
  return { puzzleId: puzzle.id, mode, line: line.map((step) => step.uci) };
}

function newsOf({ outcome, ending, wrongMove }: Served): News {
  if (!outcome) return { kind: 'start' };
  if (outcome.result === AttemptResult.SOLVED) return { kind: 'solved' };
  if (wrongMove) return { kind: 'wrong', played: wrongMove };
  return { kind: ending === Ending.SOLUTION ? 'gaveUp' : 'failed' };
}

export class PuzzleDirector extends LineDirector<Play> {
  /** Whether the last call on the Player's turn went to the engine. */
  askedEngine = false;

  /** Only `showWhy` needs the coach. */
  constructor(
    private readonly training: Client<typeof TrainingService>,
    private readonly coach?: Client<typeof CoachService>,
  ) {
    super();
  }

  /** Puts the Puzzle that `fetch` gives on the board, or the Replay from before a reload. */
  open(fetch: (signal: AbortSignal) => Promise<Served>): void {
    const kept = this.beforeReload();
    this.load(async (signal) => {
      if (!kept) return this.#setUp(await fetch(signal), signal);
      const { rating } = await this.training.getRating({}, { signal });
      this.state.set({ ...kept, rating });
    });
  }

  /** Starts over, unrated. The result of the Attempt stays in view. */
  retry(): void {
    const play = this.state.value;
    if (play?.phase !== 'turn' && play?.phase !== 'over') return;
    this.run(
      async (signal) => {
        this.update({ phase: 'watching' });
        const { puzzle, rating } = await this.training.startReplay(
          { puzzleId: play.puzzle.id },
          { signal },
        );
        await this.#setUp({ puzzle, rating }, signal, {
          outcome: play.outcome,
          details: play.outcome && play.details,
        });
      },
      () => this.update({ phase: play.phase }),
    );
  }

  move(uci: string): void {
    this.#call(async (play, signal) => {
      const answer = await this.training.playMove({ ...whereAt(play), uci }, { signal });
      await this.#judged(play, answer, signal);
    });
  }

  hint(): void {
    this.#help(this.training.takeHint, ({ square }) => {
      this.update({ phase: 'turn', news: { kind: 'hint', square } });
    });
  }

  /** Ends the Attempt but keeps the solution back, so that the Player may still look for it. */
  giveUp(): void {
    this.#help(this.training.showSolution, () => {
      this.update({ phase: 'turn', news: { kind: 'gaveUp' } });
    });
  }

  showSolution(): void {
    this.#help(this.training.showSolution, ({ remaining }, signal) => {
      this.update({ news: { kind: 'solution' } });
      return this.unfold(remaining, signal);
    });
  }

  /** Plays the wrong Move again, and then the engine's answer to it. */
  showWhy(): void {
    this.takeBack();
    this.onTurn(async ({ news: wrong, line, legalMoves }, signal) => {
      if (wrong.kind !== 'wrong') return this.update({ phase: 'turn' });
      this.askedEngine = true;
      const request = { fen: present(line.at(-1)).fen, uci: wrong.played.uci };
      const why = explain(await present(this.coach).gradeMove(request, { signal }), wrong.right);
      const from: Line<Step> = { ...whole(line), legalMoves, phase: 'turn' };
      this.update({ news: { kind: 'why', why, wrong, from } });
      await this.unfold([wrong.played, ...why.answer], signal, 'turn');
    });
  }

  /** Goes at once to the position before the wrong Move, if that Move is on the board. */
  takeBack(): void {
    const play = this.state.value;
    if (play?.stray) this.cutTo({ ...play, stray: undefined, phase: 'turn' });
    else if (play?.news.kind === 'why')
      this.cutTo({ ...play, ...play.news.from, news: play.news.wrong });
  }

  protected override isOnServer({ mode }: Play): boolean {
    return mode !== Mode.REPLAY;
  }

  /** A call on the Player's turn. If the server is further on than this tab, it catches up. */
  #call(scene: (play: Play, signal: AbortSignal) => Promise<void>): void {
    this.takeBack();
    this.onTurn(async (play, signal) => {
      this.askedEngine = false;
      try {
        await scene(play, signal);
      } catch (error) {
        const reason = reasonOf(error);
        if (reason !== ErrorReason.STALE_LINE && reason !== ErrorReason.ATTEMPT_RESOLVED)
          throw error;
        await this.#catchUp(play, signal);
      }
    });
  }

  /** Asks for help, which fails a pending Attempt, unless another tab has solved it meanwhile. */
  #help<Answer extends Served>(
    ask: (request: ReturnType<typeof whereAt>, options: CallOptions) => Promise<Answer>,
    show: (answer: Answer, signal: AbortSignal) => Promise<void> | void,
  ): void {
    this.#call(async (play, signal) => {
      const answer = await ask(whereAt(play), { signal });
      if (answer.outcome?.result === AttemptResult.SOLVED) return this.#catchUp(play, signal);
      this.#resolve(answer);
      await show(answer, signal);
    });
  }

  async #catchUp({ puzzle }: Play, signal: AbortSignal): Promise<void> {
    await this.#setUp(await this.training.getAttempt({ puzzleId: puzzle.id }, { signal }), signal);
  }

  async #setUp(served: Served, signal: AbortSignal, kept?: Partial<Play>): Promise<void> {
    const puzzle = present(served.puzzle);
    const { line, legalMoves, mode } = puzzle;
    const { rating, outcome, details } = served;
    const round = (this.state.value?.round ?? 0) + 1;
    const isSolved = outcome?.result === AttemptResult.SOLVED;
    const play: Play = {
      puzzle,
      round,
      mode,
      line,
      rating,
      outcome,
      details,
      ...kept,
      shown: line.length,
      legalMoves: isSolved ? [] : legalMoves,
      phase: isSolved ? 'over' : 'turn',
      news: newsOf(served),
    };
    if (!outcome && line.length === 1) {
      this.state.set({ ...play, line: [], shown: 0, phase: 'watching' });
      await pause(OPENING_MS, signal);
    }
    this.state.set(play);
  }

  async #judged(play: Play, answer: PlayMoveResponse, signal: AbortSignal): Promise<void> {
    const played = present(answer.played);
    const line = [...play.line, played];
    if (answer.verdict === Verdict.CORRECT) {
      const answered = [...line, present(answer.reply)];
      this.update({ ...whole(line), phase: 'watching', news: { kind: 'correct' } });
      await pause(REPLY_MS, signal);
      const { legalMoves } = answer;
      this.update({ ...whole(answered), legalMoves, phase: 'turn' });
    } else if (answer.verdict === Verdict.SOLVED) {
      this.#resolve(answer);
      const kind = play.mode === Mode.REPLAY ? 'solvedUnrated' : 'solved';
      this.update({ ...whole(line), legalMoves: [], phase: 'over', news: { kind } });
    } else {
      const news: News = { kind: 'wrong', played, right: answer.rightMove?.uci };
      this.#resolve(answer);
      this.update({ stray: played, phase: 'watching', news });
      await pause(TAKE_BACK_MS, signal);
      this.update({ stray: undefined, phase: 'turn' });
    }
  }

  /** After any result, play goes on as a Replay. */
  #resolve({ outcome, details }: Served): void {
    this.update({
      mode: Mode.REPLAY,
      details,
      ...(outcome && { outcome, rating: outcome.rating }),
    });
  }
}
