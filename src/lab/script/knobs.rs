//! The numbers that a script declares as settings: `const DEPTH = setting(4, 1, 8);`.
//!
//! A slider rewrites the first number in the text, so the text is all there is to save.

use std::ops::Range;

use super::lexer::{Kind, Token, code_tokens};
use crate::lab::words::figure;

pub(super) const FORM: &str = "const NAME = setting(value, least, most);";

/// One such declaration.
#[derive(Debug, Clone, PartialEq)]
#[doc(hidden)]
pub struct Knob {
    pub name: String,
    /// The comment at the end of its line, or on the line above.
    pub help: String,
    pub value: f64,
    pub range: (f64, f64),
    /// None of its three numbers has a decimal point.
    pub whole: bool,
    pub(super) place: Range<usize>,
}

pub(super) fn find(code: &str) -> Vec<Knob> {
    if !code.contains("setting") {
        return Vec::new();
    }
    let tokens: Vec<_> = code_tokens(code).collect();
    let starts = (0..tokens.len()).filter(|&at| matches!(tokens[at].text, "const" | "let"));
    starts.filter_map(|at| read(code, &tokens[at..])).collect()
}

fn read(code: &str, tokens: &[Token]) -> Option<Knob> {
    let [start, name, equals, call, open, rest @ ..] = tokens else {
        return None;
    };
    let is_declaration = (equals.text, call.text, open.text) == ("=", "setting", "(");
    let close = rest.iter().take(9).position(|token| token.text == ")");
    let close = close.filter(|_| is_declaration && name.kind == Kind::Word)?;
    let numbers = rest[..close].split(|token| token.text == ",");
    let numbers = numbers.map(|tokens| Some(tokens.first()?.start..tokens.last()?.end()));
    let [value, least, most] = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let parse = |place: &Range<usize>| {
        let number: f64 = code[place.clone()].replace('_', "").parse().ok()?;
        number.is_finite().then_some(number)
    };
    let after = code[most.end..].lines().next().unwrap_or_default();
    let above = code[..start.start]
        .trim_end_matches(' ')
        .lines()
        .next_back();
    let help = (after.split_once("//").map(|(_, comment)| comment))
        .or_else(|| above?.trim().strip_prefix("//"));
    Some(Knob {
        name: name.text.to_owned(),
        help: help.unwrap_or_default().trim().to_owned(),
        value: parse(&value)?,
        range: (parse(&least)?, parse(&most)?),
        whole: !code[value.start..most.end].contains(['.', 'e']),
        place: value,
    })
}

pub(super) fn turn(code: &str, name: &str, value: f64) -> Result<String, String> {
    let knobs = find(code);
    let Some(knob) = knobs.iter().find(|knob| knob.name == name) else {
        return Err(format!(
            "the script has no such setting; declare one with `{}`",
            FORM.replace("NAME", name)
        ));
    };
    let (least, most) = knob.range;
    if !(least..=most).contains(&value) || (knob.whole && value.fract() != 0.0) {
        let kind = if knob.whole { "whole number" } else { "number" };
        let [least, most] = [least, most].map(figure);
        return Err(format!("expected a {kind} from {least} to {most}"));
    }
    let point = if knob.whole || value.fract() != 0.0 {
        ""
    } else {
        ".0"
    };
    let mut code = code.to_owned();
    code.replace_range(knob.place.clone(), &format!("{value}{point}"));
    Ok(code)
}
