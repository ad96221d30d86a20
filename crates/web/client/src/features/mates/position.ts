/** Reads what the server sends. It knows where pieces stand, never how they move. */

export type Side = 'red' | 'black';

export const FILES = 'abcdefghi';

const ROLE_OF = {
  k: 'general',
  r: 'chariot',
  c: 'cannon',
  n: 'horse',
  b: 'elephant',
  a: 'advisor',
  p: 'soldier',
} as const;

export type Role = (typeof ROLE_OF)[keyof typeof ROLE_OF];

export interface Piece {
  side: Side;
  role: Role;
}

/** The pieces by point, such as `e0`. */
export function piecesOf(fen: string): Map<string, Piece> {
  const pieces = new Map<string, Piece>();
  const roles: Partial<Record<string, Role>> = ROLE_OF;
  fen
    .split(' ', 1)[0]
    ?.split('/')
    .forEach((row, y) => {
      [...row.replace(/\d/g, (empty) => '.'.repeat(Number(empty)))].forEach((letter, x) => {
        const role = roles[letter.toLowerCase()];
        const side = letter === letter.toLowerCase() ? 'black' : 'red';
        if (role) pieces.set(`${FILES[x]}${9 - y}`, { side, role });
      });
    });
  return pieces;
}

/** The two points of an ICCS move. */
export function pointsOf(iccs: string): [from: string, to: string] {
  return [iccs.slice(0, 2), iccs.slice(2, 4)];
}

/** The column and the row of a point, from the top left with Red at the bottom. */
export function placeOf(point: string): [x: number, y: number] {
  return [FILES.indexOf(point.charAt(0)), 9 - Number(point.charAt(1))];
}

export function pointAt(x: number, y: number): string | undefined {
  return x >= 0 && x < 9 && y >= 0 && y < 10 ? `${FILES[x]}${9 - y}` : undefined;
}

/** A move as typed, such as `H2-E2`, in the server's spelling. */
export function typedIccs(text: string): string | undefined {
  const plain = text.normalize('NFKC').toLowerCase().replace(/[\s-]/g, '');
  return /^([a-i]\d){2}$/.test(plain) ? plain : undefined;
}
