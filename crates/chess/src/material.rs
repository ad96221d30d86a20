//! What men are worth, in pawns.
//!
//! ```
//! use tactica_chess::{Color, Position, material};
//!
//! let position: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w - -".parse()?;
//! assert_eq!(material::balance(position.board(), Color::White), 5 - 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::{Board, Color, Role};

/// 1, 3, 3, 5 or 9; `None` for the king.
#[inline]
pub fn value(role: Role) -> Option<i32> {
    match role {
        Role::Pawn => Some(1),
        Role::Knight | Role::Bishop => Some(3),
        Role::Rook => Some(5),
        Role::Queen => Some(9),
        Role::King => None,
    }
}

/// The worth of all the men of `side`.
#[inline]
pub fn total(board: &Board, side: Color) -> i32 {
    let worth = |role: Role| Some(value(role)? * board.by_piece(role.of(side)).count() as i32);
    Role::ALL.into_iter().filter_map(worth).sum()
}

/// The [`total`] of `side`, less the other side's.
#[inline]
pub fn balance(board: &Board, side: Color) -> i32 {
    total(board, side) - total(board, !side)
}
