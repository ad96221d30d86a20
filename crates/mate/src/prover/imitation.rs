//! Trying a known proof on a like position.
//!
//! Most replies to a threat change nothing, and lose to the same moves.
//! Replaying those costs one position where a search would open dozens.

use super::descent::Descent;
use super::graph::{Edge, Id, LEAF};
use super::guess::{IMITATED, THREATENED, key};
use crate::Game;
use crate::budget::OutOfBudget;

/// The attacker's positions that one try may go through.
const REACH: u32 = 500;

impl<G: Game> Descent<G> {
    /// Tries the proof of `model`, which answers one reply in `position`, against the open ones.
    pub(super) fn answer_alike(
        &mut self,
        position: &G,
        id: Id,
        model: Id,
        left: u8,
    ) -> Result<(), OutOfBudget> {
        for edge in self.graph[id].edges() {
            let view = self.view(edge, true, left);
            if view.proof > 0 && view.disproof > 0 {
                let next = position.after(self.graph.edges[edge].mv);
                if let Some(proved) = self.imitate(&next, model, left, &mut { REACH })? {
                    self.graph.edges[edge].node = proved;
                }
            }
        }
        Ok(())
    }

    /// The node of `position`, if the moves of `model` mate in it within `left`.
    fn imitate(
        &mut self,
        position: &G,
        model: Id,
        left: u8,
        reach: &mut u32,
    ) -> Result<Option<Id>, OutOfBudget> {
        let key = key(position, true);
        let known = self.graph.find(key);
        if known != LEAF {
            let node = &self.graph[known];
            if node.mate <= left || node.on_path || node.failed >= left {
                return Ok((node.mate <= left).then_some(known));
            }
        }
        let step = self.graph.edges[self.graph[model].edges().start];
        if left < 2 || *reach == 0 || step.node == LEAF || !position.is_surely_legal(step.mv) {
            return Ok(None);
        }
        *reach -= 1;
        self.search.budget.spend()?;
        let next = position.after(step.mv);
        if self.search.options.checks_only && !next.in_check() {
            return Ok(None);
        }
        let child = self.opened(&next)?;
        if self.graph[child].mate >= left
            && !self.answer_all(&next, child, step.node, left - 1, reach)?
        {
            return Ok(None);
        }
        let id = match self.graph.find(key) {
            LEAF => self.graph.add(key, true, IMITATED)?,
            id => id,
        };
        self.settle(
            id,
            Edge {
                node: child,
                ..step
            },
        )?;
        Ok(Some(id))
    }

    /// The defender's node for `position`, with its edges.
    fn opened(&mut self, position: &G) -> Result<Id, OutOfBudget> {
        let key = key(position, false);
        let id = match self.graph.find(key) {
            LEAF => self.graph.add(key, false, (1, 1))?,
            id => id,
        };
        if !self.graph[id].whole {
            self.open(position, id)?;
            let replies = self.graph[id].edges();
            let proofs = replies.map(|edge| self.view(edge, true, u8::MAX - 1).proof);
            let proof = proofs.fold(1, u32::saturating_add).min(u16::MAX.into());
            (self.graph[id].proof, self.graph[id].disproof) = (proof, THREATENED);
        }
        Ok(id)
    }

    /// Whether every reply in `position` loses as it does in `model`, or a new one as another does.
    fn answer_all(
        &mut self,
        position: &G,
        id: Id,
        model: Id,
        left: u8,
        reach: &mut u32,
    ) -> Result<bool, OutOfBudget> {
        let node = self.graph[id];
        if node.on_path || node.count == 0 {
            return Ok(false);
        }
        let models = self.graph[model].edges();
        let mut nodes = self.graph.edges[models.clone()]
            .iter()
            .map(|edge| edge.node);
        let mut spare = nodes.find(|&node| node != LEAF).unwrap_or(LEAF);
        let mut longest = 0;
        for edge in node.edges() {
            let view = self.view(edge, true, left);
            if view.disproof == 0 {
                return Ok(false);
            }
            if view.proof > 0 {
                let reply = self.graph.edges[edge].mv;
                let class = position.move_class(reply);
                let same = self.graph.edges[models.clone()]
                    .iter()
                    .find(|edge| position.move_class(edge.mv) == class);
                let proved = match same.map_or(spare, |edge| edge.node) {
                    LEAF => None,
                    like => self.imitate(&position.after(reply), like, left, reach)?,
                };
                let Some(proved) = proved else {
                    return Ok(false);
                };
                self.graph.edges[edge].node = proved;
            }
            longest = longest.max(self.view(edge, true, left).mate);
            if self.graph.edges[edge].node != LEAF {
                spare = self.graph.edges[edge].node;
            }
        }
        self.graph[id].mate = self.graph[id].mate.min(longest);
        Ok(true)
    }

    /// Makes `step`, which leads to a proved node, the attacker's first edge if it mates sooner.
    fn settle(&mut self, id: Id, step: Edge<G::Move>) -> Result<(), OutOfBudget> {
        let (node, mate) = (self.graph[id], self.graph[step.node].mate + 1);
        if mate >= node.mate {
            return Ok(());
        }
        if let Some(edge) = node
            .edges()
            .find(|&edge| self.graph.edges[edge].mv == step.mv)
        {
            self.graph.edges[edge].node = step.node;
            self.graph.edges.swap(node.edges().start, edge);
        } else {
            self.graph.need(1)?;
            let first = self.graph.edges.len() as u32;
            self.graph.edges.push(step);
            let node = &mut self.graph[id];
            (node.first, node.count, node.whole) = (first, 1, false);
        }
        self.graph[id].mate = mate;
        Ok(())
    }
}
