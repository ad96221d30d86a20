//! What can go wrong, and which of the ports' three kinds of failure each thing is.

use std::fmt::Display;

use diesel::result::Error as QueryError;
use tactica_training::StoreError;

/// Why a database cannot be opened. No text holds a password.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// The location is neither a usable SQLite path nor a PostgreSQL URL.
    #[error("not a database location: {0}")]
    Location(String),
    /// The database has a migration that this release does not know. It was left untouched.
    #[error(
        "{location} was written by a newer release of Tactica (it has migration {migration}); upgrade this one"
    )]
    #[non_exhaustive]
    Newer {
        /// The path or URL.
        location: String,
        /// The version of the unknown migration.
        migration: String,
    },
    /// No Tactica database is at this location, and none was to be made.
    #[error("cannot open {0}: there is no Tactica database there")]
    NotFound(String),
    /// An older release wrote the database at this location, and it was not to be migrated.
    #[error(
        "cannot open {0}: an older release wrote it, and it must not be changed: use that release"
    )]
    Older(String),
    /// Another program that uses diesel keeps its migrations at this location.
    #[error(
        "cannot open {0}: another program's migrations are in it: give Tactica its own database or schema"
    )]
    Foreign(String),
    /// Another program has a table with the name of one of Tactica's.
    #[error(
        "cannot open {location}: another program's table `{table}` is in it: give Tactica its own database or schema"
    )]
    #[non_exhaustive]
    Shared {
        /// The path or URL.
        location: String,
        /// The name of the table.
        table: String,
    },
    /// The database cannot be reached, read or migrated.
    #[error("cannot open {location}: {cause}")]
    #[non_exhaustive]
    Failed {
        /// The path or URL.
        location: String,
        /// What the database or the system said.
        cause: String,
    },
}

pub(crate) type DbResult<T> = Result<T, DbError>;

/// It can be cloned because one failed commit answers a whole group of writes.
#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum DbError {
    #[error("{0}")]
    Unavailable(String),
    #[error("{0}")]
    WriteFailed(String),
    #[error("{0}")]
    ReadOnly(String),
    /// The user lacks a grant.
    #[error("{0}")]
    #[cfg_attr(not(feature = "postgres"), allow(dead_code))]
    Denied(String),
    /// Under a database's own, stricter isolation, another transaction came first.
    #[error("{0}")]
    #[cfg_attr(not(feature = "postgres"), allow(dead_code))]
    Overtaken(String),
    #[error("{0}")]
    Other(String),
}

pub(crate) fn damaged(cause: impl Display) -> DbError {
    DbError::Other(format!("a stored row is damaged: {cause}"))
}

impl From<QueryError> for DbError {
    fn from(error: QueryError) -> Self {
        let info = match error {
            QueryError::DatabaseError(_, info) => info,
            QueryError::RollbackErrorOnCommit { commit_error, .. } => {
                return (*commit_error).into();
            }
            // PostgreSQL's connection has sorted its errors already.
            QueryError::QueryBuilderError(error) => {
                return (error.downcast()).map_or_else(|it| Self::Other(it.to_string()), |it| *it);
            }
            other => return Self::Other(other.to_string()),
        };
        // diesel keeps no SQLite result code, but SQLite's texts for them never change.
        let message = info.message();
        let variant = match message {
            "attempt to write a readonly database" => Self::ReadOnly,
            "database or disk is full" | "disk I/O error" => Self::WriteFailed,
            "database is locked" | "unable to open database file" => Self::Unavailable,
            _ => Self::Other,
        };
        variant(message.to_owned())
    }
}

impl From<r2d2::Error> for DbError {
    fn from(error: r2d2::Error) -> Self {
        Self::Unavailable(error.to_string())
    }
}

impl From<DbError> for StoreError {
    fn from(error: DbError) -> Self {
        match error {
            DbError::Unavailable(cause) | DbError::Overtaken(cause) => {
                Self::Unavailable(cause.into())
            }
            DbError::WriteFailed(cause) | DbError::ReadOnly(cause) => {
                Self::WriteFailed(cause.into())
            }
            DbError::Denied(cause) | DbError::Other(cause) => Self::Other(cause.into()),
        }
    }
}
