//! Makes each day's puzzle.
//!
//! Every constant here, and the order of every draw, decides the puzzles of all days, past
//! ones included. A test pins a year of them.

use std::fmt;

use sha2::{Digest, Sha256};
use tactica_chess::{Bitboard, Square};

use crate::{
    Day,
    Piece::{self, Bishop as B, Knight as N, Queen as Q, Rook as R},
    PlacementPuzzle,
    dice::Dice,
    rules::{self, Set},
};

/// With this constant, the ten years from 2026 hold no puzzle twice.
const SEED: &[u8] = b"tactica placement 2";

/// The sets from Monday to Sunday. Neighbouring days share none, so the set always changes.
/// Strong sets come early: they rarely stay unique on many squares.
const SETS: [&[Set]; 7] = [
    &[[Q, R, B], [Q, R, N], [Q, B, B]],
    &[[Q, B, N], [Q, N, N]],
    &[[R, R, B], [R, R, N]],
    &[[R, B, B], [R, N, N]],
    &[[R, B, N], [B, B, N]],
    &[[R, B, B], [R, N, N]],
    &[[R, B, N]],
];

const MONDAY_SIZE: usize = 6;

/// Arrangements tried around one king square. Some squares have no mate with some sets.
const TRIES_PER_KING: usize = 500;

/// How many other edge squares a king on the edge gets, so that the edge gives nothing away.
const OTHER_EDGES: usize = 2;

const EDGE: Bitboard = Bitboard(0xff81_8181_8181_81ff);

/// Makes the puzzle of any day.
#[derive(Clone)]
pub struct Generator {
    key: [u8; 32],
}

impl Generator {
    /// The public sequence, which anyone can compute.
    pub fn new() -> Self {
        Self::salted(b"")
    }

    /// A sequence that cannot be computed without the salt. An empty salt is no salt.
    pub fn salted(salt: &[u8]) -> Self {
        let key = Sha256::new().chain_update(SEED).chain_update(salt);
        Self {
            key: key.finalize().into(),
        }
    }

    /// The puzzle of `day`.
    pub fn puzzle(&self, day: Day) -> PlacementPuzzle {
        let mut dice = Dice::new(self.key, day.number());
        let set = dice.pick(SETS[day.weekday()]);
        let size = MONDAY_SIZE + day.weekday();
        loop {
            let king = dice.pick(&Square::ALL);
            if let Some(white) = find_mate(&mut dice, set, king)
                && let Some(squares) = grow(&mut dice, set, king, white, size)
            {
                return PlacementPuzzle::new(day, squares, king, set, white);
            }
        }
    }
}

impl Default for Generator {
    fn default() -> Self {
        Self::new()
    }
}

/// Leaves out the key, which stands for the salt.
impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").finish_non_exhaustive()
    }
}

/// Squares on which the set mates `king` and needs every piece to do it.
fn find_mate(dice: &mut Dice, set: Set, king: Square) -> Option<[Square; 3]> {
    let zone = rules::reach(Piece::King, king, Bitboard::EMPTY).with(king);
    let useful = set.map(|piece| {
        (Bitboard::FULL.without(king).into_iter())
            .filter(|&square| (rules::reach(piece, square, Bitboard::EMPTY) & zone).any())
            .collect::<Vec<_>>()
    });
    (0..TRIES_PER_KING).find_map(|_| {
        let white = [0, 1, 2].map(|piece| dice.pick(&useful[piece]));
        let two_suffice = |(a, b): (usize, usize)| {
            rules::is_mate(
                king,
                rules::attacked(&[set[a], set[b]], &[white[a], white[b]]),
            )
        };
        let found = Bitboard::from_iter(white).count() == 3
            && rules::is_mate(king, rules::attacked(&set, &white))
            && ![(0, 1), (0, 2), (1, 2)].into_iter().any(two_suffice);
        found.then_some(white)
    })
}

/// Adds squares to those of a mate until there are `size`, and the mate is still the only one.
fn grow(
    dice: &mut Dice,
    set: Set,
    king: Square,
    white: [Square; 3],
    size: usize,
) -> Option<Bitboard> {
    let mut squares = Bitboard::from_iter(white).with(king);
    if mates_on(set, squares) > 1 {
        return None;
    }
    // A square that allows a second mate still does when more are added: it never comes back.
    let mut candidates = !squares;
    while squares.count() < size {
        let survey = Survey::of(set, squares, candidates);
        candidates &= !survey.second_mate;
        let wants_edge = EDGE.contains(king) && (squares & EDGE).count() <= OTHER_EDGES;
        let preferences = if wants_edge {
            [survey.king_decoys & EDGE, survey.decoys & EDGE, EDGE]
        } else {
            [survey.decoys, survey.decoys, Bitboard::FULL]
        };
        let best = (preferences.into_iter())
            .map(|preferred| preferred & candidates)
            .find(|found| found.any())?;
        let square = dice.pick(&Vec::from_iter(best));
        squares.add(square);
        candidates.discard(square);
    }
    Some(squares)
}

/// What each candidate would allow if it alone were added to the highlighted squares.
#[derive(Default)]
struct Survey {
    second_mate: Bitboard,
    /// A near mate: check, with one way out.
    decoys: Bitboard,
    /// A near mate with the king on the candidate.
    king_decoys: Bitboard,
}

impl Survey {
    fn of(set: Set, squares: Bitboard, candidates: Bitboard) -> Self {
        let mut survey = Self::default();
        // The king on a candidate.
        for_each_arrangement(set, [squares; 3], |_, attacked| {
            for king in candidates & attacked {
                if survey.note(king, king, attacked) {
                    survey.king_decoys.add(king);
                }
            }
        });
        // A white piece on a candidate.
        for slot in 0..3 {
            let mut choices = [squares; 3];
            choices[slot] = candidates & !survey.second_mate;
            for_each_arrangement(set, choices, |white, attacked| {
                for king in squares & attacked & !Bitboard::from_iter(white) {
                    survey.note(white[slot], king, attacked);
                }
            });
        }
        survey
    }

    /// Records an arrangement that uses `candidate`, and says whether it is a near mate.
    fn note(&mut self, candidate: Square, king: Square, attacked: Bitboard) -> bool {
        let ways_out = rules::ways_out(king, attacked).map(Bitboard::count);
        match ways_out {
            Some(0) => self.second_mate.add(candidate),
            Some(1) => self.decoys.add(candidate),
            _ => {}
        }
        ways_out == Some(1)
    }
}

fn mates_on(set: Set, squares: Bitboard) -> usize {
    let mut mates = 0;
    for_each_arrangement(set, [squares; 3], |white, attacked| {
        let kings = (squares & !Bitboard::from_iter(white)).into_iter();
        mates += kings.filter(|&king| rules::is_mate(king, attacked)).count();
    });
    mates
}

/// Visits each way to put every piece of the set on one of its choices, with the squares then
/// attacked. Of two identical pieces the first takes the lower square, so a swap is not visited.
fn for_each_arrangement(
    set: Set,
    choices: [Bitboard; 3],
    mut visit: impl FnMut([Square; 3], Bitboard),
) {
    for a in choices[0] {
        for b in choices[1].without(a) {
            if set[0] == set[1] && a > b {
                continue;
            }
            for c in choices[2].without(a).without(b) {
                if set[1] != set[2] || b < c {
                    visit([a, b, c], rules::attacked(&set, &[a, b, c]));
                }
            }
        }
    }
}
