//! Tennis: land a ball anywhere, at any height, and see who can reach it.

mod arrow;
mod ball;
mod camera;
mod dead_ball;
mod figures;
mod narration;
mod panel;
mod places;
mod play;
mod players;
mod recap;
mod scenery;
mod scoreboard;
mod sim;
mod strike;
#[cfg(test)]
mod tests;
mod view;

pub use self::{
    ball::{Ball, ScriptedBall},
    figures::Limb,
    players::Player,
    view::BallShape,
};
use crate::{
    algorithms::tennis::{TICKS_A_SECOND, court::Side, strategy::Strategy},
    lab::prelude::*,
};

pub struct Tennis;

impl Demo for Tennis {
    const INFO: Info = Info {
        title: "Tennis",
        line: "Land a ball anywhere, at any height",
        group: Group::Motion,
        length: Length::Ticks(3600),
        keys: &[
            (
                "Click the court",
                "Set where the next shot to that side lands",
            ),
            ("V", "The next camera"),
            ("Drag, wheel", "Turn and zoom the orbiting camera"),
        ],
        bundled: bundled!("tennis", ["rally", "lobs", "drop-shots", "hardest", "flat"]),
    };
    /// Half an hour: a rally of high shots can last for minutes.
    const TRIAL_TICKS: u64 = 30 * 3600;
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = &[
        scenery::plugin,
        camera::plugin,
        figures::plugin,
        view::plugin,
        panel::plugin,
        scoreboard::plugin,
    ];

    type Setup = TennisSetup;
    type State = TennisState;
    type Action = TennisAction;

    fn rate(_: &TennisSetup) -> f64 {
        TICKS_A_SECOND
    }
}

#[derive(States, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub enum TennisState {
    /// The players take their places, and the server tosses the ball.
    #[default]
    Serving,
    Rally,
    PointOver,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum TennisAction {
    /// The next shot that may land on this spot will.
    Aim { x: f64, z: f64 },
}

#[derive(Resource, Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TennisSetup {
    /// Each shot's greatest height is drawn around this. Higher shots stay up longer.
    #[reflect(@Section::new("Shots"), @Setting::new("Apex height").range(0.5, 12.0).unit("m").live())]
    pub apex: f64,
    /// How far a shot's apex may be from the setting, either way.
    #[reflect(@Setting::new("Apex spread").range(0.0, 80.0).unit("%").live())]
    pub spread: f64,
    /// Where the stage is seen from.
    #[reflect(@Section::new("Camera"), @Setting::new("").view())]
    pub camera: Viewpoint,
    #[reflect(@Section::new("Near player"))]
    pub near: Skills,
    #[reflect(@Section::folded("Far player"))]
    pub far: Skills,
}

#[derive(Reflect, Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Skills {
    /// How this player chooses a shot.
    #[reflect(@Setting::new("Aim").live())]
    pub strategy: Strategy,
    /// How fast this player runs.
    #[reflect(@Setting::new("Top speed").range(1.0, 10.0).unit("m/s").live())]
    pub speed: f64,
    /// The time from the other player's stroke to this one's first step.
    #[reflect(@Setting::new("Reaction time").range(0.0, 1.0).unit("s").live())]
    pub reaction: f64,
    /// How far to the side this player's racket goes.
    #[reflect(@Setting::new("Reach").range(0.5, 2.0).unit("m").live())]
    pub reach: f64,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Viewpoint {
    /// Follows the near player.
    Near,
    /// Follows the far player.
    Far,
    /// From high behind the baseline, as on television.
    Broadcast,
    /// Drag to turn it, and use the wheel to zoom.
    Orbit,
}

impl Default for TennisSetup {
    fn default() -> Self {
        Self {
            apex: 2.4,
            spread: 25.0,
            camera: Viewpoint::Near,
            near: Skills::default(),
            far: Skills::default(),
        }
    }
}

impl Default for Skills {
    fn default() -> Self {
        Self {
            strategy: Strategy::Random,
            speed: 3.5,
            reaction: 0.45,
            reach: 0.9,
        }
    }
}

impl TennisSetup {
    fn skills(&self, side: Side) -> Skills {
        [self.near, self.far][side as usize]
    }
}
