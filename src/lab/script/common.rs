//! The functions that every script has. Rhai's own mathematics is the system's, which differs from
//! one platform to another, so these use `libm`.

use rand::RngExt;
use rhai::{Array, Dynamic};

use super::{
    api::{Api, Outcome, number},
    context::{self, spend, with_random},
    knobs::FORM,
};

/// What `**` is read as, since the operator itself is built into Rhai.
pub(super) const POWER: &str = "pow";

pub(super) fn declare(api: &mut Api) {
    showing(api);
    remembering(api);
    chance(api);
    numbers(api);
}

fn showing(api: &mut Api) {
    let metric = |name: &str, value: Dynamic| -> Outcome<()> {
        let value = number(&value)?;
        context::with(|context| {
            let metrics = &mut context.effects.metrics;
            metrics.retain(|(known, _)| known != name);
            metrics.push((name.to_owned(), value));
        });
        Ok(())
    };
    let setting = |value: Dynamic, least: Dynamic, most: Dynamic| -> Outcome<Dynamic> {
        let (chosen, range) = (number(&value)?, number(&least)?..=number(&most)?);
        match range.contains(&chosen) && range.start() < range.end() {
            true if least.is_float() || most.is_float() => Ok(chosen.into()),
            true => Ok(value),
            false => Err(format!("The value must lie between the other two: `{FORM}`").into()),
        }
    };
    api.heading("Showing your work")
        .document(
            "print(value)",
            "Writes a line in Events. In text between backticks, `${x}` stands for the value of x.",
        )
        .function(
            "metric(\"name\", number)",
            "Adds a metric of your own, for Plots and What if.",
            metric,
        )
        .function(
            "setting(value, least, most)",
            "At the top, `const DEPTH = setting(4, 1, 8);` gives DEPTH a slider and a sweep.",
            setting,
        );
}

fn remembering(api: &mut Api) {
    let remember = |name: &str, value: Dynamic| -> Outcome<()> {
        Ok(context::with(|it| {
            it.effects.memory.remember(name, &value)
        })?)
    };
    let recall = |name: &str| context::with(|context| context.effects.memory.recall(name));
    api.heading("Memory")
        .function(
            "remember(\"name\", value)",
            "Keeps a number, text, a list or a map for later calls, until the run restarts.",
            remember,
        )
        .function(
            "recall(\"name\", otherwise)",
            "What was remembered under that name, or `otherwise` if nothing was.",
            move |name: &str, otherwise: Dynamic| recall(name).unwrap_or(otherwise),
        )
        .undocumented("recall", move |name: &str| recall(name).unwrap_or_default());
}

fn chance(api: &mut Api) {
    let between = |least: Dynamic, most: Dynamic| -> Outcome<Dynamic> {
        let (low, high) = (number(&least)?, number(&most)?);
        Ok(match (least.as_int(), most.as_int()) {
            (Ok(low), Ok(high)) if low <= high => {
                with_random(|random| random.random_range(low..=high)).into()
            }
            _ if low < high => {
                (low + (high - low) * with_random(|random| random.random::<f64>())).into()
            }
            _ => return Err("`random(least, most)` needs the lesser number first.".into()),
        })
    };
    // Places are drawn as `u32`, so that a browser draws the same ones.
    let place = |count: usize| with_random(|it| it.random_range(0..count as u32)) as usize;
    let pick = move |list: &mut Array| -> Outcome<Dynamic> {
        match list.len() {
            0 => Err("There is nothing to pick: the list is empty.".into()),
            count => Ok(list[place(count)].clone()),
        }
    };
    let shuffled = move |mut list: Array| -> Outcome<Array> {
        spend(list.len() as u64)?;
        (1..list.len()).for_each(|last| list.swap(last, place(last + 1)));
        Ok(list)
    };
    api.heading("Chance")
        .function(
            "random()",
            "A number from 0 up to 1. The run's seed decides it, so a replay draws the same.",
            || with_random(|random| random.random::<f64>()),
        )
        .function(
            "random(least, most)",
            "A number between the two. If both are whole it is too, and may be either end.",
            between,
        )
        .function("pick(list)", "One item, at random.", pick)
        .function("shuffled(list)", "A copy in a random order.", shuffled);
}

fn numbers(api: &mut Api) {
    let decimals: [(&str, fn(f64) -> f64); 9] = [
        ("sqrt", libm::sqrt),
        ("exp", libm::exp),
        ("ln", libm::log),
        ("sin", libm::sin),
        ("cos", libm::cos),
        ("tan", libm::tan),
        ("asin", libm::asin),
        ("acos", libm::acos),
        ("to_float", |x| x),
    ];
    for (name, f) in decimals {
        api.undocumented(name, move |x: Dynamic| -> Outcome<f64> {
            Ok(f(number(&x)?))
        });
    }
    let wholes: [(&str, fn(f64) -> f64); 4] = [
        ("round", libm::round),
        ("floor", libm::floor),
        ("ceil", libm::ceil),
        ("to_int", libm::trunc),
    ];
    for (name, f) in wholes {
        api.undocumented(name, move |x: Dynamic| -> Outcome<i64> {
            Ok(x.as_int().or_else(|_| number(&x).map(|x| f(x) as i64))?)
        });
    }
    let pairs: [(&str, fn(f64, f64) -> f64); 2] = [("atan2", libm::atan2), ("hypot", libm::hypot)];
    for (name, f) in pairs {
        api.undocumented(name, move |x: Dynamic, y: Dynamic| -> Outcome<f64> {
            Ok(f(number(&x)?, number(&y)?))
        });
    }
    let power = |base: Dynamic, exponent: Dynamic| -> Outcome<Dynamic> {
        let Some((base, exponent)) = (base.as_int().ok())
            .zip(exponent.as_int().ok())
            .filter(|&(_, exponent)| exponent >= 0)
        else {
            return Ok(libm::pow(number(&base)?, number(&exponent)?).into());
        };
        let power = (exponent.try_into().ok()).and_then(|exponent| base.checked_pow(exponent));
        Ok(power
            .ok_or("This power is too large for a whole number.")?
            .into())
    };
    let clamp = |x: Dynamic, least: Dynamic, most: Dynamic| -> Outcome<Dynamic> {
        Ok(match number(&x)? {
            value if value < number(&least)? => least,
            value if value > number(&most)? => most,
            _ => x,
        })
    };
    api.heading("Numbers")
        .document(
            "round(x); floor(x); ceil(x); to_int(x); to_float(x)",
            "To a whole number, and back. 7 / 2 is 3, but 7.0 / 2 is 3.5.",
        )
        .undocumented("clamp", clamp)
        .document(
            "abs(x); sign(x); min(a, b); max(a, b); clamp(x, least, most); is_even(n); is_odd(n)",
            "`min` and `max` also take a list.",
        )
        .undocumented(POWER, power)
        .document(
            "pow(x, y); sqrt(x); exp(x); ln(x); hypot(x, y)",
            "`x ** y` is `pow(x, y)`.",
        )
        .undocumented("PI", || std::f64::consts::PI)
        .document(
            "sin(x); cos(x); tan(x); asin(x); acos(x); atan2(y, x); PI()",
            "Angles are in radians.",
        );
}
