//! The shape, its moves and how it is seen.

use std::path::PathBuf;

use crate::{
    algorithms::wireframe::{Wireframe, moves::Move, obj, shapes},
    lab::{colour::Colour, files, prelude::*},
};

pub const MOST_MOVES: usize = 32;
/// No coordinate in a scene is further from zero than this.
pub const REACH: f32 = 1000.0;
/// The longest side of a model from a file.
const MODEL_SIZE: f32 = 4.0;

#[derive(Resource, Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WireframesSetup {
    /// The camera's angle of view. It backs away as the angle narrows, and at 0 there is no
    /// perspective: parallel edges stay parallel.
    #[reflect(@Section::new("View"), @Setting::new("Perspective").range(0.0, 120.0).unit("°").view())]
    pub perspective: f32,
    /// How many edge directions have theirs marked, the commonest first.
    #[reflect(@Setting::new("Vanishing points").range(0.0, 26.0).view())]
    pub vanishing_points: usize,
    /// At 1, everywhere that the shape will go just fits on the stage.
    #[reflect(@Setting::new("Zoom").range(0.3, 3.0).unit("×").logarithmic().view())]
    pub zoom: f32,
    /// Shows the matrix that takes the shape's own points to where they are now.
    #[reflect(@Setting::new("Matrix").view())]
    pub matrix: bool,
    /// Where the camera starts: degrees round to the right, and degrees up.
    #[reflect(@Setting::authored().range(-360.0, 360.0).unit("°").view())]
    pub camera: Vec2,

    /// How many earlier copies stay where they were.
    #[reflect(@Section::new("Steps"), @Setting::new("Copies kept").range(0.0, 500.0).logarithmic().live())]
    pub copies: usize,
    /// How many times the list of moves is made. At 0 it goes on for ever.
    #[reflect(@Setting::new("Steps, or 0 for ever").range(0.0, 10_000.0).logarithmic().live())]
    pub steps: u64,
    /// How fast the steps are played.
    #[reflect(@Setting::new("Pace").range(0.5, 60.0).unit("steps/s").logarithmic().view())]
    pub rate: f64,
    /// What one step does, in order.
    #[reflect(@Setting::authored().live())]
    pub moves: Moves,

    /// What is drawn, unless there is a file.
    #[reflect(@Section::new("Shape"), @Setting::new("Shape").unless("file"))]
    pub shape: Shape,
    /// A Wavefront OBJ model, drawn in place of the shape.
    #[reflect(@Setting::new("OBJ file").file(&["obj"]))]
    pub file: Option<PathBuf>,
    /// Along x.
    #[reflect(@Setting::new("Width").range(0.1, 10.0).unless("file"))]
    pub width: f32,
    /// Along y.
    #[reflect(@Setting::new("Height").range(0.1, 10.0).unless("file"))]
    pub height: f32,
    /// Along z.
    #[reflect(@Setting::new("Depth").range(0.1, 10.0).unless("file"))]
    pub depth: f32,
    /// The sides of a cylinder or a pointed shape, or the lines of a spray.
    #[reflect(@Setting::new("Sides").range(3.0, 100.0).when("shape", &["Cylinder", "Pointed", "Spray"]))]
    pub sides: u32,
    /// Keeps the shape as it was before any move, in red.
    #[reflect(@Setting::new("First copy in red").view())]
    pub first_in_red: bool,
    /// Of the shape and its copies.
    #[reflect(@Setting::authored().view())]
    pub colour: Colour,
    /// Where the shape's own origin starts.
    #[reflect(@Setting::authored().range(-REACH as f64, REACH as f64))]
    pub at: Vec3,
    /// For the written shape.
    #[reflect(@Setting::authored().range(-REACH as f64, REACH as f64))]
    pub points: Vec<Vec3>,
    /// For the written shape: each is a chain of points, counted from 0.
    pub lines: Vec<Vec<usize>>,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    /// A box.
    Cuboid,
    /// Two polygons, joined corner to corner.
    Cylinder,
    /// Triangles that meet in a point above and a point below.
    Pointed,
    /// Lines from one point.
    Spray,
    /// The points and lines written in the scene.
    Written,
}

