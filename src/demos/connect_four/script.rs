//! What a script sees of a game, and what it is asked.

use crate::{
    algorithms::games::{
        Game, Move,
        connect_four::{
            Board, Grid,
            bits::{Bits, Wide},
        },
    },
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

pub const PLAYER: &Hook = &Hook {
    title: "a Connect Four player",
    functions: &[(
        "choose(board)",
        "Gives the column to play in, counted from 1 at the left.",
    )],
    examples: examples!(
        "connect-four",
        ["starter", "careful", "monte-carlo", "negamax"]
    ),
    operations: 20_000_000,
    declare: |api| {
        declare::<u64>(api);
        declare::<Wide>(api);
    },
};

/// The board, on a script's turn.
#[derive(Clone, Serialize, Deserialize)]
pub struct Turn(pub Board);

impl Question for Turn {
    const HOOK: &Hook = PLAYER;
    const FUNCTION: &str = "choose";

    type Answer = Move;

    fn title(&self) -> String {
        format!("Move {}", self.0.history().len() + 1)
    }

    fn arguments(&self) -> Vec<Dynamic> {
        let moves = self.0.history().to_vec();
        vec![match self.0.small_grid() {
            Some(game) => Dynamic::from(board::Board { game, moves }),
            None => Dynamic::from(board::Board {
                game: self.0.grid().clone(),
                moves,
            }),
        }]
    }

    fn read(&self, value: &Dynamic) -> Result<Move, String> {
        board::read_move(self.0.grid(), value)
    }
}

impl<B: Bits + 'static> Playable for Grid<B> {
    const PLACE: &str = "column";
    const FIRST: i64 = 1;

    fn places(&self) -> u8 {
        self.size().width()
    }

    fn picture(&self, latest: Option<Move>) -> Picture {
        let (width, height) = (self.size().width(), self.size().height());
        let piece = |column, row| self.disc(column, row).map_or(Piece::Hole, Piece::Disc);
        let rows = (0..height).rev();
        let top =
            |column| u16::from(height - self.height(column)) * u16::from(width) + u16::from(column);
        Picture {
            width,
            cells: (rows.flat_map(|row| (0..width).map(move |it| piece(it, row)))).collect(),
            latest: latest.map(top),
        }
    }
}

fn declare<B: Bits + 'static>(api: &mut Api) {
    type Seen<B> = board::Board<Grid<B>>;
    let blocks = |board: &mut Seen<B>, column: i64| -> Outcome<bool> {
        let (game, column) = (&board.game, place(&board.game, column)?);
        let other = game.to_move().other();
        Ok(game.outcome().is_none() && game.winning_columns(other).contains(column))
    };
    let cell = |board: &mut Seen<B>, column: i64, row: i64| {
        let size = board.game.size();
        let index = |number: i64, count: u8| {
            u8::try_from(number)
                .ok()?
                .checked_sub(1)
                .filter(|&it| it < count)
        };
        let cell = index(column, size.width()).zip(index(row, size.height()));
        board.owner(cell.and_then(|(column, row)| board.game.disc(column, row)))
    };
    let discs = |board: &mut Seen<B>, column: i64| -> Outcome<i64> {
        Ok(board.game.height(place(&board.game, column)?).into())
    };
    Seen::<B>::declare_kind(api.heading("The board"))
        .property(
            "board.columns()",
            "The open columns, from the left. There are none once the game is over.",
            Seen::<B>::open_places,
        )
        .function(
            "board.wins(column)",
            "Whether the side to move wins there.",
            Seen::<B>::wins,
        )
        .function(
            "board.blocks(column)",
            "Whether the other side would win there, if it were their turn.",
            blocks,
        )
        .function(
            "board.after(column)",
            "A new board with that move made, and the other side to move.",
            Seen::<B>::after,
        )
        .function(
            "board.playouts(column, games)",
            "Plays there, and then that many random games. Gives the score for the side to move, \
             from −1 (all lost) to 1 (all won).",
            Seen::<B>::playouts,
        )
        .function(
            "board.cell(column, row)",
            "1 for a disc of the side to move, −1 for the other's, and 0 for none or off the \
             board. Row 1 is the bottom.",
            cell,
        )
        .function("board.discs(column)", "How many discs it holds.", discs)
        .property("board.width", "Its columns.", |board: &Seen<B>| {
            i64::from(board.game.size().width())
        })
        .property("board.height", "Its rows.", |board: &Seen<B>| {
            i64::from(board.game.size().height())
        });
    Seen::<B>::declare_record(api).function(
        "mark(column, label)",
        "Writes a number or a word over a column, until your next move.",
        mark_place::<Grid<B>>,
    );
}
