//! Lets a closure use the variable that its list came from: `board.columns().filter(|c| board.wins(c))`.
//!
//! Rhai locks that variable for the whole chain of calls, so the chain is made to start from a copy.

use itertools::Itertools;

use super::{
    lexer::{Kind, Token, code_tokens},
    lists::TAKING_CLOSURES,
};

/// These change their list, so they must not be given a copy.
const CHANGING: [&str; 4] = ["sort", "pop", "shift", "remove"];

/// The script with `[board][0]` in place of each such variable. No line moves.
pub(super) fn with_copies(code: &str) -> String {
    let tokens = code_tokens(code).collect_vec();
    let mut copied = code.to_owned();
    for (place, root) in tokens.iter().enumerate().rev() {
        let is_member = place > 0 && tokens[place - 1].text == "." && !is_range(&tokens[..place]);
        if root.kind == Kind::Word && !is_member && is_captured(root.text, &tokens[place + 1..]) {
            copied.replace_range(root.start..root.end(), &format!("[{}][0]", root.text));
        }
    }
    copied
}

fn is_range(before: &[Token]) -> bool {
    matches!(before, [.., first, _] if first.text == ".")
}

/// Whether a closure in the chain of calls that `rest` starts with mentions the variable.
fn is_captured(variable: &str, mut rest: &[Token]) -> bool {
    let (mut method, mut is_found) = ("", false);
    loop {
        rest = match rest {
            [dot, name, rest @ ..] if dot.text == "." && name.kind == Kind::Word => {
                method = name.text;
                if CHANGING.contains(&method) {
                    return false;
                }
                rest
            }
            [open, ..] if open.text == "[" || (open.text == "(" && !method.is_empty()) => {
                let (inside, rest) = rest.split_at(bracketed(rest));
                let mentions = |token: &Token| token.text == variable;
                is_found |= TAKING_CLOSURES.contains(&method) && inside.iter().any(mentions);
                rest
            }
            _ => return is_found,
        };
    }
}

/// How many tokens there are, from an opening bracket to the one that closes it.
fn bracketed(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let end = tokens.iter().position(|token| {
        match token.text {
            "(" | "[" => depth += 1,
            ")" | "]" => depth -= 1,
            _ => {}
        }
        depth == 0
    });
    end.map_or(tokens.len(), |end| end + 1)
}
