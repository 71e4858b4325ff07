//! What a best-first search must remember only for an observer: which expansion each node had, and
//! which nodes wait. The open list cannot tell the latter, since it keeps outdated entries.

#[derive(Clone, Copy, Default)]
struct NodeHistory {
    latest_expansion: Option<u64>,
    is_waiting: bool,
}

#[derive(Default)]
pub struct History {
    /// By the node's number.
    nodes: Vec<NodeHistory>,
    expansions: u64,
    waiting: usize,
}

impl History {
    pub const BYTES_PER_NODE: usize = size_of::<NodeHistory>();

    /// Notes that a node is on the frontier, where it may have been already.
    pub fn opened(&mut self, node: usize) {
        if node >= self.nodes.len() {
            self.nodes.resize(node + 1, NodeHistory::default());
        }
        if !self.nodes[node].is_waiting {
            self.nodes[node].is_waiting = true;
            self.waiting += 1;
        }
    }

    /// Notes that a node has left the frontier as the next expansion.
    pub fn expanded(&mut self, node: usize) {
        debug_assert!(self.nodes[node].is_waiting);
        self.nodes[node] = NodeHistory {
            latest_expansion: Some(self.expansions),
            is_waiting: false,
        };
        self.expansions += 1;
        self.waiting -= 1;
    }

    pub fn latest_expansion(&self, node: usize) -> Option<u64> {
        self.nodes[node].latest_expansion
    }

    pub fn waiting(&self) -> usize {
        self.waiting
    }
}
