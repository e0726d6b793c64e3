//! The settings.

use super::script::STRATEGY;
use crate::{
    algorithms::tennis::{
        athlete::{Athlete, Level, Style},
        collision::Surface,
        court::Side,
        strategy::Strategy,
    },
    lab::prelude::*,
};

const PARABOLA: &[&str] = &["Parabola"];
const MATCH: &[&str] = &["Match"];
const PLAY: &[&str] = &["Play"];
const REAL: &[&str] = &["Match", "Play"];

#[derive(Resource, Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TennisSetup {
    /// How strong Far is.
    #[reflect(@Section::new("Opponent"), @Setting::new("").live().when("game", PLAY))]
    pub opponent: Level,
    /// Where Far likes to stand, and which shots they favour.
    #[reflect(@Setting::new("Far's style").live().when("game", PLAY))]
    pub opponent_style: Style,
    /// The script that chooses Far's shots.
    #[reflect(@Setting::script(STRATEGY, "opponent_style").live())]
    pub opponent_script: Script,
    /// How much is done for you.
    #[reflect(@Section::new("Help"), @Setting::new("").live().when("game", PLAY))]
    pub help: Help,
    /// Each shot's greatest height is drawn around this. Higher shots stay up longer.
    #[reflect(@Section::new("Shots"), @Setting::new("Apex height").range(0.5, 12.0).unit("m").live().when("game", PARABOLA))]
    pub apex: f64,
    /// How far a shot's apex may be from the setting, either way.
    #[reflect(@Setting::new("Apex spread").range(0.0, 80.0).unit("%").live().when("game", PARABOLA))]
    pub spread: f64,
    /// What is shown of the match so far.
    #[reflect(@Section::new("Show"), @Setting::new("").view().when("game", REAL))]
    pub report: Report,
    /// Where the stage is seen from.
    #[reflect(@Section::new("Camera"), @Setting::new("").view())]
    pub camera: Viewpoint,
    /// Draws the shot in flight from the side, with its numbers.
    #[reflect(@Setting::new("Side view").view())]
    pub side_view: bool,
    #[reflect(@Section::new("Near player"))]
    pub near: Skills,
    #[reflect(@Section::folded("Far player"))]
    pub far: Skills,
    /// Which physics there is, and who plays.
    #[reflect(@Section::new("Game"), @Setting::new(""))]
    pub game: Game,
    /// What the court is made of, which changes the bounce.
    #[reflect(@Setting::new("Surface").when("game", REAL))]
    pub surface: Surface,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Game {
    /// There is only gravity, and nobody misses the court.
    Parabola,
    /// Air, spin and errors, between two tour players.
    Match,
    /// The same, and you are Near.
    Play,
}

#[derive(Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Skills {
    /// How this player chooses a shot.
    #[reflect(@Setting::new("Aim").live().when("game", PARABOLA))]
    pub strategy: Strategy,
    /// How fast this player runs.
    #[reflect(@Setting::new("Top speed").range(1.0, 10.0).unit("m/s").live().when("game", PARABOLA))]
    pub speed: f64,
    /// The time from the other player's stroke to this one's first step.
    #[reflect(@Setting::new("Reaction time").range(0.0, 1.0).unit("s").live().when("game", PARABOLA))]
    pub reaction: f64,
    /// How far to the side this player's racket goes.
    #[reflect(@Setting::new("Reach").range(0.5, 2.0).unit("m").live().when("game", PARABOLA))]
    pub reach: f64,
    /// Where this player likes to stand, and which shots they favour.
    #[reflect(@Setting::new("Style").live().when("game", MATCH))]
    pub style: Style,
    /// The script that chooses this player's shots.
    #[reflect(@Setting::script(STRATEGY, "style").live())]
    pub script: Script,
    /// A harder serve is harder to return, and misses more often.
    #[reflect(@Setting::new("First serve").range(110.0, 250.0).unit("km/h").live().when("game", MATCH))]
    pub first_serve: f64,
    /// If this one misses too, the point is lost.
    #[reflect(@Setting::new("Second serve").range(110.0, 250.0).unit("km/h").live().when("game", MATCH))]
    pub second_serve: f64,
    /// How much risk this player takes to put the other in trouble. At 0 they only keep the ball in.
    /// A script judges that for itself.
    #[reflect(@Setting::new("Daring").range(0.0, 500.0).unit("%").live().when("game", MATCH))]
    pub daring: f64,
    /// How fast this player can run.
    #[reflect(@Setting::new("Sprint").range(3.0, 9.0).unit("m/s").live().when("game", MATCH))]
    pub sprint: f64,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Help {
    /// Runs for you, keeps your aim inside the lines, and blocks the ball back if you do not swing.
    Full,
    /// Only runs for you.
    Running,
    /// You run, aim and swing.
    Off,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Report {
    /// Only the score.
    Score,
    /// Serves, winners and errors, for each player.
    Statistics,
    /// Where the first and second serves landed.
    Serves,
    /// Where the other shots landed.
    Shots,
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
            opponent: Level::Beginner,
            opponent_style: Style::AllCourt,
            opponent_script: default(),
            help: Help::Full,
            apex: 2.4,
            spread: 25.0,
            report: Report::Score,
            camera: Viewpoint::Near,
            side_view: false,
            near: Skills::default(),
            far: Skills::default(),
            game: Game::Parabola,
            surface: Surface::Hard,
        }
    }
}

impl Default for Skills {
    fn default() -> Self {
        let tour = Level::Tour.athlete();
        Self {
            strategy: Strategy::Random,
            speed: 3.5,
            reaction: 0.45,
            reach: 0.9,
            style: tour.style,
            script: default(),
            first_serve: tour.serves[0],
            second_serve: tour.serves[1],
            daring: tour.daring * 100.0,
            sprint: tour.top_speed,
        }
    }
}

impl TennisSetup {
    pub(super) fn skills(&self, side: Side) -> &Skills {
        [&self.near, &self.far][side as usize]
    }

    /// The choice that can give this side to a script.
    pub(super) fn seat(&self, side: Side) -> &'static str {
        match (self.game, side) {
            (Game::Play, Side::Far) => "opponent_style",
            (_, Side::Far) => "far.style",
            (_, Side::Near) => "near.style",
        }
    }

    /// Whether there is air, and errors.
    pub(super) fn is_real(&self) -> bool {
        self.game != Game::Parabola
    }

    pub(super) fn athlete(&self, side: Side) -> Athlete {
        let skills = self.skills(side);
        match (self.game, side) {
            // A club player's arm on very quick legs.
            (Game::Play, Side::Near) => Athlete {
                top_speed: 5.7,
                reaction: 0.18,
                scatter: if self.help == Help::Full { 1.0 } else { 1.2 },
                ..Level::Club.athlete()
            },
            (Game::Play, Side::Far) => Athlete {
                style: self.opponent_style,
                ..self.opponent.athlete()
            },
            _ => Athlete {
                style: skills.style,
                top_speed: skills.sprint,
                daring: skills.daring / 100.0,
                serves: [skills.first_serve, skills.second_serve],
                ..Level::Tour.athlete()
            },
        }
    }
}
