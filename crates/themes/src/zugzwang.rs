//! The one Theme that needs an engine. Search both positions of each of the line's
//! [`candidates`]: the line earns the Theme if, for any of them, the verdict [`holds`].
//!
//! ```
//! use tactica_themes::zugzwang::{Chances, holds};
//!
//! // The opponent loses with the Move, and would draw by passing.
//! assert!(holds(Chances::from_centipawns(-500), Chances::from_centipawns(0)));
//! ```

use tactica_chess::Position;

use crate::Line;

const MOST_MOVES: usize = 15;
const CLEARLY_BETTER: f64 = 0.3;

/// A position in which the opponent might rather pass.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Candidate {
    /// As it stands, with the opponent to move.
    pub to_move: Position,
    /// The same, with the Player to move.
    pub passed: Position,
}

/// The positions after a Player's Move in which the opponent is not in check and has at most
/// 15 legal Moves.
pub fn candidates(line: &Line) -> impl Iterator<Item = Candidate> {
    line.solver_moves()
        .filter(|step| step.after.checkers().is_empty())
        .filter(|step| step.after.legal_moves().len() <= MOST_MOVES)
        .filter_map(|step| {
            Some(Candidate {
                to_move: step.after.clone(),
                passed: step.after.passed()?,
            })
        })
}

/// The opponent's winning chances, from -1 to 1.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Chances(f64);

impl Chances {
    /// The opponent forces mate.
    pub const MATES: Self = Self(1.0);
    /// The Player forces mate.
    pub const MATED: Self = Self(-1.0);

    /// From a score in the opponent's view.
    pub fn from_centipawns(centipawns: i32) -> Self {
        Self((0.00184 * f64::from(centipawns)).tanh())
    }
}

/// How much the opponent's chances would rise by passing: from -2 to 2.
pub fn relief(to_move: Chances, passed: Chances) -> f64 {
    passed.0 - to_move.0
}

/// Whether the opponent would be clearly better off passing.
pub fn holds(to_move: Chances, passed: Chances) -> bool {
    relief(to_move, passed) > CLEARLY_BETTER
}
