//! A move for every position that a defence can reach.

use std::collections::HashSet;
use std::fmt;

use crate::Game;

/// A forced mate that the rules alone can check: by its moves the attacker
/// mates within [`plies`](Self::plies), whatever the defence.
#[derive(Clone)]
pub struct Proof<G: Game> {
    start: G,
    /// Sorted by key. A mate in one may be left out, as it is quickly found again.
    steps: Vec<Step<G::Move>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Step<M> {
    /// The position's canonical hash.
    pub(crate) key: u64,
    pub(crate) mv: M,
    /// The attacker's moves from here, against the longest defence to this proof.
    pub(crate) length: u8,
}

impl<G: Game> Proof<G> {
    pub(crate) fn new(start: G, mut steps: Vec<Step<G::Move>>) -> Self {
        steps.sort_unstable_by_key(|step| step.key);
        steps.shrink_to_fit();
        Self { start, steps }
    }

    /// The length against the longest defence: 3 is attacker, defender, attacker.
    pub fn plies(&self) -> u32 {
        u32::from(self.length()) * 2 - 1
    }

    /// The proof played out to checkmate against its longest defence.
    pub fn line(&self) -> Vec<G::Move> {
        let (mut line, mut position) = (Vec::new(), self.start.clone());
        while let Some(mv) = self.move_in(&position) {
            line.push(mv);
            position = position.after(mv);
            let replies = moves_of(&position).into_iter().rev();
            let Some(reply) = replies.max_by_key(|&mv| self.length_from(&position.after(mv)))
            else {
                break;
            };
            line.push(reply);
            position = position.after(reply);
            // Only two positions with one hash could lead round in a circle.
            if line.len() > self.plies() as usize {
                break;
            }
        }
        line
    }

    /// Each position with the attacker to move, once, and the move to play in it.
    pub fn moves(&self) -> impl Iterator<Item = (G, G::Move)> {
        let (mut waiting, mut seen) = (vec![self.start.clone()], HashSet::new());
        std::iter::from_fn(move || {
            let position = waiting.pop()?;
            let mv = self.move_in(&position)?;
            let next = position.after(mv);
            let reached = moves_of(&next).into_iter().map(|reply| next.after(reply));
            waiting.extend(reached.filter(|position| seen.insert(position.canonical_hash())));
            Some((position, mv))
        })
    }

    pub(crate) fn length(&self) -> u8 {
        self.length_from(&self.start)
    }

    fn length_from(&self, position: &G) -> u8 {
        self.step(position).map_or(1, |step| step.length)
    }

    fn move_in(&self, position: &G) -> Option<G::Move> {
        let stored = self.step(position).map(|step| step.mv);
        stored.or_else(|| mate_in_one(position))
    }

    fn step(&self, position: &G) -> Option<&Step<G::Move>> {
        let key = position.canonical_hash();
        let place = self.steps.binary_search_by_key(&key, |step| step.key);
        place.ok().map(|place| &self.steps[place])
    }
}

impl<G: Game> fmt::Debug for Proof<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Proof")
            .field("plies", &self.plies())
            .finish_non_exhaustive()
    }
}

pub(crate) fn moves_of<G: Game>(position: &G) -> Vec<G::Move> {
    let mut moves = Vec::new();
    position.push_moves(&mut moves);
    moves
}

pub(crate) fn mate_in_one<G: Game>(position: &G) -> Option<G::Move> {
    let mut checks = Vec::new();
    position.push_checks(&mut checks);
    checks
        .into_iter()
        .find(|&mv| !position.after(mv).has_move())
}
