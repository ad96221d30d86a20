//! Depth-first proof-number search, over a graph that keeps its edges.
//!
//! Lengths count the attacker's moves. A position met again on the path fails
//! for the attacker, which may lose a proof and cannot make a false one.

use super::graph::{Edge, Graph, Id, LEAF, Node};
use super::guess::key;
use crate::budget::OutOfBudget;
use crate::proof::Step;
use crate::search::{Fact, Search};
use crate::table::FOREVER;
use crate::{Game, Options, Proof};

const INFINITE: u32 = 1 << 30;

/// The first node of a graph.
pub(super) const ROOT: Id = 0;

/// A proof and a disproof number, as the side to move has them: `own` falls
/// as it comes closer to its goal.
#[derive(Clone, Copy)]
struct Numbers {
    own: u32,
    other: u32,
}

/// How a side's numbers come from its children's.
struct Rule {
    /// Added to the best child's number, so that a long line costs something.
    step: u32,
    /// `other` is the largest child's, plus these sixteenths of the rest, plus `each` for each.
    /// A plain sum would count a transposition many times.
    rest: u64,
    each: u32,
    /// By how many sixteenths a child may pass the second best before it is left.
    patience: u64,
}

const ATTACK: Rule = Rule {
    step: 0,
    rest: 0,
    each: 4,
    patience: 1,
};
const DEFENCE: Rule = Rule {
    step: 3,
    rest: 7,
    each: 1,
    patience: 8,
};
const SHORTER_ATTACK: Rule = Rule { step: 14, ..ATTACK };
const SHORTER_DEFENCE: Rule = Rule {
    step: 3,
    rest: 10,
    each: 0,
    patience: 4,
};

/// What is known of the position at an edge's end.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub(super) proof: u32,
    pub(super) disproof: u32,
    pub(super) mate: u8,
    failed: u8,
}

/// The child to open next.
struct Choice {
    edge: usize,
    bounds: Numbers,
}

pub(super) struct Descent<G: Game> {
    pub(super) graph: Graph<G::Move>,
    /// The exact search, which settles the last moves and holds the budget.
    pub(super) search: Search<G>,
    pub(super) moves: Vec<G::Move>,
    /// Whether a mate is known, so that only a shorter one is wanted.
    pub(super) is_shortening: bool,
    /// Varies the guesses, unless it is 0.
    pub(super) salt: u64,
}

impl<G: Game> Descent<G> {
    pub(super) fn new(options: Options) -> Self {
        // The last eighth is for the proof.
        Self {
            graph: Graph::new(options.memory / 8 * 5),
            search: Search::new(options.memory(options.memory / 4)),
            moves: Vec::new(),
            is_shortening: false,
            salt: 0,
        }
    }

    /// A proof of a mate within `length`, or `None` when every line has failed.
    /// After a slice has run out, the same call goes on with the work.
    pub(super) fn prove(&mut self, start: &G, length: u8) -> Result<Option<Proof<G>>, OutOfBudget> {
        self.search.resume();
        if self.graph.is_full && !self.graph.collect() {
            // The same guesses would fill it in the same way.
            self.salt = self
                .salt
                .wrapping_mul(31)
                .wrapping_add(0x9e37_79b9_7f4a_7c15);
            self.graph.clear();
        }
        if self.graph.nodes.is_empty() {
            self.graph.add(key(start, true), true, (1, 1))?;
        }
        let unbounded = Numbers {
            own: INFINITE,
            other: INFINITE,
        };
        self.visit(start, ROOT, length, unbounded)?;
        if self.graph[ROOT].mate > length {
            return Ok(None);
        }
        let (mut steps, mut marked) = (Vec::new(), Vec::new());
        self.tighten(ROOT, &mut steps, &mut marked);
        for id in marked {
            self.graph[id].marked = false;
        }
        Ok(Some(Proof::new(start.clone(), steps)))
    }

