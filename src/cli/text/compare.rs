//! The table of `compare`: a row for each search.

use super::board::on_one_line;
use super::layout::TableFormat;
use ziggusat::Id;
use ziggusat::api::npuzzle::NpuzzleAnswer;
use ziggusat::api::{Answer, Record, Table};

const TEXT_COLUMNS: [&str; 4] = ["board", "engine", "heuristic", "status"];
const SOLUTION_COLUMNS: [&str; 3] = ["length", "cost", "optimal"];
const WORK_COLUMNS: [&str; 4] = ["expanded", "generated", "seconds", "branching"];

pub fn table(records: &[Record], format: TableFormat) -> String {
    let header = [&TEXT_COLUMNS[..], &SOLUTION_COLUMNS, &WORK_COLUMNS].concat();
    let mut table = Table::new(&header, TEXT_COLUMNS.len());
    for row in records.iter().filter_map(row) {
        table.push(row);
    }
    match format {
        TableFormat::Markdown => table.to_string(),
        TableFormat::Csv => csv(&table).expect("rows of one length can be written to memory"),
    }
}

fn row(record: &Record) -> Option<Vec<String>> {
    let Answer::Npuzzle(answer) = &record.answer else {
        return None;
    };
    let mut solution_cells: [String; SOLUTION_COLUMNS.len()] = Default::default();
    let mut branching_cell = String::new();
    let (board, search, status) = match answer {
        NpuzzleAnswer::Solved {
            board,
            solution,
            search,
            branching,
            ..
        } => {
            solution_cells = [
                solution.moves().len().to_string(),
                solution.cost().to_string(),
                solution.is_optimal().to_string(),
            ];
            if let Some(factor) = branching {
                branching_cell = format!("{factor:.3}");
            }
            (board, search, "solved".to_owned())
        }
        NpuzzleAnswer::Impossible { board, search, .. } => (board, search, "impossible".to_owned()),
        NpuzzleAnswer::Unknown {
            board,
            search,
            reason,
            ..
        } => (board.as_ref()?, search.as_ref()?, reason.to_string()),
        _ => return None,
    };
    let name = match &record.id {
        Id::Text(id) => id.clone(),
        _ => on_one_line(board),
    };
    let nodes = search.nodes.as_ref()?;
    let engine = match search.weight {
        Some(weight) => format!("{} (weight {weight})", search.summary.engine),
        None => search.summary.engine.to_owned(),
    };
    let mut row = vec![
        name,
        engine,
        nodes.heuristic.clone().unwrap_or_default(),
        status,
    ];
    row.extend(solution_cells);
    row.extend([
        nodes.expanded.to_string(),
        nodes.generated.to_string(),
        format!("{:.6}", search.summary.seconds),
        branching_cell,
    ]);
    Some(row)
}

fn csv(table: &Table) -> csv::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in table.rows() {
        writer.write_record(row.iter().map(|cell| as_plain_text(cell)))?;
    }
    writer.flush()?;
    Ok(String::from_utf8_lossy(writer.get_ref())
        .trim_end()
        .to_owned())
}

/// The cell with an apostrophe in front if a spreadsheet would take it for a formula.
fn as_plain_text(cell: &str) -> String {
    let may_be_formula =
        cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    if may_be_formula {
        format!("'{cell}")
    } else {
        cell.to_owned()
    }
}
