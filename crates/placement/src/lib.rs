//! The daily placement puzzle: put a black king and three white pieces on the highlighted
//! squares so that the king is checkmated. Exactly one arrangement does it.
//!
//! A puzzle is a pure function of its [`Day`] and an optional salt, on every platform and in
//! every release. The crate does not know the clock, storage or Accounts.
//!
//! ```
//! use tactica_placement::{Day, Generator, Verdict};
//!
//! let monday: Day = "2026-01-05".parse()?;
//! let puzzle = Generator::new().puzzle(monday);
//! assert_eq!(puzzle.squares().len(), 6);
//!
//! let mut arrangement = puzzle.solution();
//! assert_eq!(puzzle.check(&arrangement)?, Verdict::Mate);
//!
//! (arrangement[0].square, arrangement[1].square) = (arrangement[1].square, arrangement[0].square);
//! assert_ne!(puzzle.check(&arrangement)?, Verdict::Mate);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod day;
mod dice;
mod generator;
mod piece;
mod puzzle;
mod rules;

pub use day::{Day, ParseDayError};
pub use generator::Generator;
pub use piece::{Piece, Placement};
pub use puzzle::{ArrangementError, Escape, PlacementPuzzle, Verdict};
pub use tactica_chess::Square;
