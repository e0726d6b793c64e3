//! Rhai's errors, in a learner's words.

use itertools::Itertools;
use rhai::{Dynamic, EvalAltResult as Error, LexError, ParseError, ParseErrorType, Position};

use super::{
    api::Api,
    budget::{Breach, ITEMS, KEYS, TEXT_BYTES},
    describing::{a_kind, cut, described},
    fault::Fault,
    habits,
    lexer::is_word_part,
};
use crate::lab::words::{count, grouped, sentence};

/// " Did you mean `columns`?", or what another language's word is here, or nothing.
pub(super) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    if let Some(advice) = habits::instead_of(word) {
        return format!(" {advice}");
    }
    let lower = word.to_lowercase();
    let distance = |name: &&str| strsim::osa_distance(&lower, &name.to_lowercase());
    let near = (known.into_iter().min_by_key(distance))
        .filter(|name| distance(name) <= (word.len() + 1) / 3);
    near.map(|name| format!(" Did you mean `{name}`?"))
        .unwrap_or_default()
}

pub(super) fn of_syntax(code: &str, ParseError(error, position): &ParseError) -> Fault {
    let last = code.lines().count().max(1) as u32;
    let mut fault = Fault::at(*position, "");
    fault.line = fault.line.min(last);
    if let Some(habit) = habits::habit(code, fault.line) {
        return habit;
    }
    let next_lines = code
        .lines()
        .skip(fault.line as usize - 1)
        .filter(|it| !it.trim().is_empty());
    let is_at_end = next_lines.clone().count() <= 1;
    let is_by_function = next_lines.take(2).any(|it| it.starts_with("fn "));
    let is_about_braces = match &**error {
        ParseErrorType::MissingToken(token, _) => token == "}" || is_by_function || is_at_end,
        other => *other == ParseErrorType::WrongFnDefinition,
    };
    if let Some(open) = habits::open_brace(code).filter(|_| is_about_braces) {
        return open;
    }
    let before = || habits::line_before(code, fault.line, position.position().unwrap_or(0));
    let (line, message) = match &**error {
        ParseErrorType::MissingToken(token, _) if token == ";" => (
            before(),
            "A statement ends with `;`. Is one missing here?".to_owned(),
        ),
        ParseErrorType::MissingToken(token, purpose) => {
            (before(), format!("Expected `{token}` {purpose}."))
        }
        ParseErrorType::BadInput(LexError::UnterminatedString) => (
            fault.line,
            "This text has no closing quotation mark.".to_owned(),
        ),
        ParseErrorType::BadInput(LexError::UnexpectedInput(found)) if found == "}" => (
            fault.line,
            "This `}` comes too soon, or is one too many.".to_owned(),
        ),
        ParseErrorType::BadInput(LexError::UnexpectedInput(found)) => (
            fault.line,
            format!("`{found}` does not belong here. Is something missing before it?"),
        ),
        ParseErrorType::Reserved(word) => {
            let advice =
                habits::instead_of(word).unwrap_or("If it is your own name, choose another.");
            (fault.line, format!("Scripts cannot use `{word}`. {advice}"))
        }
        ParseErrorType::AssignmentToConstant(name) => (fault.line, constant(name)),
        ParseErrorType::ExprTooDeep => (
            fault.line,
            "Too much is nested here. Move a part of it into a function or a variable.".to_owned(),
        ),
        other => (fault.line, tidied(other)),
    };
    Fault { line, message }
}

fn tidied(error: &impl ToString) -> String {
    let text = error.to_string().replace("Expecting", "Expected");
    sentence(text.trim_end_matches('.'))
}

fn constant(name: &str) -> String {
    let name = if name.is_empty() {
        "This"
    } else {
        &format!("`{name}`")
    };
    format!(
        "{name} cannot change, as it is a `const` or stands outside every function. To keep a \
         value between calls, use `remember` and `recall`."
    )
}

pub(super) fn unknown_variable<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let advice = match &*suggestion(name, known) {
        "" => format!(" Make one with `let {name} = …;`, or pass it to this function."),
        advice => advice.to_owned(),
    };
    format!("There is no variable `{name}` here.{advice}")
}

