//! What a position is worth.

use std::cmp::Ordering;
use std::fmt;

use tactica_chess::pgn::Eval;

/// The worth of a position to the side to move. A better score compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// The side to move is mated after this many of its own moves; 0 is checkmate.
    MatedIn(u16),
    /// An estimate, in hundredths of a pawn.
    Centipawns(i32),
    /// The side to move mates in this many moves.
    MateIn(u16),
}

impl Score {
    /// A dead draw.
    pub const DRAW: Self = Self::Centipawns(0);

    /// The chance of winning, in points from 0 to 100.
    pub fn win_percent(self) -> f64 {
        match self {
            Self::MatedIn(_) => 0.0,
            Self::Centipawns(cp) => 100.0 / (1.0 + (-0.003_682_08 * f64::from(cp)).exp()),
            Self::MateIn(_) => 100.0,
        }
    }

    /// The same position's worth to the other side.
    #[must_use]
    pub fn for_opponent(self) -> Self {
        match self {
            Self::MatedIn(moves) => Self::MateIn(moves),
            Self::Centipawns(cp) => Self::Centipawns(cp.saturating_neg()),
            Self::MateIn(moves) => Self::MatedIn(moves),
        }
    }

    /// The worth of the move that led to this position, to the side that played it.
    #[must_use]
    pub fn for_last_move(self) -> Self {
        match self {
            Self::MatedIn(moves) => Self::MateIn(moves.saturating_add(1)),
            other => other.for_opponent(),
        }
    }

    /// Whether this score is at least `centipawns` better than `other`.
    ///
    /// A mate leads anything but another mate: of two forced mates, both win.
    pub fn leads(self, other: Self, centipawns: i32) -> bool {
        match (self, other) {
            (Self::Centipawns(ours), Self::Centipawns(theirs)) => {
                ours.saturating_sub(theirs) >= centipawns
            }
            (Self::MateIn(_), Self::MateIn(_)) | (Self::MatedIn(_), Self::MatedIn(_)) => false,
            _ => self > other,
        }
    }

    fn rank(self) -> (u8, i32) {
        match self {
            Self::MatedIn(moves) => (0, i32::from(moves)),
            Self::Centipawns(cp) => (1, cp),
            Self::MateIn(moves) => (2, -i32::from(moves)),
        }
    }
}

/// White's score, as the note is.
impl From<Eval> for Score {
    fn from(eval: Eval) -> Self {
        let moves = |moves: i32| u16::try_from(moves.unsigned_abs()).unwrap_or(u16::MAX);
        match eval {
            Eval::Centipawns(cp) => Self::Centipawns(cp),
            Eval::Mate(distance @ 0..) => Self::MateIn(moves(distance)),
            Eval::Mate(distance) => Self::MatedIn(moves(distance)),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// As in PGN's `[%eval]`: `1.25`, `-0.40`, `#3` or `#-2`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::MatedIn(moves) => write!(f, "#-{moves}"),
            Self::Centipawns(cp) => write!(f, "{:.2}", f64::from(cp) / 100.0),
            Self::MateIn(moves) => write!(f, "#{moves}"),
        }
    }
}
