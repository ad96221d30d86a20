//! What the solver needs to know about a game.

use crate::Freedom;

/// A position of a two-player game with check, in which the players alternate.
pub trait Game: Clone {
    /// A move.
    type Move: Copy + Eq;

    /// A hash of everything that decides which moves are legal, now and later.
    /// Positions with equal hashes are taken for the same, so all 64 bits must
    /// be well mixed, as in a Zobrist hash.
    fn position_hash(&self) -> u64;

    /// Whether the side to move is in check.
    fn in_check(&self) -> bool;

    /// Whether the side to move has a legal move.
    fn has_move(&self) -> bool;

    /// Appends every legal move to `out`.
    fn push_moves(&self, out: &mut Vec<Self::Move>);

    /// Appends every legal move that gives check to `out`.
    fn push_checks(&self, out: &mut Vec<Self::Move>);

    /// The position after `mv`, which must be legal.
    #[must_use]
    fn after(&self, mv: Self::Move) -> Self;

    /// Whether `mv`, which comes from another position, is legal in this one too.
    /// It saves generating moves. In doubt the answer must be `false`.
    fn is_surely_legal(&self, _mv: Self::Move) -> bool {
        false
    }

    /// Whether the other side has an answer to `mv` that leaves no mate in one.
    /// `likely` was one in another position. It saves playing moves. In doubt
    /// the answer must be `false`.
    fn is_surely_parried(&self, _mv: Self::Move, _likely: Option<Self::Move>) -> bool {
        false
    }

    /// A number that the same move has in other positions too, best kept under
    /// 4,096. It steers the order of the search, never its answer.
    fn move_class(&self, _mv: Self::Move) -> usize {
        0
    }

    /// What `mv` wins at once, from 0 up to about 10 for the strongest piece.
    /// It steers the order of the search, never its answer.
    fn gain(&self, _mv: Self::Move) -> i32 {
        0
    }

    /// Like [`position_hash`](Self::position_hash), and the same for any two
    /// positions that are written alike, so that a proof names each once.
    fn canonical_hash(&self) -> u64 {
        self.position_hash()
    }

    /// How free the side to move is.
    fn freedom(&self) -> Freedom {
        let mut moves = Vec::new();
        self.push_moves(&mut moves);
        Freedom {
            other_moves: moves.len() as u32,
            ..Freedom::default()
        }
    }

    /// The steps that the king of the side that has just moved would have.
    /// It steers the order of the search, never its answer.
    fn flights(&self) -> u32 {
        0
    }
}
