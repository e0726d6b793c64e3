//! One team against another, on a seed.

use super::{Soccer, SoccerSetup, SoccerState, TeamSetup, script, teams::Tallies};
use crate::{
    algorithms::soccer::pitch::Team,
    lab::{
        contest::{Contest, Outcome},
        prelude::*,
        runner::{Runner, Until},
        scene::Scene,
        setup::Setup,
    },
};

pub const MINUTES: f64 = 5.0;

static SOCCER: Entry = Entry::of::<Soccer>();

/// A tournament's game is one match.
pub const CONTEST: Contest = Contest {
    seats: script::SEATS,
    settings: &[("tiredness", "1"), ("long_passes", "true")],
    outcome: |world| {
        let is_over = *world.resource::<State<SoccerState>>() == SoccerState::FullTime;
        is_over.then(|| Outcome::by_score(goals(world)))
    },
    score: |world| {
        let [blue, orange] = goals(world);
        format!("{blue}–{orange}")
    },
    opening: None,
    protocol: None,
};

fn goals(world: &World) -> [u32; 2] {
    world.resource::<Tallies>().map(|tally| tally.goals)
}

/// What holds for both teams.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub tiredness: f32,
    pub long_passes: bool,
}

impl Rules {
    pub fn of(setup: &SoccerSetup) -> Self {
        Self {
            tiredness: setup.tiredness,
            long_passes: setup.long_passes,
        }
    }
}

/// Plays a whole match from a kick-off. The teams and their goals are Blue's, then Orange's.
/// There is no result if a script stops, since it would be its tree's.
pub fn play(
    [blue, orange]: [&TeamSetup; 2],
    rules: Rules,
    seed: u64,
    progress: &Progress,
) -> Result<[u32; 2], Refusal> {
    let setup = SoccerSetup {
        minutes: MINUTES,
        tiredness: rules.tiredness,
        long_passes: rules.long_passes,
        blue: blue.clone(),
        orange: orange.clone(),
        ..default()
    };
    let full_time = Until::Tick(setup.last_tick().into());
    let mut run = Runner::start(&Scene {
        seed,
        setup: Setup::new::<Soccer>(setup),
        ..Scene::new(&SOCCER)
    })?;
    run.watch(full_time, progress, |_| Ok(()))?;
    let scripts = run.world.resource::<Scripts>();
    let complaint = |team| scripts.complaint(script::seat(team));
    if let Some(complaint) = Team::BOTH.into_iter().find_map(complaint) {
        return Err(Refusal::new(complaint));
    }
    Ok(goals(&run.world))
}
