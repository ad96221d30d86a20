//! Counting moves without listing them.

use shakmaty::{Bitboard, Chess, Color, Position as _, Rank, attacks};
use tactica_mate::Freedom;

use super::shields;

/// Castling and en passant are left out, and a promotion counts once.
#[inline]
pub(super) fn of(chess: &Chess) -> Freedom {
    let (board, turn) = (chess.board(), chess.turn());
    let mut freedom = Freedom::default();
    let Some(king) = board.king_of(turn) else {
        return freedom;
    };
    let (us, them, occupied) = (chess.us(), chess.them(), board.occupied());
    let mut reached = king_steps(chess, turn);
    freedom.king_moves = reached.count() as u32;

    let checkers = chess.king_attackers(king, !turn, occupied);
    let wanted = match checkers.single_square() {
        Some(checker) => attacks::between(king, checker).with(checker),
        None if checkers.any() => Bitboard::EMPTY,
        None => !us,
    };
    let pinned = shields(chess, king, them);
    let mut count = |reach: Bitboard| {
        reached |= reach & wanted;
        freedom.other_moves += (reach & wanted).count() as u32;
    };
    let line = |from| {
        if pinned.contains(from) {
            attacks::ray(king, from)
        } else {
            Bitboard::FULL
        }
    };
    for from in us & board.knights() & !pinned {
        count(attacks::knight_attacks(from));
    }
    for from in us & board.bishops_and_queens() {
        count(attacks::bishop_attacks(from, occupied) & line(from));
    }
    for from in us & board.rooks_and_queens() {
        count(attacks::rook_attacks(from, occupied) & line(from));
    }
    let (pawns, forward) = (us & board.pawns() & !pinned, turn.fold_wb(8, -8));
    let step = pawns.shift(forward) & !occupied;
    count(step | (step & turn.relative_rank(Rank::Third)).shift(forward) & !occupied);
    count(pawn_attacks(pawns, turn) & them);

    freedom.captures = (reached & them & !board.pawns()).count() as u32;
    freedom
}

/// The squares that the king of `color` may step to.
#[inline]
pub(super) fn king_steps(chess: &Chess, color: Color) -> Bitboard {
    let board = chess.board();
    let Some(king) = board.king_of(color) else {
        return Bitboard::EMPTY;
    };
    let (them, occupied) = (board.by_color(!color), board.occupied().without(king));
    let mut attacked = pawn_attacks(them & board.pawns(), !color);
    for from in them & board.knights() {
        attacked |= attacks::knight_attacks(from);
    }
    for from in them & board.bishops_and_queens() {
        attacked |= attacks::bishop_attacks(from, occupied);
    }
    for from in them & board.rooks_and_queens() {
        attacked |= attacks::rook_attacks(from, occupied);
    }
    for from in them & board.kings() {
        attacked |= attacks::king_attacks(from);
    }
    attacks::king_attacks(king) & !board.by_color(color) & !attacked
}

#[inline]
pub(super) fn pawn_attacks(pawns: Bitboard, color: Color) -> Bitboard {
    let ahead = pawns.shift(color.fold_wb(8, -8));
    (ahead & !Bitboard::from(shakmaty::File::A)).shift(-1)
        | (ahead & !Bitboard::from(shakmaty::File::H)).shift(1)
}
