//! How the paths of settings relate to each other.

use super::Changes;

/// Whether the changes can alter the value at `path`.
pub fn touches(changes: &Changes, path: &str) -> bool {
    changes.keys().any(|changed| overlap(changed, path))
}

/// Whether a change at one path can alter the value at the other. A range of a list, such as
/// `frames.3..4`, can move all its items.
pub fn overlap(one: &str, other: &str) -> bool {
    fn whole(path: &str) -> &str {
        let list = path
            .split_once("..")
            .and_then(|(start, _)| start.rsplit_once('.'));
        list.map_or(path, |(list, _)| list)
    }
    is_within(whole(one), whole(other)) || is_within(whole(other), whole(one))
}

/// Whether the value at `path` is that at `parent`, or a part of it.
pub fn is_within(path: &str, parent: &str) -> bool {
    let rest = path.strip_prefix(parent);
    rest.is_some_and(|rest| rest.is_empty() || (rest.starts_with('.') && !rest.starts_with("..")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_overlap_by_whole_names_in_both_directions() {
        let cases = [
            ("near", "near.speed", true),
            ("near.speed", "near.reach", false),
            ("trail", "trail_spacing", false),
            ("frames.3..4", "frames.5.0", true),
            ("frames.3.1..2", "frames.5.0", false),
            ("frames.30", "frames.3", false),
        ];
        for (one, other, expected) in cases {
            assert_eq!([overlap(one, other), overlap(other, one)], [expected; 2]);
        }
    }
}
