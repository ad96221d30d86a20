//! Counting nodes and watching the time.

use std::fmt;
use std::sync::Arc;
use std::time::Instant;

use crate::Options;
use crate::team::Team;

/// Nodes between two looks at the clock: well under a millisecond.
const CLOCK_INTERVAL: u64 = 1024;

/// The search ran out of nodes or time before it knew the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutOfBudget;

impl fmt::Display for OutOfBudget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the search ran out of nodes or time")
    }
}

impl std::error::Error for OutOfBudget {}

pub(crate) struct Budget {
    pub(crate) spent: u64,
    /// The threads on this position. When they disband, the budget is spent.
    pub(crate) team: Option<Arc<Team>>,
    next_look: u64,
    /// Where the present slice of the budget ends.
    pause: u64,
    limit: u64,
    deadline: Option<Instant>,
}

impl Budget {
    pub(crate) fn starting_now(options: &Options) -> Self {
        Self {
            spent: 0,
            team: None,
            next_look: 0,
            pause: options.nodes,
            limit: options.nodes,
            deadline: options
                .time
                .and_then(|time| Instant::now().checked_add(time)),
        }
    }

    /// Runs out again after `nodes` more, or sooner if the whole does.
    pub(crate) fn slice(&mut self, nodes: u64) {
        self.pause = self.limit.min(self.spent.saturating_add(nodes));
        self.next_look = 0;
    }

    /// Whether the whole has run out, and not just a slice.
    pub(crate) fn is_spent(&self) -> bool {
        self.spent >= self.limit
            || self.deadline.is_some_and(|end| Instant::now() >= end)
            || self.team.as_ref().is_some_and(|team| team.is_disbanded())
    }

    #[inline(always)]
    pub(crate) fn spend(&mut self) -> Result<(), OutOfBudget> {
        if self.spent >= self.next_look {
            self.look()?;
        }
        self.spent += 1;
        Ok(())
    }

    #[cold]
    fn look(&mut self) -> Result<(), OutOfBudget> {
        if self.spent >= self.pause || self.is_spent() {
            return Err(OutOfBudget);
        }
        self.next_look = self.pause.min(self.spent + CLOCK_INTERVAL);
        Ok(())
    }
}
