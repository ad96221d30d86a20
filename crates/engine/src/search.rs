//! What to ask of an engine.

use std::time::Duration;

use shakmaty_uci::{UciMessage, UciMove, UciSearchControl, UciTimeControl};
use tactica_chess::Move;

/// The limits of one search. It ends at the first one that it reaches.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Search {
    pub(crate) depth: Option<u8>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) lines: usize,
    pub(crate) among: Vec<Move>,
    pub(crate) warm: bool,
    pub(crate) retry: bool,
}

impl Search {
    const UNLIMITED: Self = Self {
        depth: None,
        nodes: None,
        time: None,
        lines: 1,
        among: Vec::new(),
        warm: false,
        retry: false,
    };

    /// A search to this depth, in plies.
    pub fn depth(depth: u8) -> Self {
        // To UCI, a limit of 0 is no limit.
        Self {
            depth: Some(depth.max(1)),
            ..Self::UNLIMITED
        }
    }

    /// A search of this many nodes.
    pub fn nodes(nodes: u64) -> Self {
        Self::UNLIMITED.max_nodes(nodes)
    }

    /// A search that takes this long, and so is not repeatable.
    pub fn time(time: Duration) -> Self {
        Self::UNLIMITED.max_time(time)
    }

    /// Also stops after this many nodes.
    pub fn max_nodes(self, nodes: u64) -> Self {
        Self {
            nodes: Some(nodes.max(1)),
            ..self
        }
    }

    /// Also stops after this long, which makes the search unrepeatable.
    pub fn max_time(self, time: Duration) -> Self {
        Self {
            time: Some(time.max(Duration::from_millis(1))),
            ..self
        }
    }

    /// Asks for this many best lines, or for one per legal Move if there are fewer.
    pub fn lines(self, lines: usize) -> Self {
        Self {
            lines: lines.max(1),
            ..self
        }
    }

    /// Considers these first Moves only; an empty list means all.
    pub fn among(self, moves: impl IntoIterator<Item = Move>) -> Self {
        Self {
            among: moves.into_iter().collect(),
            ..self
        }
    }

    /// If `warm`, keeps what the engine learnt in its earlier searches. That is cheaper along
    /// a game, but the answer then depends on every search since the last cold one.
    pub fn warm(self, warm: bool) -> Self {
        Self { warm, ..self }
    }

    /// If the engine fails, gives a new one a second try.
    pub fn with_retry(self) -> Self {
        Self {
            retry: true,
            ..self
        }
    }

    pub(crate) fn command(&self) -> UciMessage {
        UciMessage::Go {
            time_control: self.time.map(UciTimeControl::MoveTime),
            search_control: Some(UciSearchControl {
                search_moves: self
                    .among
                    .iter()
                    .copied()
                    .map(UciMove::from_standard)
                    .collect(),
                mate: None,
                depth: self.depth,
                nodes: self.nodes,
            }),
        }
    }
}
