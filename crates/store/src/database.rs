//! Opening a database, and running jobs on it.

use std::{fmt, sync::Arc};

use tactica_training::GroupCommit;

#[cfg(feature = "postgres")]
use crate::connection::postgres::{Postgres, Target};
#[cfg(feature = "sqlite")]
use crate::connection::{
    frozen::Frozen,
    sqlite::{self, Sqlite},
};
use crate::{
    OpenError,
    connection::{Access, Job},
    error::DbResult,
    migrate,
};

/// How to open a [`Database`].
#[derive(Debug, Clone)]
pub struct Options {
    pub(crate) connections: u32,
    #[cfg_attr(not(feature = "sqlite"), allow(dead_code))]
    pub(crate) group_commit: bool,
    pub(crate) create: bool,
    pub(crate) migrate: bool,
    pub(crate) schema: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            connections: 16,
            group_commit: true,
            create: true,
            migrate: true,
            schema: None,
        }
    }
}

impl Options {
    /// The most connections to PostgreSQL, or readers of SQLite: 16 by default, and at least 1.
    #[must_use]
    pub fn connections(self, connections: u32) -> Self {
        Self {
            connections: connections.max(1),
            ..self
        }
    }

    /// Whether to make a new Tactica database where there is none, as by default. If not, a SQLite
    /// file in a read-only folder opens too, for reading.
    #[must_use]
    pub fn create(self, create: bool) -> Self {
        Self { create, ..self }
    }

    /// Whether to migrate a database of an older release, as by default, or to refuse it.
    #[must_use]
    pub fn migrate(self, migrate: bool) -> Self {
        Self { migrate, ..self }
    }

    /// The PostgreSQL schema of Tactica's tables, which is made with them if need be. By default it
    /// is the first of the search path. SQLite has no schemas, and passes over this.
    #[must_use]
    pub fn schema(self, name: impl Into<String>) -> Self {
        Self {
            schema: Some(name.into()),
            ..self
        }
    }
}

/// A SQLite file or a PostgreSQL database. Clones share their connections.
///
/// Its calls block, may come from any thread, and return only once a write is durable. It
/// displays as its location, without the password.
#[derive(Clone)]
pub struct Database {
    backend: Arc<Backend>,
    location: Arc<str>,
}

enum Backend {
    #[cfg(feature = "sqlite")]
    Sqlite(Sqlite),
    #[cfg(feature = "sqlite")]
    Frozen(Sqlite, Frozen),
    #[cfg(feature = "postgres")]
    Postgres(Box<Postgres>),
}

impl Database {
    /// Opens a SQLite path or a `postgres://` or `postgresql://` URL, and migrates it.
    ///
    /// # Errors
    /// If it cannot be reached, or was written by a newer release.
    pub fn open(location: &str) -> Result<Self, OpenError> {
        Self::open_with(location, &Options::default())
    }

    /// As [`Self::open`], with other options.
    pub fn open_with(location: &str, options: &Options) -> Result<Self, OpenError> {
        let database = Self::reach(location, options)?;
        migrate::run(&database, options)?;
        Ok(database)
    }

    /// Opens it as it is, which may be with no tables.
    pub(crate) fn reach(location: &str, options: &Options) -> Result<Self, OpenError> {
        let (backend, shown) = match scheme(location).as_deref() {
            #[cfg(feature = "postgres")]
            Some("postgres" | "postgresql") => {
                let target = Target::parse(location.trim(), options)?;
                let shown = target.to_string();
                let postgres = Postgres::open(target, options);
                (Backend::Postgres(Box::new(postgres)), shown)
            }
            // It would become a file's name, password and all.
            None if meant_for_postgres(location) => {
                return Err(OpenError::Location(
                    "write PostgreSQL's settings as a URL: postgres://USER@HOST/NAME".into(),
                ));
            }
            #[cfg(feature = "sqlite")]
            None | Some("sqlite") => {
                let path = sqlite::path(location)?;
                let failed = |cause| OpenError::Failed {
                    location: location.into(),
                    cause,
                };
                if !options.create && !path.exists() {
                    return Err(OpenError::NotFound(location.into()));
                }
                if path.parent().is_some_and(|folder| !folder.is_dir()) {
                    return Err(failed("its folder does not exist".into()));
                }
                let backend =
                    open_file(&path, options).map_err(|error| failed(error.to_string()))?;
                (backend, location.to_owned())
            }
            _ => {
                let known = [
                    #[cfg(feature = "sqlite")]
                    "the path of a SQLite file",
                    #[cfg(feature = "postgres")]
                    "a postgres:// URL",
                ];
                return Err(OpenError::Location(format!(
                    "expected {}",
                    known.join(" or ")
                )));
            }
        };
        Ok(Self {
            backend: Arc::new(backend),
            location: shown.into(),
        })
    }

