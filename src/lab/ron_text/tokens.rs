//! RON's brackets, commas, strings and comments, which its parser does not report.

use std::iter;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Space,
    Comment,
    Open,
    Close,
    Comma,
    /// A name, a number, a colon or a whole string.
    Other,
}

/// Slices that together are the whole of `text`.
pub(super) fn tokens(mut text: &str) -> impl Iterator<Item = (Kind, &str)> {
    iter::from_fn(move || {
        let run = |goes_on: fn(char) -> bool| text.find(|c| !goes_on(c)).unwrap_or(text.len());
        let (kind, length) = match text.chars().next()? {
            '(' | '[' | '{' => (Kind::Open, 1),
            ')' | ']' | '}' => (Kind::Close, 1),
            ',' => (Kind::Comma, 1),
            '/' if text.starts_with("//") => (Kind::Comment, run(|c| c != '\n')),
            '/' if text.starts_with("/*") => (Kind::Comment, block_comment(text)),
            quote @ ('"' | '\'') => (Kind::Other, quoted(text, quote)),
            c if c.is_whitespace() => (Kind::Space, run(char::is_whitespace)),
            c => {
                let word = || run(char::is_alphanumeric).max(c.len_utf8());
                (Kind::Other, raw_string(text).unwrap_or_else(word))
            }
        };
        let token;
        (token, text) = text.split_at(length);
        Some((kind, token))
    })
}

/// Block comments nest.
fn block_comment(text: &str) -> usize {
    let (mut depth, mut at) = (0, 0);
    while let Some(pair) = text.as_bytes().get(at..at + 2) {
        let step = match pair {
            b"/*" => 1,
            b"*/" => -1,
            _ => 0,
        };
        depth += step;
        at += if step == 0 { 1 } else { 2 };
        if depth == 0 {
            return at;
        }
    }
    text.len()
}

fn quoted(text: &str, quote: char) -> usize {
    let mut is_escaped = true;
    let end = text.find(|c| {
        let ends = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        ends
    });
    end.map_or(text.len(), |end| end + 1)
}

/// The length of `r#"…"#`, if that is how `text` starts.
fn raw_string(text: &str) -> Option<usize> {
    let fenced = text.strip_prefix('r')?;
    let body = fenced.trim_start_matches('#').strip_prefix('"')?;
    let close = format!("\"{}", &fenced[..fenced.len() - body.len() - 1]);
    Some(text.len() - body.len() + body.find(&close)? + close.len())
}
