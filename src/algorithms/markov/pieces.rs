//! Taking a text apart: into the paragraphs that are its own, and those into words and stops.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

/// What ends a sentence, in the scripts that put spaces between words.
pub const STOPS: [&str; 11] = [".", "!", "?", "…", "।", "॥", "؟", "۔", "։", "።", "፧"];
/// In letters.
pub const LONGEST_WORD: usize = 10_000;
/// In bytes. Past this, hyphens are joining something other than a word.
const LONGEST_COMPOUND: usize = 100;
const HYPHENS: [&str; 3] = ["-", "\u{2010}", "\u{2011}"];

/// These lead on to something, so their dots never end a sentence.
const LEADING: [&str; 14] = [
    "mr", "mrs", "ms", "mx", "dr", "st", "messrs", "mme", "mlle", "e.g", "i.e", "cf", "viz", "vs",
];
/// The same, but only with a capital, since some are words too.
const TITLES: [&str; 17] = [
    "Prof", "Capt", "Col", "Gen", "Lt", "Lieut", "Maj", "Sgt", "Cpl", "Adm", "Rev", "Revd", "Hon",
    "Sen", "Gov", "Fr", "Mt",
];
/// The dots of these end a sentence only if a capital comes next.
const TRAILING: [&str; 33] = [
    "etc", "al", "jr", "sr", "esq", "inc", "ltd", "co", "corp", "dept", "approx", "vol", "vols",
    "fig", "figs", "pp", "ch", "chap", "eq", "ave", "rd", "ft", "lb", "lbs", "oz", "jan", "feb",
    "apr", "aug", "sept", "oct", "nov", "dec",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// A word whose dot may also be a stop.
    Abbreviation,
    Stop,
}

/// What lies between blank lines. Of a Project Gutenberg book, only those between its markers.
pub fn paragraphs(text: &str) -> impl Iterator<Item = &str> {
    books(text).into_iter().flat_map(|book| {
        let mut lines = book.split_inclusive('\n');
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = end;
            for line in lines.by_ref() {
                end += line.len();
                if line.trim_start().is_empty() {
                    break;
                }
            }
            (end > start).then(|| &book[start..end])
        })
    })
}

fn books(text: &str) -> Vec<&str> {
    let (mut books, mut start) = (Vec::new(), None);
    for (is_start, marker) in markers(text) {
        match (is_start, start.take()) {
            (true, _) => start = Some(marker.end),
            (false, Some(start)) => books.extend(text.get(start..marker.start)),
            (false, None) if books.is_empty() => books.push(&text[..marker.start]),
            (false, None) => {}
        }
    }
    match start {
        Some(start) => books.push(&text[start..]),
        None if books.is_empty() => books.push(text),
        None => {}
    }
    books
}

/// Whether each starts a book or ends one, and where it lies. A long title takes a second line.
fn markers(text: &str) -> impl Iterator<Item = (bool, Range<usize>)> {
    const STARS: &str = "***";
    let stars = text.match_indices('*').map(|(at, _)| at);
    let first_on_line = stars.filter(|&at| {
        let before = text[..at].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with('\n')
    });
    first_on_line.filter_map(|at| {
        let mut lines = text[at..].split_inclusive('\n');
        let line = lines.next()?;
        let words = line.strip_prefix(STARS)?.trim_start().to_ascii_uppercase();
        let is_start = words.starts_with("START OF");
        let is_closed = |line: &&str| line.trim_end().ends_with(STARS);
        let second = lines
            .next()
            .filter(|second| !is_closed(&line) && is_closed(second));
        ((is_start || words.starts_with("END OF")) && words.contains("PROJECT GUTENBERG"))
            .then(|| (is_start, at..at + line.len() + second.map_or(0, str::len)))
    })
}

/// Finds the likes of a genome much sooner than taking it apart would.
pub fn has_long_run(chunk: &str) -> bool {
    let mut runs = chunk.as_bytes().split(|byte| !byte.is_ascii_alphanumeric());
    chunk.len() > LONGEST_WORD && runs.any(|run| run.len() > LONGEST_WORD)
}

/// The words and stops of some text with no spaces in it, without its other punctuation.
pub fn pieces(chunk: &str) -> impl Iterator<Item = (&str, Kind)> {
    let is_word = |piece: &str| piece.chars().any(char::is_alphanumeric);
    let mut bounds = chunk.split_word_bound_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = bounds.find(|(_, piece)| is_word(piece) || STOPS.contains(piece))?;
        if !is_word(first) {
            return Some((first, Kind::Stop));
        }
        let mut end = start + first.len();
        while end - start < LONGEST_COMPOUND
            && bounds.next_if(|(_, next)| HYPHENS.contains(next)).is_some()
            && let Some((at, more)) = bounds.next_if(|(_, next)| is_word(next))
        {
            end = at + more.len();
        }
        let word = &chunk[start..end];
        let kind = chunk[end..].starts_with('.').then(|| shortened(word));
        let Some(kind) = kind.flatten() else {
            return Some((word, Kind::Word));
        };
        bounds.next();
        // "e.g." would look odd without its last dot, but "Mr" does not.
        Some((&chunk[start..end + usize::from(word.contains('.'))], kind))
    })
}

/// What kind of piece a word makes with the dot after it, if the dot is its own.
fn shortened(word: &str) -> Option<Kind> {
    let word = word.trim_start_matches('_');
    let is_among = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    let has_capital = word.starts_with(char::is_uppercase);
    let is_letters =
        |part: &str| part.chars().count() <= 2 && part.chars().all(char::is_alphabetic);
    let is_initial = has_capital && word.chars().count() == 1 && word != "I";
    if is_initial || is_among(&LEADING) || has_capital && is_among(&TITLES) {
        Some(Kind::Word)
    } else {
        let is_dotted = word.contains('.') && word.split('.').all(is_letters);
        (is_dotted || is_among(&TRAILING)).then_some(Kind::Abbreviation)
    }
}
