import type { Game } from './game';
import { FILES, pointOf } from './squares';

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];

interface Props {
  king: string | null | undefined;
  judgement: Game['judgement'];
}

/** What is drawn over the board: its coordinates, the checks and the king's ways out. */
export function Marks({ king, judgement }: Props) {
  const escapes = [...(judgement?.flights ?? []), ...(judgement?.captures ?? [])];
  // Where the king can take the checker, that arrow says enough.
  const checkers = judgement?.checkers.filter((square) => !escapes.includes(square));
  return (
    <svg class="daily-marks" viewBox="0 0 8 8" aria-hidden="true">
      <Coordinates />
      {king && checkers?.map((from) => <Arrow key={from} kind="check" from={from} to={king} />)}
      {king && escapes.map((to) => <Escape key={to} from={king} to={to} />)}
    </svg>
  );
}

function Coordinates() {
  return (
    <g class="daily-coordinates">
      {EIGHT.map((n) => (
        <g key={n}>
          <text x={n + 0.93} y={7.93} text-anchor="end">
            {FILES.charAt(n)}
          </text>
          <text x={0.06} y={n + 0.2}>
            {8 - n}
          </text>
        </g>
      ))}
    </g>
  );
}

function Escape({ from, to }: { from: string; to: string }) {
  const { x, y } = pointOf(to);
  return (
    <g data-escape={to}>
      <circle class="daily-escape" cx={x + 0.5} cy={y + 0.5} r={0.42} />
      <Arrow kind="escape" from={from} to={to} />
    </g>
  );
}

function Arrow({ kind, from, to }: { kind: 'check' | 'escape'; from: string; to: string }) {
  const [start, end] = [pointOf(from), pointOf(to)];
  const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  // A check stops short of the king, so that the king stays in sight.
  const tip = Math.hypot(end.x - start.x, end.y - start.y) - (kind === 'check' ? 0.3 : 0);
  const neck = tip - 0.28;
  return (
    <path
      class={`daily-arrow ${kind}`}
      transform={`translate(${start.x + 0.5} ${start.y + 0.5}) rotate(${degrees})`}
      d={`M.34-.055H${neck}V-.18L${tip} 0L${neck} .18V.055H.34z`}
    />
  );
}
