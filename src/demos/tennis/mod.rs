//! Tennis: a ball on a parabola, a real match with air and errors, and that match to play in.
//!
//! The two games share the ball, the players and the score. `parabola` and `matchplay` each add
//! systems of their own, and `sim` puts them all in order.

mod ball;
mod matchplay;
mod parabola;
mod play;
mod players;
mod recap;
mod scoring;
mod script;
mod setup;
mod sim;
mod steps;
mod view;

pub use self::{
    ball::{Ball, ScriptedBall},
    parabola::Staged,
    players::Player,
    setup::{TennisSetup, Viewpoint},
    view::{BallShape, Bone, Limb},
};
use crate::{
    algorithms::tennis::{TICKS_A_SECOND, shots::Shot},
    lab::{contest::Contest, prelude::*},
};

pub struct Tennis;

impl Demo for Tennis {
    const INFO: Info = Info {
        title: "Tennis",
        line: "Learn the parabola, watch, or play",
        group: Group::Motion,
        length: Length::Ticks(3600),
        keys: &[
            (
                "Click the court",
                "Set where the next shot to that side lands",
            ),
            ("V", "The next camera"),
            ("Drag, wheel", "Turn and zoom the orbiting camera"),
            (
                "Playing: click the far side",
                "Serve or hit to there, best as the ring closes",
            ),
            ("Playing: arrows, then Space", "Aim, then serve or hit"),
            ("Playing: 1 to 5", "Topspin, flat, slice, drop shot or lob"),
            ("Playing: W A S D", "Run; or click your own side"),
            ("Playing: Backspace", "Try the point again"),
        ],
        bundled: bundled!(
            "tennis",
            [
                "rally",
                "stage",
                "match",
                "play",
                "your-player",
                "grass",
                "clay",
                "lobs",
                "drop-shots",
                "hardest",
                "flat"
            ]
        ),
    };
    /// Half an hour: a rally of high shots can last for minutes.
    const TRIAL_TICKS: u64 = 30 * 3600;
    const TOPICS: &str = "projectile motion, parabola, quadratic, trajectory, gravity, air resistance, vectors, physics, camera, game engine";
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = view::PLUGINS;
    const CONTEST: Option<Contest> = Some(scoring::CONTEST);

    type Setup = TennisSetup;
    type State = TennisState;
    type Action = TennisAction;

    fn rate(_: &TennisSetup) -> f64 {
        TICKS_A_SECOND
    }

    fn uses(setup: &TennisSetup, module: &str) -> bool {
        !module.contains(if setup.is_real() {
            "parabola"
        } else {
            "matchplay"
        })
    }
}

#[derive(States, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub enum TennisState {
    /// The players take their places, and the server tosses the ball.
    #[default]
    Serving,
    Rally,
    PointOver,
    /// After a fault or a let, before the serve is taken again.
    Fault,
    ChangingEnds,
    /// A person is setting a shot up.
    Staging,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum TennisAction {
    /// The next shot that may land on this spot will.
    Aim { x: f64, z: f64 },
    /// Sets a shot up on a parabola, and waits.
    Stage(Staged),
    /// Plays the shot that is set up.
    Hit,
    /// Ends staging.
    Resume,
    /// The person serves, or hits their next shot, at this spot.
    Swing { x: f64, z: f64, shot: Shot },
    /// The person runs this way until told otherwise. Each is −1, 0 or 1.
    Run { x: i8, z: i8 },
    /// The person runs to this spot.
    RunTo { x: f64, z: f64 },
}
