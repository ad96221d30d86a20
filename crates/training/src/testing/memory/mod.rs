//! The ports in memory, written as plainly as they can be.

mod calibration;
mod reports;

use std::{
    collections::{HashMap, HashSet},
    sync::{Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

use tactica_schedule::Card;

use crate::calibration::Difficulty;
use crate::report::Report;
use crate::review::{Queue, ReviewStore};
use tactica_chess::Color;

use crate::{
    AccountId, AccountState, Applied, Attempt, AttemptResult, CatalogueChange, Change,
    ExtendedStore, Listing, LoadCounts, Origin, Puzzle, PuzzleId, PuzzleKey, PuzzleRating,
    PuzzleStore, Revision, Source, Store, StoreError, Summary, Which,
};

/// A store that forgets everything when it is dropped.
#[derive(Debug, Default)]
pub struct MemoryStore(Mutex<Data>);

#[derive(Debug, Default)]
struct Data {
    revision: u64,
    /// In the order of their keys.
    puzzles: Vec<Stored>,
    places: HashMap<PuzzleId, usize>,
    accounts: HashMap<AccountId, Account>,
}

#[derive(Debug)]
struct Stored {
    puzzle: Puzzle,
    /// What it was loaded with, once calibration has moved its difficulty.
    estimate: Option<Difficulty>,
    origin: Origin,
    retired: bool,
    revision: Revision,
}

#[derive(Debug, Default)]
struct Account {
    version: u64,
    rating: PuzzleRating,
    attempts: Vec<Attempt>,
    cards: HashMap<u32, Card>,
    /// Outside its Attempts.
    met: HashSet<PuzzleKey>,
    reports: HashMap<PuzzleId, Report>,
}

impl MemoryStore {
    fn data(&self) -> MutexGuard<'_, Data> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Data {
    fn next_revision(&mut self) -> Revision {
        self.revision += 1;
        Revision(self.revision)
    }

    fn unchanged(&mut self, account: AccountId, version: u64) -> Option<&mut Account> {
        (self.accounts.get_mut(&account)).filter(|account| account.version == version)
    }

    /// The Attempt with the source that its Puzzle has now.
    fn with_source(&self, attempt: &Attempt) -> Attempt {
        let stored = (self.places.get(attempt.puzzle.id())).map(|&at| &self.puzzles[at].puzzle);
        let same = stored.filter(|it| it.start().fen() == attempt.puzzle.start().fen());
        let source = same.map_or_else(Source::default, |it| it.source().clone());
        let mut attempt = attempt.clone();
        attempt.puzzle = attempt.puzzle.with_source(source);
        attempt
    }

    fn seen_keys(&self, account: AccountId) -> HashSet<PuzzleKey> {
        let met = self
            .accounts
            .get(&account)
            .into_iter()
            .flat_map(|it| &it.met);
        let tried = self.attempts(account).iter().map(|attempt| attempt.key);
        tried.chain(met.copied()).collect()
    }

    fn keyed(&self, wanted: impl Fn(PuzzleKey, &Stored) -> bool) -> Vec<(PuzzleKey, Puzzle)> {
        let all = (1..).map(PuzzleKey).zip(&self.puzzles);
        all.filter(|&(key, stored)| wanted(key, stored))
            .map(|(key, stored)| (key, stored.puzzle.clone()))
            .collect()
    }

    fn attempts(&self, account: AccountId) -> &[Attempt] {
        self.accounts
            .get(&account)
            .map_or(&[], |account| &account.attempts)
    }
}

impl Account {
    fn pending(&mut self, number: u32) -> Result<&mut Attempt, StoreError> {
        (self.attempts.last_mut())
            .filter(|latest| latest.number == number && latest.resolution.is_none())
            .ok_or_else(|| StoreError::Other(format!("Attempt {number} is not pending").into()))
    }
}

impl PuzzleStore for MemoryStore {
    fn upsert(&self, puzzles: &[Puzzle], origin: Origin) -> Result<LoadCounts, StoreError> {
        let mut data = self.data();
        let mut counts = LoadCounts::default();
        for puzzle in puzzles {
            let revision = data.next_revision();
            let Some(&place) = data.places.get(puzzle.id()) else {
                let place = data.puzzles.len();
                data.places.insert(puzzle.id().clone(), place);
                data.puzzles.push(Stored {
                    puzzle: puzzle.clone(),
                    estimate: None,
                    origin,
                    retired: false,
                    revision,
                });
                counts.added += 1;
                continue;
            };
            let stored = &mut data.puzzles[place];
            if origin == Origin::Operator {
                stored.origin = origin;
            }
            let (puzzle, estimate) = stored.reloaded(puzzle);
            let same =
                stored.puzzle == puzzle && stored.puzzle.start().fen() == puzzle.start().fen();
            if same || stored.origin != origin {
                counts.unchanged += 1;
            } else {
                (stored.puzzle, stored.revision) = (puzzle, revision);
                stored.estimate = estimate;
                counts.updated += 1;
            }
        }
        Ok(counts)
    }

    fn retire(&self, ids: &[PuzzleId]) -> Result<Vec<PuzzleId>, StoreError> {
        let mut data = self.data();
        let unknown: Vec<_> = ids
            .iter()
            .filter(|id| !data.places.contains_key(id))
            .cloned()
            .collect();
        if unknown.is_empty() {
            for id in ids {
                let (place, revision) = (data.places[id], data.next_revision());
                let stored = &mut data.puzzles[place];
                (stored.retired, stored.revision) = (true, revision);
            }
        }
        Ok(unknown)
    }

    fn has_puzzles(&self) -> Result<bool, StoreError> {
        Ok(!self.data().puzzles.is_empty())
    }
}

impl ExtendedStore for MemoryStore {
    fn puzzle(&self, id: &PuzzleId) -> Result<Option<Puzzle>, StoreError> {
        let data = self.data();
        Ok((data.places.get(id)).map(|&place| data.puzzles[place].puzzle.clone()))
    }

    fn puzzles(&self, ids: &[PuzzleId]) -> Result<Vec<(PuzzleKey, Puzzle)>, StoreError> {
        Ok((self.data()).keyed(|_, stored| ids.contains(stored.puzzle.id())))
    }

    fn served(&self, keys: &[PuzzleKey]) -> Result<Vec<(PuzzleKey, Puzzle)>, StoreError> {
        Ok((self.data()).keyed(|key, stored| !stored.retired && keys.contains(&key)))
    }

    fn first_unmet(
        &self,
        account: AccountId,
        keys: &[PuzzleKey],
        player: Option<Color>,
    ) -> Result<Option<(PuzzleKey, Puzzle)>, StoreError> {
        let unmet = |&key| Some((key, self.unseen_puzzle(account, key).ok()??));
        let fits = |it: &(_, Puzzle)| player.is_none_or(|color| it.1.player_color() == color);
        Ok(keys.iter().filter_map(unmet).find(fits))
    }

    fn meet(
        &self,
        account: AccountId,
        version: u64,
        keys: &[PuzzleKey],
    ) -> Result<Applied, StoreError> {
        let mut data = self.data();
        let Some(account) = data.unchanged(account, version) else {
            return Ok(Applied::LostRace);
        };
        account.met.extend(keys);
        account.version += 1;
        Ok(Applied::Committed)
    }

    fn revision(&self) -> Result<Revision, StoreError> {
        Ok(Revision(self.data().revision))
    }

    fn listings(
        &self,
        after: Revision,
        last: Revision,
        limit: usize,
    ) -> Result<Vec<Listing>, StoreError> {
        let listing = |(stored, key): (&Stored, u32)| Listing {
            revision: stored.revision,
            key: PuzzleKey(key),
            difficulty: (!stored.retired).then(|| stored.puzzle.difficulty()),
            themes: stored.puzzle.themes().known(),
            openings: stored.puzzle.source().openings_text().to_owned(),
        };
        let mut listings: Vec<_> = (self.data().puzzles.iter().zip(1..))
            .filter(|(stored, _)| after < stored.revision && stored.revision <= last)
            .map(listing)
            .collect();
        listings.sort_by_key(|listing| listing.revision);
        listings.truncate(limit);
        Ok(listings)
    }

    fn summaries(
        &self,
        account: AccountId,
        before: u32,
        limit: usize,
    ) -> Result<Vec<Summary>, StoreError> {
        let summary = |attempt: &Attempt| {
            let resolution = attempt.resolution.filter(|_| attempt.number < before)?;
            Some(Summary {
                number: attempt.number,
                difficulty: attempt.puzzle.difficulty(),
                themes: attempt.puzzle.themes().known(),
                result: resolution.ending.result(),
                rating: resolution.rating,
                serve_time: attempt.serve_time,
                resolve_time: resolution.time,
            })
        };
        let data = self.data();
        let newest_first = data.attempts(account).iter().rev();
        Ok(newest_first.filter_map(summary).take(limit).collect())
    }

    fn enroll_at(&self, account: AccountId, rating: PuzzleRating) -> Result<(), StoreError> {
        self.data().accounts.entry(account).or_insert(Account {
            rating,
            ..Account::default()
        });
        Ok(())
    }
}

impl Store for MemoryStore {
    fn extended(&self) -> Option<&dyn ExtendedStore> {
        Some(self)
    }

    fn changes_since(
        &self,
        revision: Revision,
        limit: usize,
    ) -> Result<Vec<CatalogueChange>, StoreError> {
        let listings = self
            .listings(revision, Revision(u64::MAX), limit)?
            .into_iter();
        let changes = listings.map(|listing| CatalogueChange {
            revision: listing.revision,
            key: listing.key,
            served: (listing.difficulty).map(|difficulty| (difficulty, listing.themes.curated())),
        });
        Ok(changes.collect())
    }

    fn puzzle_exists(&self, id: &PuzzleId) -> Result<bool, StoreError> {
        Ok(self.data().places.contains_key(id))
    }

    fn unseen_puzzle(
        &self,
        account: AccountId,
        key: PuzzleKey,
    ) -> Result<Option<Puzzle>, StoreError> {
        let data = self.data();
        let seen = (data.accounts.get(&account)).is_some_and(|account| {
            account.met.contains(&key) || account.attempts.iter().any(|it| it.key == key)
        });
        let stored = (key.0 as usize)
            .checked_sub(1)
            .and_then(|place| data.puzzles.get(place));
        Ok(stored
            .filter(|stored| !stored.retired && !seen)
            .map(|stored| stored.puzzle.clone()))
    }

    fn seen_keys(&self, account: AccountId) -> Result<Vec<PuzzleKey>, StoreError> {
        Ok(Vec::from_iter(self.data().seen_keys(account)))
    }

    fn enroll(&self, account: AccountId) -> Result<(), StoreError> {
        self.data().accounts.entry(account).or_default();
        Ok(())
    }

    fn forget(&self, account: AccountId) -> Result<(), StoreError> {
        self.data().accounts.remove(&account);
        Ok(())
    }

    fn read(
        &self,
        account: AccountId,
        which: Which<'_>,
    ) -> Result<Option<AccountState>, StoreError> {
        let data = self.data();
        Ok(data.accounts.get(&account).map(|account| {
            let attempt = account.attempts.iter().rev().find(|attempt| match which {
                Which::Latest => true,
                Which::On(id) => attempt.puzzle.id() == id,
            });
            let attempt = attempt.map(|attempt| data.with_source(attempt));
            AccountState::new(account.version, account.rating, attempt)
        }))
    }

    fn apply(
        &self,
        account: AccountId,
        version: u64,
        change: Change,
    ) -> Result<Applied, StoreError> {
        let mut data = self.data();
        let Some(account) = data.unchanged(account, version) else {
            return Ok(Applied::LostRace);
        };
        match change {
            Change::Open(new) => {
                if account
                    .attempts
                    .iter()
                    .any(|old| old.resolution.is_none() || old.key == new.key)
                {
                    return Err(StoreError::Other(
                        "an Attempt is pending, or the Puzzle has one".into(),
                    ));
                }
                account.attempts.push(*new);
            }
            Change::Advance { number, progress } => account.pending(number)?.progress = progress,
            Change::Resolve { number, resolution } => {
                account.pending(number)?.resolution = Some(resolution);
                account.rating = resolution.rating;
            }
        }
        account.version += 1;
        Ok(Applied::Committed)
    }

    fn mark_replayed(
        &self,
        account: AccountId,
        number: u32,
        time: SystemTime,
    ) -> Result<(), StoreError> {
        if let Some(account) = self.data().accounts.get_mut(&account)
            && let Some(attempt) = account
                .attempts
                .iter_mut()
                .find(|attempt| attempt.number == number)
        {
            attempt.last_replay_time = Some(time);
        }
        Ok(())
    }

    fn history(
        &self,
        account: AccountId,
        before: u32,
        failed_only: bool,
        limit: usize,
    ) -> Result<Vec<Attempt>, StoreError> {
        let listed = |attempt: &&Attempt| {
            attempt.number < before
                && attempt
                    .outcome()
                    .is_some_and(|outcome| !failed_only || outcome.result == AttemptResult::Failed)
        };
        let data = self.data();
        Ok(data
            .attempts(account)
            .iter()
            .rev()
            .filter(listed)
            .take(limit)
            .map(|attempt| data.with_source(attempt))
            .collect())
    }
}

impl ReviewStore for MemoryStore {
    fn queue(&self, account: AccountId, now: SystemTime) -> Result<Queue, StoreError> {
        let data = self.data();
        let Some(account) = data.accounts.get(&account) else {
            return Ok(Queue::default());
        };
        let due_time = |attempt: &Attempt| {
            let failure =
                (attempt.resolution).filter(|it| it.ending.result() == AttemptResult::Failed)?;
            let card = account.cards.get(&attempt.number).copied();
            Some(card.unwrap_or_else(|| Card::missed(failure.time)).due())
        };
        let mut failed: Vec<_> = (account.attempts.iter())
            .filter_map(|attempt| Some((due_time(attempt)?, attempt.puzzle.id())))
            .collect();
        failed.sort_by_key(|&(time, _)| time);
        let (due, later) = failed.split_at(failed.partition_point(|&(time, _)| time <= now));
        Ok(Queue::new(
            due.len().try_into().unwrap_or(u32::MAX),
            due.first().map(|&(_, id)| id.clone()),
            later.first().map(|&(time, _)| time),
        ))
    }

    fn card(&self, account: AccountId, number: u32) -> Result<Option<Card>, StoreError> {
        Ok((self.data().accounts.get(&account))
            .and_then(|account| account.cards.get(&number).copied()))
    }

    fn save_card(
        &self,
        account: AccountId,
        version: u64,
        number: u32,
        card: Card,
    ) -> Result<Applied, StoreError> {
        let mut data = self.data();
        let Some(account) = data.unchanged(account, version) else {
            return Ok(Applied::LostRace);
        };
        account.cards.insert(number, card);
        account.version += 1;
        Ok(Applied::Committed)
    }
}
