//! The gate's rules, and how a problem breaks them.

use std::fmt;

use tactica_xiangqi::{IllegalMove, Move};

use crate::Gate;

/// A rule of the [`Gate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Rule {
    /// 1: the position is legal, Red is to move, and neither side is in check.
    Position = 1,
    /// 2: the line is legal, each Red move checks, and it ends in checkmate.
    Line,
    /// 3: there is no shorter mate at any Red turn of the line.
    Shortest,
    /// 4: each Red move of the line mates in the plies left, and no other does.
    OnlyMove,
    /// 5: after every other defence too, one move alone starts the quickest mate.
    NoTwin,
    /// 6: neither it nor its mirror is in the collection already.
    New,
    /// 7: the proof fits [`Gate::NODE_BUDGET`].
    Budget,
}

impl Rule {
    /// Its number, from 1 to 7.
    pub fn number(self) -> u8 {
        self as u8
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self {
            Self::Position => "legal position",
            Self::Line => "checks to mate",
            Self::Shortest => "no shorter mate",
            Self::OnlyMove => "one right move",
            Self::NoTwin => "no twin off the line",
            Self::New => "not a duplicate",
            Self::Budget => "quick to prove",
        };
        write!(f, "rule {} ({name})", self.number())
    }
}

/// Why the gate refuses a problem. Plies are counted from 1, and `after` holds
/// the moves that lead from the problem's start to the flaw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// Black is to move.
    BlackToMove,
    /// Red starts in check.
    StartsInCheck,
    /// The move at this ply is illegal.
    Illegal(usize, IllegalMove),
    /// Red's move at this ply gives no check.
    Quiet(usize, Move),
    /// The line does not end with Red giving checkmate.
    NoCheckmate,
    /// Red mates sooner than the line does.
    #[non_exhaustive]
    Shorter {
        /// The way there.
        after: Vec<Move>,
        /// The first move of the quicker mate.
        key: Move,
        /// The length of that mate.
        plies: u32,
    },
    /// Black has a reply that the line's mate does not answer in time.
    #[non_exhaustive]
    Escape {
        /// The way there, which ends with Red's move.
        after: Vec<Move>,
        /// The reply.
        reply: Move,
    },
    /// Several moves mate equally fast at a turn of the line.
    #[non_exhaustive]
    Cook {
        /// The way there.
        after: Vec<Move>,
        /// All those moves.
        keys: Vec<Move>,
    },
    /// Several moves mate equally fast after another defence.
    #[non_exhaustive]
    Twin {
        /// The way there.
        after: Vec<Move>,
        /// All those moves.
        keys: Vec<Move>,
    },
    /// The collection has this position.
    Duplicate,
    /// The collection has its left-right mirror.
    Mirror,
    /// The collection has another problem with this id.
    IdTaken,
    /// The line is longer than [`Gate::MAX_PLIES`].
    TooDeep,
    /// The proof takes more than [`Gate::NODE_BUDGET`].
    OverBudget,
}

impl Refusal {
    /// The rule that is broken.
    pub fn rule(&self) -> Rule {
        match self {
            Self::BlackToMove | Self::StartsInCheck => Rule::Position,
            Self::Illegal(..) | Self::Quiet(..) | Self::NoCheckmate => Rule::Line,
            Self::Shorter { .. } => Rule::Shortest,
            Self::Escape { .. } | Self::Cook { .. } => Rule::OnlyMove,
            Self::Twin { .. } => Rule::NoTwin,
            Self::Duplicate | Self::Mirror | Self::IdTaken => Rule::New,
            Self::TooDeep | Self::OverBudget => Rule::Budget,
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.rule())?;
        match self {
            Self::BlackToMove => f.write_str("Black is to move"),
            Self::StartsInCheck => f.write_str("Red starts in check"),
            Self::Illegal(ply, cause) => write!(f, "at ply {ply}, {cause}"),
            Self::Quiet(ply, mv) => write!(f, "at ply {ply}, {mv} gives no check"),
            Self::NoCheckmate => f.write_str("the line does not end with Red giving checkmate"),
            Self::Shorter { after, key, plies } => {
                write!(f, "{}, {key} mates in {plies}", place(after))
            }
            Self::Escape { after, reply } => {
                write!(f, "{}, Black holds out with {reply}", place(after))
            }
            Self::Cook { after, keys } | Self::Twin { after, keys } => {
                write!(
                    f,
                    "{}, {} mate equally fast",
                    place(after),
                    join(keys, " and ")
                )
            }
            Self::Duplicate => f.write_str("the collection has this position already"),
            Self::Mirror => f.write_str("the collection has its mirror already"),
            Self::IdTaken => f.write_str("another problem has this id"),
            Self::TooDeep => write!(f, "the line has over {} plies", Gate::MAX_PLIES),
            Self::OverBudget => write!(f, "the proof takes over {} nodes", Gate::NODE_BUDGET),
        }
    }
}

impl std::error::Error for Refusal {}

fn place(after: &[Move]) -> String {
    match after {
        [] => "at the start".to_owned(),
        _ => format!("after {}", join(after, " ")),
    }
}

fn join(moves: &[Move], separator: &str) -> String {
    let texts: Vec<_> = moves.iter().map(Move::to_string).collect();
    texts.join(separator)
}
