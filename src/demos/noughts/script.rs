//! What a script sees of a game, and what it is asked.

use crate::{
    algorithms::games::{Move, noughts::Board},
    lab::{
        prelude::*,
        script::{
            Api, Dynamic, Hook, Outcome, Question,
            board::{self, Playable, mark_place, place},
            examples,
            picture::{Picture, Piece},
        },
    },
};

pub(super) const PLAYER: &Hook = &Hook {
    title: "a noughts and crosses player",
    functions: &[(
        "choose(board)",
        "Gives the square to take: 0 to 8, row by row from the top left.",
    )],
    examples: examples!("noughts", ["starter", "careful", "minimax"]),
    operations: 20_000_000,
    declare,
};

/// The board and the moves so far, on a script's turn.
#[derive(Clone, Serialize, Deserialize)]
pub struct Turn(pub Board, pub Vec<Move>);

impl Question for Turn {
    const HOOK: &Hook = PLAYER;
    const FUNCTION: &str = "choose";

    type Answer = Move;

    fn title(&self) -> String {
        format!("Move {}", self.1.len() + 1)
    }

    fn arguments(&self) -> Vec<Dynamic> {
        let Self(game, moves) = self.clone();
        vec![Dynamic::from(Seen { game, moves })]
    }

    fn read(&self, value: &Dynamic) -> Result<Move, String> {
        board::read_move(&self.0, value)
    }
}

type Seen = board::Board<Board>;

impl Playable for Board {
    const PLACE: &str = "square";
    const FIRST: i64 = 0;

    fn places(&self) -> u8 {
        9
    }

    fn picture(&self, latest: Option<Move>) -> Picture {
        let piece = |square| self.mark(square).map_or(Piece::Blank, Piece::Mark);
        Picture {
            width: 3,
            cells: (0..9).map(piece).collect(),
            latest: latest.map(u16::from),
        }
    }
}

fn declare(api: &mut Api) {
    let blocks = |board: &mut Seen, square: i64| -> Outcome<bool> {
        let game = board.game.passed();
        Seen {
            game,
            moves: Vec::new(),
        }
        .wins(square)
    };
    let cell = |board: &mut Seen, square: i64| -> Outcome<i64> {
        Ok(board.owner(board.game.mark(place(&board.game, square)?)))
    };
    Seen::declare_kind(api.heading("The board"))
        .property(
            "board.squares()",
            "The open squares. There are none once the game is over.",
            Seen::open_places,
        )
        .function(
            "board.wins(square)",
            "Whether the side to move wins there.",
            Seen::wins,
        )
        .function(
            "board.blocks(square)",
            "Whether the other side would win there, if it were their turn.",
            blocks,
        )
        .function(
            "board.after(square)",
            "A new board with that move made, and the other side to move.",
            Seen::after,
        )
        .function(
            "board.playouts(square, games)",
            "Plays there, and then that many random games. Gives the score for the side to move, \
             from −1 (all lost) to 1 (all won).",
            Seen::playouts,
        )
        .function(
            "board.cell(square)",
            "1 for a mark of the side to move, −1 for the other's, and 0 for none.",
            cell,
        );
    Seen::declare_record(api).function(
        "mark(square, label)",
        "Writes a number or a word in a square, until your next move.",
        mark_place::<Board>,
    );
}
