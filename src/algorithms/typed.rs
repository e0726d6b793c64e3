//! What the readers of typed problems share.

/// What may stand between numbers. Brackets and quotes come along when they are copied from code
/// or from a spreadsheet.
pub fn is_separator(letter: char) -> bool {
    matches!(
        letter,
        ',' | ';' | '|' | '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'' | '\u{feff}'
    ) || letter.is_whitespace()
}

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// A spreadsheet saves an empty row as its separators alone.
pub fn is_blank(line: &str) -> bool {
    line.chars().all(is_separator)
}

/// A line of words after `#` or `//`. A row of lights such as `#.x` is not one.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let is_letter = |letter: char| letter.is_alphabetic() && !"xX".contains(letter);
    (line.starts_with('#') || line.starts_with("//")) && line.contains(is_letter)
}

/// The lines that are neither blank nor comments, trimmed, with their numbers from 1.
pub fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !is_blank(line) && !is_comment(line))
}

/// Enough of some text to recognise it in a message.
pub fn excerpt(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut letters = text.chars().map(|c| if c == '\n' { ' ' } else { c });
    let start: String = letters.by_ref().take(SHOWN).collect();
    start + letters.next().map_or("", |_| "…")
}
