/** A line of moves played against the server, in any game. */

import { present } from '../lib/present';
import { Director } from '../lib/director';
import { keepPlay, keptPlay } from '../lib/kept';
import { pause } from '../lib/motion';

const UNFOLD_MS = 750;

/** Whether the Player watches, moves, waits for an answer, or goes on to something else. */
export type Phase = 'watching' | 'turn' | 'sending' | 'over';

export interface Line<Step> {
  line: Step[];
  /** How many moves of `line` are on the board. */
  shown: number;
  /** At the end of `line`. */
  legalMoves: string[];
  phase: Phase;
}

/** The fields that put all of `line` on the board. */
export const whole = <Step>(line: Step[]) => ({ line, shown: line.length });

/** What may be typed now. The board offers it only while it shows the end of the line. */
export function offered({ line, shown, legalMoves, phase }: Line<unknown>) {
  const typed = phase === 'turn' ? legalMoves : [];
  return { typed, onBoard: shown === line.length ? typed : [] };
}

export abstract class LineDirector<State extends Line<unknown>> extends Director<State> {
  constructor() {
    super();
    this.state.subscribe((state) => {
      if (state?.phase === 'turn' || state?.phase === 'over') this.#keep(state);
    });
  }

  abstract move(move: string): void;

  /** Puts back what was on the board before a reload. False if there is nothing to put back. */
  resume(): boolean {
    const kept = this.beforeReload();
    if (kept) this.cutTo(kept);
    return kept !== undefined;
  }

  /** Looks at an earlier position of the line. */
  show(shown: number): void {
    const phase = this.state.value?.phase;
    if (phase === 'turn' || phase === 'over') this.#change({ shown });
  }

  /** What was on the board at this address, until this director sets up another. */
  protected beforeReload(): State | undefined {
    return this.state.value ? undefined : (keptPlay() as State | undefined);
  }

  /** True of play that the server stores, which is read from there after a reload. */
  protected isOnServer?(state: State): boolean;

  /** Goes to `state` at once, whatever was under way. */
  protected cutTo(state: State): void {
    this.stop();
    this.setback.set(null);
    this.state.set(state);
  }

  /** Runs a scene that sets the board up. The last position stays in view until then. */
  protected load(scene: (signal: AbortSignal) => Promise<void>): void {
    if (this.state.value) keepPlay(null);
    this.run(
      (signal) => {
        this.#change({ phase: 'watching' });
        return scene(signal);
      },
      () => this.state.set(null),
    );
  }

  /** Runs a scene that takes the Player's turn. If it fails, the turn is theirs again. */
  protected onTurn(scene: (state: State, signal: AbortSignal) => Promise<void>): void {
    const state = this.state.value;
    if (state?.phase !== 'turn') return;
    this.run(
      (signal) => {
        this.#change({ phase: 'sending', shown: state.line.length });
        return scene(state, signal);
      },
      () => this.#change({ phase: 'turn' }),
    );
  }

  /** Plays the rest of the line on the board, slowly enough to follow. */
  protected async unfold(
    rest: State['line'],
    signal: AbortSignal,
    phase: Phase = 'over',
  ): Promise<void> {
    const state = present(this.state.value);
    const before = state.line;
    this.#keep({ ...state, ...whole([...before, ...rest]), legalMoves: [], phase });
    this.#change({ phase: 'watching', legalMoves: [] });
    for (let count = 1; count <= rest.length; count++) {
      if (count > 1) await pause(UNFOLD_MS, signal);
      this.#change(whole([...before, ...rest.slice(0, count)]));
    }
    this.#change({ phase });
  }

  #keep(state: State): void {
    keepPlay(this.isOnServer?.(state) ? null : state);
  }

  #change(change: Partial<Line<unknown>>): void {
    this.update(change as Partial<State>);
  }
}

/** What a view needs of its director. */
export type Controls = Pick<LineDirector<Line<unknown>>, 'move' | 'show'>;
