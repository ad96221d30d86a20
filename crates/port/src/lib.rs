//! What the ports of Tactica's domain share: the id of an Account, and the ways a store fails.
//!
//! `tactica-training` and `tactica-accounts` re-export both, so an embedder need not name this
//! crate. It knows no rule and no database.
//!
//! ```
//! use tactica_port::{AccountId, StoreError};
//!
//! let account = AccountId::new(7);
//! let error = StoreError::Other(format!("Account {account} is damaged").into());
//! assert_eq!(error.to_string(), "the database failed: Account 7 is damaged");
//! ```

use std::{error::Error, fmt};

/// Names an Account. An id is never used again after its Account is deleted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AccountId(i64);

impl AccountId {
    /// The Account with this number.
    pub const fn new(id: i64) -> Self {
        Self(id)
    }

    /// The number.
    pub const fn get(self) -> i64 {
        self.0
    }
}

impl fmt::Display for AccountId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Why a store could not answer. The text is for operators, never for Players.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// The database is away or busy. A write may or may not have happened.
    #[error("the database is unavailable: {0}")]
    Unavailable(Box<dyn Error + Send + Sync>),
    /// The database cannot take a write, as when its disk is full. None of it happened.
    #[error("the database cannot be written: {0}")]
    WriteFailed(Box<dyn Error + Send + Sync>),
    /// Anything else, such as a damaged row.
    #[error("the database failed: {0}")]
    Other(Box<dyn Error + Send + Sync>),
}
