//! The one validator that admits a problem, wherever it comes from.

mod proof;
mod refusal;

use std::collections::HashSet;

use tactica_xiangqi::Position;

use crate::Problem;
pub(crate) use proof::{Prover, is_red_mate};
pub use refusal::{Refusal, Rule};

/// Proves problems, and remembers those that it admits to one collection.
///
/// In an admitted problem Red has exactly one quickest mate at every turn,
/// whatever Black plays, and each reply of the line is a longest defence. Only
/// mates by checks count. The verdict is the same on every machine.
#[derive(Debug, Default)]
pub struct Gate {
    pub(crate) prover: Prover,
    positions: HashSet<Position>,
    ids: HashSet<String>,
}

impl Gate {
    /// Rises whenever the gate or the rules of xiangqi change, so that stored
    /// problems are proved again.
    pub const VERSION: u32 = 1;

    /// The most nodes that one problem's proof may take.
    pub const NODE_BUDGET: u64 = 2_000_000;

    /// The longest line.
    pub const MAX_PLIES: u32 = 99;

    /// The gate of an empty collection.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts `position` as part of the collection, without proving anything.
    pub(crate) fn remember(&mut self, position: &Position) {
        self.positions.insert(position.clone());
    }

    /// Proves `problem` by every rule but the sixth: the collection plays no part.
    ///
    /// # Errors
    /// The first rule that it breaks.
    pub fn prove(&mut self, problem: &Problem) -> Result<(), Refusal> {
        self.prover.prove(problem.position(), problem.line())
    }

    /// Proves `problem` and adds it to the collection.
    ///
    /// # Errors
    /// The first rule that it breaks. It is then not added.
    pub fn admit(&mut self, problem: &Problem) -> Result<(), Refusal> {
        self.prove(problem)?;
        if self.positions.contains(problem.position()) {
            return Err(Refusal::Duplicate);
        }
        if self.positions.contains(&problem.position().mirrored()) {
            return Err(Refusal::Mirror);
        }
        if !self.ids.insert(problem.id().to_owned()) {
            return Err(Refusal::IdTaken);
        }
        self.remember(problem.position());
        Ok(())
    }
}
