//! Several threads on one position.
//!
//! The lead searches as it would alone. Helpers take the same moves in other
//! orders, and all of them post what they prove where the others look.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64};
use std::sync::{Arc, OnceLock};
use std::thread::{self, Scope};

use crate::search::{Fact, Search};
use crate::table::FOREVER;
use crate::{Crew, Game, Options};

/// More would take longer to clear than most searches last.
const MAX_SHARED_BYTES: usize = 64 << 20;

/// The bits of a shared word that hold a key. The key's other bits chose the word.
const KEY: u64 = !0xffff;

#[derive(Default)]
pub(crate) struct Team {
    disbanded: AtomicBool,
    /// The depth that the lead's exact search is at.
    depth: AtomicU8,
    helpers_nodes: AtomicU64,
    /// The first helper makes it. A word is a key, then `safe` and `mate` as in the table.
    facts: OnceLock<Box<[AtomicU64]>>,
}

impl Team {
    pub(crate) fn is_disbanded(&self) -> bool {
        self.disbanded.load(Relaxed)
    }

    pub(crate) fn has_helpers(&self) -> bool {
        self.facts.get().is_some()
    }

    pub(crate) fn set_depth(&self, depth: u8) {
        self.depth.store(depth, Relaxed);
    }

    #[inline]
    pub(crate) fn fact(&self, key: u64, depth: u8) -> Option<Fact> {
        let word = self.word(key)?.load(Relaxed);
        let [safe, mate, ..] = word.to_le_bytes();
        if word & KEY != key & KEY {
            None
        } else if mate <= depth {
            Some(Fact::Mate(mate))
        } else {
            (safe >= depth).then_some(Fact::Safe(safe))
        }
    }

    #[inline]
    pub(crate) fn post(&self, key: u64, safe: u8, mate: u8) {
        if let Some(word) = self.word(key) {
            word.store(key & KEY | u64::from(mate) << 8 | u64::from(safe), Relaxed);
        }
    }

    #[inline]
    fn word(&self, key: u64) -> Option<&AtomicU64> {
        let facts = self.facts.get()?;
        facts.get(key as usize & (facts.len() - 1))
    }

    fn share(&self, bytes: usize) {
        let words = (bytes.min(MAX_SHARED_BYTES) / size_of::<u64>()).max(1 << 16);
        let nothing = u64::from(FOREVER) << 8;
        self.facts.get_or_init(|| {
            (0..1 << words.ilog2())
                .map(|_| AtomicU64::new(nothing))
                .collect()
        });
    }
}

/// What a helper does, given its options and its seat, from 1 up. It returns its nodes.
pub(crate) type Help<'a> = dyn Fn(Options, u8, Arc<Team>) -> u64 + Sync + 'a;

/// Runs `lead`, which starts the helpers by calling its argument, once.
/// Returns its answer and their nodes.
pub(crate) fn lead<T>(
    crew: &Crew,
    options: Options,
    help: &Help<'_>,
    lead: impl FnOnce(&dyn Fn() -> Arc<Team>) -> T,
) -> (T, u64) {
    let hiring = Hiring {
        crew,
        // The other half is for the shared facts.
        options: options.memory(options.memory / 2),
        help,
        team: Arc::default(),
    };
    let answer = thread::scope(|scope| {
        let _disband = Disband(&hiring);
        lead(&|| {
            hiring.fill(scope, 1);
            Arc::clone(&hiring.team)
        })
    });
    (answer, hiring.team.helpers_nodes.load(Relaxed))
}

struct Hiring<'a> {
    crew: &'a Crew,
    options: Options,
    help: &'a Help<'a>,
    team: Arc<Team>,
}

impl Hiring<'_> {
    /// Starts a thread that waits for a spare job, and then opens the next seat.
    fn fill<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, seat: u8) {
        // A thread that cannot be had is only help lost.
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            if self.crew.hire(|| !self.team.is_disbanded()) {
                self.fill(scope, seat % u8::MAX + 1);
                self.team.share(self.options.memory);
                let nodes = (self.help)(self.options, seat, Arc::clone(&self.team));
                self.team.helpers_nodes.fetch_add(nodes, Relaxed);
                self.crew.release();
            }
        });
    }
}

/// Ends the helpers, even if the lead panics.
struct Disband<'a>(&'a Hiring<'a>);

impl Drop for Disband<'_> {
    fn drop(&mut self) {
        self.0.team.disbanded.store(true, Relaxed);
        self.0.crew.wake();
    }
}

impl<G: Game> Search<G> {
    /// Proves facts about every first move, at the lead's depth or beyond, until the team disbands.
    pub(crate) fn assist(&mut self, start: &G, seat: u8, team: Arc<Team>) {
        self.budget.team = Some(Arc::clone(&team));
        self.budget.slice(u64::MAX);
        self.resume();
        (self.seat, self.is_hard) = (seat, true);
        let mut moves = self.attacks(start);
        let turn = usize::from(seat - 1) * 7 % moves.len().max(1);
        moves.rotate_left(turn);
        let mut depth = 0;
        while depth < FOREVER - 1 {
            depth = team.depth.load(Relaxed).max(depth + 1);
            for &mv in moves.iter().rev() {
                if self.defend(&start.after(mv), depth - 1).is_err() {
                    return;
                }
            }
        }
    }
}
