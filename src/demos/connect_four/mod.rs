//! Connect Four: players from a coin toss to perfect play, in a game, a series or a tournament.

mod analysis;
mod contest;
mod jobs;
mod layout;
mod league;
mod league_view;
mod narration;
mod panel;
mod play;
pub mod script;
mod sim;
#[cfg(test)]
mod tests;
mod thoughts;
mod tournament;
mod view;

use crate::{
    algorithms::games::{
        Move, Side,
        connect_four::{Board, Effort, Player, Simple, Size},
    },
    lab::{
        contest::Contest,
        prelude::*,
        turns::{TurnBased, TurnStates},
    },
};

pub struct ConnectFour;

impl Demo for ConnectFour {
    const INFO: Info = Info {
        title: "Connect Four",
        line: "From playouts to perfect play",
        group: Group::Games,
        length: Length::ToTheEnd,
        keys: &[
            ("Click, or 1 to 9", "Drop a disc in that column"),
            ("Arrows, Enter", "Choose a column and drop a disc"),
            ("Arrows, at the table", "Choose a pair, to list their games"),
            (
                "Backspace",
                "Take back a move, or go back to the tournament's table",
            ),
            ("A", "Show or hide the analysis"),
            ("R", "A new game. A series keeps its score"),
            ("Enter, at the end", "Play again"),
            ("Ctrl+V", "Set out a move list"),
        ],
        bundled: bundled!(
            "connect-four",
            [
                "series",
                "play",
                "smart-and-tree",
                "perfect",
                "analysis",
                "your-player",
                "tournament",
                "small",
                "large"
            ]
        ),
    };
    const TOPICS: &str = "Monte Carlo tree search, minimax, negamax, recursion, probability, game tree, artificial intelligence, AI";
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = &[view::plugin, panel::plugin];
    const CONTEST: Option<Contest> = Some(contest::CONTEST);

    type Setup = ConnectFourSetup;
    type State = ConnectFourState;
    type Action = ConnectFourAction;

    fn rate(setup: &ConnectFourSetup) -> f64 {
        setup.pace
    }

    fn check(setup: &ConnectFourSetup) -> Result<(), Refusal> {
        setup.opening().map(drop)
    }
}

impl TurnBased for ConnectFour {
    type Game = Board;
    type Turn = script::Turn;

    const SEATS: [&str; 2] = ["first", "second"];
    const STATES: TurnStates<ConnectFourState> = TurnStates {
        new_turn: ConnectFourState::NewTurn,
        thinking: ConnectFourState::Thinking,
        choosing: ConnectFourState::Choosing,
        waiting: ConnectFourState::Waiting,
        moving: ConnectFourState::Moving,
        over: ConnectFourState::Over,
    };
    const CHOOSING_TICKS: u32 = 8;

    fn record(board: &Board) -> (Board, &[Move]) {
        (Board::new(board.size()), board.history())
    }

    fn turn(board: &Board) -> script::Turn {
        script::Turn(board.clone())
    }

    fn is_person(setup: &ConnectFourSetup, side: Side) -> bool {
        setup.seat(side) == Seat::Person
    }

    fn is_series(setup: &ConnectFourSetup) -> bool {
        setup.mode == Mode::Series
    }

    fn hides_analysis(setup: &ConnectFourSetup) -> bool {
        setup.mode == Mode::Series && !setup.analysis
    }
}

#[derive(States, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub enum ConnectFourState {
    Thinking,
    /// A column has been chosen, and is shown for a moment before the disc drops.
    Choosing,
    /// It is a person's turn.
    #[default]
    Waiting,
    /// Lasts no time: the chosen move is made.
    Moving,
    /// Lasts no time: the turn is handed to whoever is next.
    NewTurn,
    Over,
    /// The tournament's table is filling, or full.
    Tournament,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum ConnectFourAction {
    /// In this column, counted from 1 as in a move list.
    Drop(u8),
    /// Back to a person's last turn, or by one move if no person is playing.
    TakeBack,
    /// Starts the next game, and keeps the score.
    NewGame,
    /// Replaces the game with a move list.
    SetOut(String),
    /// Replays a game of the tournament, counted from 1.
    Open(usize),
    /// Back from an opened game to the tournament.
    Close,
}

