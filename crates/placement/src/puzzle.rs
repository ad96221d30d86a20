//! One day's puzzle, and the judging of an arrangement.

use tactica_chess::{Bitboard, Square};

use crate::{
    Day, Piece, Placement,
    rules::{self, Set},
};

/// One day's pieces and highlighted squares, with the one arrangement that mates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacementPuzzle {
    day: Day,
    squares: Vec<Square>,
    solution: [Placement; 4],
}

/// What an arrangement achieves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is the solution.
    Mate,
    /// No piece attacks the king.
    NoCheck,
    /// The king is in check, and gets away.
    Escape(Escape),
}

/// How a checked king gets away. Each list is sorted by name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Escape {
    /// The squares of the pieces that give check.
    pub checkers: Vec<Square>,
    /// The empty squares to which the king can step.
    pub flights: Vec<Square>,
    /// The squares of the unprotected pieces that the king can take.
    pub captures: Vec<Square>,
}

/// The placements are not an arrangement of the day's pieces on the day's squares.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArrangementError {
    /// A piece stands on a square that is not highlighted.
    #[error("{0} is not a highlighted square")]
    NotHighlighted(Square),
    /// Two pieces stand on one square.
    #[error("two pieces stand on {0}")]
    SharedSquare(Square),
    /// The day has no such piece.
    #[error("this day's pieces include no {0}")]
    NotInSet(Piece),
    /// The piece is placed more often than the day has it.
    #[error("a {0} is placed twice")]
    PlacedTwice(Piece),
    /// The piece is not placed.
    #[error("a {0} is missing")]
    Missing(Piece),
}

impl PlacementPuzzle {
    pub(crate) fn new(
        day: Day,
        highlighted: Bitboard,
        king: Square,
        set: Set,
        white: [Square; 3],
    ) -> Self {
        let mut solution = [
            (Piece::King, king),
            (set[0], white[0]),
            (set[1], white[1]),
            (set[2], white[2]),
        ]
        .map(|(piece, square)| Placement { piece, square });
        solution.sort_by_key(|placed| (placed.piece, rules::by_name(&placed.square)));
        Self {
            day,
            squares: rules::sorted(highlighted),
            solution,
        }
    }

    /// The day whose puzzle this is.
    pub fn day(&self) -> Day {
        self.day
    }

    /// The black king, then the white pieces from queen to knight.
    pub fn pieces(&self) -> [Piece; 4] {
        self.solution.map(|placed| placed.piece)
    }

    /// The highlighted squares, sorted by name: 6 on Monday to 12 on Sunday.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The one arrangement that mates, in the order of [`pieces`](Self::pieces).
    pub fn solution(&self) -> [Placement; 4] {
        self.solution
    }

    /// Where the king stands. It is the only hint, so asking again tells nothing more.
    pub fn hint(&self) -> Placement {
        self.solution[0]
    }

    /// Judges an arrangement, given in any order.
    ///
    /// # Errors
    /// Unless each of the day's pieces stands once, alone, on a highlighted square.
    pub fn check(&self, arrangement: &[Placement]) -> Result<Verdict, ArrangementError> {
        let [king, white @ ..] = self.squares_by_piece(arrangement)?;
        let [_, set @ ..] = self.pieces();
        let Some(ways_out) = rules::ways_out(king, rules::attacked(&set, &white)) else {
            return Ok(Verdict::NoCheck);
        };
        if ways_out.is_empty() {
            return Ok(Verdict::Mate);
        }
        let occupied: Bitboard = white.into_iter().collect();
        let checkers = (set.into_iter().zip(white))
            .filter(|&(piece, square)| rules::reach(piece, square, occupied).contains(king))
            .map(|(_, square)| square);
        Ok(Verdict::Escape(Escape {
            checkers: rules::sorted(checkers.collect()),
            flights: rules::sorted(ways_out & !occupied),
            captures: rules::sorted(ways_out & occupied),
        }))
    }

    /// The square of each of [`pieces`](Self::pieces).
    fn squares_by_piece(&self, arrangement: &[Placement]) -> Result<[Square; 4], ArrangementError> {
        let pieces = self.pieces();
        let mut slots = [None; 4];
        for &Placement { piece, square } in arrangement {
            if !pieces.contains(&piece) {
                return Err(ArrangementError::NotInSet(piece));
            }
            let free = (0..4)
                .find(|&slot| pieces[slot] == piece && slots[slot].is_none())
                .ok_or(ArrangementError::PlacedTwice(piece))?;
            if !self.squares.contains(&square) {
                return Err(ArrangementError::NotHighlighted(square));
            }
            if slots.contains(&Some(square)) {
                return Err(ArrangementError::SharedSquare(square));
            }
            slots[free] = Some(square);
        }
        let filled = |slot: usize| slots[slot].ok_or(ArrangementError::Missing(pieces[slot]));
        Ok([filled(0)?, filled(1)?, filled(2)?, filled(3)?])
    }
}
