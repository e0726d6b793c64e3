//! The settings from which every scene of particles is made.

use std::f32::consts::PI;

use crate::{
    algorithms::discs::Arena,
    lab::{colour::Colour, prelude::*},
};

pub const MOST_PARTICLES: u32 = 1_000_000;
/// On each axis, in metres a second.
pub const TOP_SPEED: f32 = 1000.0;
pub const MOST_KINDS: usize = 32;
/// The share of the box that colliding discs may cover.
const FULLEST: f32 = 0.7;
/// Colliding particles that may start from given points, where each touches all the others.
const MOST_IN_A_HEAP: u32 = 300;

#[derive(Resource, Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ParticlesSetup {
    /// How many there are at the start, divided between the kinds by their shares.
    #[reflect(@Section::new("Laws"), @Setting::new("Particles").range(0.0, MOST_PARTICLES as f64).logarithmic())]
    pub count: u32,
    /// The pull towards the floor.
    #[reflect(@Setting::new("Gravity").range(-30.0, 30.0).unit("m/s²").live())]
    pub gravity: f32,
    /// The share of its speed that a bounce gives back. At 1 no energy is lost.
    #[reflect(@Setting::new("Restitution").range(0.0, 1.0).live())]
    pub restitution: f32,
    /// How much surfaces grip as they touch.
    #[reflect(@Setting::new("Friction").range(0.0, 1.0).live())]
    pub friction: f32,
    /// How fast the air slows things down.
    #[reflect(@Setting::new("Air drag").range(0.0, 3.0).unit("/s").live())]
    pub drag: f32,
    /// Whether particles hit each other, or only the walls.
    #[reflect(@Setting::new("Collisions").live())]
    pub collisions: bool,

    /// What the first 200 particles leave behind them.
    #[reflect(@Section::new("Look"), @Setting::new("Trails").live())]
    pub trails: Trails,
    /// The time from one mark of a trail to the next.
    #[reflect(@Setting::new("Trail spacing").range(1.0, 30.0).unit("ticks").live())]
    pub trail_spacing: u32,
    /// Draws rings in place of solid discs.
    #[reflect(@Setting::new("Outlined").view())]
    pub outlined: bool,
    /// Shows the spread of speeds beside the box. It is always in the Plots tab.
    #[reflect(@Setting::new("Histogram on the stage").view())]
    pub histogram: bool,
    /// The colour inside the box.
    #[reflect(@Setting::authored().view())]
    pub background: Option<Colour>,

    /// From wall to wall.
    #[reflect(@Section::folded("Box"), @Setting::new("Width").range(1.0, 2000.0).unit("m").logarithmic())]
    pub width: f32,
    /// From floor to ceiling.
    #[reflect(@Setting::new("Height").range(1.0, 2000.0).unit("m").logarithmic())]
    pub height: f32,
    /// Above zero, the box keeps its shape but takes the size at which the particles cover this
    /// much of it.
    #[reflect(@Setting::new("Keep this full").range(0.0, 60.0).unit("%"))]
    pub fill: f32,

    /// What the particles are like, and how they start.
    pub kinds: Vec<Kind>,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trails {
    /// No trails.
    Off,
    /// Marks fade away in a second and a half.
    Fading,
    /// Marks stay.
    Lasting,
}

/// Particles that are alike.
#[derive(Reflect, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Kind {
    /// For the legend and the narration.
    pub name: String,
    pub colour: Colour,
    /// Its part of the count, against the shares of the other kinds.
    #[reflect(@Setting::new("Share").range(0.0, 1000.0).logarithmic())]
    pub share: u32,
    /// The radius in the middle of the range.
    #[reflect(@Setting::new("Radius").range(0.02, 100.0).unit("m").logarithmic())]
    pub radius: f32,
    /// How far a radius may differ from that, either way.
    #[reflect(@Setting::new("Variety").range(0.0, 90.0).unit("%"))]
    pub variety: f32,
    /// Mass is this times the area.
    #[reflect(@Setting::new("Density").range(0.1, 10.0).unit("kg/m²").logarithmic())]
    pub density: f32,
    /// Where they start, in shares of the box from its bottom left corner; or else all over it.
    #[reflect(@Setting::authored().range(0.0, 1.0))]
    pub from: Option<Vec2>,
    #[reflect(@Setting::authored().range(-TOP_SPEED as f64, TOP_SPEED as f64).unit("m/s"))]
    pub velocity: Vec2,
    /// The most that is added to the velocity or taken from it at random, on each axis.
    #[reflect(@Setting::authored().range(0.0, TOP_SPEED as f64).unit("m/s"))]
    pub scatter: Vec2,
    /// A gravity of their own, added to the box's.
    #[reflect(@Setting::authored().range(-100.0, 100.0).unit("m/s²"))]
    pub gravity: Vec2,
    /// How far a sine wave carries them above and below their path.
    #[reflect(@Setting::new("Wave height").range(0.0, 5.0).unit("m"))]
    pub wave: f32,
    /// The time from crest to crest.
    #[reflect(@Setting::new("Wave period").range(0.5, 20.0).unit("s"))]
    pub period: f32,
    /// Draws them as ovals with tails, facing the way that they go.
    #[reflect(@Setting::new("Fish"))]
    pub fish: bool,
}

