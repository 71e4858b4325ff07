//! The states of a coloured puzzle as a graph whose nodes have consecutive numbers.
//!
//! A state is a sequence of colours, which is the board read row by row without the blank, and the
//! blank's cell. A node's number is `rank of the sequence * slots + slot`, and the slot says where
//! the blank is.

use super::coloured_goal::ColouredGoal;
use super::packed::{Packing, Shift, TileWord};
use super::ranking::{Ranking, sequence_count};
use crate::npuzzle::metric::Metric;
use crate::npuzzle::shape::Shape;

/// What a node stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// One state. There is a slot for each cell, and an edge for each run of the metric.
    State(Metric),
    /// An axis, and all the states that runs along it turn into each other. There is a slot for
    /// each column and each row, and the sequence is that of the state with the blank at the end
    /// of the line. Two nodes are joined if they share a state.
    ///
    /// The runs of a shortest solution in the multi-tile metric alternate between the axes, so they
    /// are the nodes of a path in this graph. On 4x4 it has half as many nodes as there are states
    /// and a third of the edges, and its distances also know the axis of the next run.
    Line,
}

impl NodeKind {
    fn slots(self, shape: Shape) -> usize {
        match self {
            Self::State(_) => shape.cells(),
            Self::Line => shape.width + shape.height,
        }
    }
}

/// How to find the node of a state that has its blank in a certain cell.
#[derive(Clone, Copy)]
struct NodeNumbering {
    /// Takes the blank to the cell that stands for the slot.
    to_slot: Shift,
    /// Then closes the gap, which leaves the sequence.
    remove_blank: Shift,
    slot: usize,
}

/// Where the blank is in the state that stands for a node, and the edges from there.
struct BlankSlot {
    blank: usize,
    insert_blank: Shift,
    edges: Vec<(Shift, NodeNumbering)>,
}

pub struct ColouredGraph {
    goal: ColouredGoal,
    packing: Packing,
    nodes: usize,
    ranking: Ranking,
    /// At `from * cells + to`, for two cells in a line: the run that takes the blank between them.
    runs: Vec<Shift>,
    /// By the blank's cell and the axis of the next run.
    numberings: Vec<[NodeNumbering; 2]>,
    slots: Vec<BlankSlot>,
}

impl ColouredGraph {
    /// The number of nodes, unless the states are too large or too many to be numbered.
    pub fn size(goal: &ColouredGoal, kind: NodeKind) -> Option<usize> {
        if !goal.packing().holds(goal.shape.cells()) {
            return None;
        }
        let sequences = sequence_count(&goal.tile_counts())? as usize;
        sequences.checked_mul(kind.slots(goal.shape))
    }

    /// The graph must have a [`size`](Self::size).
    pub fn new(goal: &ColouredGoal, kind: NodeKind) -> Self {
        let packing = goal.packing();
        let mut graph = Self {
            goal: goal.clone(),
            packing,
            nodes: Self::size(goal, kind).expect("the caller has checked the size"),
            ranking: Ranking::new(&goal.tile_counts(), packing),
            runs: runs(goal.shape, packing),
            numberings: Vec::new(),
            slots: Vec::new(),
        };
        graph.numberings = (0..goal.shape.cells())
            .map(|blank| [0, 1].map(|axis| graph.numbering(kind, blank, axis)))
            .collect();
        graph.slots = match kind {
            NodeKind::State(metric) => graph.state_slots(metric),
            NodeKind::Line => graph.line_slots(),
        };
        graph
    }

    pub fn node_count(&self) -> usize {
        self.nodes
    }

    /// The memory that the graph takes, apart from what is small.
    pub fn bytes(&self) -> usize {
        self.ranking.bytes() + size_of_val(&self.runs[..])
    }

    /// The run that takes the blank from a cell to another in the same line.
    #[inline(always)]
    pub fn run(&self, from: usize, to: usize) -> &Shift {
        &self.runs[from * self.goal.colours.len() + to]
    }

    /// The node of a state, when the next run is along `axis`.
    #[inline(always)]
    pub fn node(&self, word: TileWord, blank: usize, axis: usize) -> usize {
        self.number(word, &self.numberings[blank][axis])
    }

    /// The nodes that have a state which meets the goal. Some may be repeated.
    pub fn goal_nodes(&self) -> Vec<usize> {
        let mut nodes = Vec::new();
        for &blank in &self.goal.blank_cells {
            let word = self.goal.word(blank);
            nodes.extend([0, 1].map(|axis| self.node(word, blank, axis)));
        }
        nodes
    }

