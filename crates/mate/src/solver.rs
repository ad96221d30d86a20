//! The questions that can be put to the search, in plies.

use std::fmt;

use crate::order::Side;
use crate::search::{Proof, Search};
use crate::{Game, MAX_PLIES, Options, OutOfBudget};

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
        self.restart();
        match self.mate(position, max_plies) {
            Ok(Some(mate)) => Verdict::Mate(mate),
            Ok(None) => Verdict::None,
            Err(OutOfBudget) => Verdict::Unknown,
        }
    }

    /// The plies of the shortest mate by the side to move, if there is one within `max_plies`.
    ///
    /// # Errors
    /// When the budget runs out.
    pub fn shortest(&mut self, position: &G, max_plies: u32) -> Result<Option<u32>, OutOfBudget> {
        let mut depth = 1;
        while depth <= moves_in(max_plies) {
            match self.search.attack(position, depth)? {
                Proof::Mate(_) => return Ok(Some(u32::from(depth) * 2 - 1)),
                Proof::Safe(moves) => depth = moves.saturating_add(1),
            }
        }
        Ok(None)
    }

    /// Every move that mates within `plies`, itself included, in the game's own order.
    ///
    /// # Errors
    /// When the budget runs out.
    pub fn keys(&mut self, position: &G, plies: u32) -> Result<Vec<G::Move>, OutOfBudget> {
        let mut keys = Vec::new();
        if let Some(left) = moves_in(plies).checked_sub(1) {
            for mv in self.attacks(position) {
                if let Proof::Mate(_) = self.search.defend(&position.after(mv), left)? {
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
                    Proof::Safe(_)
                )
            {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    fn mate(&mut self, start: &G, max_plies: u32) -> Result<Option<Mate<G::Move>>, OutOfBudget> {
        let Some(plies) = self.shortest(start, max_plies)? else {
            return Ok(None);
        };
        let keys = self.keys(start, plies)?;
        let mut line = Vec::new();
        let mut position = start.clone();
        for left in (1..=plies).rev() {
            let mv = if left == plies {
                keys.first().copied()
            } else if left % 2 == 1 {
                self.any_key(&position, left)?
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

    fn any_key(&mut self, position: &G, plies: u32) -> Result<Option<G::Move>, OutOfBudget> {
        let mut moves = self.attacks(position);
        let known = self.search.best(position, Side::Attacker);
        moves.sort_by_key(|&mv| Some(mv) != known);
        for mv in moves {
            if let Proof::Mate(_) = self
                .search
                .defend(&position.after(mv), moves_in(plies) - 1)?
            {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    fn attacks(&self, position: &G) -> Vec<G::Move> {
        let mut moves = Vec::new();
        if self.search.options.checks_only {
            position.push_checks(&mut moves);
        } else {
            position.push_moves(&mut moves);
        }
        moves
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
fn moves_in(plies: u32) -> u8 {
    plies.min(MAX_PLIES).div_ceil(2) as u8
}
