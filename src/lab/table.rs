//! People's text in a CSV file, kept as text.

use std::borrow::Cow;

/// A spreadsheet would run a cell that starts with one of these.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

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