    /// Lists the steps of a proved node by its quickest mates, and gives it their true length.
    fn tighten(&mut self, id: Id, steps: &mut Vec<Step<G::Move>>, marked: &mut Vec<Id>) -> u8 {
        let node = self.graph[id];
        if node.marked {
            return node.mate;
        }
        self.graph[id].marked = true;
        marked.push(id);
        if node.attacker {
            let mate = |&edge: &usize| self.view(edge, false, 0).mate;
            let quickest = node.edges().min_by_key(mate).unwrap_or(node.edges().start);
            self.graph.edges.swap(node.edges().start, quickest);
        }
        let mut length = 0;
        for edge in node.proving_edges() {
            let Edge {
                mv, node: child, ..
            } = self.graph.edges[edge];
            length = length.max(match child {
                LEAF => 1,
                _ => self.tighten(child, steps, marked) + u8::from(node.attacker),
            });
            if node.attacker {
                steps.push(Step {
                    key: node.key,
                    mv,
                    length,
                });
            }
        }
        self.graph[id].mate = length;
        length
    }

    /// The position after `edge`, with the `attacker` to move or not, and `left` moves to mate in.
    #[inline(always)]
    pub(super) fn view(&self, edge: usize, attacker: bool, left: u8) -> View {
        let edge = &self.graph.edges[edge];
        let mut view = if edge.node == LEAF {
            let soonest = u8::from(attacker);
            View {
                proof: edge.proof.into(),
                disproof: edge.disproof.into(),
                mate: if edge.proof == 0 { soonest } else { FOREVER },
                failed: if edge.disproof == 0 { FOREVER } else { soonest },
            }
        } else {
            let node = &self.graph[edge.node];
            View {
                proof: node.proof,
                disproof: node.disproof,
                mate: node.mate,
                failed: if node.on_path { FOREVER } else { node.failed },
            }
        };
        if view.mate <= left {
            (view.proof, view.disproof) = (0, INFINITE);
        } else if view.failed >= left {
            (view.proof, view.disproof) = (INFINITE, 0);
        }
        view
    }

    /// Gives a node an edge for each move.
    pub(super) fn open(&mut self, position: &G, id: Id) -> Result<(), OutOfBudget> {
        let attacker = self.graph[id].attacker;
        self.moves.clear();
        if attacker && self.search.options.checks_only {
            position.push_checks(&mut self.moves);
        } else {
            position.push_moves(&mut self.moves);
        }
        let count = u16::try_from(self.moves.len()).map_err(|_| OutOfBudget)?;
        self.graph.need(count.into())?;
        let first = self.graph.edges.len() as u32;
        for place in 0..self.moves.len() {
            let edge = self.edge(position, self.moves[place], !attacker)?;
            self.graph.edges.push(edge);
        }
        let node = &mut self.graph[id];
        (node.first, node.count, node.whole) = (first, count, true);
        if count == 0 && !attacker && position.in_check() {
            node.mate = 0;
        } else if count == 0 {
            node.failed = FOREVER;
        }
        Ok(())
    }

    /// Works on a node until it is settled for `left` moves, or a number reaches its bound.
    fn visit(
        &mut self,
        position: &G,
        id: Id,
        left: u8,
        bounds: Numbers,
    ) -> Result<(), OutOfBudget> {
        let before = self.search.budget.spent;
        let Node {
            attacker, whole, ..
        } = self.graph[id];
        if !whole {
            let fact = match (attacker, left) {
                (true, 2) => Some(self.search.attack(position, left)?),
                (false, 1) => Some(self.search.defend(position, left)?),
                _ => None,
            };
            if let Some(Fact::Safe(moves)) = fact {
                self.graph[id].failed = moves;
                return Ok(());
            }
            self.open(position, id)?;
        }
        self.graph[id].on_path = true;
        let ended = self.work(position, id, left, bounds);
        let work = u32::try_from(self.search.budget.spent - before).unwrap_or(u32::MAX);
        let node = &mut self.graph[id];
        (node.on_path, node.work) = (false, node.work.saturating_add(work));
        ended
    }

