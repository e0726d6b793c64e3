//! Noughts and crosses, played by imagining random games, beside what perfect play knows.

mod analysis;
mod marks;
mod narration;
mod panel;
mod play;
mod script;
mod sim;
#[cfg(test)]
mod tests;
mod view;

use crate::{
    algorithms::games::{Move, Side, noughts::Match},
    lab::{
        contest::Contest,
        prelude::*,
        turns::{self, TurnBased, TurnStates},
    },
};

pub struct Noughts;

impl Demo for Noughts {
    const INFO: Info = Info {
        title: "Noughts and Crosses",
        line: "Imagine a thousand random games",
        group: Group::Games,
        length: Length::ToTheEnd,
        keys: &[
            ("Click, or 0 to 8", "Take a square"),
            ("Backspace", "Take back a move"),
            ("A", "Show or hide the analysis"),
            ("R", "A new game. A series keeps its score"),
            ("Enter, at the end", "Play again"),
            ("Ctrl+V", "Replay a match code"),
        ],
        bundled: bundled!(
            "noughts",
            [
                "series",
                "play",
                "blind-spot",
                "four-squares",
                "noise",
                "against-perfect",
                "your-player"
            ]
        ),
    };
    const TOPICS: &str =
        "tic-tac-toe, Monte Carlo, minimax, recursion, probability, artificial intelligence, AI";
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = &[view::plugin, panel::plugin];
    const CONTEST: Option<Contest> = Some(turns::contest::<Self>("code", 2));

    type Setup = NoughtsSetup;
    type State = NoughtsState;
    type Action = NoughtsAction;

    fn rate(setup: &NoughtsSetup) -> f64 {
        setup.pace
    }

    fn check(setup: &NoughtsSetup) -> Result<(), Refusal> {
        setup.opening().map(drop)
    }
}

impl TurnBased for Noughts {
    type Game = Match;
    type Turn = script::Turn;

    const SEATS: [&str; 2] = ["x", "o"];
    const STATES: TurnStates<NoughtsState> = TurnStates {
        new_turn: NoughtsState::NewTurn,
        thinking: NoughtsState::Imagining,
        choosing: NoughtsState::Choosing,
        waiting: NoughtsState::Waiting,
        moving: NoughtsState::Moving,
        over: NoughtsState::Over,
    };
    const CHOOSING_TICKS: u32 = 10;

    fn record(game: &Match) -> (Match, &[Move]) {
        (Match::new(game.starter()), game.squares())
    }

    fn turn(game: &Match) -> script::Turn {
        script::Turn(*game.board(), game.squares().to_vec())
    }

    fn is_person(setup: &NoughtsSetup, side: Side) -> bool {
        setup.player(side) == Player::Person
    }

    fn advises(setup: &NoughtsSetup) -> bool {
        setup.advice
    }

    fn is_series(setup: &NoughtsSetup) -> bool {
        setup.mode == Mode::Series
    }

    fn hides_analysis(setup: &NoughtsSetup) -> bool {
        setup.mode == Mode::Series && !setup.exact
    }
}

#[derive(States, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub enum NoughtsState {
    /// Random games are being played on from each open square.
    Imagining,
    /// A square has been chosen, and is shown for a moment before it is taken.
    Choosing,
    /// It is a person's turn.
    #[default]
    Waiting,
    /// Lasts no time: the chosen move is made.
    Moving,
    /// Lasts no time: the turn is handed to whoever is next.
    NewTurn,
    Over,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoughtsAction {
    Take(Move),
    /// Back to a person's last turn, or by one move if no person is playing.
    TakeBack,
    /// Starts the next game, and keeps the score.
    NewGame,
    /// Plays a match code from the empty board. If it is unfinished, the players go on from there.
    Replay(String),
}

#[derive(Resource, Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NoughtsSetup {
    /// A series against the computer, or one game to study.
    #[reflect(@Section::new("Players"), @Setting::new(""))]
    pub mode: Mode,
    /// Who plays the crosses, which are side A in a match code.
    #[reflect(@Setting::new("X").live())]
    pub x: Player,
    /// The script that plays X.
    #[reflect(@Setting::script(script::PLAYER, "x").live())]
    pub x_script: Script,
    /// Who plays the noughts, which are side B in a match code.
    #[reflect(@Setting::new("O").live())]
    pub o: Player,
    /// The script that plays O.
    #[reflect(@Setting::script(script::PLAYER, "o").live())]
    pub o_script: Script,
    /// Who moves first, unless the game starts from a match code.
    #[reflect(@Setting::new("First move").when("mode", &["Game"]))]
    pub starter: Mark,
    /// Random games played on from each open square. Four times as many halve the noise.
    #[reflect(@Section::new("Analysis"), @Setting::new("Games a square").range(1.0, 100_000.0).logarithmic().live())]
    pub games: u32,
    /// Scores the squares by playouts on a person's turn too.
    #[reflect(@Setting::new("Imagine on my turn too").live())]
    pub advice: bool,
    /// Shows what endless playouts would settle on, and how the game ends with perfect play (A).
    /// A series also shows the playouts.
    #[reflect(@Setting::new("Show exact values and verdicts").view())]
    pub exact: bool,
    /// Ticks in a second. Imagining takes 24.
    #[reflect(@Section::folded("More"), @Setting::new("Pace").range(1.0, 120.0).unit("a second").logarithmic().view())]
    pub pace: f64,
    /// A match code to start from, such as B24386.
    #[reflect(@Setting::new("Start from"))]
    pub code: String,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// Game after game, with the score kept and the analysis hidden until it is asked for.
    Series,
    /// One game between the two players below, with their thinking on show.
    Game,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Player {
    /// You, with the mouse or the keys 0 to 8.
    Person,
    /// Takes the square that does best in random games.
    Playouts,
    /// Knows every position, and never loses.
    Perfect,
    /// Playouts, with one game a square.
    Easy,
    /// Playouts, with 8 games a square.
    Medium,
    /// Playouts, with 1,000 games a square.
    Hard,
    /// Perfect, as the greatest strength of a series.
    Expert,
    /// A player that you write, in the Code drawer.
    Script,
}

impl Player {
    fn is_perfect(self) -> bool {
        matches!(self, Self::Perfect | Self::Expert)
    }
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    X,
    O,
}

impl Default for NoughtsSetup {
    fn default() -> Self {
        Self {
            mode: Mode::Game,
            x: Player::Playouts,
            x_script: default(),
            o: Player::Person,
            o_script: default(),
            starter: Mark::X,
            games: 1000,
            advice: false,
            exact: true,
            pace: 10.0,
            code: String::new(),
        }
    }
}

impl NoughtsSetup {
    fn player(&self, side: Side) -> Player {
        match side {
            Side::A => self.x,
            Side::B => self.o,
        }
    }

    /// The games that a side imagines from each square. A strength has a number of its own.
    fn games_of(&self, side: Side) -> u32 {
        match self.player(side) {
            Player::Easy => 1,
            Player::Medium => 8,
            Player::Hard => 1000,
            _ => self.games,
        }
    }

    fn opening(&self) -> Result<Match, Refusal> {
        match (self.code.trim(), self.starter) {
            ("", Mark::X) => Ok(Match::new(Side::A)),
            ("", Mark::O) => Ok(Match::new(Side::B)),
            (code, _) => code.parse().map_err(|fault| Refusal::of("code", fault)),
        }
    }
}
