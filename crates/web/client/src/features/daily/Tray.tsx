import { messages as boardMessages } from '../../board/messages';
import { useMessages } from '../../lib/i18n';
import { messages as stageMessages } from '../../stage/messages';
import type { Game } from './game';
import type { Hand } from './hand';
import { messages } from './messages';
import { Piece, roleOf } from './pieces';

/** The day's pieces. One that is on the board shows its square, and a tap takes it back. */
export function Tray({ game, hand }: { game: Game; hand: Hand }) {
  const t = useMessages(messages);
  const { roles } = useMessages(boardMessages);
  const { pieces: label } = useMessages(stageMessages);
  const { pieces } = game.puzzle;
  const { drag } = hand;
  return (
    <div class="daily-tray" role="group" aria-label={label}>
      {pieces.map((letter, piece) => {
        const square = game.progress.arrangement[piece];
        const name = roles[roleOf(letter)];
        return (
          <button
            key={piece}
            type="button"
            class={square || piece === drag?.piece ? 'placed' : ''}
            aria-label={square ? t.pieceOn(name, square) : name}
            aria-pressed={piece === hand.held}
            disabled={!game.canMove(piece)}
            onClick={(click) => hand.tapPiece(piece, click)}
            {...hand.grip(piece)}
          >
            <Piece piece={letter} />
            {square && <span class="daily-tray-square">{square}</span>}
          </button>
        );
      })}
      {drag && (
        <div class="daily-dragged" style={{ left: `${drag.x}px`, top: `${drag.y}px` }}>
          <Piece piece={pieces[drag.piece]} />
        </div>
      )}
    </div>
  );
}
