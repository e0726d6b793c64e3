//! A spiral whose rule for turning is a script.

use super::ShapesSetup;
use crate::{
    algorithms::shapes::{self, Segment},
    lab::{
        prelude::*,
        script::{Dynamic, Hook, Question, described, examples, number},
    },
};

pub const SEAT: &str = "turn_at";
/// The highest that a script counts to.
pub const MOST_NUMBERS: u32 = 50_000;
/// For the whole figure, which is worked out before it is drawn.
const MOST_OPERATIONS: u64 = 10_000_000;

pub const RULE: &Hook = &Hook {
    title: "a spiral's rule for turning",
    functions: &[(
        "turn(n)",
        "Is called after each step, with n = 1, 2, 3 and so on. Gives the degrees to turn left, \
         or right if below 0. `true` turns by the Angle setting, and `false` goes straight on.",
    )],
    examples: examples!("shapes", ["starter", "primes", "widening", "dragon"]),
    operations: 50_000,
    declare: |_| {},
};

/// The number that the pen has counted to.
#[derive(Clone, Serialize, Deserialize)]
struct Step(u32);

#[derive(Clone, Serialize, Deserialize)]
enum Turn {
    Straight,
    ByTheSetting,
    Degrees(f64),
}

impl Question for Step {
    const HOOK: &Hook = RULE;
    const FUNCTION: &str = "turn";

    type Answer = Turn;

    fn title(&self) -> String {
        format!("Number {}", grouped(self.0.into()))
    }

    fn arguments(&self) -> Vec<Dynamic> {
        vec![i64::from(self.0).into()]
    }

    fn read(&self, value: &Dynamic) -> Result<Turn, String> {
        match value.as_bool() {
            Ok(true) => Ok(Turn::ByTheSetting),
            Ok(false) => Ok(Turn::Straight),
            Err(_) if value.is_int() || value.is_float() => Ok(match number(value)? {
                0.0 => Turn::Straight,
                degrees => Turn::Degrees(degrees % 360.0),
            }),
            Err(_) => Err(format!(
                "`turn({})` gave {}. Return a number of degrees, `true` to turn by the Angle \
                 setting, or `false` to go straight on.",
                self.0,
                described(value)
            )),
        }
    }
}

/// The figure as far as the script gets, and a sentence on why that is short of the count, if it is.
pub fn spiral(setup: &ShapesSetup, scripts: &mut Scripts) -> (Vec<Segment>, Option<String>) {
    let (mut turns, mut last, mut spent) = (Vec::new(), 0, 0);
    while last < setup.count && spent < MOST_OPERATIONS {
        last += 1;
        match scripts.ask(SEAT, Step(last)) {
            Some(Turn::Straight) => {}
            Some(Turn::ByTheSetting) => turns.push((last, setup.angle)),
            Some(Turn::Degrees(degrees)) => turns.push((last, degrees)),
            None => break,
        }
        spent += scripts.cost(SEAT);
    }
    let end = format!("The figure ends at {}", grouped(last.into()));
    let shortfall = match scripts.complaint(SEAT) {
        Some(complaint) => Some(format!("{complaint} {end}.")),
        None => (last < setup.count).then(|| {
            let (name, most) = (&setup.turn_at_script.name, grouped(MOST_OPERATIONS));
            format!("{end}: by then {name} had taken the {most} operations that a figure may.")
        }),
    };
    (shapes::uneven_spiral(&turns, last), shortfall)
}
