//! The order in which moves are tried. It decides the speed, never the answer.

use std::ops::Range;

use crate::Game;

const CLASSES: usize = 4096;

/// A history score lies within this of zero. The other weights are on its scale.
const HISTORY_RANGE: i16 = 1024;

/// Who is to move.
#[derive(Clone, Copy)]
pub(crate) enum Side {
    Attacker,
    Defender,
}

impl Side {
    /// What a point of [`Game::gain`] is worth. A defender who takes a piece has usually escaped.
    fn gain_weight(self) -> i32 {
        match self {
            Self::Attacker => 100,
            Self::Defender => 400,
        }
    }
}

/// The moves of every node on the search's path, in one stack, with their ranks.
pub(crate) struct Order<G: Game> {
    pub(crate) moves: Vec<G::Move>,
    ranks: Vec<i32>,
    /// How well each class of move has done lately, for each side.
    history: Box<[[i16; CLASSES]; 2]>,
}

impl<G: Game> Order<G> {
    pub(crate) fn new() -> Self {
        Self {
            moves: Vec::with_capacity(1024),
            ranks: Vec::with_capacity(1024),
            history: Box::new([[0; CLASSES]; 2]),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.moves.clear();
        *self.history = [[0; CLASSES]; 2];
    }

    /// Pushes the checks or all the moves of `position`, unranked.
    #[inline(always)]
    pub(crate) fn push(&mut self, position: &G, checks_only: bool) -> Range<usize> {
        let start = self.moves.len();
        if checks_only {
            position.push_checks(&mut self.moves);
        } else {
            position.push_moves(&mut self.moves);
        }
        start..self.moves.len()
    }

    /// Drops `moves`, and all that were pushed since.
    #[inline(always)]
    pub(crate) fn pop(&mut self, moves: &Range<usize>) {
        self.moves.truncate(moves.start);
    }

    #[inline(always)]
    pub(crate) fn rank(&mut self, position: &G, moves: Range<usize>, side: Side) {
        if self.ranks.len() < moves.end {
            self.ranks.resize(moves.end, 0);
        }
        let history = &self.history[side as usize];
        for (rank, &mv) in self.ranks[moves.clone()].iter_mut().zip(&self.moves[moves]) {
            *rank = i32::from(history[position.move_class(mv) % CLASSES])
                + side.gain_weight() * position.gain(mv);
        }
    }

    /// Raises the checks among ranked `moves`.
    pub(crate) fn favour_checks(&mut self, position: &G, moves: Range<usize>) {
        let checks = self.push(position, true);
        for index in moves {
            if self.moves[checks.clone()].contains(&self.moves[index]) {
                self.ranks[index] += i32::from(HISTORY_RANGE);
            }
        }
        self.pop(&checks);
    }

    /// Lowers a ranked reply by the logarithm of the number of moves that it
    /// leaves the attacker, all of which a proof of escape must answer.
    pub(crate) fn weigh_attacks_left(&mut self, position: &G, index: usize, checks_only: bool) {
        let attacks = self.push(&position.after(self.moves[index]), checks_only);
        self.pop(&attacks);
        self.ranks[index] -= match attacks.len() {
            0 => -100 * i32::from(HISTORY_RANGE),
            count => (count + 1).pow(2).ilog2() as i32 * i32::from(HISTORY_RANGE),
        };
    }

    /// Ranks a reply anew, mostly by the logarithm of the moves that it leaves
    /// in `next`. `signs` counts the other reasons to think that it holds.
    pub(crate) fn weigh_freedom(&mut self, next: &G, index: usize, signs: usize) {
        let left = next.freedom();
        let moves = u64::from(left.king_moves.saturating_add(left.other_moves).min(999));
        let quarter_bits = (moves + 1).pow(4).ilog2() as i32;
        self.ranks[index] = self.ranks[index] / 10 + 55 * signs as i32 - 67 * quarter_bits;
    }

    /// Ranks `moves` in their present order, from the one at `start` round.
    pub(crate) fn rotate(&mut self, moves: Range<usize>, start: usize) {
        let count = moves.len();
        for (place, rank) in self.ranks[moves].iter_mut().enumerate() {
            *rank = ((start + count - place) % count) as i32;
        }
    }

    /// Brings the best of the ranked moves in `index..end` to `index`.
    #[inline(always)]
    pub(crate) fn pick(&mut self, index: usize, end: usize) -> G::Move {
        let (moves, ranks) = (&mut self.moves[index..end], &mut self.ranks[index..end]);
        let (mut top, mut top_rank) = (0, i32::MIN);
        for (other, &rank) in ranks.iter().enumerate() {
            if rank > top_rank {
                (top, top_rank) = (other, rank);
            }
        }
        moves.swap(0, top);
        ranks.swap(0, top);
        moves[0]
    }

    #[inline(always)]
    pub(crate) fn learn(&mut self, position: &G, mv: G::Move, side: Side, success: bool) {
        let score = &mut self.history[side as usize][position.move_class(mv) % CLASSES];
        let goal = if success {
            HISTORY_RANGE
        } else {
            -HISTORY_RANGE
        };
        *score += (goal - *score) / 8;
    }
}
