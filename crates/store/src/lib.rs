//! Tactica's ports on SQLite and PostgreSQL, with embedded migrations.
//!
//! A [`Database`] implements the ports of training, Accounts and jobs, with the feature `sets`
//! those of Runs and Sets, and with `trail` that of Mate Trail. It knows nothing of gRPC. Turn on `sqlite` (or `bundled`,
//! which compiles SQLite in), `postgres`, or both; without either the crate is empty.
//!
//! ```
//! use std::{sync::Arc, time::SystemTime};
//! use tactica_store::Database;
//! use tactica_training::{AccountId, Seed, Trainer};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = &folder.path().join("tactica.db").display().to_string();
//! let database = Database::open(path)?; // or "postgres://user@host/tactica"
//! let trainer = Trainer::new(Arc::new(database), SystemTime::now, Seed(1))?;
//! trainer.enroll(AccountId::new(1))?;
//! assert_eq!(trainer.rating(AccountId::new(1))?.value(), 1500);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![cfg(any(feature = "sqlite", feature = "postgres"))]

#[macro_use]
mod connection;
#[macro_use]
mod version;

mod accounts;
mod ahead;
mod attempts;
#[cfg(feature = "_baseline")]
#[doc(hidden)]
pub mod baseline;
mod calibration;
mod condition;
mod copy;
#[cfg(test)]
mod costs;
mod database;
mod deletion;
mod due;
mod error;
mod export;
mod jobs;
mod known_themes;
mod met;
mod migrate;
#[cfg(feature = "postgres")]
mod one_trip;
mod puzzles;
mod reports;
mod review;
mod rows;
mod runs;
mod schema;
mod sets;
#[cfg(feature = "_baseline")]
#[doc(hidden)]
pub mod synthetic;
mod tables;
mod trail;
mod trials;
mod update;

pub use copy::CopyError;
pub use database::{Database, Options};
pub use error::OpenError;
pub use export::ExportError;
