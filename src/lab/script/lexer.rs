//! Splits a script into words, numbers, strings and comments. Unlike Rhai's own tokenizer it keeps
//! every byte and never gives up, as an editor needs.

use std::iter;

pub const KEYWORDS: [&str; 20] = [
    "fn", "let", "const", "if", "else", "for", "in", "while", "loop", "do", "until", "switch",
    "break", "continue", "return", "true", "false", "throw", "try", "catch",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Space,
    Comment,
    Text,
    Number,
    Keyword,
    Word,
    /// One character.
    Symbol,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// In bytes.
    pub start: usize,
    /// From 1.
    pub line: u32,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

pub fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Slices that together are the whole of `code`.
pub fn tokens(code: &str) -> impl Iterator<Item = Token<'_>> {
    let (mut start, mut line) = (0, 1);
    iter::from_fn(move || {
        let rest = &code[start..];
        let run = |goes_on: fn(char) -> bool| rest.find(|c| !goes_on(c)).unwrap_or(rest.len());
        let (kind, length) = match rest.chars().next()? {
            '/' if rest.starts_with("//") => (Kind::Comment, run(|c| c != '\n')),
            '/' if rest.starts_with("/*") => {
                let end = rest[2..].find("*/").map(|end| end + 4);
                (Kind::Comment, end.unwrap_or(rest.len()))
            }
            quote @ ('"' | '\'' | '`') => (Kind::Text, quoted(rest, quote)),
            '0'..='9' => (Kind::Number, number(rest)),
            c if c.is_whitespace() => (Kind::Space, run(char::is_whitespace)),
            c if is_word_part(c) => match run(is_word_part) {
                length if KEYWORDS.contains(&&rest[..length]) => (Kind::Keyword, length),
                length => (Kind::Word, length),
            },
            c => (Kind::Symbol, c.len_utf8()),
        };
        let text = &rest[..length];
        let token = Token {
            kind,
            text,
            start,
            line,
        };
        start += length;
        line += text.matches('\n').count() as u32;
        Some(token)
    })
}

/// Without spaces and comments.
pub fn code_tokens(code: &str) -> impl Iterator<Item = Token<'_>> {
    tokens(code).filter(|token| !matches!(token.kind, Kind::Space | Kind::Comment))
}

/// Only a string in backticks goes on past the end of its line.
fn quoted(text: &str, quote: char) -> usize {
    let mut is_escaped = true;
    let end = text.find(|c| {
        let ends = (c == quote && !is_escaped) || (c == '\n' && quote != '`');
        is_escaped = c == '\\' && !is_escaped;
        ends
    });
    end.map_or(text.len(), |end| end + 1)
}

/// A point belongs to a number only if a digit follows, so `1..5` is two numbers.
fn number(text: &str) -> usize {
    let bytes = text.as_bytes();
    let goes_on = |at: usize| match bytes[at] {
        b'.' => bytes.get(at + 1).is_some_and(u8::is_ascii_digit),
        byte => byte.is_ascii_alphanumeric() || byte == b'_',
    };
    (0..bytes.len()).take_while(|&at| goes_on(at)).count()
}
