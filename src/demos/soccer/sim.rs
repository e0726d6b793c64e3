//! Runs the match, and tells the journal of each happening with its causes.

use super::{Soccer, SoccerAction, SoccerSetup, SoccerState, words};
use crate::{
    algorithms::soccer::{
        game::{Game, Side},
        pitch::{self, Team},
        record::{Deed, Id, Log},
    },
    lab::{prelude::*, runner::Runner},
};

pub(super) fn plugin(app: &mut App) {
    app.simulate::<Soccer>()
        .thing::<Match>()
        .on_start(start)
        .on_tick(play.run_if(in_state(SoccerState::Playing)))
        .on_action(act)
        .on_setting(instruct)
        .metrics(measure)
        .narration(words::narrate)
        .summary(words::summarise);
}

#[derive(Component, Debug, Clone, Serialize, Deref)]
pub(super) struct Match {
    #[deref]
    game: Game,
    /// The journal's event for each happening.
    #[serde(skip)]
    pub events: Log<EventId>,
}

impl Match {
    fn tell(&mut self, journal: &mut Journal) {
        for id in self.events.ids().end..self.game.record.ids().end {
            let happening = &self.game.record[id];
            let causes = happening.causes.iter().map(|&cause| self.events[cause]);
            let deed = happening.deed;
            let event = journal.note_because(words::kind(deed), words::sentence(deed), causes);
            self.events.push(event);
        }
    }

    pub fn happening_of(&self, event: EventId) -> Option<Id> {
        self.events.iter().position(|&known| known == event)
    }

    /// The latest happening of some sort.
    pub fn latest(&self, is_wanted: impl Fn(Deed) -> bool) -> Option<Id> {
        (self.record.ids()).rfind(|&id| is_wanted(self.record[id].deed))
    }
}

fn start(
    mut commands: Commands,
    setup: Res<SoccerSetup>,
    mut streams: ResMut<Streams>,
    mut journal: ResMut<Journal>,
) -> Result<(), Refusal> {
    let teams = Team::BOTH.map(|team| setup.team(team));
    let sides = teams.map(|team| Side::new(team.tree.0.clone(), team.skills()));
    let mut new = Match {
        game: Game::new(sides, setup.situation.0.as_ref(), streams.get("toss", 0)),
        events: default(),
    };
    new.tell(&mut journal);
    commands.spawn(new);
    Ok(())
}

fn play(
    mut now: Single<&mut Match>,
    setup: Res<SoccerSetup>,
    mut streams: ResMut<Streams>,
    mut journal: ResMut<Journal>,
    mut clock: ResMut<Clock>,
    mut next: ResMut<NextState<SoccerState>>,
) {
    now.game.step(streams.get("play", 0));
    now.tell(&mut journal);
    if now.tick >= setup.last_tick() {
        next.set(SoccerState::FullTime);
        clock.rest();
    }
}

fn act(
    In(action): In<SoccerAction>,
    mut now: Single<&mut Match>,
    state: Res<State<SoccerState>>,
    mut journal: ResMut<Journal>,
) -> Result<(), Refusal> {
    if *state.get() == SoccerState::FullTime {
        return Err(Refusal::new("The match is over. Rewind it, or restart."));
    }
    let find = |shirt| {
        now.find(shirt)
            .ok_or_else(|| Refusal::new(format!("{shirt} is not playing")))
    };
    match action {
        SoccerAction::PlaceBall(spot) => {
            pitch::check_place(spot)?;
            now.game.place_ball(spot);
        }
        SoccerAction::PlacePlayer(shirt, spot) => {
            pitch::check_place(spot)?;
            let index = find(shirt)?;
            now.game.place_player(index, spot);
        }
        SoccerAction::Overrule {
            player,
            tree,
            until,
        } => {
            tree.check()?;
            let index = find(player)?;
            now.game.overrule(index, tree, until);
        }
    }
    now.tell(&mut journal);
    Ok(())
}

fn instruct(
    mut now: Single<&mut Match>,
    setup: Res<SoccerSetup>,
    mut journal: ResMut<Journal>,
    mut clock: ResMut<Clock>,
) {
    for team in Team::BOTH {
        let wanted = setup.team(team);
        now.game.instruct(team, &wanted.tree.0, wanted.skills());
    }
    now.tell(&mut journal);
    if now.tick >= setup.last_tick() {
        clock.rest();
    }
}

fn measure(now: Single<&Match>, mut readings: ResMut<Readings>) {
    let mut both = |plot, unit, names: [_; 2], value: &dyn Fn(Team) -> Option<f64>| {
        for (team, name) in Team::BOTH.into_iter().zip(names) {
            let metric = Metric::new(name, ["Blue", "Orange"][team as usize]);
            readings.put(metric.plot(plot).unit(unit).outcome(), value(team));
        }
    };
    let tally = |team: Team| now.tallies[team as usize];
    let percentage =
        |part: u32, whole: u32| (whole > 0).then(|| 100.0 * f64::from(part) / f64::from(whole));
    let held = |team| -> u32 {
        let players = now.team(team);
        players.map(|(index, _)| now.possession.totals[index]).sum()
    };
    both("Goals", "", ["blue_goals", "orange_goals"], &|team| {
        Some(tally(team).goals.into())
    });
    both("Shots", "", ["blue_shots", "orange_shots"], &|team| {
        Some(tally(team).shots.into())
    });
    let names = ["blue_possession", "orange_possession"];
    both("Possession", "%", names, &|team| {
        percentage(held(team), held(team) + held(team.other()))
    });
    let names = ["blue_passing", "orange_passing"];
    both("Passes completed", "%", names, &|team| {
        percentage(tally(team).completed, tally(team).passes)
    });
    let names = ["blue_oscillations", "orange_oscillations"];
    both("Oscillations", "", names, &|team| {
        Some(now.side(team).oscillations.into())
    });
}

pub(super) fn match_in(run: &mut Runner) -> &Match {
    let matches = run.world.query::<&Match>().single(&run.world);
    matches.expect("a run has one match")
}