#[derive(Reflect, Debug, Clone, PartialEq, Deref, DerefMut, Serialize, Deserialize)]
#[reflect(opaque)]
#[serde(transparent)]
pub struct Moves(pub Vec<Move>);

impl Default for WireframesSetup {
    fn default() -> Self {
        Self {
            perspective: 45.0,
            vanishing_points: 3,
            zoom: 0.9,
            matrix: true,
            camera: Vec2::new(35.0, 20.0),
            copies: 0,
            steps: 0,
            rate: 30.0,
            moves: Moves(vec![Move::Rotate {
                axis: Vec3::Y,
                degrees: 0.5,
                pivot: Vec3::ZERO,
            }]),
            shape: Shape::Cuboid,
            file: None,
            width: 2.0,
            height: 2.0,
            depth: 2.0,
            sides: 12,
            first_in_red: false,
            colour: Colour::Blue,
            at: Vec3::ZERO,
            points: vec![
                vec3(0.5, 0.5, 0.5),
                vec3(0.5, -0.5, -0.5),
                vec3(-0.5, 0.5, -0.5),
                vec3(-0.5, -0.5, 0.5),
            ],
            lines: vec![vec![0, 1, 2, 3, 0, 2], vec![1, 3]],
        }
    }
}

impl WireframesSetup {
    /// The shape before any move, about its own origin.
    pub fn wireframe(&self) -> Result<Wireframe, Refusal> {
        if let Some(path) = &self.file {
            let model = obj::read(&files::read_text(path, Megabytes(obj::MOST_MEGABYTES))?);
            return Ok(model
                .map_err(|error| Refusal::from(error).within(files::shown(path)))?
                .fitted(MODEL_SIZE));
        }
        let mut frame = match self.shape {
            Shape::Cuboid => shapes::cuboid(Vec3::ONE),
            Shape::Cylinder => shapes::cylinder(0.5, 1.0, self.sides),
            Shape::Pointed => shapes::bipyramid(0.5, 1.0, self.sides),
            Shape::Spray => shapes::spray(1.0, 30.0, self.sides),
            Shape::Written => {
                let ends = self
                    .lines
                    .iter()
                    .flat_map(|chain| chain.array_windows::<2>());
                Wireframe::from_lines(ends.map(|ends| ends.map(|point| self.points[point])))
            }
        };
        for point in &mut frame.points {
            *point *= Vec3::new(self.width, self.height, self.depth);
        }
        Ok(frame)
    }

    pub fn check(&self) -> Result<(), Refusal> {
        if self.moves.len() > MOST_MOVES {
            return Err(Refusal::of(
                "moves",
                format!("the limit is {MOST_MOVES} moves"),
            ));
        }
        let within = |vector: Vec3| vector.abs().cmple(Vec3::splat(REACH)).all();
        for (index, &next) in self.moves.iter().enumerate() {
            let is_sound = match next {
                Move::Rotate {
                    axis,
                    degrees,
                    pivot,
                } => within(axis) && within(pivot) && degrees.abs() <= 360.0,
                Move::Translate { by } => within(by),
            };
            if !is_sound {
                let reason = format!(
                    "coordinates run from −{REACH} to {REACH}, and degrees from −360 to 360"
                );
                return Err(Refusal::of(format!("moves.{index}"), reason));
            }
            if matches!(
                next,
                Move::Rotate {
                    axis: Vec3::ZERO,
                    ..
                }
            ) {
                return Err(Refusal::of(
                    format!("moves.{index}"),
                    "an axis of (0, 0, 0) points nowhere",
                ));
            }
        }
        for (index, chain) in self
            .lines
            .iter()
            .enumerate()
            .filter(|_| self.shape == Shape::Written)
        {
            if let Some(point) = chain.iter().find(|&&point| point >= self.points.len()) {
                let reason = format!(
                    "there is no point {point}; the {} are counted from 0",
                    count(self.points.len() as u64, "point", "points")
                );
                return Err(Refusal::of(format!("lines.{index}"), reason));
            }
        }
        Ok(())
    }
}
