/** A line of chess, played by pointer or keyboard, and seen or heard. */

import { opposite } from '@lichess-org/chessground/util';
import type { Step } from '@tactica/client';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useLanguage, useMessages } from '../lib/i18n';
import { type Controls, type Line, offered } from '../stage/line';
import { MoveInput } from '../stage/MoveInput';
import { announce } from '../ui/Announcer';
import { Board, type BoardProps } from './Board';
import { withKingOntoRook } from './castling';
import { messages } from './messages';
import { localSan, sideToMove } from './notation';
import { typedMove } from './typed';

export interface LineProps extends Pick<BoardProps, 'game' | 'orientation' | 'marks' | 'arrow'> {
  director: Controls;
  /** The position before the line, with the Move that led to it if that is known. */
  start: { fen: string; checkedKing: string; uci?: string | undefined };
  /** A `stray` Move is on the board for a moment, and no part of the line. */
  state: Line<Step> & { stray?: Step | undefined };
}

const stepOf = ({ state }: LineProps) => state.stray ?? state.line[state.shown - 1];

/** What is on the board. */
export const positionOf = (props: LineProps) => stepOf(props) ?? props.start;

function endOf({ start, state }: LineProps) {
  const { fen } = state.line.at(-1) ?? start;
  const legalMoves = withKingOntoRook(fen, state.legalMoves);
  return { fen, legalMoves, ...offered({ ...state, legalMoves }) };
}

export function LineBoard(props: LineProps) {
  useSpokenMove(stepOf(props));
  const { fen, checkedKing, uci } = positionOf(props);
  return (
    <Board
      game={props.game}
      fen={fen}
      orientation={props.orientation}
      lastMove={uci}
      checkedKing={checkedKing}
      legalMoves={endOf(props).onBoard}
      sending={props.state.phase === 'sending'}
      marks={props.marks}
      arrow={props.arrow}
      onMove={(move) => props.director.move(move)}
    />
  );
}

export function LineInput(props: LineProps) {
  const language = useLanguage();
  const { fen, legalMoves, typed } = endOf(props);
  return (
    <MoveInput
      words={useMessages(messages)}
      read={(text) => typedMove(text, fen, legalMoves, language)}
      legalMoves={typed}
      onMove={(move) => props.director.move(move)}
    />
  );
}

/** Tells screen readers of each Move as it comes onto the board. */
function useSpokenMove(step: Step | undefined): void {
  const { san, fen } = step ?? {};
  // A change of language is no new Move.
  const language = useRef(useLanguage());
  language.current = useLanguage();
  useLayoutEffect(() => {
    if (!san || !fen) return;
    const mover = opposite(sideToMove(fen));
    announce(messages[language.current].played(mover, localSan(san, language.current)));
  }, [san, fen]);
}
