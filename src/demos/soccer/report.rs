//! How the match stands: its narration, summary and metrics.

use bevy::ecs::system::SystemParam;
use itertools::Itertools;

use super::{
    SoccerSetup, SoccerState,
    chronicle::Chronicle,
    narration::{sentence, time},
    players::Player,
    script,
    teams::{Sides, Tallies, TimeOnBall},
    tiring::Stamina,
};
use crate::{
    algorithms::soccer::{pitch::Team, record::Deed},
    algorithms::statistics::Sample,
    lab::prelude::*,
};

#[derive(SystemParam)]
pub struct Match<'w, 's> {
    pub tallies: Res<'w, Tallies>,
    sides: Res<'w, Sides>,
    time_on_ball: Res<'w, TimeOnBall>,
    players: Query<'w, 's, (&'static Id, &'static Player)>,
    state: Res<'w, State<SoccerState>>,
    setup: Res<'w, SoccerSetup>,
    clock: Res<'w, Clock>,
}

impl Match<'_, '_> {
    /// The ticks played, which stop at full time though the run's go on.
    pub fn tick(&self) -> u32 {
        match self.state.get() {
            SoccerState::Playing => self.clock.tick() as u32,
            SoccerState::FullTime => self.setup.last_tick(),
        }
    }

    /// They are found through a tree's conditions, so a script's cannot be counted.
    fn oscillations(&self, team: Team) -> Option<u32> {
        (!self.setup.team(team).is_scripted()).then(|| self.sides[team as usize].oscillations)
    }
}

fn score(now: &Match) -> String {
    let [blue, orange] = now.tallies.map(|tally| tally.goals);
    format!("Blue {blue}, Orange {orange}")
}

pub fn narrate(now: Match, chronicle: Res<Chronicle>, scripts: Res<Scripts>) -> String {
    let complaint = Team::BOTH.into_iter().find_map(|team| {
        let complaint = scripts.complaint(script::seat(team))?;
        Some(format!("{complaint} {team:?}'s tree took over."))
    });
    let is_over = *now.state.get() == SoccerState::FullTime;
    let result = is_over.then(|| format!("Full time: {}.", score(&now)));
    if is_over || complaint.is_some() {
        return result.into_iter().chain(complaint).join(" ");
    }
    let Some(latest) = chronicle.latest(|deed| !deed.is_decision()) else {
        return match scripts.seats().is_empty() {
            true => "Each player goes down the team's tree to find a role.".into(),
            false => "Each player asks the team's script, or its tree, for a role.".into(),
        };
    };
    let latest = &chronicle.record[latest];
    let mut story = vec![latest.deed];
    if matches!(latest.deed, Deed::Touch(..) | Deed::Goal(_) | Deed::Out) {
        story.extend(
            latest
                .causes
                .first()
                .map(|&cause| chronicle.record[cause].deed),
        );
    }
    story.into_iter().rev().map(sentence).join(" ")
}

pub fn summarise(now: Match) -> String {
    let teams = Team::BOTH.map(|team| {
        let tally = now.tallies[team as usize];
        let oscillations = now
            .oscillations(team)
            .map(|times| format!(", {}", count(times.into(), "oscillation", "oscillations")));
        format!(
            "{team:?}: {}, {} of {} completed{}.",
            count(tally.shots.into(), "shot", "shots"),
            tally.completed,
            count(tally.passes.into(), "pass", "passes"),
            oscillations.unwrap_or_default(),
        )
    });
    format!(
        "{} after {}. {}",
        score(&now),
        time(now.tick()),
        teams.join(" ")
    )
}

pub fn measure(now: Match, legs: InOrder<(&Player, &Stamina)>, mut readings: ResMut<Readings>) {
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
        let own = now.players.iter().filter(|(_, player)| player.team == team);
        own.map(|(id, _)| now.time_on_ball.totals[id.index()]).sum()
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
    both(
        "Outfield energy",
        "%",
        ["blue_energy", "orange_energy"],
        &|team| {
            let outfield = legs
                .iter()
                .filter(|(it, _)| it.team == team && it.number > 1);
            Sample::from_iter(outfield.map(|(_, legs)| 100.0 * f64::from(legs.energy))).mean()
        },
    );
    let names = ["blue_oscillations", "orange_oscillations"];
    both("Oscillations", "", names, &|team| {
        now.oscillations(team).map(f64::from)
    });
}
