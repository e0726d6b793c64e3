//! A hook's reference: what its scripts must have, what they can call, and their limits.

use super::{budget, compile, hook::Hook};

pub struct Line {
    pub heading: &'static str,
    pub usage: String,
    /// Code is in backticks.
    pub help: String,
}

const LANGUAGE: [(&str, &str); 5] = [
    (
        "let x = 3;  x += 1;",
        "A variable. A statement ends with `;`, and a comment starts with `//`.",
    ),
    (
        "if x > 1 && !done { … } else { … }",
        "`||` is “or”, and `==` and `!=` compare.",
    ),
    (
        "for x in list { … }  while x < 5 { … }",
        "With `break` and `continue`.",
    ),
    (
        "fn twice(x) { return 2 * x; }",
        "A function gets copies of its arguments, so changing a list there leaves the caller's alone.",
    ),
    (
        "const LIMIT = 7;",
        "Outside every function, a value that they can all read.",
    ),
];

pub fn of(hook: &'static Hook) -> Vec<Line> {
    let line = |heading, usage: &str, help: &str| Line {
        heading,
        usage: usage.to_owned(),
        help: help.to_owned(),
    };
    let own = (hook.functions.iter())
        .map(|(usage, help)| line("You write", &format!("fn {usage}"), help));
    let declared = compile::entries(hook).into_iter();
    let declared = declared.map(|it| line(it.heading, &it.usage.replace("; ", "  "), it.help));
    let language = LANGUAGE.map(|(usage, help)| line("The language", usage, help));
    let limits = budget::limits(hook.operations).map(|(limit, help)| line("Limits", &limit, help));
    own.chain(declared).chain(language).chain(limits).collect()
}
