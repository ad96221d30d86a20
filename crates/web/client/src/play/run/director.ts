/** The course of a Run on the board. The server judges and times; this only paces its answers. */

import type { Client } from '@connectrpc/connect';
import {
  type Color,
  ErrorReason,
  reasonOf,
  type Run,
  type RunEntry,
  RunKind,
  RunResult,
  type RunService,
  type Step,
  Verdict,
} from '@tactica/client';
import { present } from '../../lib/present';
import { pause } from '../../lib/motion';
import { type Line, LineDirector, whole } from '../../stage/line';
import { isRace, milliseconds } from './facts';

/** In milliseconds. In a race the server's clock runs through each of them. */
const RACE = { opening: 120, reply: 120, solved: 120, missed: 400 };
const CALM = { opening: 500, reply: 350, solved: 500, missed: 700 };
/** So that keys which were meant for a Move do not press "Play again". */
const TIME_UP_MS = 1000;
const paceOf = ({ kind }: Run) => (isRace(kind) ? RACE : CALM);

type Runs = Client<typeof RunService>;

export interface Play extends Line<Step> {
  run: Run;
  /** When a storm's time is up, by `Date.now()`, which goes on while a phone sleeps. */
  deadline: number;
  /** The Puzzle on the board, which may be one that the Run has left. */
  board: { index: number; startFen: string; startCheckedKing?: string; playerColor: Color };
  /** Set if it is such a one. */
  entry?: RunEntry | undefined;
  /** All that the Run has left, once it has ended and its result is shown. */
  entries?: RunEntry[] | undefined;
  /** A wrong Move, on the board for a moment. */
  stray?: Step | undefined;
  news: 'start' | 'correct' | 'solved' | 'wrong' | 'timeUp' | 'entry' | 'result';
  /** Why the Player's last call did not count. */
  refusal?: 'stale' | 'late' | undefined;
}

const timed = (run: Run) => ({ run, deadline: Date.now() + milliseconds(run.timeLeft) });

/** Shows the solution of a Puzzle that was left, from where the Player stood. */
function looking(entry: RunEntry) {
  const { solution, progress, result } = entry;
  // A line ends on the Player's Move, so an even one starts with the opponent's.
  const shown = result === RunResult.SOLVED ? 1 - (solution.length % 2) : progress;
  const still = { legalMoves: [], phase: 'over' as const, stray: undefined };
  return { ...still, entry, board: entry, line: solution, shown };
}

/** In a Set, a solved Puzzle with nothing to read does not hold the Player up. */
function isWorthAStop({ kind }: Run, { result, explanation, alternatives }: RunEntry): boolean {
  const hasLesson = result !== RunResult.SOLVED || explanation !== '' || alternatives.length > 0;
  return kind === RunKind.SET && hasLesson;
}

export class RunDirector extends LineDirector<Play> {
  /** The Run that the page has started and named in the URL, and so need not read. */
  startedId = '';
  /** Is told of each Puzzle that a Move or a skip ends, before the state shows the Run's end. */
  onLeft?: (entry: RunEntry) => void;

  constructor(private readonly runs: Runs) {
    super();
  }

