//! Which arrangements of pieces are legal positions.

use crate::bits::bit;
use crate::tables::PATH;
use crate::{Piece, Position, Role, Side, Square};

/// Why an arrangement of pieces is not a legal position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// Two pieces were given the same square.
    #[error("two pieces stand on {0}")]
    SharedSquare(Square),
    /// A side has no general.
    #[error("{0} has no general")]
    NoGeneral(Side),
    /// A side has more of a kind than it starts with.
    #[error("{} has too many {}s: at most {}", .0.side, .0.role, .0.role.initial_count())]
    TooMany(Piece),
    /// A piece stands where no game could put it.
    #[error("{0} can never stand on {1}")]
    Misplaced(Piece, Square),
    /// Two soldiers share a file before the river, which neither could leave.
    #[error("{0} has two soldiers on the file of {1} that have not crossed the river")]
    DoubledSoldiers(Side, Square),
    /// The generals see each other on an open file.
    #[error("the generals face each other")]
    FacingGenerals,
    /// The side that has just moved is in check.
    #[error("{0} is in check but it is not {0}'s turn")]
    OpponentInCheck(Side),
}

impl Position {
    /// The position with these pieces, and `turn` to move.
    ///
    /// # Errors
    /// When a piece stands where no game could put it, there are too many of a
    /// kind, a general is missing, or the side not to move is in check.
    pub fn from_pieces(
        pieces: impl IntoIterator<Item = (Square, Piece)>,
        turn: Side,
    ) -> Result<Self, SetupError> {
        let mut placed = Vec::with_capacity(32);
        let mut counts = [[0; 7]; 2];
        let mut home_soldiers = [[false; 9]; 2];
        let mut occupied = 0;
        for (square, piece) in pieces {
            if occupied & bit(square) != 0 {
                return Err(SetupError::SharedSquare(square));
            }
            occupied |= bit(square);
            let count = &mut counts[piece.side as usize][piece.role as usize];
            *count += 1;
            if *count > piece.role.initial_count() {
                return Err(SetupError::TooMany(piece));
            }
            if !piece.can_stand_on(square) {
                return Err(SetupError::Misplaced(piece, square));
            }
            let at_home = (square.rank() < 5) == (piece.side == Side::Red);
            if piece.role == Role::Soldier && at_home {
                let seen = &mut home_soldiers[piece.side as usize][usize::from(square.file())];
                if std::mem::replace(seen, true) {
                    return Err(SetupError::DoubledSoldiers(piece.side, square));
                }
            }
            placed.push((square, piece));
        }
        for side in [Side::Red, Side::Black] {
            if counts[side as usize][Role::General as usize] == 0 {
                return Err(SetupError::NoGeneral(side));
            }
        }
        let position = Self::from_pieces_unchecked(placed, turn);
        let [red, black] = position.generals;
        if red.file() == black.file() && PATH[red.index()][black.index()] & occupied == 0 {
            return Err(SetupError::FacingGenerals);
        }
        if position.is_attacked(!turn) {
            return Err(SetupError::OpponentInCheck(!turn));
        }
        Ok(position)
    }
}
