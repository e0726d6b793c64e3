//! What a script senses as one bird, and what it is asked. It sees the land as a map, with x east
//! and y north, and heights apart.

use bevy::math::DVec2;

use crate::lab::{
    prelude::*,
    script::{Api, Array, Dynamic, Hook, Outcome, Question, Vector, described, examples, number},
    words::figure,
};

pub const SEAT: &str = "urge";
/// Each is asked in every tick.
pub const MOST_BIRDS: usize = 500;

pub const URGE: &Hook = &Hook {
    title: "a bird's urge",
    functions: &[(
        "urge(bird)",
        "Gives the way that the bird wants to go: a vector, or `pull(vector, up)`. A length of 1 \
         is as hard as it can pull, and `vec(0, 0)` leaves it to its other urges.",
    )],
    examples: examples!("flock", ["starter", "lookout", "wary", "roost"]),
    operations: 10_000,
    declare,
};

/// One bird, and all that it senses.
#[derive(Clone, Serialize, Deserialize)]
pub struct Bird {
    pub number: usize,
    /// In seconds.
    pub age: f32,
    pub position: Vec3,
    pub velocity: Vec3,
    /// Above the ground, now and after a second's straight flight.
    pub heights: [f32; 2],
    pub neighbours: Vec<Flier>,
    pub hawks: Vec<Flier>,
}

/// Another bird, or a hawk.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Flier {
    pub offset: Vec3,
    pub velocity: Vec3,
}

/// A way on the map, and upwards.
#[derive(Clone, Copy)]
struct Pull(DVec2, f64);

fn from_above(way: Vec3) -> Vector {
    Vector(DVec2::new(way.x.into(), (-way.z).into()))
}

/// The world's x and z for a place on the map.
pub fn on_the_level(place: DVec2) -> Vec2 {
    Vec2::new(place.x as f32, -place.y as f32)
}

impl Question for Bird {
    const HOOK: &Hook = URGE;
    const FUNCTION: &str = "urge";

    /// No longer than 1.
    type Answer = Vec3;

    fn title(&self) -> String {
        format!("Bird {}", self.number)
    }

    fn arguments(&self) -> Vec<Dynamic> {
        vec![Dynamic::from(self.clone())]
    }

    fn read(&self, value: &Dynamic) -> Result<Vec3, String> {
        let Pull(way, up) = match value.read_lock::<Pull>() {
            Some(pull) => *pull,
            None if value.is::<Vector>() => Pull(Vector::read(value)?, 0.0),
            None => {
                return Err(format!(
                    "`urge` gave {}. Return a vector, such as `vec(1, 0)` for east or `vec(0, 0)` \
                     for no urge, or `pull(vector, up)` to climb too.",
                    described(value)
                ));
            }
        };
        let scale = way.abs().max_element().max(up.abs()).max(1.0);
        let level = on_the_level(way / scale);
        Ok(Vec3::new(level.x, (up / scale) as f32, level.y).clamp_length_max(1.0))
    }
}

fn list(fliers: &[Flier]) -> Array {
    fliers.iter().copied().map(Dynamic::from).collect()
}

fn declare(api: &mut Api) {
    let pull = |way: Dynamic, up: Dynamic| -> Outcome<Pull> {
        Ok(Pull(Vector::read(&way)?, number(&up)?))
    };
    api.heading("The bird")
        .kind::<Bird>("bird", |bird| format!("bird {}", bird.number))
        .kind::<Pull>("pull", |&Pull(way, up)| {
            let [x, y, up] = [way.x, way.y, up].map(figure);
            format!("pull(({x}, {y}), {up})")
        })
        .function(
            "pull(vector, up)",
            "An urge with a part upwards: 1 is a climb at full strength, and −1 a dive.",
            pull,
        )
        .property(
            "bird.position",
            "In metres east and north of the middle of the land.",
            |it: &Bird| from_above(it.position),
        )
        .property(
            "bird.velocity",
            "In metres a second, east and north.",
            |it: &Bird| from_above(it.velocity),
        )
        .property("bird.climb", "In metres a second, upwards.", |it: &Bird| {
            f64::from(it.velocity.y)
        })
        .property("bird.height", "In metres above the ground.", |it: &Bird| {
            f64::from(it.heights[0])
        })
        .property(
            "bird.height_ahead",
            "Its height in a second, if it flies straight on.",
            |it: &Bird| f64::from(it.heights[1]),
        )
        .property(
            "bird.neighbours",
            "A list of the birds that it heeds: up to 7, within 8 m.",
            |it: &Bird| list(&it.neighbours),
        )
        .property(
            "bird.hawks",
            "A list of the hawks within 16 m, nearest first: up to 7.",
            |it: &Bird| list(&it.hawks),
        )
        .property("bird.age", "In seconds.", |it: &Bird| f64::from(it.age))
        .property(
            "bird.number",
            "From 0. A chick takes the number of the bird that it replaces.",
            |it: &Bird| it.number as i64,
        );
    api.heading("A neighbour or a hawk")
        .kind::<Flier>("flier", |it| {
            format!("{} m away", figure(it.offset.length().into()))
        })
        .property(
            "other.offset",
            "The way from the bird to it, in metres east and north.",
            |it: &Flier| from_above(it.offset),
        )
        .property(
            "other.above",
            "How many metres higher it is.",
            |it: &Flier| f64::from(it.offset.y),
        )
        .property(
            "other.distance",
            "In metres, in a straight line.",
            |it: &Flier| f64::from(it.offset.length()),
        )
        .property(
            "other.velocity",
            "In metres a second, east and north.",
            |it: &Flier| from_above(it.velocity),
        )
        .property(
            "other.climb",
            "In metres a second, upwards.",
            |it: &Flier| f64::from(it.velocity.y),
        )
        .vectors();
}
