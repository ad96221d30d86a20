import { FILES, placeOf } from './position';

/** Neighbouring points are this far apart, and `a9` is the origin. */
export const GAP = 100;

export const centre = (point: string): { x: number; y: number } => {
  const [x, y] = placeOf(point);
  return { x: x * GAP, y: y * GAP };
};

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

const RANK_LINES = range(10).map((y) => `M0 ${y * GAP}h800`);
// The river breaks every file but the outer two.
const FILE_LINES = range(9).map((x) => `M${x * GAP} 0v400${x % 8 ? 'm0 100v400' : 'v500'}`);
const PALACES = 'M300 0l200 200m0-200L300 200M300 700l200 200m0-200L300 900';

/** The corner marks on the points where cannons and soldiers start. */
const POSTS = 'b2 h2 a3 c3 e3 g3 i3 a6 c6 e6 g6 i6 b7 h7'.split(' ').flatMap((point) => {
  const [x, y] = placeOf(point);
  const sides = [-1, 1].filter((dx) => x + dx >= 0 && x + dx <= 8);
  return sides.flatMap((dx) =>
    [-1, 1].map((dy) => `M${x * GAP + 22 * dx} ${y * GAP + 8 * dy}h${-14 * dx}v${14 * dy}`),
  );
});

/** The empty board: its lines, river, palaces and coordinates. */
export function Grid() {
  return (
    <g class="mates-grid">
      <rect class="mates-river" y="400" width="800" height="100" />
      <path d={[...RANK_LINES, ...FILE_LINES, PALACES, ...POSTS].join('')} />
      <rect class="mates-frame" x="-9" y="-9" width="818" height="918" />
      <g class="mates-banks" lang="zh-Hant">
        <text x="150 250" y="469">
          楚河
        </text>
        <text x="550 650" y="469">
          漢界
        </text>
      </g>
      <g class="mates-coordinates">
        {range(9).map((x) => (
          <text key={`file${x}`} x={x * GAP} y="971">
            {FILES[x]}
          </text>
        ))}
        {range(10).map((y) => (
          <text key={y} x="-60" y={y * GAP + 8}>
            {9 - y}
          </text>
        ))}
      </g>
    </g>
  );
}
