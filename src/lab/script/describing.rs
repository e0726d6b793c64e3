//! Values and types, as a sentence names them.

use rhai::Dynamic;

/// A value, for a sentence: "the text “4”", "nothing", "a list".
pub fn described(value: &Dynamic) -> String {
    match value.type_name() {
        "i64" | "f64" | "bool" => value.to_string(),
        "string" | "char" => format!("the text “{}”", cut(&value.to_string(), 24)),
        other => a_kind(other),
    }
}

/// From Rhai's name for a type, or Rust's.
pub(super) fn a_kind(name: &str) -> String {
    let plain = name.split('<').next().unwrap_or(name);
    let plain = plain.rsplit("::").next().unwrap_or(plain).to_lowercase();
    match &*plain {
        "()" => "nothing".to_owned(),
        "i64" => "a whole number".to_owned(),
        "f64" => "a decimal number".to_owned(),
        "bool" => "true or false".to_owned(),
        "string" | "immutablestring" | "&str | immutablestring | string" => "text".to_owned(),
        "char" => "a letter".to_owned(),
        "array" => "a list".to_owned(),
        "fn" => "a closure".to_owned(),
        name if name.starts_with(['a', 'e', 'i', 'o']) => format!("an {name}"),
        name => format!("a {name}"),
    }
}

pub(super) fn cut(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
