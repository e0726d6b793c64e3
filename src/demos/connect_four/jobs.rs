//! The thinking that is done in the background.

use std::sync::{Arc, OnceLock};

use super::league::ENTRANTS;
use crate::{
    algorithms::games::{
        Move,
        connect_four::{
            Board, Decision, Effort, Player,
            smart::Survey,
            solver::{Solver, Unsolved, Verdict},
        },
        referee::Stopped,
        tournament::Tournament,
    },
    lab::{prelude::*, random::Stream},
};

/// This many imagined games take a few milliseconds.
const FEW_GAMES: u32 = 2000;

/// A computer player's move.
#[derive(Serialize, Deserialize)]
pub(super) struct Decide {
    pub player: Player,
    pub board: Board,
    pub effort: Effort,
    pub random: Stream,
}

impl Job for Decide {
    type Answer = Decision;
    type Error = Cancelled;

    fn run(&self, progress: &Progress) -> Result<Decision, Cancelled> {
        (self.player).decide(&self.board, self.effort, &mut self.random.clone(), progress)
    }

    fn is_quick(&self) -> bool {
        matches!(self.player, Player::Simple(_) | Player::Smart) && self.effort.games <= FEW_GAMES
    }
}

/// Smart's imagined games, taken on until there are `games` of them.
#[derive(Serialize, Deserialize)]
pub(super) struct Imagine {
    pub so_far: Survey,
    pub games: u32,
    pub board: Board,
    pub random: Stream,
}

impl Job for Imagine {
    type Answer = Survey;
    type Error = Cancelled;

    fn run(&self, _: &Progress) -> Result<Survey, Cancelled> {
        let mut survey = self.so_far.clone();
        survey.extend_to(self.games, &self.board, &mut self.random.clone());
        Ok(survey)
    }

    fn is_quick(&self) -> bool {
        self.games <= FEW_GAMES
    }
}

/// A tournament's next few games.
#[derive(Serialize, Deserialize)]
pub(super) struct PlayOn {
    pub so_far: Arc<Tournament>,
    pub games: usize,
    pub start: Board,
    pub effort: Effort,
}

impl Job for PlayOn {
    type Answer = Arc<Tournament>;
    type Error = Cancelled;

    fn run(&self, progress: &Progress) -> Result<Arc<Tournament>, Cancelled> {
        let mut tournament = Tournament::clone(&self.so_far);
        let played = tournament.play(self.games, &self.start, |entrant, board, random| {
            let player = ENTRANTS[usize::from(entrant)].player();
            let player = player.expect("no entrant is a person");
            Ok(player.decide(board, self.effort, random, progress)?.column)
        });
        match played {
            Ok(()) => Ok(Arc::new(tournament)),
            Err(Stopped::Cancelled(Cancelled)) => Err(Cancelled),
            Err(foul) => unreachable!("every player keeps to the rules, but {foul}"),
        }
    }
}

/// The verdict on one column, if it takes no more than `nodes`. The board must fit the solver.
#[derive(Serialize, Deserialize)]
pub(super) struct Judge {
    pub board: Board,
    pub column: Move,
    pub nodes: u64,
    /// With all that it has proved so far. It cannot go to a worker, which makes a small one.
    #[serde(skip)]
    pub solver: Option<Arc<OnceLock<Solver>>>,
}

impl Job for Judge {
    type Answer = Option<Verdict>;
    type Error = Cancelled;

    fn run(&self, progress: &Progress) -> Result<Option<Verdict>, Cancelled> {
        const FITS: &str = "the board fits the solver";
        let size = self.board.size();
        let solver = match &self.solver {
            Some(kept) => kept.get_or_init(|| Solver::new(size).expect(FITS)),
            None => &Solver::for_budget(size, self.nodes).expect(FITS),
        };
        match solver.solve_column(&self.board, self.column, self.nodes, progress) {
            Ok(solution) => Ok(Some(Verdict::new(solution.score, &self.board))),
            Err(Unsolved::Cancelled) => Err(Cancelled),
            Err(_) => Ok(None),
        }
    }
}
