//! What makes a Move the one good Move.

use tactica_chess::{Move, Position};
use tactica_engine::{Analysis, Score};

use crate::{RejectionReason, WINNING};

/// Thresholds for the best Move of a position.
#[derive(Clone, Copy)]
pub(super) struct Bar {
    winning: Score,
    lead_centipawns: i32,
    /// In points of win probability: over the second Move, and over the position a ply earlier.
    lead_points: f64,
}

impl Bar {
    /// A fair Puzzle.
    pub(super) const FAIR: Self = Self {
        winning: WINNING,
        lead_centipawns: 140,
        lead_points: 20.0,
    };
    /// Below this, a shallow search is seldom overturned in the Puzzle's favour.
    pub(super) const HOPEFUL: Self = Self {
        winning: Score::Centipawns(130),
        lead_centipawns: 90,
        lead_points: 12.0,
    };
    /// Above this, it is seldom overturned against it.
    pub(super) const CLEAR: Self = Self {
        winning: Score::Centipawns(300),
        lead_centipawns: 250,
        lead_points: 30.0,
    };

    pub(super) fn judge(self, best: Score, second: Option<Score>) -> Result<(), RejectionReason> {
        let leads = |second: Score| {
            best.leads(second, self.lead_centipawns)
                && best.win_percent() - second.win_percent() >= self.lead_points
        };
        if best < self.winning {
            Err(RejectionReason::NotWinning)
        } else if second.is_none_or(leads) {
            Ok(())
        } else {
            Err(RejectionReason::NotUnique)
        }
    }

    pub(super) fn judge_lines(self, analysis: &Analysis) -> Result<(), RejectionReason> {
        self.judge(
            analysis.best().score(),
            analysis.second().map(|line| line.score()),
        )
    }

    /// Whether the opponent's Move made the difference. Both scores are the Player's.
    pub(super) fn is_swing(self, before: Score, after: Score) -> bool {
        after.win_percent() - before.win_percent() >= self.lead_points
    }
}

pub(super) fn mates(position: &Position, played: Move) -> bool {
    position.after(played).is_checkmate()
}

/// Whether `played` merely takes back what `setup` took.
pub(super) fn is_recapture(setup: Move, position: &Position, played: Move) -> bool {
    setup.is_capture()
        && played.is_capture()
        && played.to() == setup.to()
        && !mates(position, played)
}
