//! The built-in Puzzles' part of a server's start.

use std::time::Duration;

use anyhow::Context;
use tactica_port::jobs::JobStore;
use tactica_store::Database;
use tactica_training::PuzzleStore;

/// A migration enqueues it when a release changes the built-in Puzzles.
const UPDATE: &str = "built-in-puzzles";
/// If this start is killed, one after this long takes the job up.
const LEASE: Duration = Duration::from_secs(15);

/// Gives a database with no Puzzle the sample, if `wanted`, and brings a stored one up to date.
pub(super) fn prepare(database: &Database, wanted: bool) -> anyhow::Result<()> {
    if wanted && !database.has_puzzles()? {
        let loaded =
            tactica_dump::load_built_in(database).context("cannot load the built-in sample")?;
        tracing::info!(added = loaded.added, "loaded the built-in sample");
    }
    // Here and not in the background, so that the first answers have it too.
    if let Some(lease) = database.claim(UPDATE, rand::random(), LEASE)? {
        let loaded =
            tactica_dump::update_built_in(database).context("cannot update the built-in sample")?;
        database.finish(&lease)?;
        tracing::info!(updated = loaded.updated, "updated the built-in sample");
    }
    if database.has_only_the_sample()? {
        tracing::info!(
            "only the built-in sample is loaded; `tactica load --lichess` adds millions"
        );
    }
    Ok(())
}