impl Default for ParticlesSetup {
    fn default() -> Self {
        Self {
            count: 40,
            gravity: 0.0,
            restitution: 1.0,
            friction: 0.0,
            drag: 0.0,
            collisions: true,
            trails: Trails::Off,
            trail_spacing: 3,
            outlined: false,
            histogram: false,
            background: None,
            width: 16.0,
            height: 10.0,
            fill: 0.0,
            kinds: vec![Kind {
                scatter: Vec2::splat(5.0),
                ..default()
            }],
        }
    }
}

impl Default for Kind {
    fn default() -> Self {
        Self {
            name: "ball".to_owned(),
            colour: Colour::Blue,
            share: 1,
            radius: 0.3,
            variety: 0.0,
            density: 1.0,
            from: None,
            velocity: Vec2::ZERO,
            scatter: Vec2::ZERO,
            gravity: Vec2::ZERO,
            wave: 0.0,
            period: 3.0,
            fish: false,
        }
    }
}

impl Kind {
    /// The most that a radius differs from the middle one, in metres.
    pub fn radius_spread(&self) -> f32 {
        self.radius * self.variety / 100.0
    }

    fn mean_area(&self) -> f32 {
        PI * (self.radius * self.radius + self.radius_spread() * self.radius_spread() / 3.0)
    }
}

impl ParticlesSetup {
    pub fn arena(&self) -> Arena {
        Arena {
            size: self.size(),
            gravity: Vec2::NEG_Y * self.gravity,
            restitution: self.restitution,
            friction: self.friction,
            drag: self.drag,
            collisions: self.collisions,
        }
    }

    pub fn size(&self) -> Vec2 {
        let shape = Vec2::new(self.width, self.height);
        if self.fill == 0.0 {
            return shape;
        }
        // Below a hundredth of a per cent, a box would be too large to place things in exactly.
        let area = self.covered() * 100.0 / self.fill.max(0.01);
        let scale = (area / shape.element_product()).sqrt();
        shape * scale.max(2.0 * self.widest() / shape.min_element())
    }

    /// Each kind, and how many of it there are at the start.
    pub fn numbers(&self) -> impl Iterator<Item = (&Kind, u32)> {
        let total: u64 = self.kinds.iter().map(|kind| u64::from(kind.share)).sum();
        let up_to =
            move |shares: u64| (u64::from(self.count) * shares).div_ceil(total.max(1)) as u32;
        self.kinds.iter().scan(0, move |shares, kind| {
            let before = up_to(*shares);
            *shares += u64::from(kind.share);
            Some((kind, up_to(*shares) - before))
        })
    }

    /// The area of all the particles together.
    fn covered(&self) -> f32 {
        self.numbers()
            .map(|(kind, number)| kind.mean_area() * number as f32)
            .sum()
    }

    /// The greatest diameter.
    fn widest(&self) -> f32 {
        self.kinds
            .iter()
            .map(|kind| 2.0 * (kind.radius + kind.radius_spread()))
            .fold(0.0, f32::max)
    }

    pub fn check(&self) -> Result<(), Refusal> {
        if self.kinds.len() > MOST_KINDS || self.kinds.iter().all(|kind| kind.share == 0) {
            return Err(Refusal::of(
                "kinds",
                format!("give 1 to {MOST_KINDS} kinds, one at least with a share above 0"),
            ));
        }
        let size = self.size();
        if self.widest() > size.min_element() {
            let reason = format!(
                "a particle {:.2} m wide does not fit in a box of {} by {} m",
                self.widest(),
                size.x,
                size.y
            );
            return Err(Refusal::of("kinds", reason));
        }
        if !self.collisions {
            return Ok(());
        }
        if self.count > 1 && self.covered() > FULLEST * size.element_product() {
            let reason = format!(
                "{} colliding particles do not fit in this box; enlarge it, or set `fill` so that it grows",
                grouped(self.count.into())
            );
            return Err(Refusal::of("count", reason));
        }
        let heaped: u32 = self
            .numbers()
            .filter(|(kind, _)| kind.from.is_some())
            .map(|(_, number)| number)
            .sum();
        if heaped > MOST_IN_A_HEAP {
            return Err(Refusal::of(
                "count",
                format!("at most {MOST_IN_A_HEAP} colliding particles can start `from` a point"),
            ));
        }
        Ok(())
    }
}
