import { FenFault } from '@tactica/client';
import { defineMessages } from '../../lib/i18n';

export const fenMessages = defineMessages(
  {
    label: 'Position (FEN)',
    setUp: 'Set up',
    illegal: 'This is not the FEN of a legal position.',
    faults: {
      [FenFault.UNSPECIFIED]: '',
      [FenFault.UNREADABLE]: 'Its fields cannot be read.',
      [FenFault.UNREADABLE_BOARD]: 'The board must be eight ranks of eight squares, parted by “/”.',
      [FenFault.UNREADABLE_TURN]: 'After the board, “w” or “b” must say who is to move.',
      [FenFault.UNREADABLE_CASTLING]: 'The castling rights must be letters of “KQkq”, or “-”.',
      [FenFault.UNREADABLE_EN_PASSANT]: 'The en passant field must be a square, or “-”.',
      [FenFault.UNREADABLE_COUNTERS]: 'The two move counters must be whole numbers.',
      [FenFault.MISSING_KING]: 'A king is missing.',
      [FenFault.TOO_MANY_KINGS]: 'A side has more than one king.',
      [FenFault.PAWN_ON_BACK_RANK]: 'A pawn stands on the first or last rank.',
      [FenFault.OPPONENT_IN_CHECK]: 'The side that is not to move is in check, or the kings touch.',
      [FenFault.TOO_MUCH_MATERIAL]: 'A side has more pieces than promotions could give it.',
      [FenFault.CASTLING_RIGHTS]: 'A castling right lacks its king or rook.',
      [FenFault.EN_PASSANT]: 'No pawn has just passed the en passant square.',
      [FenFault.IMPOSSIBLE_CHECK]: 'No Move could have given this check.',
      [FenFault.VARIANT]: 'It belongs to a chess variant.',
    },
  },
  {
    label: 'Position (FEN)',
    setUp: 'Placer',
    illegal: 'Ce n’est pas la FEN d’une position légale.',
    faults: {
      [FenFault.UNSPECIFIED]: '',
      [FenFault.UNREADABLE]: 'Ses champs sont illisibles.',
      [FenFault.UNREADABLE_BOARD]:
        'Il faut huit rangées de huit cases, séparées par «\u00a0/\u00a0», avec les lettres anglaises des pièces.',
      [FenFault.UNREADABLE_TURN]:
        'Après l’échiquier, «\u00a0w\u00a0» ou «\u00a0b\u00a0» doit dire qui a le trait.',
      [FenFault.UNREADABLE_CASTLING]:
        'Les droits de roque s’écrivent avec les lettres «\u00a0KQkq\u00a0», ou «\u00a0-\u00a0».',
      [FenFault.UNREADABLE_EN_PASSANT]:
        'Le champ de la prise en passant doit être une case, ou «\u00a0-\u00a0».',
      [FenFault.UNREADABLE_COUNTERS]: 'Les deux compteurs de coups doivent être des entiers.',
      [FenFault.MISSING_KING]: 'Il manque un roi.',
      [FenFault.TOO_MANY_KINGS]: 'Un camp a plusieurs rois.',
      [FenFault.PAWN_ON_BACK_RANK]: 'Un pion est sur la première ou la dernière rangée.',
      [FenFault.OPPONENT_IN_CHECK]:
        'Le camp qui n’a pas le trait est en échec, ou les rois se touchent.',
      [FenFault.TOO_MUCH_MATERIAL]: 'Un camp a plus de pièces que les promotions n’en permettent.',
      [FenFault.CASTLING_RIGHTS]: 'Il manque le roi ou la tour d’un droit de roque.',
      [FenFault.EN_PASSANT]: 'Aucun pion ne vient de franchir la case de prise en passant.',
      [FenFault.IMPOSSIBLE_CHECK]: 'Aucun coup n’a pu donner cet échec.',
      [FenFault.VARIANT]: 'Elle appartient à une variante des échecs.',
    },
  },
);
