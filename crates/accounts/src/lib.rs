//! Who is training: built-in Accounts with passwords and Sessions, trials, and a host's own users.
//!
//! [`Accounts`] holds the rules. It knows no SQL, gRPC or chess, and is handed its [`Store`] and
//! the time. `tactica-store` has the stores for SQLite and PostgreSQL; the `testing` feature has
//! one in memory, and the suite that any store must pass. The `host` feature checks a host's
//! JSON Web Tokens.
//!
//! ```
//! use std::{sync::Arc, time::SystemTime};
//! use tactica_accounts::{Accounts, testing::MemoryStore};
//!
//! let accounts = Accounts::new(Arc::new(MemoryStore::default()));
//! let now = SystemTime::now();
//! let first = accounts.sign_up(&"Vera".parse()?, &"queen's gambit".parse()?, now)?;
//!
//! let second = accounts.sign_in("VERA", "queen's gambit", now)?;
//! let session = accounts.authenticate(second.token.expose(), now)?;
//! assert_eq!(session.account(), first.account.id);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accounts;
mod error;
mod hasher;
#[cfg(feature = "host")]
pub mod host;
mod names;
mod password;
mod session;
mod store;
mod subjects;
#[cfg(feature = "testing")]
pub mod testing;
mod time;
mod trials;

pub use accounts::{Account, Accounts, SignedIn};
pub use error::Error;
pub use names::{Subject, SubjectError, Username, UsernameError};
pub use password::{Password, PasswordError};
pub use session::{Session, SessionToken};
pub use store::{
    AccountRecord, Creation, Identity, Lookup, LookupKey, MAX_SESSIONS, PasswordChange,
    PasswordHash, SessionRecord, Store, TokenHash,
};
pub use tactica_port::{AccountId, StoreError};
pub use time::{UnixDay, UnixTime};
pub use trials::{Claim, TrialStore};
