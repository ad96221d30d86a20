//! The rules that a problem meets or breaks by itself.

use std::collections::HashSet;

use tactica_mate::{Game, Options, OutOfBudget, Solver};
use tactica_xiangqi::{Move, Position, Side};

use crate::{Gate, Refusal};

/// Holds every node that the budget allows.
const TABLE_BYTES: usize = 32 << 20;

#[derive(Debug)]
pub(crate) struct Prover {
    pub(crate) solver: Solver<Position>,
    /// Red's turns that are known to have no twin, then or later.
    cleared: HashSet<u64>,
}

impl Default for Prover {
    fn default() -> Self {
        let options = Options::default()
            .checks_only(true)
            .nodes(Gate::NODE_BUDGET);
        Self {
            solver: Solver::new(options.memory(TABLE_BYTES)),
            cleared: HashSet::new(),
        }
    }
}

impl From<OutOfBudget> for Refusal {
    fn from(_: OutOfBudget) -> Self {
        Self::OverBudget
    }
}

impl Prover {
    pub(crate) fn prove(&mut self, start: &Position, line: &[Move]) -> Result<(), Refusal> {
        let turns = red_turns(start, line)?;
        let plies = line.len() as u32;
        let turns = || {
            (0..plies)
                .step_by(2)
                .zip(&turns)
                .map(|(ply, at)| (ply as usize, plies - ply, at))
        };
        self.solver.restart();

        for (ply, left, position) in turns() {
            if let Some(plies) = self.solver.shortest(position, left - 1)? {
                let key = first(&self.solver.keys(position, plies)?)?;
                let after = line[..ply].to_vec();
                return Err(Refusal::Shorter { after, key, plies });
            }
        }
        for (ply, left, position) in turns() {
            if let Some(reply) = self.solver.defence(&position.after(line[ply]), left - 1)? {
                let after = line[..=ply].to_vec();
                return Err(Refusal::Escape { after, reply });
            }
            let keys = self.solver.keys(position, left)?;
            if keys.len() > 1 {
                let after = line[..ply].to_vec();
                return Err(Refusal::Cook { after, keys });
            }
        }
        self.cleared.clear();
        self.find_twin(start, plies, &mut Vec::new())
    }

    /// The quickest mate within `max_plies`, against a longest defence. Ties go
    /// to the richest capture, then to the lowest move, never to the search's luck.
    pub(crate) fn line(
        &mut self,
        start: &Position,
        max_plies: u32,
    ) -> Result<Option<Vec<Move>>, Refusal> {
        check_start(start)?;
        self.solver.restart();
        let Some(mut left) = self.solver.shortest(start, max_plies)? else {
            return Ok(None);
        };
        let mut line = Vec::new();
        let mut position = start.clone();
        loop {
            let key = first(&self.solver.keys(&position, left)?)?;
            line.push(key);
            if left == 1 {
                return Ok(Some(line));
            }
            left -= 2;
            let checked = position.after(key);
            let mut longest = checked.legal_moves();
            longest.sort_by_key(|&reply| (-checked.gain(reply), reply));
            while self
                .solver
                .shortest(&checked.after(first(&longest)?), left - 1)?
                .is_some()
            {
                longest.remove(0);
            }
            line.push(longest[0]);
            position = checked.after(longest[0]);
        }
    }

    /// Walks every defence against the quickest mate, which takes at most `limit` plies.
    fn find_twin(
        &mut self,
        position: &Position,
        limit: u32,
        path: &mut Vec<Move>,
    ) -> Result<(), Refusal> {
        if !self.cleared.insert(position.position_hash()) {
            return Ok(());
        }
        let plies = self
            .solver
            .shortest(position, limit)?
            .ok_or(Refusal::OverBudget)?;
        let keys = self.solver.keys(position, plies)?;
        if keys.len() > 1 {
            let after = path.clone();
            return Err(Refusal::Twin { after, keys });
        }
        let key = first(&keys)?;
        let checked = position.after(key);
        for reply in checked.legal_moves() {
            path.extend([key, reply]);
            self.find_twin(&checked.after(reply), plies.saturating_sub(2), path)?;
            path.truncate(path.len() - 2);
        }
        Ok(())
    }
}

/// A proved mate always has a key; without one, nothing was proved.
fn first(keys: &[Move]) -> Result<Move, Refusal> {
    keys.first().copied().ok_or(Refusal::OverBudget)
}

pub(crate) fn is_red_mate(position: &Position) -> bool {
    position.turn() == Side::Black && position.is_checkmate()
}

fn check_start(start: &Position) -> Result<(), Refusal> {
    if start.turn() != Side::Red {
        Err(Refusal::BlackToMove)
    } else if start.is_check() {
        Err(Refusal::StartsInCheck)
    } else {
        Ok(())
    }
}

/// The position before each Red move, if the first two rules hold.
fn red_turns(start: &Position, line: &[Move]) -> Result<Vec<Position>, Refusal> {
    check_start(start)?;
    if line.len() > Gate::MAX_PLIES as usize {
        return Err(Refusal::TooDeep);
    }
    let mut turns = Vec::new();
    let mut position = start.clone();
    for (ply, &mv) in (1..).zip(line) {
        let next = position
            .play(mv)
            .map_err(|cause| Refusal::Illegal(ply, cause))?;
        if position.turn() == Side::Red {
            if !next.is_check() {
                return Err(Refusal::Quiet(ply, mv));
            }
            turns.push(position);
        }
        position = next;
    }
    if is_red_mate(&position) {
        Ok(turns)
    } else {
        Err(Refusal::NoCheckmate)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collection;

    #[test]
    fn a_proof_that_is_cut_short_admits_nothing() {
        let (_, row) = collection::read(collection::built_in()[3].text.as_bytes())
            .next()
            .unwrap();
        let problem = row.unwrap();
        let mut prover = Prover::default();
        assert_eq!(prover.prove(problem.position(), problem.line()), Ok(()));
        for nodes in 0..prover.solver.nodes() {
            prover.solver = Solver::new(Options::default().checks_only(true).nodes(nodes));
            assert_eq!(
                prover.prove(problem.position(), problem.line()),
                Err(Refusal::OverBudget)
            );
        }
    }
}
