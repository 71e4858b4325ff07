//! The first nodes of a search's tree, collected from its trace.
//!
//! A node is kept when it is generated, if there is still room, so a kept node's parent is kept too
//! and has a lower number. Each iteration of IDA* is a tree of its own.

use super::board::Board;
use super::moves::Move;
use super::position::Position;
use super::tile_names::TileNames;
use super::trace::Expansion;
use super::tree_picture::{self, Evaluation, TreeNode};
use crate::{Error, Result};
use rustc_hash::FxHashMap;

/// Collects a search's expansions, and draws their tree.
#[derive(Clone, Debug)]
pub struct SearchTree {
    board: Board,
    max_nodes: usize,
    nodes: Vec<TreeNode>,
    roots: Vec<usize>,
    node_of_expansion: FxHashMap<u64, usize>,
    expansions: u64,
    /// The nodes of the whole tree, kept or not.
    total: u64,
}

impl SearchTree {
    /// A number of nodes that can still be read on a screen.
    pub const DEFAULT_NODES: usize = 100;
    /// The most nodes that a picture may have.
    pub const MAX_NODES: usize = 2000;
    /// The most cells that its boards may have.
    pub const MAX_CELLS: usize = 100;

    /// An empty tree for a search of the board, which will keep the first `max_nodes` nodes.
    pub fn new(board: &Board, max_nodes: usize) -> Result<Self> {
        if !(1..=Self::MAX_NODES).contains(&max_nodes) {
            return Err(Error::input(format!(
                "a search tree is drawn with 1 to {} nodes, not {max_nodes}",
                Self::MAX_NODES
            )));
        }
        if board.shape.cells() > Self::MAX_CELLS {
            return Err(Error::out_of_reach(format!(
                "a {} board is past a search tree's limit of {} cells",
                board.shape,
                Self::MAX_CELLS
            )));
        }
        Ok(Self {
            board: board.clone(),
            max_nodes,
            nodes: Vec::new(),
            roots: Vec::new(),
            node_of_expansion: FxHashMap::default(),
            expansions: 0,
            total: 0,
        })
    }

    /// Takes the search's next expansion. It must be given all of them, in order.
    pub fn add(&mut self, expansion: &Expansion) {
        let number = self.expansions;
        self.expansions += 1;
        self.total += expansion.children.len() as u64;
        let kept = match expansion.parent {
            Some(parent) => self.kept_child(parent, &expansion.tiles),
            None => self.add_root(expansion),
        };
        let Some(node) = kept else {
            return;
        };
        self.node_of_expansion.insert(number, node);
        self.nodes[node].expansion = Some(number);
        for child in &expansion.children {
            let evaluation = Evaluation {
                g: child.g,
                h: child.h,
                f: child.f,
            };
            match self.keep(TreeNode::new(&child.moves, &child.tiles, Some(evaluation))) {
                Some(kept) => self.nodes[node].children.push(kept),
                None => self.nodes[node].has_hidden_children = true,
            }
        }
    }

    /// The tree as an SVG file. The solution's path is marked as far as its nodes are drawn.
    pub fn svg(&self, solution: Option<&[Move]>) -> String {
        let shape = self.board.shape;
        if self.nodes.is_empty() {
            let start = Position::of(&self.board);
            let tiles = TileNames::new(&self.board, &start).without_free_tiles(&start.homes);
            let alone = [TreeNode::new(&[], &tiles, None)];
            let path: &[usize] = if solution.is_some() { &[0] } else { &[] };
            return tree_picture::draw(shape, &alone, &[0], path, "Nothing was expanded.");
        }
        let path = solution.map_or_else(Vec::new, |moves| self.path(moves));
        tree_picture::draw(shape, &self.nodes, &self.roots, &path, &self.caption())
    }

    fn add_root(&mut self, expansion: &Expansion) -> Option<usize> {
        self.total += 1;
        let evaluation = Evaluation {
            g: expansion.g,
            h: expansion.h,
            f: expansion.f,
        };
        let root = self.keep(TreeNode::new(&[], &expansion.tiles, Some(evaluation)))?;
        self.roots.push(root);
        Some(root)
    }

    /// Gives the node's number, if there is room for it.
    fn keep(&mut self, node: TreeNode) -> Option<usize> {
        if self.nodes.len() == self.max_nodes {
            return None;
        }
        self.nodes.push(node);
        Some(self.nodes.len() - 1)
    }

    /// The node with these tiles that an expansion generated, if it was kept.
    fn kept_child(&self, expansion: u64, tiles: &[Option<usize>]) -> Option<usize> {
        let parent = &self.nodes[*self.node_of_expansion.get(&expansion)?];
        let mut children = parent.children.iter().copied();
        children.find(|&child| self.nodes[child].tiles == tiles)
    }

    /// The nodes that the moves lead through in the last tree.
    fn path(&self, mut moves: &[Move]) -> Vec<usize> {
        let mut path = Vec::new();
        let mut next = self.roots.last().copied();
        while let Some(node) = next {
            path.push(node);
            moves = &moves[self.nodes[node].moves.len()..];
            // In the multi-tile metric the shorter runs in the same direction fit too.
            let children = self.nodes[node].children.iter().copied();
            next = children
                .filter(|&child| moves.starts_with(&self.nodes[child].moves))
                .max_by_key(|&child| self.nodes[child].moves.len());
        }
        path
    }

    fn caption(&self) -> String {
        let drawn = self.nodes.len() as u64;
        let total = self.total;
        let expanded = self.expansions;
        if drawn == total {
            format!("All {total} nodes, with {expanded} expanded.")
        } else {
            format!("The first {drawn} of {total} nodes. The whole search expanded {expanded}.")
        }
    }
}
