//! The findings of `depths`.

use super::board::on_one_line;
use super::layout::{counted, indented, paragraphs};
use ziggusat::api::Table;
use ziggusat::npuzzle::{Board, Metric};

/// JSON has all of the farthest boards.
const MOST_BOARDS_SHOWN: usize = 40;

pub fn findings(metric: Metric, counts: &[u64], farthest: &[Board]) -> String {
    let states: u64 = counts.iter().sum();
    let mut table = Table::new(&["distance", "states"], 0);
    for (distance, count) in counts.iter().enumerate() {
        table.push(vec![distance.to_string(), count.to_string()]);
    }

    let unit = match metric {
        Metric::Multi => "multi-tile move",
        _ => "move",
    };
    let greatest = counted(counts.len().saturating_sub(1), unit);
    let shown = &farthest[..farthest.len().min(MOST_BOARDS_SHOWN)];
    let mut lines: Vec<String> = shown.iter().map(on_one_line).collect();
    if farthest.len() > shown.len() {
        let more = farthest.len() - shown.len();
        lines.push(format!("and {more} more, which --json lists"));
    }
    paragraphs([
        format!("{} can reach the goal.", counted(states, "state")),
        table.to_string(),
        format!("Farthest, at {greatest}:\n{}", indented(lines)),
    ])
}