    /// A function that appends a node's neighbours to a list, for nodes that start at `least` and
    /// never fall.
    pub fn neighbours_from(&self, least: usize) -> impl FnMut(usize, &mut Vec<usize>) {
        let slots = self.slots.len();
        let mut sequence_of = self.ranking.sequences_from(least / slots);
        move |node, neighbours| {
            let slot = &self.slots[node % slots];
            let word = slot.insert_blank.apply(sequence_of(node / slots));
            for (run, numbering) in &slot.edges {
                neighbours.push(self.number(run.apply(word), numbering));
            }
        }
    }

    /// By cell, the colours of the state that stands for a node, and `None` for the blank.
    pub fn colours(&self, node: usize) -> Vec<Option<usize>> {
        let rank = node / self.slots.len();
        let slot = &self.slots[node % self.slots.len()];
        let sequence = self.ranking.sequences_from(rank)(rank);
        let word = slot.insert_blank.apply(sequence);
        let mut colours: Vec<_> = (0..self.goal.shape.cells())
            .map(|cell| Some(self.packing.colour(word, cell)))
            .collect();
        colours[slot.blank] = None;
        colours
    }

    #[inline(always)]
    fn number(&self, word: TileWord, numbering: &NodeNumbering) -> usize {
        let sequence = numbering.remove_blank.apply(numbering.to_slot.apply(word));
        self.ranking.rank(sequence) * self.slots.len() + numbering.slot
    }

    fn numbering(&self, kind: NodeKind, blank: usize, axis: usize) -> NodeNumbering {
        let shape = self.goal.shape;
        let [row, column] = shape.place(blank);
        let (slot, cell) = match kind {
            NodeKind::State(_) => (blank, blank),
            NodeKind::Line if axis == 0 => (column, shape.cell([shape.height - 1, column])),
            NodeKind::Line => (shape.width + row, shape.cell([row, shape.width - 1])),
        };
        NodeNumbering {
            to_slot: *self.run(blank, cell),
            remove_blank: self.packing.shift(cell + 1..shape.cells(), -1),
            slot,
        }
    }

    fn state_slots(&self, metric: Metric) -> Vec<BlankSlot> {
        let shape = self.goal.shape;
        let mut slots = Vec::new();
        for blank in 0..shape.cells() {
            let ends: Vec<usize> = match metric {
                Metric::Single => shape.neighbours(blank).collect(),
                Metric::Multi => cells_in_line_with(shape, blank).collect(),
            };
            // The node of a state is the same for either axis.
            slots.push(self.slot(blank, &ends, 0));
        }
        slots
    }

    /// The columns, along which runs have axis 0, and then the rows.
    fn line_slots(&self) -> Vec<BlankSlot> {
        let shape = self.goal.shape;
        let mut slots = Vec::new();
        for axis in [0, 1] {
            let across = 1 - axis;
            for index in 0..shape.extent(across) {
                let line: Vec<usize> = shape.line(across, index).collect();
                slots.push(self.slot(line[line.len() - 1], &line, across));
            }
        }
        slots
    }

    /// A slot with an edge for the run to each of `ends`, after which comes one along `next_axis`.
    fn slot(&self, blank: usize, ends: &[usize], next_axis: usize) -> BlankSlot {
        let edge = |&end: &usize| (*self.run(blank, end), self.numberings[end][next_axis]);
        BlankSlot {
            blank,
            insert_blank: self.packing.shift(blank..self.goal.shape.cells() - 1, 1),
            edges: ends.iter().map(edge).collect(),
        }
    }
}

/// The other cells of a cell's row and column.
fn cells_in_line_with(shape: Shape, cell: usize) -> impl Iterator<Item = usize> {
    let [row, column] = shape.place(cell);
    let lines = shape.line(0, row).chain(shape.line(1, column));
    lines.filter(move |&other| other != cell)
}

fn runs(shape: Shape, packing: Packing) -> Vec<Shift> {
    let cells = shape.cells();
    let mut runs = vec![Shift::default(); cells * cells];
    for from in 0..cells {
        for to in cells_in_line_with(shape, from) {
            let stride = from.abs_diff(to) / shape.distance(from, to);
            runs[from * cells + to] = if from < to {
                packing.shift((from + stride..=to).step_by(stride), -(stride as isize))
            } else {
                packing.shift((to..from).step_by(stride), stride as isize)
            };
        }
    }
    runs
}
