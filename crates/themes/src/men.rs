//! What the Themes ask about one man: its value, its guards, whether it is pinned.
//!
//! Attacks are geometric: they ignore pins and whose turn it is.

use tactica_chess::{Bitboard, Board, Color, Role, Square, attacks, material};

/// In pawns. The king outranks all.
pub(crate) fn value(role: Role) -> i32 {
    material::value(role).unwrap_or(100)
}

pub(crate) fn value_at(board: &Board, square: Square) -> i32 {
    board.role_at(square).map_or(0, value)
}

fn attackers(board: &Board, square: Square, side: Color) -> Bitboard {
    board.attacks_to(square, side, board.occupied())
}

/// No friend guards the man, not even through one enemy line piece that attacks it.
pub(crate) fn is_loose(board: &Board, square: Square) -> bool {
    let Some(side) = board.color_at(square) else {
        return false;
    };
    let guarded = |occupied| board.attacks_to(square, side, occupied).any();
    let line_attackers = attackers(board, square, !side) & board.sliders();
    !guarded(board.occupied())
        && !(line_attackers.into_iter()).any(|enemy| guarded(board.occupied().without(enemy)))
}

/// The man is attacked and loose, or attacked by a cheaper man.
pub(crate) fn is_vulnerable(board: &Board, square: Square) -> bool {
    let Some(man) = board.piece_at(square) else {
        return false;
    };
    let enemies = attackers(board, square, !man.color);
    let is_cheaper = |enemy| value_at(board, enemy) < value(man.role);
    enemies.any() && (enemies.into_iter().any(is_cheaper) || is_loose(board, square))
}

/// A man that alone shields its king from a line piece.
#[derive(Clone, Copy)]
pub(crate) struct Pin {
    pub(crate) pinned: Square,
    pub(crate) pinner: Square,
}

/// The pins against the king of `side`.
pub(crate) fn pins(board: &Board, side: Color) -> impl Iterator<Item = Pin> {
    board.king_of(side).into_iter().flat_map(move |king| {
        let aimed = attacks::rook_attacks(king, Bitboard::EMPTY) & board.rooks_and_queens()
            | attacks::bishop_attacks(king, Bitboard::EMPTY) & board.bishops_and_queens();
        (aimed & board.by_color(!side))
            .into_iter()
            .filter_map(move |pinner| {
                let pinned = (attacks::between(king, pinner) & board.occupied()).single_square()?;
                (board.color_at(pinned) == Some(side)).then_some(Pin { pinned, pinner })
            })
    })
}

/// Where the man could move if its king's safety did not matter, en passant and castling aside.
pub(crate) fn destinations(board: &Board, square: Square) -> Bitboard {
    let Some(man) = board.piece_at(square) else {
        return Bitboard::EMPTY;
    };
    let attacked = board.attacks_from(square);
    if man.role != Role::Pawn {
        return attacked & !board.by_color(man.color);
    }
    let ahead = square.offset(man.color.fold_wb(8, -8));
    let push = Bitboard::from_iter(ahead) & !board.occupied();
    attacked & board.by_color(!man.color) | push
}
