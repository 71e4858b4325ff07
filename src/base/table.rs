//! Tables that read well in a terminal and are Markdown too.

use std::fmt;

/// Rows of text under a header. `Display` writes Markdown with the columns lined up, without a
/// final newline.
#[derive(Clone, Debug)]
pub struct Table {
    /// The header and then the rows, all of one length.
    rows: Vec<Vec<String>>,
    text_columns: usize,
}

/// Markdown needs this many dashes under a heading.
const MIN_WIDTH: usize = 3;
/// A longer cell juts out, so that it does not widen every other row.
const MAX_WIDTH: usize = 200;

impl Table {
    /// A table whose first `text_columns` columns are set left, and whose others are set right.
    pub fn new(header: &[&str], text_columns: usize) -> Self {
        Self {
            rows: vec![header.iter().map(|&name| name.to_owned()).collect()],
            text_columns,
        }
    }

    /// Adds a row, which is cut or padded to the length of the header.
    pub fn push(&mut self, mut row: Vec<String>) {
        row.resize(self.rows[0].len(), String::new());
        self.rows.push(row);
    }

    /// The header, and then each row.
    pub fn rows(&self) -> &[Vec<String>] {
        &self.rows
    }

    fn write_row(
        &self,
        f: &mut fmt::Formatter<'_>,
        row: &[String],
        widths: &[usize],
    ) -> fmt::Result {
        for (column, (cell, &width)) in row.iter().zip(widths).enumerate() {
            let cell = escaped(cell);
            if column < self.text_columns {
                write!(f, "| {cell:<width$} ")?;
            } else {
                write!(f, "| {cell:>width$} ")?;
            }
        }
        f.write_str("|")
    }

    fn width(&self, column: usize) -> usize {
        let lengths = self
            .rows
            .iter()
            .map(|row| escaped(&row[column]).chars().count());
        lengths.max().unwrap_or(0).clamp(MIN_WIDTH, MAX_WIDTH)
    }
}

fn escaped(cell: &str) -> String {
    cell.replace('|', "\\|").replace(char::is_control, " ")
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = &self.rows[0];
        let widths: Vec<usize> = (0..header.len()).map(|column| self.width(column)).collect();
        self.write_row(f, header, &widths)?;
        writeln!(f)?;
        for (column, width) in widths.iter().enumerate() {
            let end = if column < self.text_columns { '-' } else { ':' };
            write!(f, "| {}{end} ", "-".repeat(width - 1))?;
        }
        f.write_str("|")?;
        for row in &self.rows[1..] {
            writeln!(f)?;
            self.write_row(f, row, &widths)?;
        }
        Ok(())
    }
}
