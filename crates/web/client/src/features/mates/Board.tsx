import './board.css';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useMessages } from '../../lib/i18n';
import { PieceList } from '../../stage/PieceList';
import { Disc } from './Disc';
import { centre, GAP, Grid } from './Grid';
import { messages } from './messages';
import { piecesOf, pointAt, pointsOf } from './position';
import { useSlide } from './slide';

/** A press that strays less than this is a click. */
const DRAG_FROM = 15;

export interface BoardProps {
  fen: string;
  lastMove?: string | undefined;
  checkedGeneral?: string | undefined;
  /** Empty while the Player may not move. */
  legalMoves: readonly string[];
  /** A move that is shown as made while the server judges it. */
  sending?: string | undefined;
  mark?: { point: string; tone: 'good' | 'bad' | 'warn' | 'info' } | undefined;
  arrow?: string | undefined;
  onMove: (iccs: string) => void;
}

interface Hold {
  point: string;
  /** Where the pointer went down, until it comes up. */
  press?: { x: number; y: number; wasHeld: boolean } | undefined;
  drag?: { x: number; y: number } | undefined;
}

const translate = ({ x, y }: { x: number; y: number }): string => `translate(${x} ${y})`;

/** A xiangqi board with Red at the bottom. Pieces move by drag or by two clicks. */
export function Board(props: BoardProps) {
  const { fen, checkedGeneral, legalMoves, sending, mark, arrow, onMove } = props;
  const t = useMessages(messages);
  const svg = useRef<SVGSVGElement>(null);
  const [hold, setHold] = useState<Hold | null>(null);
  const canMove = (point: string): boolean => legalMoves.some((move) => move.startsWith(point));
  const held = hold && canMove(hold.point) ? hold : null;
  const targets = held ? legalMoves.filter((move) => move.startsWith(held.point)) : [];

  const lastMove = sending ?? props.lastMove;
  const pieces = piecesOf(fen);
  if (sending) {
    const [from, to] = pointsOf(sending);
    const piece = pieces.get(from);
    if (piece) pieces.set(to, piece).delete(from);
  }
  const dropped = useSlide(svg, pieces);
  useLayoutEffect(() => setHold(null), [fen]);

  const locate = ({ clientX, clientY }: PointerEvent) => {
    const toBoard = svg.current?.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    return { x, y, point: pointAt(Math.round(x / GAP), Math.round(y / GAP)) };
  };
  const play = (to: string | undefined): boolean => {
    const move = targets.find((target) => pointsOf(target)[1] === to);
    if (!move) return false;
    setHold(null);
    onMove(move);
    return true;
  };
  const down = (event: PointerEvent): void => {
    const { x, y, point } = locate(event);
    if (event.button === 0 && play(point)) return;
    if (event.button !== 0 || !point || !canMove(point)) return setHold(null);
    svg.current?.setPointerCapture(event.pointerId);
    setHold({ point, press: { x, y, wasHeld: held?.point === point } });
  };
  const move = (event: PointerEvent): void => {
    if (!held?.press) return;
    const { x, y } = locate(event);
    const isDrag = held.drag ?? Math.hypot(x - held.press.x, y - held.press.y) > DRAG_FROM;
    if (isDrag) setHold({ ...held, drag: { x, y } });
  };
  const up = (event: PointerEvent): void => {
    if (!held?.press) return;
    const { point } = locate(event);
    if (point === held.point) setHold(held.press.wasHeld ? null : { point });
    else if (play(point)) dropped(point);
    else setHold(null);
  };

  // The piece in hand is drawn last, above the others.
  const drawn = [...pieces].sort(([a], [b]) => +(a === held?.point) - +(b === held?.point));
  return (
    <>
      <svg
        ref={svg}
        class="mates-board"
        viewBox="-76 -62 938 1048"
        role="img"
        aria-label={t.board}
        onPointerDown={down}
        onPointerMove={move}
        onPointerUp={up}
        onPointerCancel={() => setHold(null)}
      >
        <Grid />
        {lastMove && <Spot kind="from" point={pointsOf(lastMove)[0]} radius={14} />}
        {lastMove && <Spot kind="to" point={pointsOf(lastMove)[1]} radius={52} />}
        {checkedGeneral && !sending && <Spot kind="check" point={checkedGeneral} radius={55} />}
        {held && <Spot kind="held" point={held.point} radius={53} />}
        {drawn.map(([point, piece]) => (
          <g
            key={point}
            class={canMove(point) ? 'mates-piece movable' : 'mates-piece'}
            data-point={point}
            data-piece={`${piece.side} ${piece.role}`}
            transform={translate((point === held?.point && held.drag) || centre(point))}
          >
            <Disc {...piece} />
          </g>
        ))}
        {targets.map((target) => {
          const [, to] = pointsOf(target);
          const [kind, radius] = pieces.has(to) ? ['capture', 48] : ['target', 13];
          return <Spot key={`to-${to}`} kind={kind} point={to} radius={radius} />;
        })}
        {mark && <Spot kind={`mark ${mark.tone}`} point={mark.point} radius={48} />}
        {arrow && <Arrow iccs={arrow} />}
      </svg>
      <PieceList pieces={[...pieces]} sides={t.sides} roles={t.roles} />
    </>
  );
}

function Spot({ kind, point, radius }: { kind: string; point: string; radius: number }) {
  const { x, y } = centre(point);
  return <circle class={`mates-spot ${kind}`} data-point={point} cx={x} cy={y} r={radius} />;
}

function Arrow({ iccs }: { iccs: string }) {
  const [from, to] = [centre(pointsOf(iccs)[0]), centre(pointsOf(iccs)[1])];
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return (
    <path
      class="mates-arrow"
      transform={`${translate(from)} rotate(${angle})`}
      d={`M28-8H${length - 38}v-15L${length} 0l-38 23V8H28z`}
    />
  );
}
