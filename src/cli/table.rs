//! Tables that read well in a terminal and are Markdown too.

use itertools::Itertools;

/// The first row is the header. The first `names` columns are set left, and the rest right.
pub fn markdown(rows: &[Vec<String>], names: usize) -> String {
    let rows = rows
        .iter()
        .map(|row| {
            row.iter()
                .map(|cell| cell.replace('|', "\\|").replace(char::is_control, " "))
                .collect_vec()
        })
        .collect_vec();
    let widths = (0..rows[0].len())
        .map(|column| {
            rows.iter()
                .map(|row| row[column].chars().count())
                .fold(3, usize::max)
        })
        .collect_vec();
    let line = |cell: &dyn Fn(usize, usize) -> String| {
        format!(
            "| {} |",
            widths
                .iter()
                .enumerate()
                .map(|(column, &width)| cell(column, width))
                .join(" | ")
        )
    };
    let row = |row: &Vec<String>| {
        line(&|column, width| {
            if column < names {
                format!("{:width$}", row[column])
            } else {
                format!("{:>width$}", row[column])
            }
        })
    };
    let rule =
        line(&|column, width| "-".repeat(width - 1) + if column < names { "-" } else { ":" });
    [row(&rows[0]), rule]
        .into_iter()
        .chain(rows[1..].iter().map(row))
        .join("\n")
}

pub fn header(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}
