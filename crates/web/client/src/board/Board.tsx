import './styles';
import { Chessground } from '@lichess-org/chessground';
import type { Api } from '@lichess-org/chessground/api';
import type { Color, Dests, Key } from '@lichess-org/chessground/types';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useMessages } from '../lib/i18n';
import { prefersReducedMotion } from '../lib/motion';
import { messages } from './messages';
import { sideToMove, squaresOf } from './notation';
import { Pieces } from './Pieces';
import { Promotion } from './Promotion';

export interface BoardProps {
  /** Names what is being played. When it changes, the pieces are set up rather than moved. */
  game: string;
  fen: string;
  orientation: Color;
  lastMove?: string | undefined;
  checkedKing?: string | undefined;
  /** What the Player may play now, as UCI; none locks the pieces. */
  legalMoves: readonly string[];
  /** Set this from `onMove` until the answer: meanwhile the piece stays where it was dropped. */
  sending?: boolean;
  /** Squares to mark, each with its tone. */
  marks?: Record<string, 'hint' | 'good' | 'bad'>;
  /** A Move to point out, as UCI. */
  arrow?: string | undefined;
  onMove: (uci: string) => void;
}

function destinations(legalMoves: string): Dests {
  const dests: Dests = new Map();
  for (const uci of legalMoves.split(' ').filter(Boolean)) {
    const [from, to] = squaresOf(uci);
    dests.set(from, [...new Set(dests.get(from)).add(to)]);
  }
  return dests;
}

/** A board that shows what it is given, and offers only the Moves that the server listed. */
export function Board(props: BoardProps) {
  const { game, fen, orientation, lastMove, checkedKing, sending, arrow, onMove } = props;
  const t = useMessages(messages);
  const element = useRef<HTMLDivElement>(null);
  const ground = useRef<Api>();
  const [promotion, setPromotion] = useState<string | null>(null);

  const dropped = useRef<(squares: string) => void>();
  dropped.current = (squares) => {
    if (props.legalMoves.includes(squares)) onMove(squares);
    else setPromotion(squares);
  };

  useLayoutEffect(() => {
    if (!element.current) return;
    const api = Chessground(element.current, {
      ranksPosition: 'left',
      animation: { duration: 200 },
      premovable: { enabled: false },
      movable: { free: false, events: { after: (from, to) => dropped.current?.(from + to) } },
    });
    ground.current = api;
    return () => api.destroy();
  }, []);

  // As strings, so that an equal list does not redraw the board under a drag.
  const legalMoves = props.legalMoves.join(' ');
  const marks = JSON.stringify(props.marks ?? {});
  useLayoutEffect(() => setPromotion(null), [game, fen, legalMoves]);

  const shownGame = useRef<string>();
  useLayoutEffect(() => {
    const api = ground.current;
    if (!api) return;
    if (sending || promotion) {
      api.set({ movable: { color: undefined } });
      return;
    }
    const isSameGame = shownGame.current === game;
    shownGame.current = game;
    if (!isSameGame || !legalMoves) api.cancelMove();
    const turnColor = sideToMove(fen);
    const tones = Object.entries(JSON.parse(marks) as Record<string, string>);
    const [orig, dest] = squaresOf(arrow ?? '');
    api.set({
      fen,
      orientation,
      turnColor,
      check: Boolean(checkedKing),
      lastMove: lastMove ? squaresOf(lastMove) : undefined,
      animation: { enabled: isSameGame && !prefersReducedMotion() },
      movable: { color: legalMoves ? turnColor : undefined, dests: destinations(legalMoves) },
      highlight: { custom: new Map(tones.map(([key, tone]) => [key as Key, `mark-${tone}`])) },
      drawable: { autoShapes: arrow ? [{ orig, dest, brush: 'green' }] : [] },
    });
  }, [game, fen, orientation, lastMove, checkedKing, legalMoves, marks, arrow, sending, promotion]);

  const promote = (letter: string | null): void => {
    setPromotion(null);
    if (promotion && letter) onMove(promotion + letter);
  };

  // Chessground drops a touch that ends on another element than it began on. It listens on the
  // document, to which a touch in a shadow tree seems to be on that tree's host.
  const keepTouch = (event: TouchEvent): void => {
    const drag = ground.current?.state.draggable.current;
    const root = event.composedPath().findLast((it) => it instanceof ShadowRoot);
    if (root && drag?.originTarget === event.target) drag.originTarget = root.host;
  };

  return (
    // Chessground remembers where the board is, but a message above it may have moved it.
    <div
      class="board"
      onPointerDownCapture={() => ground.current?.state.dom.bounds.clear()}
      onTouchEndCapture={keepTouch}
    >
      <div ref={element} role="img" aria-label={t.board(orientation)} />
      {promotion && (
        <Promotion
          square={squaresOf(promotion)[1]}
          color={sideToMove(fen)}
          orientation={orientation}
          onChoose={promote}
        />
      )}
      <Pieces fen={fen} />
    </div>
  );
}
