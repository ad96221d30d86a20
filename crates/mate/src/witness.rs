//! Writing out a mate of the exact search as a [`Proof`].

use std::collections::HashMap;

use crate::budget::{Budget, OutOfBudget};
use crate::proof::{Step, mate_in_one, moves_of};
use crate::search::{Fact, Search};
use crate::{Game, Options, Proof};

/// A move for each position, and a length within which it mates.
type Choices<M> = HashMap<u64, (M, u8)>;

impl<G: Game> Search<G> {
    /// The proof of a mate in `length` moves. It follows `line`, which may be
    /// empty. The mate is known already, so the work is outside the budget.
    pub(crate) fn witness(&mut self, start: &G, length: u8, line: &[G::Move]) -> Option<Proof<G>> {
        let mut favourites = HashMap::new();
        let mut position = start.clone();
        for (ply, &mv) in line.iter().enumerate() {
            if ply % 2 == 0 {
                let left = (line.len() - ply).div_ceil(2) as u8;
                favourites.insert(position.canonical_hash(), (mv, left));
            }
            position = position.after(mv);
        }
        let unlimited = Budget::starting_now(&Options::default());
        let budget = std::mem::replace(&mut self.budget, unlimited);
        self.resume();
        let mut choices = Choices::new();
        let chosen = self.choose(start, length, &favourites, &mut choices);
        self.budget = budget;
        chosen.ok()?;

        let mut measured = Choices::new();
        measure(start, &choices, &mut measured);
        let steps = measured.into_iter();
        let steps = steps.map(|(key, (mv, length))| Step { key, mv, length });
        Some(Proof::new(start.clone(), steps.collect()))
    }

    fn choose(
        &mut self,
        position: &G,
        left: u8,
        favourites: &Choices<G::Move>,
        choices: &mut Choices<G::Move>,
    ) -> Result<(), OutOfBudget> {
        let key = position.canonical_hash();
        if choices.get(&key).is_some_and(|&(_, known)| known <= left) {
            return Ok(());
        }
        let (mv, length) = match favourites.get(&key) {
            Some(&favourite) if favourite.1 <= left => favourite,
            _ if mate_in_one(position).is_some() => return Ok(()),
            _ if left < 2 => return Err(OutOfBudget),
            _ => match self.attack(position, left)? {
                Fact::Mate(length) => (self.any_key(position, length)?.ok_or(OutOfBudget)?, length),
                Fact::Safe(_) => return Err(OutOfBudget),
            },
        };
        choices.insert(key, (mv, length));
        let next = position.after(mv);
        for reply in moves_of(&next) {
            self.choose(&next.after(reply), length - 1, favourites, choices)?;
        }
        Ok(())
    }
}

/// Keeps the choices that can be reached, with their true lengths.
fn measure<G: Game>(position: &G, choices: &Choices<G::Move>, out: &mut Choices<G::Move>) -> u8 {
    let key = position.canonical_hash();
    if let Some(&(_, length)) = out.get(&key) {
        return length;
    }
    let Some(&(mv, bound)) = choices.get(&key) else {
        return 1;
    };
    out.insert(key, (mv, bound));
    let next = position.after(mv);
    let replies = moves_of(&next).into_iter();
    let longest = replies.map(|reply| measure(&next.after(reply), choices, out));
    let length = longest.max().unwrap_or(0).saturating_add(1);
    out.insert(key, (mv, length));
    length
}