    pub(crate) fn writer(&self) -> Option<&dyn GroupCommit> {
        match &*self.backend {
            #[cfg(feature = "sqlite")]
            Backend::Sqlite(sqlite) => sqlite.group_commit(),
            #[cfg(feature = "sqlite")]
            Backend::Frozen(..) => None,
            #[cfg(feature = "postgres")]
            Backend::Postgres(_) => None,
        }
    }

    #[cfg(feature = "postgres")]
    pub(crate) fn postgres(&self) -> Option<&Postgres> {
        match &*self.backend {
            #[cfg(feature = "sqlite")]
            Backend::Sqlite(_) | Backend::Frozen(..) => None,
            Backend::Postgres(postgres) => Some(postgres),
        }
    }

    /// The same for its clones, and for no other that is open.
    pub(crate) fn identity(&self) -> usize {
        Arc::as_ptr(&self.backend).addr()
    }

    /// Runs reads, each of which sees all that was committed before it.
    pub(crate) fn read<T: Send + 'static>(&self, job: impl Job<T>) -> DbResult<T> {
        self.run(Access::Read, job)
    }

    /// Runs one transaction, which an error undoes.
    pub(crate) fn write<T: Send + 'static>(&self, job: impl Job<T>) -> DbResult<T> {
        self.run(Access::Write, job)
    }

    pub(crate) fn run<T: Send + 'static>(&self, access: Access, job: impl Job<T>) -> DbResult<T> {
        match &*self.backend {
            #[cfg(feature = "sqlite")]
            Backend::Sqlite(sqlite) => sqlite.run(access, job),
            #[cfg(feature = "sqlite")]
            Backend::Frozen(sqlite, file) => {
                let result = sqlite.run(access, job);
                file.check().and(result)
            }
            #[cfg(feature = "postgres")]
            Backend::Postgres(postgres) => postgres.run(access, job),
        }
    }
}

fn scheme(location: &str) -> Option<String> {
    let (scheme, _) = location.trim().split_once("://")?;
    Some(scheme.to_ascii_lowercase())
}

/// The SQLite file that a location names, if it names one.
#[cfg(feature = "sqlite")]
pub(crate) fn file(location: &str) -> Option<std::path::PathBuf> {
    match scheme(location).as_deref() {
        None if meant_for_postgres(location) => None,
        None | Some("sqlite") => sqlite::path(location).ok(),
        Some(_) => None,
    }
}

#[cfg(feature = "sqlite")]
fn open_file(path: &std::path::Path, options: &Options) -> DbResult<Backend> {
    match Sqlite::open(path, options) {
        Err(error) if !options.create => {
            let file = Frozen::at(path)?.ok_or(error)?;
            Ok(Backend::Frozen(Sqlite::open(&file.uri(), options)?, file))
        }
        opened => opened.map(Backend::Sqlite),
    }
}

/// libpq's keyword form, or a URL with a slash missing.
fn meant_for_postgres(location: &str) -> bool {
    let starts = ["host=", "dbname=", "password=", "postgres:", "postgresql:"];
    location
        .split(' ')
        .any(|word| starts.iter().any(|start| word.starts_with(start)))
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.location)
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Database").field(&self.location).finish()
    }
}
