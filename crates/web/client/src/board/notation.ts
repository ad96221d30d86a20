/** Reading and writing the contract's strings. No rule of chess is here. */

import type { Color, Key } from '@lichess-org/chessground/types';
import { Color as WireColor } from '@tactica/client';
import type { Language } from '../lib/i18n';

const FRENCH_LETTERS: Record<string, string> = { K: 'R', Q: 'D', R: 'T', B: 'F', N: 'C' };

export function localSan(san: string, language: Language): string {
  return language === 'fr' ? san.replace(/[KQRBN]/g, (piece) => FRENCH_LETTERS[piece] ?? '') : san;
}

export function squaresOf(uci: string): [Key, Key] {
  return [uci.slice(0, 2) as Key, uci.slice(2, 4) as Key];
}

export function colorOf(color: WireColor): Color {
  return color === WireColor.BLACK ? 'black' : 'white';
}

export function sideToMove(fen: string): Color {
  return fen.split(' ')[1] === 'b' ? 'black' : 'white';
}

export function moveNumber(fen: string): number {
  return Number(fen.split(' ')[5]) || 1;
}

/** A line as books print it: `2… Nc6 3. Bb5 a6`. Each Move comes with the position after it. */
export function numbered(
  line: readonly { san: string; fen: string }[],
  language: Language,
): string {
  const written = line.map(({ san, fen }, index) => {
    const move = localSan(san, language);
    if (sideToMove(fen) === 'black') return `${moveNumber(fen)}.\u00a0${move}`;
    return index === 0 ? `${moveNumber(fen) - 1}…\u00a0${move}` : move;
  });
  return written.join(' ');
}
