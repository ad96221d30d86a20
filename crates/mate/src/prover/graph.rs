//! The positions that the prover has opened, and the moves between them.

use std::ops::{Index, IndexMut, Range};

use crate::budget::OutOfBudget;
use crate::table::FOREVER;

/// A node's place in the graph.
pub(super) type Id = u32;

/// The node of an edge whose position has not been opened.
pub(super) const LEAF: Id = Id::MAX;

const FIRST_SLOTS: usize = 128;

/// The least room for edges. A mate in a few moves fits.
const MIN_EDGES: usize = 1024;

/// About as many as a search makes.
const EDGES_A_NODE: usize = 6;

/// Lengths here count the attacker's moves.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) key: u64,
    pub(super) first: u32,
    /// The proof and disproof numbers when it was last open; never 0.
    pub(super) proof: u32,
    pub(super) disproof: u32,
    /// The nodes spent under it.
    pub(super) work: u32,
    pub(super) count: u16,
    /// Proved: there is a mate this short, unless it is `FOREVER`. An attacker's first edge starts it.
    pub(super) mate: u8,
    /// No mate this short was found. It may rest on a repetition, so it is no fact.
    pub(super) failed: u8,
    pub(super) attacker: bool,
    /// Whether it has an edge for every move.
    pub(super) whole: bool,
    pub(super) on_path: bool,
    /// For a walk over the graph, which clears it again.
    pub(super) marked: bool,
}

impl Node {
    pub(super) fn edges(&self) -> Range<usize> {
        self.first as usize..self.first as usize + usize::from(self.count)
    }

    /// The edges that its mate rests on, if it has one.
    pub(super) fn proving_edges(&self) -> impl Iterator<Item = usize> + use<> {
        self.edges()
            .take(if self.attacker { 1 } else { usize::MAX })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edge<M> {
    pub(super) mv: M,
    pub(super) node: Id,
    /// The guess for a leaf. 0 is checkmate, or a mate in one for the attacker.
    pub(super) proof: u16,
    /// 0 is a leaf from which there is no mate at all.
    pub(super) disproof: u16,
}

/// The high half of a key, which saves a look at the node, and the node.
pub(super) type Slot = (u32, Id);

/// It never outgrows the room that it reserves at first.
pub(super) struct Graph<M> {
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge<M>>,
    /// Finds a node by its key: open addressing, at most half full.
    pub(super) slots: Vec<Slot>,
    /// Whether something has been refused room.
    pub(super) is_full: bool,
}

impl<M: Copy> Graph<M> {
    pub(super) fn new(bytes: usize) -> Self {
        let node = size_of::<Node>() + 2 * size_of::<Slot>();
        let nodes = bytes / (node + EDGES_A_NODE * size_of::<Edge<M>>());
        let nodes = 1 << nodes.clamp(FIRST_SLOTS, 1 << 27).ilog2();
        let edges = bytes.saturating_sub(nodes * node) / size_of::<Edge<M>>();
        let (nodes, edges) = (reserved(nodes), reserved(edges.clamp(MIN_EDGES, 1 << 31)));
        let mut graph = Self {
            slots: reserved(nodes.capacity() * 2),
            nodes,
            edges,
            is_full: false,
        };
        graph.clear();
        graph
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
        self.reindex(FIRST_SLOTS);
        self.is_full = false;
    }

    #[inline(always)]
    pub(super) fn find(&self, key: u64) -> Id {
        let mask = self.slots.len() - 1;
        let mut at = key as usize & mask;
        loop {
            let (tag, id) = self.slots[at];
            if id == LEAF || tag == (key >> 32) as u32 && self[id].key == key {
                return id;
            }
            at = (at + 1) & mask;
        }
    }

    /// Ends the slice unless there is room for a node and `edges`.
    #[inline]
    pub(super) fn need(&mut self, edges: usize) -> Result<(), OutOfBudget> {
        self.is_full = self.nodes.len() == self.nodes.capacity()
            || self.edges.len() + edges > self.edges.capacity();
        if self.is_full {
            Err(OutOfBudget)
        } else {
            Ok(())
        }
    }

    /// A new node, with its proof and disproof numbers.
    pub(super) fn add(
        &mut self,
        key: u64,
        attacker: bool,
        numbers: (u16, u16),
    ) -> Result<Id, OutOfBudget> {
        self.need(0)?;
        if self.nodes.len() * 2 >= self.slots.len() {
            self.reindex(self.slots.len() * 2);
        }
        let id = self.nodes.len() as Id;
        self.nodes.push(Node {
            key,
            first: 0,
            proof: numbers.0.into(),
            disproof: numbers.1.into(),
            work: 0,
            count: 0,
            mate: FOREVER,
            failed: 0,
            attacker,
            whole: false,
            on_path: false,
            marked: false,
        });
        self.file(id);
        Ok(id)
    }

    pub(super) fn reindex(&mut self, slots: usize) {
        self.slots.clear();
        self.slots.resize(slots, (0, LEAF));
        for id in 0..self.nodes.len() {
            self.file(id as Id);
        }
    }

    #[inline]
    fn file(&mut self, id: Id) {
        let (key, mask) = (self[id].key, self.slots.len() - 1);
        let mut at = key as usize & mask;
        while self.slots[at].1 != LEAF {
            at = (at + 1) & mask;
        }
        self.slots[at] = ((key >> 32) as u32, id);
    }
}

impl<M> Index<Id> for Graph<M> {
    type Output = Node;

    #[inline(always)]
    fn index(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }
}

impl<M> IndexMut<Id> for Graph<M> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id as usize]
    }
}

/// Pages cost nothing until they are used. A machine that refuses so many gets fewer.
fn reserved<T>(mut count: usize) -> Vec<T> {
    let mut items = Vec::new();
    while items.try_reserve_exact(count).is_err() {
        count /= 2;
    }
    items
}
