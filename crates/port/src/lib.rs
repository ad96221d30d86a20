//! What the ports of Tactica's domain share: the id of an Account, the clock, the ways a store
//! fails, the one loop that settles races, and the port of background [`jobs`].
//!
//! The domain's crates re-export what their own signatures name. This crate knows no rule and no
//! database.
//!
//! ```
//! use tactica_port::{Applied, Contended, retry};
//!
//! // A store whose first write finds that another call came first.
//! let mut writes = [Applied::LostRace, Applied::Committed].into_iter().zip(1..);
//! let answer = retry(|| {
//!     let (applied, round) = writes.next().unwrap();
//!     Ok::<_, Contended>(applied.giving(round))
//! });
//! assert_eq!(answer, Ok(2));
//! ```

mod account;
mod clock;
mod error;
pub mod jobs;
mod race;
mod scope;

pub use account::AccountId;
pub use clock::Clock;
pub use error::StoreError;
pub use race::{Applied, Contended, retry};
#[doc(hidden)]
pub use scope::within;
