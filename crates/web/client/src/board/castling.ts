import { read } from '@lichess-org/chessground/fen';
import { squaresOf } from './notation';

const ONTO_ROOK: Partial<Record<string, string>> = {
  e1g1: 'e1h1',
  e1c1: 'e1a1',
  e8g8: 'e8h8',
  e8c8: 'e8a8',
};

/**
 * Adds the contract's other spelling, king onto rook, of each castling that the server listed.
 * A rook or a queen can go from e1 to g1 too.
 */
export function withKingOntoRook(fen: string, legalMoves: string[]): string[] {
  const pieces = read(fen);
  return legalMoves.flatMap((uci) => {
    const other = ONTO_ROOK[uci];
    return other && pieces.get(squaresOf(uci)[0])?.role === 'king' ? [uci, other] : [uci];
  });
}