  /** Puts the Run that `fetch` gives on the board: its Puzzle, or its result. */
  open(fetch: (signal: AbortSignal) => Promise<{ run?: Run | undefined }>): void {
    this.load(async (signal) => this.#goTo(timed(present((await fetch(signal)).run)), signal));
  }

  /** Starts or resumes a Run, and tells its id. */
  start(request: Parameters<Runs['startRun']>[0], onStarted: (id: string) => void): void {
    this.open(async (signal) => {
      const answer = await this.runs.startRun(request, { signal });
      this.startedId = present(answer.run).id;
      onStarted(this.startedId);
      return answer;
    });
  }

  close(): void {
    this.startedId = '';
    this.stop();
    this.setback.set(null);
    this.state.set(null);
  }

  move(uci: string): void {
    this.#call(async ({ run, line }, signal) => {
      const request = { runId: run.id, index: run.index, line: line.map((it) => it.uci), uci };
      const answer = await this.runs.playRunMove(request, { signal });
      const [played, now, pace] = [present(answer.played), timed(present(answer.run)), paceOf(run)];
      const isSolved = answer.verdict === Verdict.SOLVED;
      if (answer.entry) this.onLeft?.(answer.entry);
      this.update({ ...now, phase: 'watching', refusal: undefined });
      if (answer.verdict === Verdict.WRONG) this.update({ stray: played, news: 'wrong' });
      else this.update({ ...whole([...line, played]), news: isSolved ? 'solved' : 'correct' });

      if (answer.entry) {
        if (!isSolved) await pause(pace.missed, signal);
        else if (!isWorthAStop(run, answer.entry)) await pause(pace.solved, signal);
        return this.#leave(answer.entry, signal);
      }
      await pause(pace.reply, signal);
      // A repeated call gets its first verdict, with a Run that may have gone on since.
      const { puzzle, index } = now.run;
      if (!puzzle || index !== run.index) return this.#goTo(now, signal);
      this.update({ ...whole(puzzle.line), legalMoves: puzzle.legalMoves, phase: 'turn' });
    });
  }

  skip(): void {
    this.#call(async ({ run }, signal) => {
      const answer = await this.runs.skipRunPuzzle({ runId: run.id, index: run.index }, { signal });
      this.onLeft?.(present(answer.entry));
      this.update({ ...timed(present(answer.run)), refusal: undefined });
      await this.#leave(present(answer.entry), signal);
    });
  }

  end(): void {
    this.#interrupt(async ({ run }, signal) => {
      const answer = await this.runs.endRun({ runId: run.id }, { signal });
      await this.#goTo(timed(present(answer.run)), signal);
    });
  }

  /** Asks the server, whose clock is the one that counts. */
  timeUp(): void {
    this.#interrupt(async (play, signal) => {
      const now = await this.#read(play, signal);
      if (!now.run.puzzle) {
        this.update({ news: 'timeUp' });
        await pause(TIME_UP_MS, signal);
      }
      await this.#goTo(now, signal);
    });
  }

  /** Goes on from a Puzzle that was left. */
  onward(): void {
    this.#interrupt((play, signal) => this.#goTo(play, signal));
  }

  /** Looks at one of the Puzzles of an ended Run. */
  look(entry: RunEntry): void {
    this.update({ ...looking(entry), news: 'entry', refusal: undefined });
  }

  /** The server does not know which solution the Player is looking at. */
  protected override isOnServer({ news }: Play): boolean {
    return news !== 'entry';
  }

  /** A call on the Player's turn. If the server is further on than this tab, it catches up. */
  #call(scene: (play: Play, signal: AbortSignal) => Promise<void>): void {
    this.onTurn(async (play, signal) => {
      try {
        await scene(play, signal);
      } catch (error) {
        const reason = reasonOf(error);
        if (reason !== ErrorReason.STALE_LINE && reason !== ErrorReason.RUN_ENDED) throw error;
        await this.#goTo(await this.#read(play, signal), signal);
        this.update({ refusal: reason === ErrorReason.RUN_ENDED ? 'late' : 'stale' });
      }
    });
  }

  /** Runs a scene whatever is under way. If it fails, the board waits for it to be tried again. */
  #interrupt(scene: (play: Play, signal: AbortSignal) => Promise<void>): void {
    const play = this.state.value;
    if (!play) return;
    this.run((signal) => {
      this.update({ phase: 'watching' });
      return scene(play, signal);
    });
  }

  async #read({ run }: Play, signal: AbortSignal) {
    const answer = await this.runs.getRun({ runId: run.id, fromIndex: run.index }, { signal });
    return timed(present(answer.run));
  }

  async #leave(entry: RunEntry, signal: AbortSignal): Promise<void> {
    const play = present(this.state.value);
    if (!isWorthAStop(play.run, entry)) return this.#goTo(play, signal);
    const isSolved = entry.result === RunResult.SOLVED;
    this.update({ ...looking(entry), ...(isSolved && whole(play.line)), news: 'entry' });
  }

  async #goTo(now: Pick<Play, 'run' | 'deadline'>, signal: AbortSignal): Promise<void> {
    const { run, deadline } = now;
    if (!run.puzzle) return this.#showResult(run, signal);
    const { line, legalMoves, startFen, startCheckedKing, playerColor } = run.puzzle;
    const board = { index: run.index, startFen, startCheckedKing, playerColor };
    const play = { run, deadline, board, legalMoves, news: 'start' as const };
    if (line.length === 1) {
      this.state.set({ ...play, ...whole([]), phase: 'watching' });
      await pause(paceOf(run).opening, signal);
    }
    this.state.set({ ...play, ...whole(line), phase: 'turn' });
  }

  async #showResult(run: Run, signal: AbortSignal): Promise<void> {
    const entries: RunEntry[] = [];
    do {
      const page = await this.runs.getRun({ runId: run.id, fromIndex: entries.length }, { signal });
      if (page.entries.length === 0) break;
      entries.push(...page.entries);
    } while (entries.length < run.index);
    const last = entries.at(-1);
    if (!last) throw new NothingPlayed();
    const before = this.state.value;
    const hasJustSolved = before?.run.id === run.id && before.news === 'solved';
    this.state.set({
      ...timed(run),
      ...looking(last),
      ...(hasJustSolved && whole(before.line)),
      entries,
      news: 'result',
    });
  }
}

/** A Set's Run was ended before its first Move, so it has no Puzzle to show. */
export class NothingPlayed extends Error {}
