//! `glassbox solve noughts`: a match code a line.

use std::{collections::BTreeMap, fmt};

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::{BadLine, Outcome, Problems};
use crate::algorithms::games::{
    Game, Move,
    noughts::{
        Match,
        exact::{Appraisal, appraise},
    },
};
use crate::algorithms::typed::filled_lines;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problems: Problems,
}

#[derive(Serialize)]
struct Answer {
    #[serde(serialize_with = "as_numbers")]
    values: BTreeMap<Move, Appraisal>,
    code: String,
}

fn as_numbers<S: Serializer>(
    values: &BTreeMap<Move, Appraisal>,
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_map(
        values
            .iter()
            .map(|(square, appraisal)| (square, appraisal.value())),
    )
}

pub fn run(args: &Args) -> Outcome {
    let text = args.problems.read()?;
    args.problems
        .answer(filled_lines(&text).map(|(line, code)| {
            let game: Match = code.parse().map_err(|fault| BadLine::new(line, fault))?;
            let values = game
                .moves()
                .map(|square| (square, appraise(game.board(), square)));
            Ok(Answer {
                values: values.collect(),
                code: game.to_string(),
            })
        }))
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.values.is_empty() {
            return write!(f, "The game is over for {}", self.code);
        }
        let values = self
            .values
            .iter()
            .map(|(square, value)| format!("{square}: {value}"));
        write!(f, "{} for {}", values.format(", "), self.code)
    }
}