#[derive(Resource, Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ConnectFourSetup {
    /// A series against the computer, one game to study, or a tournament.
    #[reflect(@Section::new("Players"), @Setting::new(""))]
    pub mode: Mode,
    /// Who drops the first disc of a game.
    #[reflect(@Setting::new("Orange, first").live().when("mode", &["Series", "Game"]))]
    pub first: Seat,
    /// The script that plays Orange.
    #[reflect(@Setting::script(script::PLAYER, "first").live())]
    pub first_script: Script,
    /// Who drops the second disc of a game.
    #[reflect(@Setting::new("Blue, second").live().when("mode", &["Series", "Game"]))]
    pub second: Seat,
    /// The script that plays Blue.
    #[reflect(@Setting::script(script::PLAYER, "second").live())]
    pub second_script: Script,
    /// Labels each column with how the game ends after it, with perfect play (A). A series also
    /// shows what the computer thought.
    #[reflect(@Setting::new("Analyse each column").view())]
    pub analysis: bool,
    /// Games that Smart and Tree search imagine before each move.
    #[reflect(@Section::new("Thinking"), @Setting::new("Imagined games").range(200.0, 200_000.0).logarithmic().live().when("mode", &["Game", "Tournament"]))]
    pub games: u32,
    /// Positions that Perfect may search for one move, before it falls back on tree search.
    #[reflect(@Setting::new("Solver's budget").range(1000.0, 1e8).unit("nodes").logarithmic().live().when("mode", &["Game", "Tournament"]))]
    pub nodes: u64,
    /// Ticks in a second. Smart thinks for 12.
    #[reflect(@Setting::new("Pace").range(1.0, 200.0).unit("a second").logarithmic().view())]
    pub pace: f64,
    /// Columns. The solver needs width × (height + 1) to be 64 or less.
    #[reflect(@Section::folded("Board"), @Setting::new("Width").range(4.0, 16.0))]
    pub width: u8,
    /// Rows.
    #[reflect(@Setting::new("Height").range(4.0, 16.0))]
    pub height: u8,
    /// A move list to start from, such as 4453.
    #[reflect(@Setting::new("Start from"))]
    pub moves: String,
    /// Games between each pair of players, who take turns to start.
    #[reflect(@Section::folded("Tournament"), @Setting::new("Games a pair").range(1.0, 1000.0).logarithmic().when("mode", &["Tournament"]))]
    pub rounds: u32,
    /// Moves made at random at the start of each game, so that fixed rules do not repeat one game.
    #[reflect(@Setting::new("Random opening").range(0.0, 6.0).unit("moves").when("mode", &["Tournament"]))]
    pub random_opening: u8,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// Game after game, with the score kept and the analysis hidden until it is asked for.
    Series,
    /// One game between the two players below, with their thinking on show.
    Game,
    /// Every computer player against every other.
    Tournament,
}

/// Who plays a side.
#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    /// You, with the mouse or the keys.
    Person,
    /// Any open column.
    Random,
    /// The first open column from the left.
    Leftmost,
    /// The open column nearest the centre.
    Centre,
    /// The column just played, if it is open.
    Copycat,
    /// Wins if it can, else blocks a win, else plays at random.
    WinOrBlock,
    /// Imagines games between the simple players, and follows the tallies.
    Smart,
    /// Grows a tree of the moves that do best in random games (UCT).
    TreeSearch,
    /// Solves the position within its budget, else uses tree search.
    Perfect,
    /// Win or block, as the weakest strength of a series.
    Easy,
    /// Smart, with 200 imagined games.
    Medium,
    /// Tree search, with 10,000 imagined games.
    Hard,
    /// Perfect, with 1,000,000 nodes and 50,000 imagined games.
    Expert,
    /// A player that you write, in the Code drawer.
    Script,
}

impl Seat {
    fn player(self) -> Option<Player> {
        Some(match self {
            Self::Person | Self::Script => return None,
            Self::Random => Player::Simple(Simple::Random),
            Self::Leftmost => Player::Simple(Simple::Leftmost),
            Self::Centre => Player::Simple(Simple::Centre),
            Self::Copycat => Player::Simple(Simple::Copycat),
            Self::WinOrBlock | Self::Easy => Player::Simple(Simple::WinOrBlock),
            Self::Smart | Self::Medium => Player::Smart,
            Self::TreeSearch | Self::Hard => Player::TreeSearch,
            Self::Perfect | Self::Expert => Player::Perfect,
        })
    }
}

impl Default for ConnectFourSetup {
    fn default() -> Self {
        Self {
            mode: Mode::Game,
            first: Seat::Smart,
            first_script: default(),
            second: Seat::Person,
            second_script: default(),
            analysis: false,
            games: 10_000,
            nodes: 1_000_000,
            pace: 12.0,
            width: 7,
            height: 6,
            moves: String::new(),
            rounds: 20,
            random_opening: 2,
        }
    }
}

impl ConnectFourSetup {
    fn seat(&self, side: Side) -> Seat {
        match side {
            Side::A => self.first,
            Side::B => self.second,
        }
    }

    /// A script has a name of its own.
    fn name_of(&self, side: Side, seat: Seat) -> String {
        match (seat, side) {
            (Seat::Script, Side::A) => self.first_script.name.clone(),
            (Seat::Script, Side::B) => self.second_script.name.clone(),
            _ => narration::name(seat),
        }
    }

    fn effort(&self) -> Effort {
        Effort {
            games: self.games,
            nodes: self.nodes,
        }
    }

    /// A strength has an effort of its own, whatever the settings say.
    fn effort_of(&self, side: Side) -> Effort {
        let (games, nodes) = match self.seat(side) {
            Seat::Medium => (200, 0),
            Seat::Hard => (10_000, 0),
            Seat::Expert => (50_000, 1_000_000),
            _ => return self.effort(),
        };
        Effort { games, nodes }
    }

    fn opening(&self) -> Result<Board, Refusal> {
        let size = Size::new(self.width, self.height)?;
        Board::from_move_list(size, &self.moves).map_err(|fault| Refusal::of("moves", fault))
    }
}
