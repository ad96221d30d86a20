//! Choosing an unmet Puzzle: the catalogue proposes, and the store confirms.

use std::sync::Arc;

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::{
    AccountId, Error, Filter, Opening, Puzzle, PuzzleKey, Theme, Trainer, Wanted,
    catalogue::{Catalogue, Met, Search},
};

/// Draws made without the Account's History. Even with half of a window met, 1 call in 256 needs more.
pub(crate) const BLIND_DRAWS: usize = 8;
/// An exact draw misses only if a load or another call changed things meanwhile.
const ROUNDS: usize = 18;
/// A Puzzle further than this from the level is far from it.
const NEAR: u32 = 300;

pub(crate) type Chosen = Option<(PuzzleKey, Puzzle)>;

pub(crate) fn is_far(puzzle: &Puzzle, level: i32) -> bool {
    level.abs_diff(puzzle.difficulty().into()) > NEAR
}

impl Trainer {
    /// How many Puzzles are served with this Theme, or at all.
    pub fn puzzle_count(&self, theme: Option<Theme>) -> usize {
        self.follower.catalogue().count(theme)
    }

    /// How many Puzzles in service pass the filter, whoever has met them.
    ///
    /// # Errors
    /// [`Error::UnknownOpening`].
    pub fn count_passing(&self, filter: &Filter) -> Result<usize, Error> {
        self.check(filter)?;
        Ok(Search::new(&self.follower.catalogue(), filter, &Met::default()).count())
    }

    /// The opening families that have Puzzles, or the variations of one; most Puzzles first.
    ///
    /// # Errors
    /// [`Error::UnknownOpening`].
    pub fn openings(&self, family: Option<&str>) -> Result<Vec<Opening>, Error> {
        self.find_opening(|catalogue| catalogue.openings(family))
    }

    pub(crate) fn check(&self, filter: &Filter) -> Result<(), Error> {
        if !filter.is_curated() {
            self.extended("Themes beyond the curated ones")?;
        }
        match &filter.opening {
            Some(key) => self.find_opening(|catalogue| catalogue.has_opening(key).then_some(())),
            None => Ok(()),
        }
    }

    /// Another replica may have listed an opening that this one has yet to hear of.
    fn find_opening<T>(&self, find: impl Fn(&Catalogue) -> Option<T>) -> Result<T, Error> {
        if let Some(found) = find(&self.follower.catalogue()) {
            return Ok(found);
        }
        self.refresh()?;
        find(&self.follower.catalogue()).ok_or(Error::UnknownOpening)
    }

    pub(crate) fn choose(
        &self,
        account: AccountId,
        wanted: &Wanted,
        level: i32,
        seed: u64,
    ) -> Result<Chosen, Error> {
        let mut chooser = Chooser {
            trainer: self,
            account,
            level,
            rng: ChaCha8Rng::seed_from_u64(seed),
            met: None,
        };
        // Dice of their own, so that with no weak Theme the draw is plain training's.
        let mut dice = ChaCha8Rng::seed_from_u64(!seed);
        if wanted.favor_weak_themes && dice.random() {
            let mut weak = self.weak_themes(account)?;
            weak.shuffle(&mut dice);
            for theme in weak {
                let mut filter = wanted.filter.clone();
                filter.all_themes.insert(theme);
                let chosen = chooser.choose(&filter)?;
                if chosen.as_ref().is_some_and(|it| !is_far(&it.1, level)) {
                    return Ok(chosen);
                }
            }
        }
        chooser.choose(&wanted.filter)
    }
}

struct Chooser<'a> {
    trainer: &'a Trainer,
    account: AccountId,
    level: i32,
    rng: ChaCha8Rng,
    /// Read only when blind draws have missed, and then kept for the call's other filters.
    met: Option<Met>,
}

impl Chooser<'_> {
    /// Blind and exact draws are uniform over the same unmet Puzzles, so their mixture is too.
    fn choose(&mut self, filter: &Filter) -> Result<Chosen, Error> {
        let (trainer, nothing) = (self.trainer, Met::default());
        let mut is_fresh = false;
        for _ in 0..ROUNDS {
            let catalogue = trainer.follower.catalogue();
            let search = Search::new(&catalogue, filter, self.met.as_ref().unwrap_or(&nothing));
            let Some(window) = search.nearest(self.level) else {
                // The catalogue may be behind: "none left" has to be true of the database.
                if !is_fresh {
                    trainer.refresh()?;
                }
                if is_fresh || Arc::ptr_eq(&catalogue, &trainer.follower.catalogue()) {
                    return Ok(None);
                }
                is_fresh = true;
                continue;
            };
            let draws = if self.met.is_some() { 1 } else { BLIND_DRAWS };
            let keys = Vec::from_iter((0..draws).filter_map(|_| window.draw(&mut self.rng)));
            let unmet = trainer.first_unmet(self.account, &keys, None)?;
            if unmet.as_ref().is_some_and(|it| filter.passes(&it.1)) {
                return Ok(unmet);
            }
            if self.met.is_some() {
                trainer.refresh()?;
            }
            self.met = Some(Met::new(&trainer.store.seen_keys(self.account)?));
        }
        Err(Error::Contended)
    }
}
