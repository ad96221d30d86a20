//! The Puzzles in service, as little of each as selection needs.
//!
//! Keys stand in one bucket per difficulty, once for mixed training and once per curated Theme.
//! So a change touches a few buckets, and nothing is ever rebuilt or held twice.

use std::ops::RangeInclusive;

use rand::{Rng, RngExt};

use crate::{CatalogueChange, Puzzle, PuzzleKey, Revision, Theme, ThemeBits};

const BUCKETS: usize = *Puzzle::DIFFICULTIES.end() as usize + 1;
const WINDOW_STEP: usize = 100;

pub(crate) struct Catalogue {
    revision: Revision,
    /// By key; 0 for a Puzzle that is not in service.
    difficulties: Vec<u16>,
    /// By key.
    themes: Vec<ThemeBits>,
    /// Mixed training first, then each Theme.
    lists: Vec<List>,
}

#[derive(Clone)]
struct List {
    /// By difficulty. Each is sorted, so a seeded draw does not depend on the order of loading.
    buckets: Vec<Vec<PuzzleKey>>,
    len: usize,
}

fn list_index(theme: Option<Theme>) -> usize {
    theme.map_or(0, |theme| theme as usize + 1)
}

impl Catalogue {
    pub(crate) fn new() -> Self {
        let list = List {
            buckets: vec![Vec::new(); BUCKETS],
            len: 0,
        };
        Self {
            revision: Revision::default(),
            difficulties: Vec::new(),
            themes: Vec::new(),
            lists: vec![list; Theme::ALL.len() + 1],
        }
    }

    pub(crate) fn revision(&self) -> Revision {
        self.revision
    }

    pub(crate) fn count(&self, theme: Option<Theme>) -> usize {
        self.lists[list_index(theme)].len
    }

    pub(crate) fn apply(&mut self, change: &CatalogueChange) {
        let key = change.key;
        let slot = key.0 as usize;
        if slot >= self.difficulties.len() {
            self.difficulties.resize(slot + 1, 0);
            self.themes.resize(slot + 1, ThemeBits::default());
        }
        self.edit_buckets(slot, |bucket| {
            if let Ok(place) = bucket.binary_search(&key) {
                bucket.remove(place);
            }
        });
        (self.difficulties[slot], self.themes[slot]) = change
            .served
            .filter(|(difficulty, _)| Puzzle::DIFFICULTIES.contains(difficulty))
            .unwrap_or_default();
        self.edit_buckets(slot, |bucket| {
            // Doubling would leave a third of the catalogue's memory unused.
            if bucket.len() == bucket.capacity() {
                bucket.reserve_exact(bucket.len() / 4 + 4);
            }
            match bucket.last() {
                Some(&last) if last > key => {
                    bucket.insert(bucket.partition_point(|&other| other < key), key)
                }
                _ => bucket.push(key),
            }
        });
        self.revision = change.revision;
    }

    /// Edits each bucket in which the Puzzle of this slot belongs.
    fn edit_buckets(&mut self, slot: usize, edit: impl Fn(&mut Vec<PuzzleKey>)) {
        let difficulty = usize::from(self.difficulties[slot]);
        if difficulty == 0 {
            return;
        }
        for theme in std::iter::once(None).chain(self.themes[slot].iter().map(Some)) {
            let list = &mut self.lists[list_index(theme)];
            let bucket = &mut list.buckets[difficulty];
            list.len -= bucket.len();
            edit(bucket);
            list.len += bucket.len();
        }
    }

    /// Draws uniformly from the narrowest window around `centre` that holds a Puzzle of the Theme
    /// which is not among `seen`. Those keys are sorted and distinct.
    pub(crate) fn draw(
        &self,
        theme: Option<Theme>,
        centre: i32,
        seen: &[PuzzleKey],
        rng: &mut impl Rng,
    ) -> Option<PuzzleKey> {
        let buckets = &self.lists[list_index(theme)].buckets;
        let seen_counts = self.seen_by_difficulty(theme, seen);
        let unseen = |difficulty: usize| {
            buckets[difficulty].len() - seen_counts.get(difficulty).unwrap_or(&0)
        };

        let (window, total) = windows(centre)
            .map(|window| (window.clone(), window.map(unseen).sum::<usize>()))
            .find(|&(_, total)| total > 0)?;
        let mut place = rng.random_range(0..total);
        for difficulty in window {
            let Some(later) = place.checked_sub(unseen(difficulty)) else {
                let bucket = &buckets[difficulty];
                return match seen {
                    [] => bucket.get(place).copied(),
                    _ => bucket
                        .iter()
                        .copied()
                        .filter(|key| seen.binary_search(key).is_err())
                        .nth(place),
                };
            };
            place = later;
        }
        None
    }

    /// By the difficulty that each has now, which may not be the one it was served with.
    fn seen_by_difficulty(&self, theme: Option<Theme>, seen: &[PuzzleKey]) -> Vec<usize> {
        let mut counts = vec![0; if seen.is_empty() { 0 } else { BUCKETS }];
        for slot in seen.iter().map(|key| key.0 as usize) {
            if let Some(&difficulty @ 1..) = self.difficulties.get(slot)
                && theme.is_none_or(|theme| self.themes[slot].contains(theme))
            {
                counts[usize::from(difficulty)] += 1;
            }
        }
        counts
    }
}

/// The difficulties within 100 of `centre`, then 200, and so on until all are covered.
fn windows(centre: i32) -> impl Iterator<Item = RangeInclusive<usize>> {
    let (centre, top) = (i64::from(centre), BUCKETS as i64 - 1);
    let widest = centre.abs().max((top - centre).abs());
    (WINDOW_STEP as i64..widest + WINDOW_STEP as i64)
        .step_by(WINDOW_STEP)
        .filter(move |width| centre + width >= 0 && centre - width <= top)
        .map(move |width| (centre - width).max(0) as usize..=(centre + width).min(top) as usize)
}
