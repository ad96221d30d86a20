//! Which Puzzle comes next.

use tactica_chess::Color;
use tactica_port::retry;
use tactica_training::{AccountId, Among, Error::NoPuzzleLeft, Filter, Puzzle, PuzzleKey};

use crate::{
    Change, Error, PuzzleCopy, RunId, Runs,
    rules::{self, Ladder, Series},
};

/// The catalogue knows neither a Puzzle's colour nor its length, so this many are read to find one.
const LOOKS: usize = 64;
/// How much further from the level an unmet Puzzle may be than a met one, and still be preferred.
const NOVELTY: u32 = 300;
const DAILY_LEVEL: i32 = 1900;

/// Half of all Puzzles have a storm's colour, so this many nearly always hold one that fits.
const DRAWN: usize = 16;

/// Keys for a step of a ladder, drawn before its Run was read.
#[derive(Clone)]
pub(crate) struct Drawn {
    level: i32,
    keys: Vec<PuzzleKey>,
}

type Keyed = (PuzzleKey, Puzzle);

/// One step of a ladder.
pub(crate) struct Rung<'a> {
    pub(crate) ladder: &'a Ladder,
    pub(crate) index: u32,
    pub(crate) color: Option<Color>,
}

impl Ladder {
    pub(crate) fn filter(&self) -> Filter {
        let mut filter = Filter::default();
        filter.difficulties = 0..=self.top;
        filter
    }
}

impl Runs {
    /// Runs a `call` that checks a Session or a host's user, and then plays or skips the Puzzle at
    /// `index` with the Runs that it is given. The store may then read all that in one round trip.
    pub fn foreseeing<T>(&self, run: RunId, index: u32, call: impl FnOnce(&Self) -> T) -> T {
        let level = rules::level(index.saturating_add(1));
        // The low bits of an id are random even under a seed.
        let draw = ((run.0 >> 20) as u32).rotate_left(8) ^ index;
        let keys = self.trainer.keys_near(level, DRAWN, draw);
        let mut runs = self.clone();
        runs.drawn = Some(Drawn {
            level,
            keys: keys.clone(),
        });
        tactica_port::within(
            |call| self.store.foreseeing_move(run, &keys, call),
            || call(&runs),
        )
    }

    /// The Puzzle after the one that this change leaves; `None` if there is none.
    pub(crate) fn following(
        &self,
        account: AccountId,
        version: u64,
        change: &Change,
    ) -> Result<Option<PuzzleCopy>, Error> {
        let run = &change.run;
        match run.kind.rules().series {
            Series::Ladder(ladder) => {
                let rung = Rung {
                    color: ladder.one_color.then_some(run.color),
                    ladder: &ladder,
                    index: run.index,
                };
                self.climb(account, version, &rung, || {
                    let mut used = self.store.entry_keys(account, run.id)?;
                    used.extend(change.entry.as_ref().and_then(|entry| entry.puzzle.key));
                    Ok(used)
                })
            }
            Series::Daily => Ok(None),
            Series::Set => match (run.set(), self.store.place(account, run.id, run.index)?) {
                (Some(set), Some(place)) => Ok(self.shelf()?.puzzle_at(set, place)?),
                _ => Ok(None),
            },
        }
    }

    /// The Run's own Puzzles are met, so `used` is asked only if no unmet one fits.
    pub(crate) fn climb(
        &self,
        account: AccountId,
        version: u64,
        rung: &Rung<'_>,
        used: impl FnOnce() -> Result<Vec<PuzzleKey>, Error>,
    ) -> Result<Option<PuzzleCopy>, Error> {
        let (filter, level) = (rung.ladder.filter(), rung.ladder.level(rung.index));
        // They are from the narrowest window, so no met Puzzle would be preferred.
        if let Some(drawn) = self.drawn.as_ref().filter(|it| it.level == level)
            && let Some((key, puzzle)) =
                self.trainer.first_unmet(account, &drawn.keys, rung.color)?
            && filter.passes(&puzzle)
        {
            return Ok(Some(PuzzleCopy::of(Some(key), &puzzle)));
        }
        let has_color = |it: &Puzzle| rung.color.is_none_or(|color| it.player_color() == color);
        let draw = |among, handicap| -> Result<_, Error> {
            let near = self.trainer.near(&filter, level, among, version as u32);
            Ok(preferring(near, has_color)?.map(|(key, puzzle)| {
                let distance = level.abs_diff(puzzle.difficulty().into()) + handicap;
                ((!has_color(&puzzle), distance), key, puzzle)
            }))
        };
        let mut best = draw(Among::UnmetBy(account), 0)?;
        if best.as_ref().is_none_or(|it| it.0 > (false, NOVELTY)) {
            let mut left_out = used()?;
            left_out.extend(self.trainer.pending(account)?.key);
            let met = draw(Among::AllBut(left_out), NOVELTY)?;
            best = best.into_iter().chain(met).min_by_key(|it| it.0);
        }
        Ok(best.map(|(_, key, puzzle)| PuzzleCopy::of(Some(key), &puzzle)))
    }

    /// The first caller of a day chooses for all.
    pub(crate) fn puzzle_of(&self, day: u32) -> Result<PuzzleCopy, Error> {
        retry(|| {
            if let Some(fixed) = self.store.daily(day)? {
                return Ok(Some(fixed));
            }
            self.trainer.refresh()?;
            let (filter, among) = (Filter::default(), Among::AllBut(self.store.daily_keys()?));
            let near = self.trainer.near(&filter, DAILY_LEVEL, among, day);
            let Some((key, puzzle)) = preferring(near, |puzzle| puzzle.line().len() > 2)? else {
                // A racing call may just have given this day the last one.
                return Ok(Some(self.store.daily(day)?.ok_or(NoPuzzleLeft)?));
            };
            (self.store).offer_daily(day, &PuzzleCopy::of(Some(key), &puzzle))?;
            Ok(None)
        })
    }
}

/// The first Puzzle that is wanted, or else the first of all.
fn preferring(
    near: impl Iterator<Item = Result<Keyed, tactica_training::Error>>,
    is_wanted: impl Fn(&Puzzle) -> bool,
) -> Result<Option<Keyed>, Error> {
    let mut first = None;
    for drawn in near.take(LOOKS) {
        let drawn = drawn?;
        if is_wanted(&drawn.1) {
            return Ok(Some(drawn));
        }
        first.get_or_insert(drawn);
    }
    Ok(first)
}
