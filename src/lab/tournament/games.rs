//! Playing a fixture's scene to its end.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{entrants::Player, forfeit::Forfeit, rules::Tournament};
use crate::{
    algorithms::games::{Outcome, Side, tournament::Fixture},
    lab::{
        experiment::{all_cores, in_order},
        input::Input,
        refusal::Refusal,
        runner::Runner,
        script::Scripts,
        task::{Job, Progress},
    },
};

/// In ticks. A game that is still going on then, such as a rally that neither side can lose, is drawn.
const LONGEST: u64 = 500_000;

/// A game that has been played.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub fixture: Fixture,
    /// Of side A and side B. If neither can play at all, both lose.
    pub forfeits: [Option<Forfeit>; 2],
    /// How it stood at the end, in the demo's words. It is empty if the game never began.
    pub score: String,
    pub ticks: u64,
    outcome: Outcome,
}

impl Game {
    /// How it ended, for that side.
    pub fn outcome(&self, side: Side) -> Outcome {
        let has_forfeited = |side: &Side| self.forfeits[*side as usize].is_some();
        let loser = [side, side.other()].into_iter().find(has_forfeited);
        loser.map_or(self.outcome, |loser| Outcome::Won(loser.other()))
    }
}

impl Tournament {
    /// `ask` puts a line to the program on one side, and gives its answer or a sentence on why
    /// there is none.
    pub fn play(
        &self,
        fixture: Fixture,
        progress: &Progress,
        mut ask: impl FnMut(Side, &str) -> Result<String, String>,
    ) -> Result<Game, Refusal> {
        let mut game = Game {
            fixture,
            forfeits: fixture.entrants.map(|it| self.player(it).flaw().cloned()),
            score: String::new(),
            ticks: 0,
            outcome: Outcome::Drawn,
        };
        if game.forfeits != [None, None] {
            return Ok(game);
        }
        let contest = self.rules.contest();
        let mut runner = Runner::start(&self.scene(fixture)?)?;
        while game.forfeits == [None, None] && runner.tick() < LONGEST {
            if let Some(outcome) = (contest.outcome)(&runner.world) {
                game.outcome = outcome;
                break;
            }
            if runner.is_resting() {
                let protocol = contest.protocol.ok_or_else(endless)?;
                let (side, line) = (protocol.prompt)(&runner.world);
                if *self.player(fixture.entrant(side)) != Player::Program {
                    return Err(endless());
                }
                let answer = ask(side, &line);
                match answer.and_then(|answer| (protocol.action)(&runner.world, &answer)) {
                    Ok(action) => runner.act(Input::Do(action))?,
                    Err(why) => game.forfeits[side as usize] = Some(Forfeit::because(why)),
                }
                continue;
            }
            runner.step(progress)?;
            progress.advance(0)?;
            let scripts = runner.world.resource::<Scripts>();
            let fault = |seat| Some(scripts.seat(seat)?.fault.as_ref()?.into());
            game.forfeits = contest.seats.map(fault);
        }
        game.score = (contest.score)(&runner.world);
        game.ticks = runner.tick();
        Ok(game)
    }
}

fn endless() -> Refusal {
    Refusal::new("with these settings, a run is not one game between two entrants")
}

/// Some of a tournament's games, for the window, which starts no programs.
#[derive(Serialize, Deserialize)]
pub struct Batch(pub Arc<Tournament>, pub Vec<Fixture>);

impl Job for Batch {
    type Answer = Vec<Game>;
    type Error = Refusal;

    fn run(&self, progress: &Progress) -> Result<Vec<Game>, Refusal> {
        let (Self(tournament, fixtures), mut games) = (self, Vec::new());
        let play = |index, progress: &Progress| {
            let no_answer = |_, _: &str| Err("Only the command line starts programs.".to_owned());
            tournament.play(fixtures[index as usize], progress, no_answer)
        };
        in_order(fixtures.len() as u64, all_cores(), progress, play, |game| {
            games.push(game);
            Ok(())
        })?;
        Ok(games)
    }
}