    fn work(&mut self, position: &G, id: Id, left: u8, bounds: Numbers) -> Result<(), OutOfBudget> {
        let attacker = self.graph[id].attacker;
        let next_left = left - u8::from(attacker);
        while let Some(Choice { edge, bounds }) = self.update(id, left, bounds) {
            self.search.budget.spend()?;
            let Edge {
                mv,
                node: mut child,
                proof,
                disproof,
            } = self.graph.edges[edge];
            let next = position.after(mv);
            if child == LEAF {
                let key = key(&next, !attacker);
                // Another path may have opened it since.
                self.graph.edges[edge].node = self.graph.find(key);
                if self.graph.edges[edge].node != LEAF {
                    continue;
                }
                child = self.graph.add(key, !attacker, (proof, disproof))?;
                self.graph.edges[edge].node = child;
            }
            self.visit(&next, child, next_left, bounds)?;
            if !attacker && self.graph[child].mate <= left {
                self.answer_alike(position, id, child, left)?;
            }
        }
        Ok(())
    }

    /// Brings a node up to date with its children, and picks one unless it must be left.
    #[inline(always)]
    fn update(&mut self, id: Id, left: u8, bounds: Numbers) -> Option<Choice> {
        let node = self.graph[id];
        let (attacker, own_move) = (node.attacker, u8::from(node.attacker));
        if node.count == 0 {
            return None;
        }
        let worst = if attacker { FOREVER } else { 0 };
        let (mut mate, mut failed, mut quickest) = (worst, worst, node.edges().start);
        let (mut best, mut least, mut second) = (0, INFINITE, INFINITE);
        let (mut largest, mut sum, mut open, mut best_other) = (0, 0, 0, 0);
        for edge in node.edges() {
            let view = self.view(edge, !attacker, left - own_move);
            let (own, other) = if attacker {
                if view.mate < mate {
                    (mate, quickest) = (view.mate, edge);
                }
                failed = failed.min(view.failed);
                (view.proof, view.disproof)
            } else {
                (mate, failed) = (mate.max(view.mate), failed.max(view.failed));
                (view.disproof, view.proof)
            };
            if own < least {
                (second, least, best, best_other) = (least, own, edge, other);
            } else {
                second = second.min(own);
            }
            (largest, sum) = (largest.max(other), sum + u64::from(other));
            open += u32::from(other > 0);
        }

        let mate = mate.saturating_add(own_move);
        if mate <= node.mate && mate != FOREVER {
            self.graph[id].mate = mate;
            if quickest != node.edges().start {
                self.graph.edges.swap(node.edges().start, quickest);
                return self.update_again(id, left, bounds);
            }
        }
        if mate <= left {
            return None;
        }
        if open == 0 || least == 0 {
            self.graph[id].failed = node.failed.max(failed.saturating_add(own_move));
            return None;
        }

        let rule = match (attacker, self.is_shortening) {
            (true, false) => &ATTACK,
            (false, false) => &DEFENCE,
            (true, true) => &SHORTER_ATTACK,
            (false, true) => &SHORTER_DEFENCE,
        };
        let finite = |number: u64| number.min(u64::from(INFINITE - 1)) as u32;
        let rest = (sum - u64::from(largest)) * rule.rest / 16;
        let other = finite(rest + u64::from(largest + (open - 1) * rule.each));
        let own = finite((least + rule.step).into());
        let node = &mut self.graph[id];
        (node.proof, node.disproof) = if attacker { (own, other) } else { (other, own) };
        if own >= bounds.own || other >= bounds.other {
            return None;
        }
        let rival = u64::from(second) * (16 + rule.patience) / 16 + 1;
        let share = if rule.rest == 0 { largest } else { best_other };
        Some(Choice {
            edge: best,
            // The child's side is the other one.
            bounds: Numbers {
                own: (bounds.other - other + share).min(INFINITE),
                other: rival.min((bounds.own - rule.step).into()) as u32,
            },
        })
    }

    #[cold]
    #[inline(never)]
    fn update_again(&mut self, id: Id, left: u8, bounds: Numbers) -> Option<Choice> {
        self.update(id, left, bounds)
    }
}
