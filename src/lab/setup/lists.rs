//! Changes to a stretch of a long list, at a cost that follows the change and not the list.
//!
//! The path `frames.3..5` names items 3 and 4 of `frames`, and `frames.3.2..2` the gap before item
//! 2 of its item 3. The value is a list of what goes in their place.

use std::{fmt, ops::Range};

use bevy::reflect::{PartialReflect, ReflectMut, ReflectPath};
use itertools::Itertools;

/// The trait itself is not imported, since its methods would hide those of every `Vec` here.
type List = dyn bevy::reflect::list::List;
type Item = Box<dyn PartialReflect>;

/// A stretch of the list that is a setting, or of a list within it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Stretch {
    pub setting: String,
    /// The way down from the setting to the list.
    within: Vec<usize>,
    items: Range<usize>,
}

impl Stretch {
    pub fn parse(path: &str) -> Option<Self> {
        let (head, end) = path.rsplit_once("..")?;
        let mut parts: Vec<_> = head.split('.').collect();
        let items = parts.pop()?.parse().ok()?..end.parse().ok()?;
        let first_number = parts.iter().position(|part| part.parse::<usize>().is_ok());
        let numbers = parts.split_off(first_number.unwrap_or(parts.len()));
        let within = numbers.into_iter().map(|number| number.parse().ok());
        Some(Self {
            setting: parts.join("."),
            within: within.collect::<Option<_>>()?,
            items,
        })
    }

    /// Cuts both versions of a setting down to the stretch in which they differ.
    pub fn between(setting: &str, old: &mut List, new: &mut List) -> Self {
        let (mut olds, mut news) = (old.drain(), new.drain());
        let start = shared(olds.iter().zip(&news));
        let tail = shared(olds[start..].iter().rev().zip(news[start..].iter().rev()));
        let items = start..olds.len() - tail;
        olds.drain(items.clone()).for_each(|item| old.push(item));
        let differing = news.drain(start..news.len() - tail);
        differing.for_each(|item| new.push(item));

        if (old.len(), new.len()) == (1, 1)
            && let Some((old, new)) = inner(old, 0).zip(inner(new, 0))
        {
            let mut stretch = Self::between(setting, old, new);
            stretch.within.insert(0, start);
            return stretch;
        }
        Self {
            setting: setting.to_owned(),
            within: Vec::new(),
            items,
        }
    }

    /// The path of its items in a setting that holds nothing else.
    pub fn path_alone(&self) -> String {
        self.setting.clone() + ".0".repeat(self.within.len()).as_str()
    }

    /// As RON, a setting that holds these items and nothing else.
    pub fn alone(&self, items: &str) -> String {
        let depth = self.within.len();
        format!("{}{items}{}", "[".repeat(depth), "]".repeat(depth))
    }

    /// Turns a setting that holds only the new items into `whole` with those in place. `None` if
    /// `whole` has no such stretch.
    pub fn splice(&self, setting: &mut List, whole: Vec<Item>) -> Option<()> {
        let alone = self
            .within
            .iter()
            .try_fold(&mut *setting, |list, _| inner(list, 0));
        let new = alone?.drain();
        setting.drain();
        whole.into_iter().for_each(|item| setting.push(item));
        let list = (self.within.iter()).try_fold(setting, |list, &index| inner(list, index))?;
        let mut items = list.drain();
        items.get(self.items.clone())?;
        items.splice(self.items.clone(), new);
        items.into_iter().for_each(|item| list.push(item));
        Some(())
    }
}

impl fmt::Display for Stretch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let within = self.within.iter().map(|index| format!("{index}."));
        write!(f, "{}.{}{:?}", self.setting, within.format(""), self.items)
    }
}

/// How many pairs are equal before the first that is not.
fn shared<'a>(pairs: impl Iterator<Item = (&'a Item, &'a Item)>) -> usize {
    let equal = pairs.take_while(|(a, b)| a.reflect_partial_eq(b.as_ref()) == Some(true));
    equal.count()
}

/// The setting at `path`, if it is a list.
pub(super) fn at<'a>(setup: &'a mut dyn PartialReflect, path: &str) -> Option<&'a mut List> {
    as_list(path.reflect_element_mut(setup).ok()?)
}

fn inner(list: &mut List, index: usize) -> Option<&mut List> {
    as_list(list.get_mut(index)?)
}

fn as_list(value: &mut dyn PartialReflect) -> Option<&mut List> {
    match value.reflect_mut() {
        ReflectMut::List(list) => Some(list),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stretch_turns_the_old_list_into_the_new() {
        let old = vec![vec![1, 2, 3], vec![4], vec![4]];
        let cases: [(Vec<Vec<i32>>, _); 5] = [
            (vec![vec![1, 9, 3], vec![4], vec![4]], "a.0.1..2"),
            (vec![vec![1, 2, 3], vec![4], vec![4], vec![4]], "a.3..3"),
            (vec![vec![1, 2, 3], vec![], vec![4]], "a.1.0..1"),
            (vec![vec![4], vec![4]], "a.0..1"),
            (vec![], "a.0..3"),
        ];
        for (new, path) in cases {
            let mut patched = new.clone();
            let stretch = Stretch::between("a", &mut old.clone(), &mut patched);
            assert_eq!(Stretch::parse(path).as_ref(), Some(&stretch));
            assert_eq!(stretch.to_string(), path);
            stretch
                .splice(&mut patched, List::drain(&mut old.clone()))
                .unwrap();
            assert_eq!(patched, new);
        }
        let beyond = Stretch::parse("a.2..4").unwrap();
        assert_eq!(
            beyond.splice(&mut old.clone(), List::drain(&mut old.clone())),
            None
        );
    }
}
