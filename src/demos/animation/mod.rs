//! Animation: place circles frame by frame in one pane, and watch them play in the other.

mod editor;
mod gif;
mod layout;
mod panel;
mod sim;
mod view;

use crate::{
    algorithms::flipbook,
    lab::{colour::Colour, prelude::*},
};

/// The size of the page. A circle's place is from its top left corner.
const PAGE: Vec2 = Vec2::new(400.0, 300.0);
const RADII: (f32, f32) = (3.0, 150.0);
const MOST_FRAMES: usize = 500;
const MOST_CIRCLES: usize = 100;

const LEAST_TICKS: u64 = 600;

pub struct Animation;

impl Demo for Animation {
    const INFO: Info = Info {
        title: "Animation",
        line: "Draw a flip-book, and ease it",
        group: Group::Desk,
        length: Length::Ticks(LEAST_TICKS),
        keys: &[
            ("Click", "Place a circle, or choose one or a frame"),
            ("Drag", "Move a circle, or resize it by its handle"),
            ("Delete, right click", "Delete a circle"),
            ("← and →", "The previous and the next frame"),
            ("N and D", "Insert a frame, and duplicate this one"),
        ],
        bundled: bundled!("animation", ["split", "bounce", "blank"]),
    };
    const EXPORTS: &[Export] = &[Export {
        extension: "gif",
        about: "The animation alone, with its own timing",
        write: gif::write,
    }];
    const IS_RANDOM: bool = false;
    const TOPICS: &str = "interpolation, easing, keyframes, drawing";
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = &[view::plugin, editor::plugin, panel::plugin];

    type Setup = AnimationSetup;
    type State = AnimationState;
    type Action = AnimationAction;

    /// A loop is played right round at least once.
    fn length(setup: &AnimationSetup) -> Length {
        if !setup.looped {
            return Length::ToTheEnd;
        }
        let hundredths = f64::from(setup.durations().iter().sum::<u32>());
        Length::Ticks(LEAST_TICKS.max((hundredths / sim::HUNDREDTHS_A_TICK) as u64 + 1))
    }

    fn check(setup: &AnimationSetup) -> Result<(), Refusal> {
        if !(1..=MOST_FRAMES).contains(&setup.frames.len()) {
            return Err(Refusal::of(
                "frames",
                format!("an animation has from 1 to {MOST_FRAMES} frames"),
            ));
        }
        match setup
            .frames
            .iter()
            .position(|frame| frame.len() > MOST_CIRCLES)
        {
            Some(frame) => Err(Refusal::of(
                format!("frames.{frame}"),
                format!("a frame may have at most {MOST_CIRCLES} circles"),
            )),
            None => Ok(()),
        }
    }
}

#[derive(States, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub enum AnimationState {
    #[default]
    Playing,
    Ended,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum AnimationAction {
    /// Plays from the first frame.
    Replay,
}

#[derive(Resource, Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AnimationSetup {
    /// How many frames go by in a second, on average.
    #[reflect(@Section::new("Playback"), @Setting::new("Speed").range(0.5, 50.0).unit("frames a second").logarithmic().live())]
    pub speed: f64,
    /// Frame durations follow a cosine, so that playback starts and ends slowly.
    #[reflect(@Setting::new("Ease in and out").live())]
    pub eased: bool,
    /// Circles glide from one frame to the next.
    #[reflect(@Setting::new("In-between frames").live())]
    pub in_between: bool,
    /// It starts again after the last frame.
    #[reflect(@Setting::new("Loop").live())]
    pub looped: bool,
    /// The frame being drawn on, from 0.
    #[reflect(@Setting::new("").live())]
    pub present: Cursor,
    /// The circles of each frame.
    #[reflect(@Setting::authored().live())]
    pub frames: Vec<Vec<Circle>>,
}

/// A setting, so that moving between frames is undone in step with the edits, but with no slider.
#[derive(Reflect, Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Cursor(pub usize);

/// As it is drawn on a frame.
#[derive(Reflect, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Circle {
    #[reflect(@Setting::authored().range(0.0, PAGE.x as f64))]
    pub x: f32,
    #[reflect(@Setting::authored().range(0.0, PAGE.y as f64))]
    pub y: f32,
    #[reflect(@Setting::authored().range(RADII.0 as f64, RADII.1 as f64))]
    pub radius: f32,
    #[serde(default)]
    pub ink: Colour,
}

impl Circle {
    fn centre(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    /// At whole units, and wholly on the page.
    fn placed(self, centre: Vec2, radius: f32) -> Self {
        let radius = radius.round().clamp(RADII.0, RADII.1);
        let Vec2 { x, y } = centre.round().clamp(Vec2::splat(radius), PAGE - radius);
        Self {
            x,
            y,
            radius,
            ..self
        }
    }
}

impl Default for AnimationSetup {
    fn default() -> Self {
        Self {
            speed: 5.0,
            eased: true,
            in_between: false,
            looped: true,
            present: Cursor(0),
            frames: vec![Vec::new()],
        }
    }
}

impl AnimationSetup {
    fn present(&self) -> usize {
        self.present.0.min(self.frames.len() - 1)
    }

    fn durations(&self) -> Vec<u32> {
        flipbook::durations(self.frames.len(), self.speed, self.eased)
    }

    /// What shows this far, from 0 to 1, through a frame's stay.
    fn picture(&self, frame: usize, through: f32) -> Vec<Circle> {
        let circles = &self.frames[frame];
        let Some(next) = self
            .frames
            .get(frame + 1)
            .filter(|next| self.in_between && !next.is_empty())
        else {
            return circles.clone();
        };
        let centres = |circles: &[Circle]| circles.iter().map(Circle::centre).collect::<Vec<_>>();
        let between = |(from, to): (usize, usize)| {
            let (from, to) = (circles[from], next[to]);
            let Vec3 { x, y, z: radius } = from
                .centre()
                .extend(from.radius)
                .lerp(to.centre().extend(to.radius), through);
            Circle {
                x,
                y,
                radius,
                ink: if through < 0.5 { from.ink } else { to.ink },
            }
        };
        flipbook::pairs(&centres(circles), &centres(next))
            .into_iter()
            .map(between)
            .collect()
    }
}
