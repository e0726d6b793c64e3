//! Recursive shapes: polygons inside polygons, the Sierpinski triangle, and counting spirals.

mod script;
mod sim;
mod svg;
mod view;

use crate::{algorithms::shapes::Condition, lab::prelude::*};

/// The most strokes in one figure.
const MOST_SEGMENTS: u64 = 3_000_000;

pub struct Shapes;

impl Demo for Shapes {
    const INFO: Info = Info {
        title: "Recursive shapes",
        line: "Nested polygons, and spirals",
        group: Group::Desk,
        length: Length::ToTheEnd,
        keys: &[
            ("Drag, wheel", "Pan and zoom"),
            ("Double click", "Show the whole figure"),
        ],
        bundled: bundled!(
            "shapes",
            [
                "pentagons",
                "twenty",
                "fifty",
                "sierpinski",
                "primes",
                "squares",
                "triangular",
                "fibonacci",
                "star",
                "your-rule"
            ]
        ),
    };
    const EXPORTS: &[Export] = &[Export {
        extension: "svg",
        about: "The whole figure, as lines",
        write: svg::write,
    }];
    const IS_RANDOM: bool = false;
    const TOPICS: &str = "recursion, fractal, Sierpinski, primes, sequences, geometry, turtle";
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = &[view::plugin];

    type Setup = ShapesSetup;
    type State = ShapesState;
    type Action = ();

    fn check(setup: &ShapesSetup) -> Result<(), Refusal> {
        let segments = u64::from(setup.sides) * u64::from(setup.depth + 1);
        if setup.figure == Figure::Polygons && segments > MOST_SEGMENTS {
            let (segments, most) = (grouped(segments), grouped(MOST_SEGMENTS));
            return Err(Refusal::of(
                "depth",
                format!("that would take {segments} strokes, and the limit is {most}"),
            ));
        }
        if setup.is_scripted() && setup.count > script::MOST_NUMBERS {
            let most = grouped(script::MOST_NUMBERS.into());
            let reason = format!("a script can count to {most} at most; lower Count to first");
            return Err(Refusal::of("count", reason));
        }
        Ok(())
    }
}

#[derive(States, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub enum ShapesState {
    #[default]
    Drawing,
    Finished,
}

#[derive(Resource, Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ShapesSetup {
    /// Which rule is repeated.
    #[reflect(@Section::new("Figure"), @Setting::new(""))]
    pub figure: Figure,
    /// The sides of each polygon.
    #[reflect(@Setting::new("Sides").range(3.0, 1000.0).logarithmic().when("figure", &["Polygons"]))]
    pub sides: u32,
    /// How many polygons go inside the first.
    #[reflect(@Setting::new("Depth").range(0.0, 100_000.0).logarithmic().when("figure", &["Polygons"]))]
    pub depth: u32,
    /// How many times the middles are cut out.
    #[reflect(@Setting::new("Levels").range(0.0, 13.0).when("figure", &["Sierpinski"]))]
    pub levels: u32,
    /// The numbers at which the pen turns left.
    #[reflect(@Setting::new("Turn at each").when("figure", &["Spiral"]))]
    pub turn_at: Condition,
    /// The script that says where the pen turns.
    #[reflect(@Setting::script(script::RULE, script::SEAT))]
    pub turn_at_script: Script,
    /// The number whose multiples are turned at.
    #[reflect(@Setting::new("Multiple of").range(1.0, 1000.0).logarithmic().when("turn_at", &["Multiple"]))]
    pub k: u32,
    /// How far the pen turns.
    #[reflect(@Setting::new("Angle").range(0.0, 360.0).unit("°").when("figure", &["Spiral"]))]
    pub angle: f64,
    /// The pen takes one step for each number up to this.
    #[reflect(@Setting::new("Count to").range(1.0, MOST_SEGMENTS as f64).logarithmic().when("figure", &["Spiral"]))]
    pub count: u32,
    /// How long the whole figure takes to draw.
    #[reflect(@Setting::new("Drawing time").range(0.1, 60.0).unit("s").logarithmic().live())]
    pub seconds: f64,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Figure {
    /// Each through the midpoints of the last.
    Polygons,
    /// A triangle with its middle cut out, over and over.
    Sierpinski,
    /// Count upwards, and turn left at certain numbers.
    Spiral,
}

impl ShapesSetup {
    fn is_scripted(&self) -> bool {
        self.figure == Figure::Spiral && self.turn_at == Condition::Script
    }
}

impl Default for ShapesSetup {
    fn default() -> Self {
        Self {
            figure: Figure::Polygons,
            sides: 5,
            depth: 18,
            levels: 7,
            turn_at: Condition::Prime,
            turn_at_script: default(),
            k: 7,
            angle: 90.0,
            count: 20_000,
            seconds: 8.0,
        }
    }
}
