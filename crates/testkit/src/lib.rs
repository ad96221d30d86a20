//! Throwaway databases for Tactica's tests. It knows nothing of Tactica's tables.
//!
//! ```
//! use tactica_testkit::{Backend, TestDb};
//!
//! let database = TestDb::new(Backend::Sqlite).unwrap();
//! assert!(database.url().ends_with("tactica.db"));
//! ```

mod cluster;
mod pooler;
mod relay;
mod skip;

use std::{
    env, process,
    sync::{
        OnceLock,
        atomic::{AtomicU32, Ordering},
    },
    time::{SystemTime, UNIX_EPOCH},
};

pub use cluster::{Cluster, psql};
pub use pooler::Pooler;
pub use relay::Relay;
pub use skip::{MISSING_LOG, RUN_ALL, missing};
use tempfile::TempDir;

/// Holds the [`Cluster::url`] of a cluster for all test processes to share.
pub const SHARED_CLUSTER: &str = "TACTICA_TEST_POSTGRES";

/// A kind of database.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Backend {
    /// A file in a temporary folder.
    Sqlite,
    /// A database of its own in a shared cluster.
    Postgres,
}

/// An empty database for one test.
#[derive(Debug)]
pub struct TestDb {
    url: String,
    folder: Option<TempDir>,
}

impl TestDb {
    /// `None`, once reported by [`missing`], if PostgreSQL is not installed.
    pub fn new(backend: Backend) -> Option<Self> {
        static OWN: OnceLock<Cluster> = OnceLock::new();
        match (backend, env::var(SHARED_CLUSTER)) {
            (Backend::Sqlite, _) => {
                let folder = tempfile::tempdir().expect("a temporary folder");
                Some(Self {
                    url: folder.path().join("tactica.db").display().to_string(),
                    folder: Some(folder),
                })
            }
            (Backend::Postgres, Ok(url)) => Some(Self::within(&url)),
            (Backend::Postgres, Err(_)) => {
                let programs = cluster::programs_or_skip()?;
                Some(OWN.get_or_init(|| Cluster::start_with(programs)).database())
            }
        }
    }

    /// A PostgreSQL database that exists, by another way to it.
    pub fn at(url: String) -> Self {
        Self { url, folder: None }
    }

    /// It is never dropped: the whole cluster goes when the tests end.
    fn within(cluster_url: &str) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let nanos = SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default()
            .subsec_nanos();
        let name = format!(
            "test_{}_{}_{nanos}",
            process::id(),
            COUNT.fetch_add(1, Ordering::Relaxed)
        );
        psql(cluster_url, &format!("CREATE DATABASE {name}"));
        let (address, query) =
            cluster_url.split_at(cluster_url.find('?').unwrap_or(cluster_url.len()));
        let (server, _) = address.rsplit_once('/').expect("the URL names a database");
        Self {
            url: format!("{server}/{name}{query}"),
            folder: None,
        }
    }

    /// What `--database` takes.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Its kind.
    pub fn backend(&self) -> Backend {
        if self.folder.is_some() {
            Backend::Sqlite
        } else {
            Backend::Postgres
        }
    }
}
