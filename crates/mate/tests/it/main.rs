//! The solver on real games.

mod agreement;
mod answers;
mod minimax;
mod proofs;
mod random;
