//! Numbers and names as they read in a sentence.

/// `1234567` as "1,234,567".
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// "1 press", "2 presses".
pub fn count(number: u64, one: &str, many: &str) -> String {
    format!(
        "{} {}",
        grouped(number),
        if number == 1 { one } else { many }
    )
}

/// With its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// With a capital and a full stop.
pub fn sentence(text: &str) -> String {
    let stop = if text.ends_with(['.', '?']) { "" } else { "." };
    capitalised(text) + stop
}

/// `DropShots` or `drop_shots` as "Drop shots", and `AStar` as "A*".
pub fn spaced(name: &str) -> String {
    let mut words = String::new();
    for letter in name.replace("AStar", "A*").chars() {
        if letter == '_' || letter.is_uppercase() {
            words.push(' ');
        }
        if letter != '_' {
            words.extend(letter.to_lowercase());
        }
    }
    capitalised(words.trim_start())
}

/// As text in HTML or SVG, which stays text.
pub fn escaped(text: &str) -> String {
    let marks = [
        ('&', "&amp;"),
        ('<', "&lt;"),
        ('>', "&gt;"),
        ('"', "&quot;"),
    ];
    let text = text.replace(|c: char| c.is_control(), " ");
    marks
        .iter()
        .fold(text, |text, &(mark, entity)| text.replace(mark, entity))
}

/// A measured value to about four figures, with whole numbers in full.
pub fn figure(value: f64) -> String {
    let size = value.abs();
    let sign = if value < 0.0 { "−" } else { "" };
    if !(size == 0.0 || (1e-4..1e15).contains(&size)) {
        format!("{sign}{size:.2e}")
    } else if size.fract() == 0.0 || size >= 1000.0 {
        format!("{sign}{}", grouped(size.round() as u64))
    } else {
        let decimals = (3.0 - libm::log10(size).floor()).min(5.0) as usize;
        let digits = format!("{size:.decimals$}");
        format!(
            "{sign}{}",
            digits.trim_end_matches('0').trim_end_matches('.')
        )
    }
}

/// A figure with its unit, if it has one: "2.4 m", "25%".
pub fn amount(value: f64, unit: &str) -> String {
    let gap = if matches!(unit, "" | "%" | "°" | "×") {
        ""
    } else {
        " "
    };
    format!("{}{gap}{unit}", figure(value))
}

/// A number as a person types it. A comma is the decimal mark, unless numbers here run into
/// `thousands` and it stands where it would group them.
pub fn read_figure(text: &str, thousands: bool) -> Option<f64> {
    let text = text.trim().replace('−', "-");
    let whole_part = text.split('.').next()?;
    let is_grouped = thousands && whole_part.split(',').skip(1).all(|group| group.len() == 3);
    let value: f64 = text
        .replace(',', if is_grouped { "" } else { "." })
        .parse()
        .ok()?;
    value.is_finite().then_some(value)
}

/// A score from −1 to 1, to two places and with its sign: "+0.48", "−0.07", "0.00".
pub fn signed(value: f64) -> String {
    let sign = match (value * 100.0).round() {
        1.0.. => "+",
        ..=-1.0 => "−",
        _ => return "0.00".to_owned(),
    };
    format!("{sign}{:.2}", value.abs())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_read_well() {
        let cases = [
            (0.0, "0"),
            (0.25, "0.25"),
            (-3.300_000_1, "−3.3"),
            (100.001, "100"),
            (1_234_567.8, "1,234,568"),
            (2.5e-9, "2.50e-9"),
        ];
        for (value, text) in cases {
            assert_eq!(figure(value), text);
        }
    }

    #[test]
    fn a_typed_comma_groups_thousands_only_where_it_could() {
        let cases = [
            (" −2,5 ", true, Some(-2.5)),
            ("1,250,000", true, Some(1_250_000.0)),
            ("1,250.5", true, Some(1250.5)),
            ("1,250", false, Some(1.25)),
            ("1,2,3", true, None),
            ("inf", false, None),
        ];
        for (text, thousands, value) in cases {
            assert_eq!(read_figure(text, thousands), value, "{text}");
        }
    }

    #[test]
    fn names_become_words() {
        assert_eq!(spaced("DropShots"), "Drop shots");
        assert_eq!(spaced("AStar"), "A*");
        assert_eq!(spaced("ball_height"), "Ball height");
    }
}
