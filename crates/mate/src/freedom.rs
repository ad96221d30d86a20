//! How free a side is, from which the prover guesses how hard a proof will be.

/// The moves of the side to move, counted by kind. The counts may be rough:
/// they steer the order of a search, never its answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Freedom {
    /// The moves of the piece that can be mated.
    pub king_moves: u32,
    /// The moves of all the others.
    pub other_moves: u32,
    /// How many pieces it can take that could help to mate it, chess pawns aside.
    pub captures: u32,
}
