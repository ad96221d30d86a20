//! Throwaway databases for Tactica's tests. It knows nothing of Tactica's tables.
//!
//! ```
//! use tactica_testkit::{Backend, TestDb};
//!
//! let database = TestDb::new(Backend::Sqlite).unwrap();
//! assert!(database.url().ends_with("tactica.db"));
//! ```

mod cluster;

use std::{
    env,
    fs::OpenOptions,
    io::Write,
    process,
    sync::{
        OnceLock,
        atomic::{AtomicU32, Ordering},
    },
    time::{SystemTime, UNIX_EPOCH},
};

pub use cluster::{Cluster, psql};
use tempfile::TempDir;

/// Holds the [`Cluster::url`] of a cluster for all test processes to share.
pub const SHARED_CLUSTER: &str = "TACTICA_TEST_POSTGRES";
/// If set, a suite that cannot run fails.
pub const RUN_ALL: &str = "TACTICA_TEST_ALL";
/// Names a file that gets a line for each suite that cannot run.
pub const MISSING_LOG: &str = "TACTICA_TEST_MISSING";

/// Reports that a test cannot run without `what`, or panics if [`RUN_ALL`] is set.
pub fn missing(what: &str, how_to_install: &str) {
    let line = format!("{what}: {how_to_install}\n");
    assert!(env::var_os(RUN_ALL).is_none(), "missing {line}");
    eprint!("skipped, missing {line}");
    if let Some(path) = env::var_os(MISSING_LOG) {
        let mut log = OpenOptions::new()
            .create(true)
            .append(true)
            .open(path)
            .expect("the log of skips opens");
        log.write_all(line.as_bytes())
            .expect("the log of skips is written");
    }
}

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
        static OWN: OnceLock<Option<Cluster>> = OnceLock::new();
        match (backend, env::var(SHARED_CLUSTER)) {
            (Backend::Sqlite, _) => {
                let folder = tempfile::tempdir().expect("a temporary folder");
                Some(Self {
                    url: folder.path().join("tactica.db").display().to_string(),
                    folder: Some(folder),
                })
            }
            (Backend::Postgres, Ok(url)) => Some(Self::within(&url)),
            (Backend::Postgres, Err(_)) => OWN
                .get_or_init(Cluster::start)
                .as_ref()
                .map(Cluster::database),
        }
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
