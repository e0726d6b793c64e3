//! Reading an answer that is one of a few words.

use itertools::Itertools;
use rhai::Dynamic;

use super::{describing::described, wording::suggestion};

/// The option that a script's text names, in any case. `what` is as in "Expected …": "a role".
pub fn one_of<T: Copy>(value: &Dynamic, what: &str, options: &[(&str, T)]) -> Result<T, String> {
    let text = value.as_immutable_string_ref().ok();
    let word = text.as_ref().map(|text| text.trim());
    let is_named = |name: &str| word.is_some_and(|word| word.eq_ignore_ascii_case(name));
    let found = options.iter().find(|(name, _)| is_named(name));
    found.map(|&(_, option)| option).ok_or_else(|| {
        let names = || options.iter().map(|&(name, _)| name);
        format!(
            "Expected {what} (\"{}\"), but got {}.{}",
            names().format("\", \""),
            described(value),
            word.map(|it| suggestion(it, names())).unwrap_or_default()
        )
    })
}
