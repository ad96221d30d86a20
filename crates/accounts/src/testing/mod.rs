//! An in-memory [`Store`](crate::Store), and the suite that every store passes.
//!
//! ```
//! use tactica_accounts::testing::{MemoryStore, conformance};
//!
//! conformance(&MemoryStore::default());
//! ```

mod conformance;
mod memory;

pub use conformance::conformance;
pub use memory::MemoryStore;
