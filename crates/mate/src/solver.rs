//! The questions that can be put to the search, in plies.

use std::fmt;
use std::sync::Arc;

use crate::order::Side;
use crate::proof::moves_of;
use crate::search::{Fact, Search};
use crate::team::{self, Team};
use crate::{Crew, Game, MAX_PLIES, Options, OutOfBudget, Proof};

/// A search is hard once it comes to this depth with this many nodes spent. An
/// easy one takes no shortcut and no help, so that its line never varies.
const HARD: (u8, u64) = (5, 30_000);

/// Starts the helpers of a hard search.
pub(crate) type Call<'a> = Option<&'a dyn Fn() -> Arc<Team>>;

/// What [`Solver::solve`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<M> {
    /// The side to move forces mate.
    Mate(Mate<M>),
    /// Proved: there is no mate within the depth asked.
    None,
    /// The nodes or the time ran out first.
    Unknown,
}

/// A shortest forced mate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mate<M> {
    /// Its length: 3 is attacker, defender, attacker.
    pub plies: u32,
    /// Every first move that mates in that many plies.
    pub keys: Vec<M>,
    /// The first key, played out to checkmate against a longest defence.
    pub line: Vec<M>,
}

/// Proves mates, one position at a time, on the calling thread.
///
/// [`solve`](Self::solve) stands alone. The smaller questions share what they
/// learn, and one budget, until [`restart`](Self::restart). In all of them, a depth over
/// [`MAX_PLIES`] is taken as that one, so "no mate" says nothing of longer ones.
pub struct Solver<G: Game> {
    search: Search<G>,
}

impl<G: Game> Solver<G> {
    /// A solver whose budget starts now.
    pub fn new(options: Options) -> Self {
        Self {
            search: Search::new(options),
        }
    }

    /// Forgets everything and renews the budget, as if the solver were new.
    pub fn restart(&mut self) {
        self.search.restart();
    }

    /// The positions visited since the last restart.
    pub fn nodes(&self) -> u64 {
        self.search.budget.spent
    }

    /// Restarts, then looks for the shortest mate by the side to move within `max_plies`.
    pub fn solve(&mut self, position: &G, max_plies: u32) -> Verdict<G::Move> {
        self.verdict(position, max_plies, None)
    }

    /// As [`solve`](Self::solve), but a hard position also takes the spare jobs of `crew`, each
    /// with the same options. The nodes, and which longest defence is shown, then vary.
    pub fn solve_with(&mut self, position: &G, max_plies: u32, crew: &Crew) -> Verdict<G::Move>
    where
        G: Sync,
    {
        let help = |options, seat, team| {
            let mut search = Search::new(options);
            search.assist(position, seat, team);
            search.budget.spent
        };
        let (verdict, nodes) = team::lead(crew, self.search.options, &help, |call| {
            self.verdict(position, max_plies, Some(call))
        });
        self.search.budget.team = None;
        self.search.budget.spent += nodes;
        verdict
    }

    /// The proof of `mate`, which was found in `position`; `None` if it was not.
    /// It is quickest straight after the search, and spends nothing of the budget.
    pub fn proof(&mut self, position: &G, mate: &Mate<G::Move>) -> Option<Proof<G>> {
        let mut reached = position.clone();
        for &mv in &mate.line {
            reached = moves_of(&reached)
                .contains(&mv)
                .then(|| reached.after(mv))?;
        }
        (reached.in_check() && !reached.has_move()).then_some(())?;
        self.search
            .witness(position, moves_in(mate.plies), &mate.line)
    }

    /// The plies of the shortest mate by the side to move, if there is one within `max_plies`.
    ///
    /// # Errors
    /// When the budget runs out.
    pub fn shortest(&mut self, position: &G, max_plies: u32) -> Result<Option<u32>, OutOfBudget> {
        self.deepen(position, max_plies, None)
    }

    /// Every move that mates within `plies`, itself included, in the game's own order.
    ///
    /// # Errors
    /// When the budget runs out.
    pub fn keys(&mut self, position: &G, plies: u32) -> Result<Vec<G::Move>, OutOfBudget> {
        let mut keys = Vec::new();
        if let Some(left) = moves_in(plies).checked_sub(1) {
            for mv in self.search.attacks(position) {
                if let Fact::Mate(_) = self.search.defend(&position.after(mv), left)? {
                    keys.push(mv);
                }
            }
        }
        Ok(keys)
    }

    /// A move by which the side to move avoids mate for `plies`, itself
    /// included. There is none if it is mated sooner, or has no move.
    ///
    /// # Errors
    /// When the budget runs out.
    pub fn defence(&mut self, position: &G, plies: u32) -> Result<Option<G::Move>, OutOfBudget> {
        let depth = moves_in(plies.saturating_sub(1));
        let mut replies = Vec::new();
        position.push_moves(&mut replies);
        let known = self.search.best(position, Side::Defender);
        replies.sort_by_key(|&mv| Some(mv) != known);
        for mv in replies {
            if depth == 0
                || matches!(
                    self.search.attack(&position.after(mv), depth)?,
                    Fact::Safe(_)
                )
            {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    fn verdict(&mut self, position: &G, max_plies: u32, call: Call<'_>) -> Verdict<G::Move> {
        self.restart();
        match self.mate(position, max_plies, call) {
            Ok(Some(mate)) => Verdict::Mate(mate),
            Ok(None) => Verdict::None,
            Err(OutOfBudget) => Verdict::Unknown,
        }
    }

    fn deepen(
        &mut self,
        position: &G,
        max_plies: u32,
        call: Call<'_>,
    ) -> Result<Option<u32>, OutOfBudget> {
        let search = &mut self.search;
        let mut depth = 1;
        while depth <= moves_in(max_plies) {
            if !search.is_hard && depth >= HARD.0 && search.budget.spent >= HARD.1 {
                search.is_hard = true;
                search.budget.team = call.map(|call| call());
            }
            if let Some(team) = &search.budget.team {
                team.set_depth(depth);
            }
            match search.attack(position, depth)? {
                Fact::Mate(_) => return Ok(Some(u32::from(depth) * 2 - 1)),
                Fact::Safe(moves) => depth = moves.saturating_add(1),
            }
        }
        Ok(None)
    }

    fn mate(
        &mut self,
        start: &G,
        max_plies: u32,
        call: Call<'_>,
    ) -> Result<Option<Mate<G::Move>>, OutOfBudget> {
        let Some(plies) = self.deepen(start, max_plies, call)? else {
            return Ok(None);
        };
        let keys = self.keys(start, plies)?;
        let mut line = Vec::new();
        let mut position = start.clone();
        for left in (1..=plies).rev() {
            let mv = if left == plies {
                keys.first().copied()
            } else if left % 2 == 1 {
                self.search.any_key(&position, moves_in(left))?
            } else {
                self.defence(&position, left - 2)?
            };
            // Only two positions with one key could leave a proved line without its move.
            let mv = mv.ok_or(OutOfBudget)?;
            line.push(mv);
            position = position.after(mv);
        }
        Ok(Some(Mate { plies, keys, line }))
    }
}

impl<G: Game> fmt::Debug for Solver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("options", &self.search.options)
            .field("nodes", &self.nodes())
            .finish_non_exhaustive()
    }
}

/// How many of `plies` belong to the side that starts.
pub(crate) fn moves_in(plies: u32) -> u8 {
    plies.min(MAX_PLIES).div_ceil(2) as u8
}
