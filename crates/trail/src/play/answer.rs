//! What a Player is told.

use std::time::SystemTime;

use tactica_xiangqi::{Move, Position, Square, notation};

use super::{RoundId, RoundKind, RoundResult};

/// One move and the position it leads to.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The move.
    pub mv: Move,
    /// The move in WXF notation.
    pub wxf: String,
    /// The move in Chinese notation.
    pub chinese: String,
    /// The position after it.
    pub position: Position,
}

impl Step {
    /// `None` if the move is illegal.
    pub(super) fn new(before: &Position, mv: Move) -> Option<Self> {
        Some(Self {
            mv,
            position: before.play(mv).ok()?,
            wxf: notation::wxf(before, mv).ok()?,
            chinese: notation::chinese(before, mv).ok()?,
        })
    }

    /// Where the general that the move checks stands.
    pub fn checked_general(&self) -> Option<Square> {
        let position = &self.position;
        position
            .is_check()
            .then(|| position.general(position.turn()))
    }
}

/// What a Player may know of a Round.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoundView {
    /// Names the Round in later calls.
    pub id: RoundId,
    /// Why the problem was served.
    pub kind: RoundKind,
    /// The length of the whole solution.
    pub plies: u32,
    /// Red is to move.
    pub start: Position,
    /// The moves played so far.
    pub line: Vec<Step>,
    /// `None` while the Round is open.
    pub outcome: Option<Outcome>,
}

impl RoundView {
    /// The position after [`Self::line`].
    pub fn position(&self) -> &Position {
        self.line.last().map_or(&self.start, |step| &step.position)
    }
}

/// How a Round ended, and what would have given its problem away.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Solved or missed.
    pub result: RoundResult,
    /// The problem's id in its collection.
    pub problem_id: String,
    /// Where the problem comes from.
    pub credit: String,
    /// The title that its book gives it.
    pub title: Option<String>,
    /// When it comes back; `None` if it was never missed.
    pub due_time: Option<SystemTime>,
}

/// What a legal move comes to.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The right move.
    #[non_exhaustive]
    Correct {
        /// Black's longest defence to it.
        reply: Step,
    },
    /// Checkmate.
    Solved,
    /// A check that does not mate in time.
    #[non_exhaustive]
    Wrong {
        /// The move to play instead.
        right_move: Step,
    },
    /// No check. The move is not played, and costs nothing.
    NoCheck,
}

/// The answer to a move.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveAnswer {
    /// The Player's move.
    pub played: Step,
    /// What it comes to.
    pub verdict: Verdict,
    /// Set when the move is solving or wrong.
    pub outcome: Option<Outcome>,
}

/// The piece to move.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// Where it stands.
    pub square: Square,
    /// How the Round ended.
    pub outcome: Outcome,
}

/// The rest of the line.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// From Red's next move on.
    pub remaining: Vec<Step>,
    /// How the Round ended.
    pub outcome: Outcome,
}
