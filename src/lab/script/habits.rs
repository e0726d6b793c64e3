//! Finds the true cause of a syntax error, where it is a habit from Python or a brace left open.

use itertools::Itertools;

use super::{
    fault::Fault,
    lexer::{Kind, Token, code_tokens},
};

/// What to write in place of a word from another language.
pub(super) fn instead_of(word: &str) -> Option<&'static str> {
    Some(match word {
        "def" | "function" => {
            "A function starts with `fn`, and has its lines in braces: `fn name(x) { … }`."
        }
        "elif" | "elseif" => "Write `else if`, as two words.",
        "True" => "Write `true`, with a small t.",
        "False" => "Write `false`, with a small f.",
        "None" | "null" | "nil" => "Write `()` for nothing.",
        "and" => "Write `&&` for “and”.",
        "or" => "Write `||` for “or”.",
        "not" => "Write `!` for “not”, and `!in` for “not in”.",
        "var" => "A variable starts with `let`.",
        "lambda" => "Write a closure between bars: `list.map(|x| x * 2)`.",
        "pass" => "An empty block is just `{ }`.",
        "import" | "math" => "There is nothing to import: `sqrt` and the like are always there.",
        "randint" | "uniform" => "Write `random(least, most)`.",
        "choice" => "Write `pick(list)`.",
        "str" => "Write `to_string(value)`.",
        "int" => "Write `to_int(x)`.",
        "float" => "Write `to_float(x)`.",
        "enumerate" => "Write `for (item, place) in list { … }`.",
        "global" => "Keep a value between calls with `remember` and `recall`.",
        _ => return None,
    })
}

/// The first habit at or before the line that Rhai blames.
pub(super) fn habit(code: &str, blamed: u32) -> Option<Fault> {
    let tokens = code_tokens(code).collect_vec();
    let lines = tokens.chunk_by(|a, b| a.line == b.line);
    let mut lines = lines.take_while(|line| line[0].line <= blamed);
    lines.find_map(|line| {
        Some(Fault {
            line: line[0].line,
            message: habit_in(line, line[0].line == blamed)?.to_owned(),
        })
    })
}

fn habit_in(line: &[Token], is_blamed: bool) -> Option<&'static str> {
    let next = |at: usize| line.get(at + 1).map_or("", |token| token.text);
    let is_header = matches!(line[0].text, "if" | "else" | "for" | "while" | "fn");
    let word = line
        .iter()
        .enumerate()
        .find_map(|(at, token)| match token.text {
            "#" if !matches!(next(at), "{" | "#") && !next(at).starts_with('"') => {
                Some("A comment starts with `//`.")
            }
            "def" | "elif" | "elseif" | "function" | "import" | "global"
                if at == 0 && next(at) != "=" =>
            {
                instead_of(token.text)
            }
            _ if !is_blamed => None,
            "elif" | "and" | "or" | "not" | "var" | "lambda" | "null" | "nil" => {
                instead_of(token.text)
            }
            "+" | "-" if next(at) == token.text => Some("Write `+= 1` or `-= 1`."),
            "“" | "”" | "‘" | "’" => {
                Some("Text goes between straight quotation marks: \"like this\".")
            }
            text if text.starts_with('\'') && text.chars().count() > 4 => {
                Some("Text goes between double quotation marks: \"like this\".")
            }
            "f" if next(at).starts_with('"') => {
                Some("Join values to text with `+`: `\"x is \" + x`.")
            }
            "for" if at > 0 && line[..at].iter().any(|it| it.text == "[") => {
                Some("Build a list with `list.filter(|x| …)`, `list.map(|x| …)` or a loop.")
            }
            _ => None,
        });
    let has_colon = is_header && line[line.len() - 1].text == ":";
    word.or(has_colon
        .then_some("A block goes in braces, `{` and `}`, in place of a colon and indentation."))
}

/// For a script with more `{` than `}`: the line whose `{` was most likely left open, going by the
/// indentation of the `}` that closes it.
pub(super) fn open_brace(code: &str) -> Option<Fault> {
    let indents = (code
        .lines()
        .map(|line| line.len() - line.trim_start().len()))
    .collect_vec();
    let indent = |token: &Token| indents.get(token.line as usize - 1).copied();
    let (mut open, mut suspect) = (Vec::new(), None);
    for token in code_tokens(code).filter(|token| token.kind == Kind::Symbol) {
        match token.text {
            "{" => open.push(token),
            "}" => {
                let opening = open.pop().filter(|it| indent(it) > indent(&token));
                suspect = suspect.or(opening);
            }
            _ => {}
        }
    }
    let last = open.pop()?;
    Some(Fault {
        line: suspect.unwrap_or(last).line,
        message: "The `{` on this line has no `}` to close it.".to_owned(),
    })
}

/// The last line with code on it, before `column` of `line`.
pub(super) fn line_before(code: &str, line: u32, column: usize) -> u32 {
    let text = code.lines().nth(line as usize - 1).unwrap_or_default();
    let is_first = text
        .chars()
        .take(column.saturating_sub(1))
        .all(char::is_whitespace);
    let earlier = code_tokens(code).take_while(|token| token.line < line);
    let earlier = earlier.last().filter(|_| is_first);
    earlier.map_or(line, |token| token.line)
}
