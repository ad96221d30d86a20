//! Proves forced mates in any [`Game`].
//!
//! The [`Solver`] never estimates. It answers with the shortest mate and all
//! its keys, with a proof that there is none within the depth, or with
//! "unknown" when its budget runs out. The [`Prover`] reaches far longer mates,
//! by settling for any. Either gives a [`Proof`]. Only checkmate counts: a side
//! with no move that is not in check has escaped. The crate knows no game:
//! `tactica-chess` and `tactica-xiangqi` each implement the trait.
//!
//! ```
//! use tactica_mate::{Game, Options, Outcome, Prover, Solver, Verdict};
//!
//! /// Each side in turn takes one or two sticks. Facing none is checkmate.
//! #[derive(Clone)]
//! struct Sticks(u64);
//!
//! impl Game for Sticks {
//!     type Move = u64;
//!     fn position_hash(&self) -> u64 { self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) }
//!     fn in_check(&self) -> bool { self.0 == 0 }
//!     fn has_move(&self) -> bool { self.0 > 0 }
//!     fn push_moves(&self, out: &mut Vec<u64>) { out.extend(1..=self.0.min(2)) }
//!     fn push_checks(&self, out: &mut Vec<u64>) { out.extend((1..=2).filter(|&n| n == self.0)) }
//!     fn after(&self, taken: u64) -> Self { Self(self.0 - taken) }
//! }
//!
//! let mut solver = Solver::new(Options::default().nodes(10_000));
//! let Verdict::Mate(mate) = solver.solve(&Sticks(8), 9) else { panic!() };
//! assert_eq!((mate.plies, mate.keys), (5, vec![2]));
//! assert_eq!(solver.solve(&Sticks(9), 9), Verdict::None);
//!
//! let mut prover = Prover::new(Options::default().nodes(10_000));
//! let Outcome::Mate { proof, .. } = prover.prove(&Sticks(50), 99) else { panic!() };
//! assert_eq!((proof.plies(), proof.line()[0]), (33, 2));
//! ```

mod budget;
mod crew;
mod freedom;
mod game;
mod options;
mod order;
mod proof;
mod prover;
mod search;
mod solver;
mod table;
mod team;
mod witness;

pub use budget::OutOfBudget;
pub use crew::Crew;
pub use freedom::Freedom;
pub use game::Game;
pub use options::{MAX_PLIES, Options};
pub use proof::Proof;
pub use prover::{Outcome, Prover};
pub use solver::{Mate, Solver, Verdict};
