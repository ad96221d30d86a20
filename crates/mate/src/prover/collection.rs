//! Making room in a full graph, in place.

use super::descent::ROOT;
use super::graph::{Graph, Id, LEAF};
use super::guess::narrow;
use crate::table::FOREVER;

impl<M: Copy> Graph<M> {
    /// Keeps the nodes that cost most, with the proofs that they rest on. The others
    /// become leaves. Returns `false`, and is fit only to be cleared, if too little is freed.
    pub(super) fn collect(&mut self) -> bool {
        let least = self.work_worth_keeping();
        for id in 0..self.nodes.len() as Id {
            if id == ROOT || self[id].work >= least {
                self.mark(id);
            }
        }
        // A node that is kept for a proof alone needs no other edge.
        for node in &mut self.nodes[1..] {
            if node.marked && node.attacker && node.work < least && node.count > 1 {
                (node.count, node.whole) = (1, false);
            }
        }
        let slots = self.slots.len();
        self.pack_edges();
        self.pack_nodes();
        self.reindex(slots);
        self.is_full = false;
        self.nodes.len() <= self.nodes.capacity() / 4 * 3
            && self.edges.len() <= self.edges.capacity() / 4 * 3
    }

    /// The power of two from which up the nodes fill at most a quarter of the room.
    fn work_worth_keeping(&self) -> u32 {
        let mut sizes = [(0, 0); 32];
        for node in &self.nodes {
            let (nodes, edges) = &mut sizes[(node.work | 1).ilog2() as usize];
            (*nodes, *edges) = (*nodes + 1, *edges + usize::from(node.count));
        }
        let (mut nodes, mut edges) = (0, 0);
        let too_many = sizes.iter().rposition(|size| {
            (nodes, edges) = (nodes + size.0, edges + size.1);
            nodes > self.nodes.capacity() / 4 || edges > self.edges.capacity() / 4
        });
        too_many.map_or(0, |power| (1_u32 << power).saturating_mul(2))
    }

    fn mark(&mut self, id: Id) {
        if id == LEAF || std::mem::replace(&mut self[id].marked, true) || self[id].mate == FOREVER {
            return;
        }
        for edge in self[id].proving_edges() {
            self.mark(self.edges[edge].node);
        }
    }

    /// Slides the kept edges down, in their order. The slots serve as scratch.
    fn pack_edges(&mut self) {
        self.slots.clear();
        let kept = self.nodes.iter().zip(0..).filter(|(node, _)| node.marked);
        self.slots.extend(kept.map(|(node, id)| (node.first, id)));
        self.slots.sort_unstable();
        let mut end = 0;
        for place in 0..self.slots.len() {
            let id = self.slots[place].1;
            let edges = self[id].edges();
            self[id].first = end as u32;
            self.edges.copy_within(edges.clone(), end);
            end += edges.len();
        }
        self.edges.truncate(end);
    }

    /// Renumbers the kept nodes. The slots serve as scratch.
    fn pack_nodes(&mut self) {
        self.slots.clear();
        let mut kept = 0;
        self.slots.extend(self.nodes.iter().map(|node| {
            kept += Id::from(node.marked);
            (0, if node.marked { kept - 1 } else { LEAF })
        }));
        for edge in self.edges.iter_mut().filter(|edge| edge.node != LEAF) {
            let node = &self.nodes[edge.node as usize];
            edge.proof = if node.mate == FOREVER {
                narrow(node.proof)
            } else {
                1
            };
            edge.disproof = if node.failed == FOREVER && node.mate == FOREVER {
                0
            } else {
                narrow(node.disproof)
            };
            edge.node = self.slots[edge.node as usize].1;
        }
        self.nodes.retain_mut(|node| {
            // Old work counts for less, or it would be kept for ever.
            node.work -= node.work / 4;
            std::mem::take(&mut node.marked)
        });
    }
}
