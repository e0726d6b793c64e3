//! Tables for a spreadsheet, in which people's text stays text.

use std::borrow::Cow;

use super::refusal::Refusal;

/// A spreadsheet would run a cell that starts with one of these.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Table {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// With a byte-order mark, for Excel.
    pub fn to_csv(&self) -> Result<String, Refusal> {
        Ok(format!("\u{feff}{}", self.separated(b',')?))
    }

    /// As a spreadsheet takes it from the clipboard.
    pub fn to_tabbed(&self) -> Result<String, Refusal> {
        self.separated(b'\t')
    }

    fn separated(&self, delimiter: u8) -> Result<String, Refusal> {
        let mut out = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .from_writer(Vec::new());
        for row in [&self.headings].into_iter().chain(&self.rows) {
            out.write_record(
                row.iter()
                    .map(|cell| guarded(&cell.replace('−', "-")).into_owned()),
            )?;
        }
        Ok(String::from_utf8(
            out.into_inner().map_err(|error| error.into_error())?,
        )?)
    }
}

/// Puts an apostrophe in front of text that would be taken for a formula. Numbers are left alone.
pub fn guarded(text: &str) -> Cow<'_, str> {
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    if text
        .trim_start_matches(['\'', ' '])
        .starts_with(FORMULA_STARTS)
        && !is_number
    {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// Undoes [`guarded`].
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|text| guarded(text) != *text)
        .unwrap_or(cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_text_and_come_back_whole() {
        for (text, cell) in [
            ("=1+1", "'=1+1"),
            ("-2.5", "-2.5"),
            ("-a", "'-a"),
            ("'=a", "''=a"),
            ("'tis", "'tis"),
        ] {
            assert_eq!((&*guarded(text), unguarded(cell)), (cell, text));
        }
    }
}
