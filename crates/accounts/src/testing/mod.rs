//! An in-memory [`Store`](crate::Store), and the suite that every store passes.
//!
//! ```
//! use tactica_accounts::testing::{MemoryStore, conformance, trial_conformance};
//!
//! conformance(&MemoryStore::default());
//! trial_conformance(&MemoryStore::default());
//! ```

mod conformance;
mod memory;
mod trials;

pub use conformance::conformance;
pub use memory::MemoryStore;
pub use trials::trial_conformance;
