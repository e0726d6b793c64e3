//! Lists, maps and strings. Most of their functions are Rhai's own. Those that take a closure are
//! written here, because Rhai's would let a script catch the breach of a budget.

use std::ops::Range;

use rhai::{Array, Dynamic, FnPtr, NativeCallContext as Caller};

use super::{
    api::{Api, Outcome, number},
    context::spend,
    describing::described,
};

/// The methods that take a closure. It can go nowhere else, so nothing can keep one: a chain of
/// closures that hold each other would escape the limits on size.
pub(super) const TAKING_CLOSURES: [&str; 7] =
    ["map", "filter", "find", "some", "all", "reduce", "sort"];

fn holds(caller: &Caller, test: &FnPtr, item: &Dynamic) -> Outcome<bool> {
    let verdict = test.call_raw(caller, None, [item.clone()])?;
    let complaint = |_| format!("Expected true or false, but got {}.", described(&verdict)).into();
    verdict.as_bool().map_err(complaint)
}

/// The first item for which the test gives `wanted`.
fn first(caller: &Caller, list: Array, test: &FnPtr, wanted: bool) -> Outcome<Option<Dynamic>> {
    for item in list {
        if holds(caller, test, &item)? == wanted {
            return Ok(Some(item));
        }
    }
    Ok(None)
}

/// By binary insertion, which is stable and ends whatever the closure says.
fn sort(caller: Caller, list: &mut Array, order: FnPtr) -> Outcome<()> {
    for next in 1..list.len() {
        let (mut low, mut high) = (0, next);
        while low < high {
            let middle = (low + high) / 2;
            let pair = [list[next].clone(), list[middle].clone()];
            let verdict = order.call_raw(&caller, None, pair)?;
            match (verdict.as_bool()).or_else(|_| number(&verdict).map(|it| it < 0.0))? {
                true => high = middle,
                false => low = middle + 1,
            }
        }
        list[low..=next].rotate_right(1);
    }
    Ok(())
}

fn extreme(list: &Array, sign: f64) -> Outcome<Dynamic> {
    spend(list.len() as u64)?;
    let mut best = list.first().ok_or("The list is empty.")?;
    for item in list {
        if sign * number(item)? > sign * number(best)? {
            best = item;
        }
    }
    Ok(best.clone())
}

fn sum(list: &mut Array) -> Outcome<Dynamic> {
    spend(list.len() as u64)?;
    let whole = (list.iter()).try_fold(0_i64, |sum, item| sum.checked_add(item.as_int().ok()?));
    Ok(match whole {
        Some(sum) => sum.into(),
        None => list.iter().map(number).sum::<Result<f64, _>>()?.into(),
    })
}

pub(super) fn declare(api: &mut Api) {
    let map = |caller: Caller, list: Array, change: FnPtr| -> Outcome<Array> {
        let changed = list.into_iter();
        (changed.map(|item| change.call_raw(&caller, None, [item]))).collect()
    };
    let filter = |caller: Caller, list: Array, test: FnPtr| -> Outcome<Array> {
        let kept = |item| Ok(holds(&caller, &test, &item)?.then_some(item));
        (list.into_iter().map(kept).filter_map(Result::transpose)).collect()
    };
    let find = |caller: Caller, list: Array, test: FnPtr| -> Outcome<Dynamic> {
        Ok(first(&caller, list, &test, true)?.unwrap_or_default())
    };
    let some = |caller: Caller, list: Array, test: FnPtr| -> Outcome<bool> {
        Ok(first(&caller, list, &test, true)?.is_some())
    };
    let all = |caller: Caller, list: Array, test: FnPtr| -> Outcome<bool> {
        Ok(first(&caller, list, &test, false)?.is_none())
    };
    let reduce = |caller: Caller, list: Array, join: FnPtr, start: Dynamic| -> Outcome<Dynamic> {
        (list.into_iter()).try_fold(start, |sum, item| join.call_raw(&caller, None, [sum, item]))
    };
    api.heading("Lists")
        .document(
            "list.len(); list.is_empty(); list.contains(item); list.index_of(item)",
            "A list is written `[4, 3, 5]`. `list[0]` is its first item, and `list[-1]` its last.",
        )
        .document(
            "list.push(item); list.pop(); list.shift(); list.insert(place, item); \
             list.remove(place); list.clear()",
            "`pop` takes the last item off, and `shift` the first.",
        )
        .document(
            "list.append(other); list.pad(length, item); list.truncate(length); \
             list.extract(place, length); list.reverse()",
            "`extract` gives a copy of a part. The others change the list.",
        )
        .undocumented("min", |list: &mut Array| extreme(list, -1.0))
        .undocumented("max", |list: &mut Array| extreme(list, 1.0))
        .function("list.sum()", "Adds up its numbers.", sum)
        .function(
            "list.sort()",
            "Least first. `list.sort(|a, b| b.score - a.score)` puts the highest score first.",
            sort,
        )
        .function("list.map(|item| ..)", "A list of what each gives.", map)
        .function("list.filter(|item| ..)", "The items that pass.", filter)
        .function("list.find(|item| ..)", "The first to pass, or `()`.", find)
        .function("list.some(|item| ..)", "Whether any passes.", some)
        .function("list.all(|item| ..)", "Whether every one passes.", all)
        .function(
            "list.reduce(|sum, item| .., start)",
            "Joins the items into one value.",
            reduce,
        )
        .undocumented("range", |end: i64| -> Range<i64> { 0..end })
        .document(
            "range(from, to, step)",
            "For loops. `0..3` counts 0, 1 and 2, and `1..=3` counts 1, 2 and 3.",
        );
    api.heading("Maps and text")
        .document(
            "map.keys(); map.values(); map.get(key)",
            "A map is written `#{ x: 1, y: 2 }`, and read as `map.x` or `map[\"x\"]`. \
             A key that it lacks gives `()`.",
        )
        .document(
            "text.split(between); text.starts_with(start); text.ends_with(end); \
             text.sub_string(place, length); text.chars()",
            "Strings join with `+`, and have `len`, `contains` and `index_of` too.",
        )
        .document(
            "to_string(value); type_of(value)",
            "A value as text, and the name of its type.",
        );
}
