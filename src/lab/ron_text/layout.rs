//! Where the lines of some RON end.

use std::ops::Range;

use super::{
    span,
    tokens::{Kind, tokens},
};

const WIDTH: usize = 100;
const INDENT: usize = 4;

/// The same value with no comments, spaced as [`compact`](super::compact) would space it.
pub fn on_one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    let mut last = (Kind::Open, "");
    for (kind, token) in tokens(text) {
        match (kind, last) {
            (Kind::Space | Kind::Comment, _) => continue,
            (Kind::Close, (Kind::Comma, _)) => _ = line.pop(),
            (_, (Kind::Comma, _) | (_, ":")) => line.push(' '),
            _ => {}
        }
        line.push_str(token);
        last = (kind, token);
    }
    line
}

/// With each long line broken at its outermost brackets, an item to a line, and so on inwards.
pub fn wrapped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut start = 0;
    // A line break inside a string ends no line.
    let breaks = tokens(text).filter(|&(kind, token)| kind == Kind::Space && token.contains('\n'));
    let ends = breaks.map(|(_, space)| span(text, space).start);
    for end in ends.chain([text.len()]) {
        let (line, content) = (&text[start..end], text[start..end].trim_start());
        let margin = &line[..line.len() - content.len()];
        out.push_str(margin);
        let indent = margin.rsplit('\n').next().unwrap_or_default().len();
        wrap(content, indent, &mut out);
        start = end;
    }
    out
}

fn wrap(line: &str, indent: usize, out: &mut String) {
    let is_long = indent + line.len() > WIDTH;
    let Some((inside, commas)) = is_long.then(|| widest_brackets(line)).flatten() else {
        return out.push_str(line);
    };
    let new_line = |out: &mut String, indent| {
        out.push('\n');
        out.extend(std::iter::repeat_n(' ', indent));
    };
    out.push_str(&line[..inside.start]);
    let mut start = inside.start;
    for end in commas.into_iter().chain([inside.end]) {
        new_line(out, indent + INDENT);
        wrap(line[start..end].trim(), indent + INDENT, out);
        out.push(',');
        start = end + 1;
    }
    new_line(out, indent);
    out.push_str(&line[inside.end..]);
}

/// What lies inside the line's widest pair of brackets, and the places of the commas that part it.
fn widest_brackets(line: &str) -> Option<(Range<usize>, Vec<usize>)> {
    let (mut depth, mut start, mut commas) = (0_usize, 0, Vec::new());
    let mut pairs = Vec::new();
    for (kind, token) in tokens(line) {
        let at = span(line, token).start;
        match (kind, depth) {
            (Kind::Open, 0) => start = at + 1,
            (Kind::Comma, 1) => commas.push(at),
            (Kind::Close, 1) if at > start => pairs.push((start..at, std::mem::take(&mut commas))),
            _ => {}
        }
        depth = (depth + usize::from(kind == Kind::Open))
            .saturating_sub(usize::from(kind == Kind::Close));
    }
    pairs.into_iter().max_by_key(|(inside, _)| inside.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_line_keeps_strings_as_they_are() {
        let text =
            "( a:[1 ,-2.5,\n], // b\n c /* d /* e */ */: \"x\\\", //\n y\", f: r#\"\" )\"#, )";
        assert_eq!(
            on_one_line(text),
            "(a: [1, -2.5], c: \"x\\\", //\n y\", f: r#\"\" )\"#)"
        );
    }

    #[test]
    fn long_lines_are_broken_until_they_fit() {
        let cubes = ["Cube(1, 2, 3)"; 9].join(", ");
        let text = format!("(\n    world: (name: \"a, [b]\", parts: [{cubes}], gaps: []),\n)\n");
        let wrapped = wrapped(&text);
        let parts = "            Cube(1, 2, 3),\n".repeat(9);
        assert_eq!(
            wrapped,
            format!(
                "(\n    world: (\n        name: \"a, [b]\",\n        parts: [\n{parts}        ],\n        \
                 gaps: [],\n    ),\n)\n"
            )
        );
        assert_eq!(on_one_line(&wrapped), on_one_line(&text));
    }
}
