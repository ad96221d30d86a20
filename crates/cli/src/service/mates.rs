//! Mate Trail's part of a server's start.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::Context;
use tactica_store::Database;
use tactica_trail::collection;
use tactica_trail::play::{LoadError, MateTrail, Stage, prepare};

/// How long the background work waits for a database that has failed it.
const RETRY_AFTER: Duration = Duration::from_secs(10);

/// Proves the shallow problems now, and the deeper ones on a thread that ends with the
/// process: each of its writes is one transaction, and the next start does what is left.
pub(super) fn start(database: &Database, built_in: bool) -> anyhow::Result<MateTrail> {
    let shards = if built_in {
        collection::built_in()
    } else {
        &[]
    };
    prepare(database, shards, Stage::Shallow).context("cannot load the mate problems")?;

    let background = database.clone();
    thread::Builder::new()
        .name("mate-gate".into())
        .spawn(move || {
            // `prepare` itself logs a shard that fails, which no retry would mend.
            while let Err(LoadError::Store(error)) = prepare(&background, shards, Stage::Deep) {
                tracing::warn!(%error, "cannot load the deeper mate problems; will try again");
                thread::sleep(RETRY_AFTER);
            }
        })?;
    Ok(MateTrail::new(Arc::new(database.clone()), SystemTime::now))
}