/// What stopped a running script, and where, if Rhai still knows.
pub(super) fn of_running(error: &Error, api: &Api) -> (Option<Position>, String) {
    let mut error = error;
    let mut position = error.position();
    while let Error::ErrorInFunctionCall(_, _, inner, _) = error {
        error = inner;
        position = Some(error.position())
            .filter(|it| !it.is_none())
            .unwrap_or(position);
    }
    let message = match error {
        // Each function that these pass through puts the place of its own call in them.
        Error::ErrorStackOverflow(_) => return (None, Breach::Depth.message()),
        Error::ErrorDataTooLarge(what, _) => return (None, too_large(what)),
        Error::ErrorRuntime(value, _) if value.is_string() => tidied_throw(value),
        Error::ErrorRuntime(value, _) => format!("The script threw {}.", described(value)),
        Error::ErrorVariableNotFound(name, _) => unknown_variable(name, []),
        Error::ErrorFunctionNotFound(call, _) => misused(call, api),
        Error::ErrorDotExpr(text, _) => unknown_property(text, api),
        Error::ErrorArrayBounds(0, ..) => "This list is empty.".to_owned(),
        &Error::ErrorArrayBounds(length, place, _) => format!(
            "This list has {}, at places 0 to {}, so there is none at {place}.",
            count(length as u64, "item", "items"),
            length - 1
        ),
        Error::ErrorIndexingType(kind, _) => format!(
            "Square brackets do not work on {}.",
            a_kind(kind.split(" [").next().unwrap_or(kind))
        ),
        Error::ErrorMismatchDataType(wanted, found, _) => {
            format!("Expected {}, but got {}.", a_kind(wanted), a_kind(found))
        }
        Error::ErrorFor(_) => "`for` needs a list, or a range such as `0..7`.".to_owned(),
        Error::ErrorAssignmentToConstant(name, _) => constant(name),
        Error::ErrorNonPureMethodCallOnConstant(..) => constant(""),
        Error::ErrorDataRace(name, _) => format!(
            "This closure uses `{name}` while going through it. Go through a copy, or use a loop."
        ),
        Error::ErrorArithmetic(text, _) => tidied(text),
        other => {
            let text = other.to_string();
            tidied(&text.split(" (line ").next().unwrap_or(&text))
        }
    };
    (Some(position).filter(|it| !it.is_none()), message)
}

fn tidied_throw(text: &Dynamic) -> String {
    let text = cut(&text.to_string(), 300);
    match text.ends_with(['.', '?', '!', '`']) {
        true => text,
        false => sentence(&text),
    }
}

fn too_large(what: &str) -> String {
    let (what, limit, unit) = match what {
        text if text.contains("string") => ("Some text", TEXT_BYTES, "bytes"),
        text if text.contains("map") => ("A map", KEYS, "keys, counting those inside it"),
        _ => ("A list", ITEMS, "items, counting those inside it"),
    };
    format!(
        "{what} grew past the limit of {} {unit}.",
        grouped(limit as u64)
    )
}

/// `call` is as Rhai gives it: "wins (board, f64)".
fn misused(call: &str, api: &Api) -> String {
    let (name, kinds) = call.split_once(" (").unwrap_or((call, ""));
    let kinds = kinds.strip_suffix(')').unwrap_or(kinds);
    let kinds = match kinds {
        "" => "no arguments".to_owned(),
        some => some.split(", ").map(a_kind).join(" and "),
    };
    let names = api.entries.iter().flat_map(|entry| entry.names());
    let usages = names
        .filter(|&(known, _)| known == name)
        .map(|(_, usage)| usage);
    let advice = match (
        name,
        usages
            .format_with(" or ", |it, f| f(&format_args!("`{it}`")))
            .to_string(),
    ) {
        ("append", _) => " To add one item, write `list.push(item)`.".to_owned(),
        (_, usages) if !usages.is_empty() => format!(" It is used as {usages}."),
        _ if kinds.contains("nothing") => {
            " A function that returns no value gives nothing, as a key that a map lacks does."
                .to_owned()
        }
        _ => String::new(),
    };
    format!("`{name}` does not work with {kinds}.{advice}")
}

/// `text` is as Rhai gives it: "Unknown property 'colums' - a getter is not registered for type 'board'".
fn unknown_property(text: &str, api: &Api) -> String {
    let Some((name, kind)) = text.split('\'').skip(1).step_by(2).collect_tuple() else {
        return tidied(&text);
    };
    let owner = sentence(&a_kind(kind));
    let owner = owner.trim_end_matches('.');
    if text.contains("setter") {
        return format!("{owner}'s `{name}` can be read, but not changed.");
    }
    let mut names = api.entries.iter().flat_map(|entry| entry.names());
    let own = (api.kinds.iter()).filter(|it| kind == it.name || kind == it.rust_name);
    let own = own.flat_map(|kind| kind.properties.iter().map(|&(name, _)| name));
    let advice = match names.find(|&(known, usage)| known == name && !usage.ends_with(is_word_part))
    {
        Some((_, usage)) if kind != "()" => format!(" It is used as `{usage}`."),
        _ => suggestion(name, own),
    };
    format!("{owner} has no `{name}`.{advice}")
}
