//! Puzzles for unrated play. Nothing here marks one as met, or passes over the pending one unasked.

use std::{collections::HashSet, sync::Arc};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use tactica_chess::Color;

use crate::{
    AccountId, Error, Filter, Puzzle, PuzzleId, PuzzleKey, Trainer, Which,
    catalogue::{Catalogue, Met, Search},
    selection::BLIND_DRAWS,
};

const UNRATED: &str = "Puzzles for unrated play";

/// Which of the Puzzles in service may be drawn.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Among {
    /// Those that the Account has not met, and so not its pending one.
    UnmetBy(AccountId),
    /// All but these.
    AllBut(Vec<PuzzleKey>),
}

/// What unrated play must keep from an Account.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pending {
    /// The Account's version. A write that names it fails if an Attempt was opened since.
    pub version: u64,
    /// The Puzzle of its pending Attempt, if it has one.
    pub key: Option<PuzzleKey>,
}

impl Trainer {
    /// The Puzzle that must not be shown to the Account.
    pub fn pending(&self, account: AccountId) -> Result<Pending, Error> {
        let state = self.read(account, Which::Latest)?;
        let pending = state.attempt.filter(|it| it.resolution.is_none());
        Ok(Pending {
            version: state.version,
            key: pending.map(|attempt| attempt.key),
        })
    }

    /// As [`Self::puzzle`], for many and with their keys, in the order of the ids.
    ///
    /// # Errors
    /// [`Error::PuzzleNotFound`] if any id names none.
    pub fn puzzles(&self, ids: &[PuzzleId]) -> Result<Vec<(PuzzleKey, Puzzle)>, Error> {
        let mut found = self.extended(UNRATED)?.puzzles(ids)?;
        found.sort_by(|a, b| a.1.id().cmp(b.1.id()));
        let named = |id| found.binary_search_by(|it| it.1.id().cmp(id));
        let named = ids.iter().map(|id| Some(found[named(id).ok()?].clone()));
        named.collect::<Option<_>>().ok_or(Error::PuzzleNotFound)
    }

    /// At most `count` different Puzzles that pass the filter, each as likely as any other, in a
    /// random order. `draw` numbers the draw for the [`Randomness`](crate::Randomness).
    ///
    /// # Errors
    /// [`Error::UnknownOpening`].
    pub fn sample(
        &self,
        filter: &Filter,
        count: usize,
        draw: u32,
    ) -> Result<Vec<(PuzzleKey, Puzzle)>, Error> {
        self.refresh()?;
        self.check(filter)?;
        let (catalogue, nothing) = (self.follower.catalogue(), Met::default());
        let keys = Search::new(&catalogue, filter, &nothing).sample(count, &mut self.dice(draw));
        let mut found = self.extended(UNRATED)?.served(&keys)?;
        found.retain(|(_, puzzle)| filter.passes(puzzle));
        found.sort_by_key(|&(key, _)| key);
        let drawn = |key| Some(found[found.binary_search_by_key(key, |it| it.0).ok()?].clone());
        Ok(keys.iter().filter_map(drawn).collect())
    }

    /// The Puzzles that pass the filter, each once: those of the narrowest window around `level`
    /// in a random order, then those of the next. Each costs a read, so take only a few.
    pub fn near<'a>(
        &'a self,
        filter: &'a Filter,
        level: i32,
        among: Among,
        draw: u32,
    ) -> impl Iterator<Item = Result<(PuzzleKey, Puzzle), Error>> + 'a {
        let (unmet_by, tried) = match among {
            Among::UnmetBy(account) => (Some(account), HashSet::new()),
            Among::AllBut(keys) => (None, HashSet::from_iter(keys)),
        };
        let mut near = Near {
            trainer: self,
            catalogue: self.follower.catalogue(),
            filter,
            level,
            unmet_by,
            tried,
            left_out: None,
            rng: self.dice(draw),
        };
        std::iter::from_fn(move || near.next().transpose())
    }

    /// `count` keys from the narrowest window around `level`, whoever has met them, and perhaps
    /// some twice. It reads nothing.
    pub fn keys_near(&self, level: i32, count: usize, draw: u32) -> Vec<PuzzleKey> {
        let (catalogue, filter, nothing) =
            (self.follower.catalogue(), Filter::default(), Met::default());
        let (search, mut dice) = (Search::new(&catalogue, &filter, &nothing), self.dice(draw));
        let window = search.nearest(level);
        (0..count)
            .filter_map(|_| window.as_ref()?.draw(&mut dice))
            .collect()
    }

    /// The first of these Puzzles that is in service, that the Account has not met, and in which
    /// the `player` has this colour, if one is given.
    pub fn first_unmet(
        &self,
        account: AccountId,
        keys: &[PuzzleKey],
        player: Option<Color>,
    ) -> Result<Option<(PuzzleKey, Puzzle)>, Error> {
        if let Some(store) = self.store.extended() {
            return Ok(store.first_unmet(account, keys, player)?);
        }
        for &key in keys {
            let unmet = self.store.unseen_puzzle(account, key)?;
            if let Some(puzzle) =
                unmet.filter(|it| player.is_none_or(|color| it.player_color() == color))
            {
                return Ok(Some((key, puzzle)));
            }
        }
        Ok(None)
    }

    /// Dice from the Trainer's [`Randomness`](crate::Randomness), apart from those of Attempts.
    pub fn dice(&self, draw: u32) -> ChaCha8Rng {
        ChaCha8Rng::seed_from_u64(self.randomness.seed(!draw))
    }
}

struct Near<'a> {
    trainer: &'a Trainer,
    catalogue: Arc<Catalogue>,
    filter: &'a Filter,
    level: i32,
    unmet_by: Option<AccountId>,
    tried: HashSet<PuzzleKey>,
    /// Made only when blind draws have missed, since it makes each count walk its window.
    left_out: Option<Met>,
    rng: ChaCha8Rng,
}

impl Near<'_> {
    fn next(&mut self) -> Result<Option<(PuzzleKey, Puzzle)>, Error> {
        let nothing = Met::default();
        loop {
            let left_out = self.left_out.as_ref().unwrap_or(&nothing);
            let search = Search::new(&self.catalogue, self.filter, left_out);
            let Some(window) = search.nearest(self.level) else {
                return Ok(None);
            };
            for key in (0..BLIND_DRAWS).filter_map(|_| window.draw(&mut self.rng)) {
                if !self.tried.insert(key) {
                    continue;
                }
                let puzzle = match self.unmet_by {
                    Some(account) => self.trainer.store.unseen_puzzle(account, key)?,
                    None => (self.trainer.extended(UNRATED)?.served(&[key])?.pop()).map(|it| it.1),
                };
                if let Some(puzzle) = puzzle.filter(|puzzle| self.filter.passes(puzzle)) {
                    return Ok(Some((key, puzzle)));
                }
            }
            if let (Some(account), None) = (self.unmet_by, &self.left_out) {
                self.tried.extend(self.trainer.store.seen_keys(account)?);
            }
            self.left_out = Some(Met::new(&Vec::from_iter(self.tried.iter().copied())));
        }
    }
}
