// Where squares are on the screen.

export const FILES = 'abcdefgh';

/** In squares, from the top left. */
export interface Point {
  x: number;
  y: number;
}

export const pointOf = (square: string): Point => ({
  x: FILES.indexOf(square.charAt(0)),
  y: 8 - Number(square.charAt(1)),
});

/** The nearest of the squares in a direction; one that is off to the side counts as farther. */
export function nearest(squares: string[], from: Point, way: Point): string | undefined {
  const ahead = squares.flatMap((square) => {
    const { x, y } = pointOf(square);
    const along = (x - from.x) * way.x + (y - from.y) * way.y;
    const aside = Math.abs((x - from.x) * way.y - (y - from.y) * way.x);
    return along > 0 ? [{ square, distance: along + 2 * aside }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.square;
}
