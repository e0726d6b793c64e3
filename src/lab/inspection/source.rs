//! The source of a system, as it was compiled.

use std::borrow::Cow;

use crate::{
    lab::{registry::Entry, systems::SystemInfo},
    platform,
};

/// The system's function, with its comments.
pub fn source(demo: &Entry, system: &SystemInfo) -> Option<String> {
    let module = system.module.strip_prefix("glassbox::").unwrap_or_default();
    let files = [".rs", "/mod.rs"].map(|ending| module.replace("::", "/") + ending);
    let files = files.iter().filter_map(|path| platform::source_file(path));
    let mut texts = files.chain(demo.sources.iter().copied().map(Cow::from));
    texts.find_map(|text| Some(function(&text, &system.name)?.to_owned()))
}

/// As `rustfmt` lays a free function out: from the margin, to a `}` at the margin.
fn function<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let is_heading = |line: &str| {
        let rest = line.split_once(&format!("fn {name}")).map(|(_, rest)| rest);
        !line.starts_with([' ', '/']) && rest.is_some_and(|rest| rest.starts_with(['(', '<']))
    };
    let (mut start, mut end, mut has_begun) = (0, 0, false);
    for line in text.split_inclusive('\n') {
        end += line.len();
        has_begun |= is_heading(line);
        if has_begun && line.trim_end() == "}" {
            return Some(text[start..end].trim_end());
        }
        if !has_begun && !line.starts_with("///") {
            start = end;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_comes_with_its_comment_and_nothing_of_its_neighbours() {
        let wanted = "/// Falls.\npub fn fall<V>(\n    a: A,\n) {\n    if a {\n    }\n}";
        let text = format!("fn fall_over() {{\n}}\n\n// fn fall()\n{wanted}\n\nfn rise() {{\n}}\n");
        assert_eq!(function(&text, "fall"), Some(wanted));
        assert_eq!(function(&text, "float"), None);
    }
}
