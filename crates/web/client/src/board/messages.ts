import type { Color, Role } from '@lichess-org/chessground/types';
import { defineMessages } from '../lib/i18n';

export const messages = defineMessages(
  {
    colors: { white: 'White', black: 'Black' },
    roles: {
      king: 'King',
      queen: 'Queen',
      rook: 'Rook',
      bishop: 'Bishop',
      knight: 'Knight',
      pawn: 'Pawn',
    } satisfies Record<Role, string>,
    board: (bottom: Color): string => `Chessboard, ${bottom} at the bottom`,
    played: (color: Color, san: string) => `${color === 'white' ? 'White' : 'Black'} plays ${san}`,
    promoteTo: 'Promote to',
    cancelPromotion: 'Cancel the promotion',
    typeMove: 'Type a Move',
    typeExample: 'Type a Move: e2e4',
    badMove: 'Write the two squares, as in e2e4. To promote, add q, r, b or n.',
    illegalMove: 'That Move is not legal here.',
    notNow: 'No Move can be played now.',
  },
  {
    colors: { white: 'Blancs', black: 'Noirs' },
    roles: {
      king: 'Roi',
      queen: 'Dame',
      rook: 'Tour',
      bishop: 'Fou',
      knight: 'Cavalier',
      pawn: 'Pion',
    },
    board: (bottom) => `Échiquier, les ${bottom === 'white' ? 'Blancs' : 'Noirs'} en bas`,
    played: (color, san) => `Les ${color === 'white' ? 'Blancs' : 'Noirs'} jouent ${san}`,
    promoteTo: 'Promouvoir en',
    cancelPromotion: 'Annuler la promotion',
    typeMove: 'Saisir un coup',
    typeExample: 'Saisir un coup : e2e4',
    badMove: 'Écrivez les deux cases, comme e2e4. Pour promouvoir, ajoutez d, t, f ou c.',
    illegalMove: 'Ce coup n’est pas légal ici.',
    notNow: 'Aucun coup ne peut être joué maintenant.',
  },
);
