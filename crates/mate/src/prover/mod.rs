//! Proving some mate, and then a shorter one.
//!
//! Proof-number search brings the length down from above. The exact search
//! takes turns with it and rules lengths out from below, so it alone says
//! "shortest" or "none".

mod collection;
mod descent;
mod graph;
mod guess;
mod imitation;

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use self::descent::Descent;
use crate::budget::OutOfBudget;
use crate::search::Fact;
use crate::solver::{Call, moves_in};
use crate::team::{self, Team};
use crate::{Crew, Game, Options, Proof};

/// The nodes of the exact search's first turn, which settles most short mates.
const FIRST_LOOK: u64 = 4_000;

/// The nodes of the first turn of proof-number search, and of the longest.
const TURNS: (u64, u64) = (20_000, 500_000);

/// What [`Prover::prove`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Outcome<G: Game> {
    /// The side to move forces mate.
    #[non_exhaustive]
    Mate {
        /// The quickest mate that was found.
        proof: Proof<G>,
        /// Whether it is proved that none is quicker.
        shortest: bool,
    },
    /// Proved: there is no mate within the depth asked.
    None,
    /// The nodes or the time ran out first.
    Unknown,
}

/// Proves that there is a mate, and spends the rest of its budget on a shorter one.
///
/// It reaches far longer mates than the [`Solver`](crate::Solver). Give it a limit of nodes or
/// time: with none, it ends only when its mate is proved the shortest.
pub struct Prover<G: Game> {
    descent: Descent<G>,
    options: Options,
}

/// The quickest proof that any thread has found.
struct Best<G: Game> {
    proof: Mutex<Option<Proof<G>>>,
    /// The longest mate that is wanted at all.
    ceiling: u8,
}

impl<G: Game> Prover<G> {
    /// A prover that keeps within the memory of `options`, however long it runs.
    pub fn new(options: Options) -> Self {
        Self {
            descent: Descent::new(options),
            options,
        }
    }

    /// The positions visited in the last search.
    pub fn nodes(&self) -> u64 {
        self.descent.search.budget.spent
    }

    /// Looks for a mate by the side to move within `max_plies`, on the calling thread.
    pub fn prove(&mut self, position: &G, max_plies: u32) -> Outcome<G> {
        let best = Best::within(max_plies);
        let least = self.lead(position, &best, None);
        best.outcome(least)
    }

    /// As [`prove`](Self::prove), but a hard position also takes the spare jobs of
    /// `crew`, each with the same options. What is found then varies.
    pub fn prove_with(&mut self, position: &G, max_plies: u32, crew: &Crew) -> Outcome<G>
    where
        G: Send + Sync,
        G::Move: Send,
    {
        let best = Best::within(max_plies);
        let help = |options, seat, team| Self::new(options).help(position, &best, seat, team);
        let (least, nodes) = team::lead(crew, self.options, &help, |call| {
            self.lead(position, &best, Some(call))
        });
        self.descent.search.budget.team = None;
        self.descent.search.budget.spent += nodes;
        best.outcome(least)
    }

    /// Returns the least length that is not ruled out.
    fn lead(&mut self, start: &G, best: &Best<G>, mut call: Call<'_>) -> u8 {
        self.descent.search.restart();
        self.descent.search.is_hard = true;
        self.descent.graph.clear();
        self.descent.salt = 0;
        let (mut least, mut turn, mut has_lines) = (1, TURNS.0, true);
        self.rule_out(start, best, &mut least, FIRST_LOOK);
        while least <= best.wanted() && !self.descent.search.budget.is_spent() {
            has_lines = has_lines && self.shorten(start, best, least, turn);
            let budget = &mut self.descent.search.budget;
            let has_helpers = budget.team.as_deref().is_some_and(Team::has_helpers);
            // A first mate matters most. A shorter one grows less likely with every turn.
            let nodes = match (has_lines, self.descent.is_shortening) {
                (false, _) => TURNS.1,
                (true, false) => turn / 32,
                (true, true) if has_helpers => turn * 2,
                (true, true) => turn / 2,
            };
            self.rule_out(start, best, &mut least, nodes);
            if least <= best.wanted()
                && let Some(call) = call.take()
            {
                self.descent.search.budget.team = Some(call());
            }
            turn = TURNS.1.min(turn + turn / 2);
        }
        least
    }

    /// Searches with its own guesses, and when they lead nowhere, joins the exact search.
    fn help(mut self, start: &G, best: &Best<G>, seat: u8, team: Arc<Team>) -> u64 {
        self.descent.salt = u64::from(seat).wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1;
        self.descent.search.is_hard = true;
        self.descent.search.budget.team = Some(Arc::clone(&team));
        while !self.descent.search.budget.is_spent() && self.shorten(start, best, 1, TURNS.0 * 4) {}
        self.descent.search.assist(start, seat, team);
        self.nodes()
    }

    /// A turn of proof-number search. Returns whether it has lines left to try.
    fn shorten(&mut self, start: &G, best: &Best<G>, least: u8, nodes: u64) -> bool {
        self.descent.search.budget.slice(nodes);
        while best.wanted() >= least {
            self.descent.is_shortening = best.wanted() < best.ceiling;
            match self.descent.prove(start, best.wanted().max(1)) {
                Ok(Some(proof)) => best.offer(proof),
                Ok(None) => return false,
                Err(OutOfBudget) => return true,
            }
        }
        false
    }

    /// A turn of the exact search, which raises `least`.
    fn rule_out(&mut self, start: &G, best: &Best<G>, least: &mut u8, nodes: u64) {
        let search = &mut self.descent.search;
        search.budget.slice(nodes);
        search.resume();
        while *least <= best.wanted() {
            if let Some(team) = &search.budget.team {
                team.set_depth(*least);
            }
            match search.attack(start, *least) {
                Ok(Fact::Safe(moves)) => *least = moves.saturating_add(1),
                Ok(Fact::Mate(_)) => {
                    if let Some(proof) = search.witness(start, *least, &[]) {
                        best.offer(proof);
                    }
                    return;
                }
                Err(OutOfBudget) => return,
            }
        }
    }
}

impl<G: Game> Best<G> {
    fn within(max_plies: u32) -> Self {
        Self {
            proof: Mutex::new(None),
            ceiling: moves_in(max_plies),
        }
    }

    /// The longest mate that would be news.
    fn wanted(&self) -> u8 {
        let proof = self.lock();
        proof
            .as_ref()
            .map_or(self.ceiling, |proof| proof.length() - 1)
    }

    fn offer(&self, proof: Proof<G>) {
        let mut best = self.lock();
        if best
            .as_ref()
            .is_none_or(|best| proof.length() < best.length())
        {
            *best = Some(proof);
        }
    }

    fn outcome(self, least: u8) -> Outcome<G> {
        let is_settled = least > self.wanted();
        match self.lock().take() {
            Some(proof) => Outcome::Mate {
                proof,
                shortest: is_settled,
            },
            None if is_settled => Outcome::None,
            None => Outcome::Unknown,
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Proof<G>>> {
        self.proof.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<G: Game> fmt::Debug for Prover<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prover")
            .field("options", &self.options)
            .field("nodes", &self.nodes())
            .finish_non_exhaustive()
    }
}
