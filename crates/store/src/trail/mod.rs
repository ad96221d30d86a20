//! Mate Trail's ports.

mod collection;
mod rounds;

use diesel::{dsl::GtEq, prelude::*};
use tactica_trail::Gate;

use crate::scheduled::mate_problems;

const GATE_VERSION: i64 = Gate::VERSION as i64;

/// A later gate counts too: during an upgrade, replicas of both releases serve.
fn is_served() -> GtEq<mate_problems::gate_version, i64> {
    mate_problems::gate_version.ge(GATE_VERSION)
}

/// A depth as its column. One too large for that matches no problem.
fn column(plies: u32) -> i32 {
    plies.try_into().unwrap_or(i32::MAX)
}
