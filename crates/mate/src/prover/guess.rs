//! First proof and disproof numbers, for positions that have not been opened.
//!
//! A proof number guesses what a mate will cost to prove, and a disproof
//! number what it will cost to give up. The weights were fitted on composed
//! chess problems. They decide the speed, never the answer.

use super::descent::Descent;
use super::graph::{Edge, LEAF};
use crate::Game;
use crate::budget::OutOfBudget;

/// The numbers of an attacker's position that a known proof has settled.
pub(super) const IMITATED: (u16, u16) = (12, 76);

/// The disproof number of a defender's position that a known proof led to.
pub(super) const THREATENED: u32 = 80;

const MATE: (u32, u32) = (0, 1);
const NO_MATE: (u32, u32) = (1, 0);

impl<G: Game> Descent<G> {
    /// The edge for `mv`, after which it is the `attacker`'s turn or not.
    #[inline(always)]
    pub(super) fn edge(
        &mut self,
        position: &G,
        mv: G::Move,
        attacker: bool,
    ) -> Result<Edge<G::Move>, OutOfBudget> {
        self.search.budget.spend()?;
        let next = position.after(mv);
        let key = key(&next, attacker);
        let node = self.graph.find(key);
        let gain = position.gain(mv).clamp(0, 100) as u32;
        let (mut proof, disproof) = match (node, attacker) {
            (LEAF, true) => self.attacker(&next, gain)?,
            (LEAF, false) => defender(&next, gain),
            _ => (1, 1),
        };
        if self.salt != 0 {
            // From 3/4 to 3/2, so that each helper finds other lines first.
            let share = 12 + (key.wrapping_mul(self.salt) >> 56) as u32 % 13;
            proof = proof.saturating_mul(share).div_ceil(16);
        }
        Ok(Edge {
            mv,
            node,
            proof: narrow(proof),
            disproof: narrow(disproof),
        })
    }

    /// A mate is hard where the king has room, and easy to give up where there are few checks.
    #[inline(always)]
    fn attacker(&mut self, position: &G, lost: u32) -> Result<(u32, u32), OutOfBudget> {
        let start = self.moves.len();
        position.push_checks(&mut self.moves);
        let checks = capped((self.moves.len() - start) as u32);
        while self.moves.len() > start
            && let Some(check) = self.moves.pop()
        {
            self.search.budget.spend()?;
            if !position.after(check).has_move() {
                self.moves.truncate(start);
                return Ok(MATE);
            }
        }
        let moves = if !self.search.options.checks_only {
            let freedom = position.freedom();
            capped(freedom.king_moves) + capped(freedom.other_moves)
        } else if checks == 0 {
            return Ok(NO_MATE);
        } else {
            0
        };
        let flights = capped(position.flights());
        let proof = 20 + (37 + 2 * flights) * flights + 4 * lost + 7 * u32::from(checks == 0);
        Ok((proof, 4 + 8 * moves + 26 * checks))
    }
}

/// Each reply needs a proof. A king's is the dearest, and a capture often refutes.
#[inline(always)]
fn defender(position: &impl Game, lost: u32) -> (u32, u32) {
    let (freedom, in_check) = (position.freedom(), position.in_check());
    let [steps, others, captures] =
        [freedom.king_moves, freedom.other_moves, freedom.captures].map(capped);
    if steps + others == 0 && !position.has_move() {
        return if in_check { MATE } else { NO_MATE };
    }
    let (rest, disproof) = if in_check {
        (2 + 26 * others + 49 * captures, 7)
    } else {
        (5 + 12 * others + 67 * captures, 13)
    };
    let proof = (83 + 3 * steps) * steps + rest;
    (proof.saturating_sub(14 * lost).max(1), disproof)
}

/// The same position may come up with the roles swapped, and is then another question.
#[inline(always)]
pub(super) fn key(position: &impl Game, attacker: bool) -> u64 {
    let hash = position.canonical_hash();
    if attacker { hash } else { !hash }
}

#[inline(always)]
pub(super) fn narrow(number: u32) -> u16 {
    u16::try_from(number).unwrap_or(u16::MAX)
}

#[inline(always)]
fn capped(count: u32) -> u32 {
    count.min(1000)
}
