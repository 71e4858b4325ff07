//! What an observer is told about each expansion.

/// A node that a search has just expanded, with states of type `T` and actions of type `A`.
#[derive(Debug)]
#[non_exhaustive]
pub struct ExpandedNode<'a, T, A> {
    /// Its state.
    pub state: &'a T,
    /// The cost of the path to it: g.
    pub cost: u64,
    /// The heuristic's value: h. Breadth-first search asks for none, and gives 0.
    pub estimate: u64,
    /// The number, from 0, of the expansion that generated it. The start has none, and IDA* expands
    /// the start once in each iteration.
    pub parent: Option<u64>,
    /// The successors that have joined the frontier.
    pub children: Vec<ChildNode<'a, T, A>>,
    /// How many nodes now wait on the frontier, these children included. IDA*'s frontier is its
    /// stack.
    pub frontier: usize,
}

/// A node that an expansion has put on the frontier.
#[derive(Debug)]
#[non_exhaustive]
pub struct ChildNode<'a, T, A> {
    /// The action that leads to it.
    pub action: &'a A,
    /// Its state.
    pub state: &'a T,
    /// The cost of the whole path to it.
    pub cost: u64,
    /// The heuristic's value.
    pub estimate: u64,
}
