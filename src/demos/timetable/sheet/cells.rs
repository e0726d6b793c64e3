//! Delimited text as rows of cells.

use csv::StringRecord;

use crate::lab::{prelude::*, table};

const MOST_ROWS: usize = 20_000;
const MOST_COLUMNS: usize = 200;
const MOST_CELLS: usize = 200_000;
/// A last row, which only a quotation mark that is never closed can swallow. Text cannot hold it.
const END: &str = "\0";

/// A row with something in it.
pub struct Row {
    /// Where it starts in the file, from 1.
    pub line: usize,
    /// Up to the last that is filled.
    cells: StringRecord,
}

impl Row {
    /// Trimmed, and empty past the end.
    pub fn cell(&self, column: usize) -> &str {
        table::unguarded(self.cells.get(column).unwrap_or_default().trim())
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.width()).map(|column| self.cell(column))
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells().filter(|cell| !cell.is_empty())
    }

    pub fn place(&self) -> String {
        format!("row {}", self.line)
    }
}

pub struct Cells {
    pub rows: Vec<Row>,
}

impl Cells {
    /// The rows as far as any flaw, and the flaw, which matters only if this is the right separator.
    pub fn read(text: &str, separator: u8) -> (Self, Option<Refusal>) {
        let mut cells = Self { rows: Vec::new() };
        let flaw = cells.fill(text, separator).err();
        (cells, flaw)
    }

    fn fill(&mut self, text: &str, separator: u8) -> Result<(), Refusal> {
        // People type a space after a separator, which would make the quotation mark plain text.
        let between = char::from(separator);
        let text = format!("{}\n{END}", close_up(text, between));
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let (mut cells, mut line, mut counted) = (StringRecord::new(), 1, 0);
        let mut filled = 0;
        while reader.read_record(&mut cells)? && &cells[0] != END {
            // The reader's own count leaves out the blank lines just before a record.
            let from = cells.position().map_or(0, |place| place.byte() as usize);
            let start = text.len() - text[from..].trim_start_matches('\n').len();
            line += text[counted..start].matches('\n').count();
            counted = start;
            let blanks = cells.iter().rev().take_while(|cell| cell.trim().is_empty());
            let width = cells.len() - blanks.count();
            filled += cells
                .iter()
                .take(width)
                .filter(|cell| !cell.is_empty())
                .count();
            let flaw = if cells.as_slice().ends_with(END) {
                "a quotation mark is opened and never closed".to_owned()
            } else if width > MOST_COLUMNS {
                format!("a table may have at most {MOST_COLUMNS} columns")
            } else if filled > MOST_CELLS {
                format!(
                    "a table may have at most {} filled cells",
                    grouped(MOST_CELLS as u64)
                )
            } else if width > 0 && self.rows.len() == MOST_ROWS {
                format!(
                    "a table may have at most {} rows",
                    grouped(MOST_ROWS as u64)
                )
            } else {
                let cells = cells.iter().take(width).collect();
                self.rows.extend((width > 0).then_some(Row { line, cells }));
                continue;
            };
            return Err(Refusal::new(format!("row {line}: {flaw}")));
        }
        Ok(())
    }
}

/// Drops the spaces between a separator and a quotation mark that opens a cell.
fn close_up(text: &str, separator: char) -> String {
    let mut closed = String::with_capacity(text.len());
    for (index, piece) in text.split('"').enumerate() {
        let trimmed = piece.trim_end_matches(' ');
        let opens_cell = index % 2 == 0 && trimmed.ends_with(separator);
        closed.extend((index > 0).then_some('"'));
        closed.push_str(if opens_cell { trimmed } else { piece });
    }
    closed
}
