//! The analysis switch: solves every column in the background, and labels each as it is answered.

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use super::{ConnectFourSetup, jobs::Judge, layout::Layout, play::Play};
use crate::{
    algorithms::games::{
        Game,
        connect_four::{
            Board,
            solver::{Solver, Verdict},
        },
    },
    lab::task,
    shell::prelude::*,
};

/// For one column. It is enough for any position on 7×6.
const MOST_NODES: u64 = 1 << 28;
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// In points. Narrower columns get a letter in place of a word.
const ROOM_FOR_WORDS: f32 = 44.0;

/// By column.
type Verdicts = [OnceLock<Verdict>; 16];

#[derive(Resource, Default)]
pub(super) struct Analysis {
    about: Option<Board>,
    /// Kept from move to move, since most of what it has proved still matters.
    solver: Option<Arc<OnceLock<Solver>>>,
    verdicts: Arc<Verdicts>,
    task: Option<Task<Result<(), Refusal>>>,
}

pub(super) fn follow_board(
    mut analysis: ResMut<Analysis>,
    mut wake: ResMut<Wake>,
    play: Res<Play>,
    setup: Res<ConnectFourSetup>,
) {
    let wanted = setup.analysis.then_some(&play.game);
    if analysis.about.as_ref() != wanted {
        let earlier = std::mem::take(&mut *analysis);
        if let Some(board) = wanted.cloned() {
            let fits = earlier
                .about
                .is_some_and(|about| about.size() == board.size());
            let fresh = || board.size().fits_a_word().then(Arc::default);
            analysis.solver = earlier.solver.filter(|_| fits).or_else(fresh);
            analysis.about = Some(board.clone());
            let verdicts = analysis.verdicts.clone();
            analysis.task = analysis.solver.clone().map(|solver| {
                Task::spawn(async move |progress| judge(&board, solver, &verdicts, progress).await)
            });
        }
    }
    if analysis.task.is_some() {
        wake.after(BETWEEN_LOOKS);
        finished(&mut analysis.task);
    }
}

/// The budget is raised in steps, so that easy columns do not wait behind hard ones.
async fn judge(
    board: &Board,
    solver: Arc<OnceLock<Solver>>,
    verdicts: &Verdicts,
    progress: &Progress,
) -> Result<(), Refusal> {
    for step in (0..5).rev() {
        for column in board.size().centre_out() {
            let known = &verdicts[usize::from(column)];
            if known.get().is_some() || !board.moves().contains(column) {
                continue;
            }
            let job = Judge {
                board: board.clone(),
                column,
                nodes: MOST_NODES >> (3 * step),
                solver: Some(solver.clone()),
            };
            if let Some(verdict) = task::answer(&job, progress).await? {
                known.get_or_init(|| verdict);
            }
        }
    }
    Ok(())
}

pub(super) fn draw(mut stage: ResMut<Stage>, analysis: Res<Analysis>, layout: Res<Layout>) {
    let Some(board) = &analysis.about else {
        return;
    };
    if analysis.solver.is_none() {
        let at = Vec2::new(layout.board.center().x, layout.verdicts);
        stage
            .screen_label(at, "Too large for the solver")
            .colour(theme::DIM);
        return;
    }
    let has_room = layout.cell >= ROOM_FOR_WORDS;
    let (sample, meaning) = match has_room {
        true => (
            "in",
            "so many moves, for the side to move, with perfect play",
        ),
        false => (
            "W",
            "wins, D draws, L loses, in so many moves, with perfect play",
        ),
    };
    stage.legend(Swatch::Text(sample, theme::GREEN), meaning);
    for column in board.moves() {
        let at = Vec2::new(layout.column_x(column), layout.verdicts);
        let Some(&verdict) = analysis.verdicts[usize::from(column)].get() else {
            let sign = if analysis.task.is_some() { "…" } else { "?" };
            stage.screen_label(at, sign).colour(theme::DIM);
            continue;
        };
        let (word, moves, colour) = match verdict {
            Verdict::WinsIn(moves) => ("wins", Some(moves), theme::GREEN),
            Verdict::Draws => ("draws", None, theme::TEXT),
            Verdict::LosesIn(moves) => ("loses", Some(moves), theme::RED),
        };
        let word = if has_room {
            word.to_owned()
        } else {
            word[..1].to_uppercase()
        };
        stage.screen_label(at - Vec2::Y * 8.0, word).colour(colour);
        if let Some(moves) = moves {
            let text = if has_room {
                format!("in {moves}")
            } else {
                moves.to_string()
            };
            stage.screen_label(at + Vec2::Y * 8.0, text).colour(colour);
        }
    }
}
