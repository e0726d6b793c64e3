//! Carries a person's comments from an old text into the one that replaces it.

use std::collections::BTreeMap;

use super::{
    children, span,
    tokens::{Kind, tokens},
};

struct Comment<'a> {
    text: &'a str,
    /// It follows something else on its line.
    is_trailing: bool,
    /// It is about the first value that starts at or after this byte.
    anchor: usize,
}

/// `new`, with each comment of `old` beside the value of the same name, or else beside the nearest
/// thing that holds it.
pub fn with_comments_of(old: &str, new: &str) -> String {
    let mut homes = Vec::new();
    let comments = comments(old);
    let whole = |text| super::single_value(text).unwrap_or(text);
    if !comments.is_empty() {
        Texts { old, new }.place(whole(old), whole(new), &comments, &mut homes);
    }
    let mut lines: BTreeMap<usize, Vec<&Comment>> = BTreeMap::new();
    for (at, comment) in homes {
        let line_start = new[..at].rfind('\n').map_or(0, |end| end + 1);
        lines.entry(line_start).or_default().push(comment);
    }

    let (mut out, mut copied) = (String::new(), 0);
    for (start, mut comments) in lines {
        let line = new[start..].lines().next().unwrap_or_default();
        let margin = &line[..line.len() - line.trim_start().len()];
        let trailing = comments.pop_if(|comment| comment.is_trailing);
        out += &new[copied..start];
        out.extend(comments.iter().flat_map(|above| [margin, above.text, "\n"]));
        out += line;
        out.extend(trailing.iter().flat_map(|beside| [" ", beside.text]));
        copied = start + line.len();
    }
    out + &new[copied..]
}

/// In the order of their anchors.
fn comments(text: &str) -> Vec<Comment<'_>> {
    let found = tokens(text).filter(|&(kind, _)| kind == Kind::Comment);
    let comment = |(_, comment)| {
        let at = span(text, comment).start;
        let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        Comment {
            text: str::trim_end(comment),
            is_trailing: !text[line_start..at].trim().is_empty(),
            anchor: line_start,
        }
    };
    found.map(comment).collect()
}

#[derive(Clone, Copy)]
struct Texts<'a> {
    old: &'a str,
    new: &'a str,
}

impl Texts<'_> {
    /// Finds a byte of the new text for each comment on or inside the value `old`.
    fn place<'c>(
        self,
        old: &str,
        new: &str,
        comments: &'c [Comment<'c>],
        homes: &mut Vec<(usize, &'c Comment<'c>)>,
    ) {
        let settle = |homes: &mut Vec<_>, at, comments: &'c [Comment<'c>]| {
            homes.extend(comments.iter().map(|comment| (at, comment)));
        };
        let (start, here) = (span(self.old, old).start, span(self.new, new));
        let (before, mut inside) =
            comments.split_at(comments.partition_point(|c| c.anchor <= start));
        settle(homes, here.start, before);
        if inside.is_empty() {
            return;
        }
        let successors: BTreeMap<_, _> = children(new).into_iter().collect();
        for (name, child) in children(old) {
            let end = span(self.old, child).end;
            let own;
            (own, inside) = inside.split_at(inside.partition_point(|c| c.anchor < end));
            match successors.get(&name) {
                Some(successor) => self.place(child, successor, own, homes),
                None => settle(homes, here.start, own),
            }
        }
        settle(homes, here.end - 1, inside);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_follow_their_values_and_none_is_dropped() {
        let old = "// Mine.\n(\n  // Slow.\n  b: (x: 1,\n y: \"//\"), // Wide.\n  a: 2, /* Two. */\n  \
                   // Gone.\n  c: 3,\n  // Last.\n)";
        let new = "(\n    a: 5,\n    b: (\n        x: 1,\n        y: \"//\",\n    ),\n)\n";
        let merged = with_comments_of(old, new);
        assert_eq!(
            merged,
            "// Mine.\n// Gone.\n(\n    a: 5, /* Two. */\n    // Slow.\n    b: (\n        x: 1,\n        \
             y: \"//\", // Wide.\n    ),\n// Last.\n)\n"
        );
        assert_eq!(with_comments_of(&merged, new), merged);
    }
}
