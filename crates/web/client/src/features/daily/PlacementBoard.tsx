import { ArrangementVerdict } from '@tactica/client';
import { messages as boardMessages } from '../../board/messages';
import { useMessages } from '../../lib/i18n';
import type { Game } from './game';
import type { Hand } from './hand';
import { Marks } from './Marks';
import { messages } from './messages';
import { Piece, roleOf } from './pieces';
import { nearest, type Point, pointOf } from './squares';

const ARROW_KEYS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The board. Each highlighted square is a button; the others take nothing. */
export function PlacementBoard({ game, hand }: { game: Game; hand: Hand }) {
  const t = useMessages(messages);
  const { roles } = useMessages(boardMessages);
  const { puzzle, progress, judgement } = game;
  const king = progress.arrangement[0];
  const isChecked = progress.end !== null || judgement?.verdict === ArrangementVerdict.ESCAPE;

  const onKeyDown = (square: string, event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const way = ARROW_KEYS[event.key];
    if (way) {
      const target = nearest(puzzle.squares, pointOf(square), way) ?? square;
      document.querySelector<HTMLElement>(`[data-square="${target}"]`)?.focus();
    }
    if (event.key === 'Escape') hand.release();
    if (way || hand.type(square, event.key)) event.preventDefault();
  };

  const button = (square: string) => {
    const piece = progress.arrangement.indexOf(square);
    const { x, y } = pointOf(square);
    const classes = [
      'daily-square',
      (x + y) % 2 === 1 && 'dark',
      game.canMove(piece) && piece >= 0 && 'movable',
      piece === progress.hinted && !progress.end && 'hinted',
      piece === hand.drag?.piece && 'lifted',
      square === hand.drag?.over && 'over',
      square === king && isChecked && 'checked',
      square === king && judgement?.verdict === ArrangementVerdict.NO_CHECK && 'safe',
    ];
    return (
      <button
        key={square}
        type="button"
        class={classes.filter(Boolean).join(' ')}
        style={{ gridColumn: x + 1, gridRow: y + 1 }}
        data-square={square}
        aria-label={`${square}, ${piece < 0 ? t.empty : roles[roleOf(puzzle.pieces[piece])]}`}
        aria-pressed={piece === hand.held}
        onClick={(click) => hand.tapSquare(square, click)}
        onKeyDown={(event) => onKeyDown(square, event)}
        {...hand.grip(piece)}
      >
        {piece >= 0 && <Piece piece={puzzle.pieces[piece]} />}
      </button>
    );
  };

  return (
    <div class="daily-board" role="group" aria-label={t.board}>
      {puzzle.squares.map(button)}
      <Marks king={king} judgement={judgement} />
    </div>
  );
}
