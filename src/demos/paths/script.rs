//! The estimate of what is left: built in, or a script's.

use bevy::ecs::system::SystemParam;

use super::{Heuristic, PathsSetup};
use crate::{
    algorithms::paths::ground::{Cost, Directions, Ground},
    lab::{
        prelude::*,
        script::{Dynamic, Hook, Question, Vector, examples, number},
        words::figure,
    },
};

pub const SEAT: &str = "heuristic";
const HIGHEST: f64 = 1e7;

pub const HEURISTIC: &Hook = &Hook {
    title: "a heuristic for a grid",
    functions: &[(
        "estimate(here, goal)",
        "Gives h, a guess at the steps from one square to the other. Each has a column, x, and a \
         row, y, from 0 at the top left. If h is never too high, A* finds a shortest path.",
    )],
    examples: examples!("paths", ["starter", "straight-line", "manhattan", "hasty"]),
    operations: 10_000,
    declare: |api| _ = api.vectors(),
};

#[derive(Clone, Serialize, Deserialize)]
struct Reached {
    name: String,
    ends: [IVec2; 2],
}

impl Question for Reached {
    const HOOK: &Hook = HEURISTIC;
    const FUNCTION: &str = "estimate";

    type Answer = f64;

    fn title(&self) -> String {
        format!("Square {}", self.name)
    }

    fn arguments(&self) -> Vec<Dynamic> {
        (self.ends.map(|end| Dynamic::from(Vector(end.as_dvec2())))).into()
    }

    fn read(&self, value: &Dynamic) -> Result<f64, String> {
        match number(value)? {
            steps @ 0.0..=HIGHEST => Ok(steps),
            steps => Err(format!(
                "`estimate` gave {}. Return a number of steps from 0 to {}.",
                figure(steps),
                figure(HIGHEST)
            )),
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Estimator<'w> {
    setup: Res<'w, PathsSetup>,
    scripts: ResMut<'w, Scripts>,
}

impl Estimator<'_> {
    /// With its weight. The distance with no walls stands in for a script that has stopped.
    pub fn estimate(&mut self, ground: &Ground, from: IVec2, goal: IVec2) -> Cost {
        let chosen = match self.setup.heuristic {
            Heuristic::NoWalls => None,
            Heuristic::Manhattan => Some(Directions::Four.distance(from, goal)),
            Heuristic::Octile => Some(Directions::Eight.distance(from, goal)),
            Heuristic::StraightLine => Some(Cost::of((goal - from).as_dvec2().length())),
            Heuristic::Script => {
                let (name, ends) = (ground.name(from), [from, goal]);
                self.scripts.ask(SEAT, Reached { name, ends }).map(Cost::of)
            }
        };
        let estimate = chosen.unwrap_or_else(|| ground.directions.distance(from, goal));
        estimate.times(self.setup.weight)
    }
}
