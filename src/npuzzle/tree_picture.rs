//! A search tree as SVG. Each node is a card with its board, and its g, h and f below that.
//!
//! All cards of a picture have one size, and lengths are in pixels.

use super::moves::Move;
use super::shape::Shape;
use super::tree_layout;
use crate::base::drawing::{canvas, label, rectangle};
use svg::node::element::{Group, Line};

const CELL: f64 = 16.0;
const FONT_SIZE: f64 = 10.0;
/// No character of a label is much wider than this.
const CHARACTER_WIDTH: f64 = 5.8;
const LINE_HEIGHT: f64 = 13.0;
/// The space between a card's edge and what it holds.
const PADDING: f64 = 4.0;
const COLUMN_GAP: f64 = 10.0;
const ROW_GAP: f64 = 36.0;
const MARGIN: f64 = 16.0;

const INK: &str = "#3d4a5c";
const FAINT_INK: &str = "#8a94a1";
const TILE_COLOUR: &str = "#f4e3c1";
const PATH_COLOUR: &str = "#c8401e";

const LEGEND: [&str; 2] = [
    "#0, #1, … is the order of expansion. A dashed node was never expanded.",
    "The solution's path is red, and … stands for children that are not drawn.",
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Evaluation {
    pub g: f64,
    pub h: f64,
    pub f: f64,
}

#[derive(Clone, Debug)]
pub(super) struct TreeNode {
    /// What leads here from the parent.
    pub moves: Vec<Move>,
    pub tiles: Vec<Option<usize>>,
    /// Unknown only for the start of a search that expanded nothing.
    pub evaluation: Option<Evaluation>,
    /// The number of its expansion, if it had one.
    pub expansion: Option<u64>,
    pub children: Vec<usize>,
    pub has_hidden_children: bool,
}

impl TreeNode {
    pub fn new(moves: &[Move], tiles: &[Option<usize>], evaluation: Option<Evaluation>) -> Self {
        Self {
            moves: moves.to_vec(),
            tiles: tiles.to_vec(),
            evaluation,
            expansion: None,
            children: Vec::new(),
            has_hidden_children: false,
        }
    }

    /// The lines of text above its board, and the two below.
    fn lines(&self) -> [String; 3] {
        let mut heading = String::new();
        if let Some(step) = self.moves.first() {
            heading.push(step.letter());
        }
        if self.moves.len() > 1 {
            heading += &self.moves.len().to_string();
        }
        if let Some(number) = self.expansion {
            heading += &format!(" #{number}");
        }
        let heading = heading.trim_start().to_owned();
        match self.evaluation {
            Some(Evaluation { g, h, f }) => [heading, format!("g={g} h={h}"), format!("f={f}")],
            None => [heading, String::new(), String::new()],
        }
    }
}

/// The size of every card, and the shape of the board on it.
#[derive(Clone, Copy)]
struct Card {
    shape: Shape,
    width: f64,
    height: f64,
}

/// The picture of a forest, in which the nodes of `path` are marked.
pub(super) fn draw(
    shape: Shape,
    nodes: &[TreeNode],
    roots: &[usize],
    path: &[usize],
    caption: &str,
) -> String {
    let card = Card::fitting(shape, nodes);
    let heading = [caption, LEGEND[0], LEGEND[1]];
    let top = 2.0 * MARGIN + heading.len() as f64 * LINE_HEIGHT;
    let corners = corners(card, nodes, roots, top);

    let mut right = MARGIN + heading.into_iter().map(text_width).fold(0.0, f64::max);
    let mut bottom = top;
    for &[x, y] in &corners {
        right = right.max(x + card.width);
        bottom = bottom.max(y + card.height);
    }
    let mut document = canvas((right + MARGIN).ceil(), bottom + MARGIN).set("fill", INK);
    for (row, text) in heading.into_iter().enumerate() {
        let y = MARGIN + (row as f64 + 0.5) * LINE_HEIGHT;
        document = document.add(label(text, MARGIN, y, FONT_SIZE).set("text-anchor", "start"));
    }
    for (number, node) in nodes.iter().enumerate() {
        for &child in &node.children {
            let edge = card.edge(corners[number], corners[child], path.contains(&child));
            document = document.add(edge);
        }
        let [x, y] = corners[number];
        let drawing = card.draw(node, path.contains(&number));
        document = document.add(drawing.set("transform", format!("translate({x} {y})")));
    }
    document.to_string()
}

/// The top left corner of each node's card.
fn corners(card: Card, nodes: &[TreeNode], roots: &[usize], top: f64) -> Vec<[f64; 2]> {
    let children: Vec<&[usize]> = nodes.iter().map(|node| &node.children[..]).collect();
    let mut corners = Vec::new();
    for place in tree_layout::places(roots, &children) {
        let x = MARGIN + place * (card.width + COLUMN_GAP);
        corners.push([x.round(), top]);
    }
    for (number, node) in nodes.iter().enumerate() {
        for &child in &node.children {
            corners[child][1] = corners[number][1] + card.height + ROW_GAP;
        }
    }
    corners
}

fn text_width(text: &str) -> f64 {
    text.chars().count() as f64 * CHARACTER_WIDTH
}

impl Card {
    fn fitting(shape: Shape, nodes: &[TreeNode]) -> Self {
        let mut widest = shape.width as f64 * CELL;
        for line in nodes.iter().flat_map(TreeNode::lines) {
            widest = widest.max(text_width(&line).ceil());
        }
        Self {
            shape,
            width: widest + 2.0 * PADDING,
            height: shape.height as f64 * CELL + 3.0 * LINE_HEIGHT + 2.0 * PADDING,
        }
    }

    /// The line from the card with one corner down to the card with another.
    fn edge(self, parent: [f64; 2], child: [f64; 2], is_on_path: bool) -> Line {
        let line = Line::new()
            .set("x1", parent[0] + self.width / 2.0)
            .set("y1", parent[1] + self.height)
            .set("x2", child[0] + self.width / 2.0)
            .set("y2", child[1]);
        if is_on_path {
            line.set("stroke", PATH_COLOUR).set("stroke-width", 3)
        } else {
            line.set("stroke", FAINT_INK)
        }
    }

    /// A node's card, with its top left corner at the origin.
    fn draw(self, node: &TreeNode, is_on_path: bool) -> Group {
        let mut frame = rectangle(0.0, 0.0, self.width, self.height)
            .set("rx", 5)
            .set("fill", "white")
            .set("stroke", INK);
        if node.expansion.is_none() {
            frame = frame
                .set("stroke-dasharray", "4 3")
                .set("stroke", FAINT_INK);
        }
        if is_on_path {
            frame = frame.set("stroke", PATH_COLOUR).set("stroke-width", 2.5);
        }
        let class = if is_on_path { "node path" } else { "node" };
        let mut group = Group::new().set("class", class).add(frame);

        let board_top = PADDING + LINE_HEIGHT;
        let board_bottom = board_top + self.shape.height as f64 * CELL;
        let line_at = |text: &str, top: f64| {
            label(text, self.width / 2.0, top + LINE_HEIGHT / 2.0, FONT_SIZE)
        };
        let [heading, parts, sum] = node.lines();
        group = group
            .add(line_at(&heading, PADDING - 1.0).set("font-weight", "bold"))
            .add(self.draw_board(&node.tiles, board_top))
            .add(line_at(&parts, board_bottom + 2.0))
            .add(line_at(&sum, board_bottom + LINE_HEIGHT + 1.0).set("font-weight", "bold"));
        if node.has_hidden_children {
            group = group.add(line_at("…", self.height));
        }
        group
    }

    fn draw_board(self, tiles: &[Option<usize>], top: f64) -> Group {
        let width = self.shape.width as f64 * CELL;
        let height = self.shape.height as f64 * CELL;
        let left = (self.width - width) / 2.0;
        let mut group = Group::new().add(rectangle(left, top, width, height));
        for (cell, &tile) in tiles.iter().enumerate() {
            let text = match tile {
                Some(0) => continue,
                Some(number) => number.to_string(),
                None => "*".to_owned(),
            };
            let [row, column] = self.shape.place(cell);
            let x = left + column as f64 * CELL;
            let y = top + row as f64 * CELL;
            let face = rectangle(x + 0.5, y + 0.5, CELL - 1.0, CELL - 1.0);
            group = group.add(face.set("fill", TILE_COLOUR)).add(label(
                &text,
                x + CELL / 2.0,
                y + CELL / 2.0,
                FONT_SIZE,
            ));
        }
        group
    }
}
