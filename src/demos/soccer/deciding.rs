//! Putting each player through the tree or the script, and noting what made a role change.

use bevy::ecs::{query::QueryData, system::SystemParam};

use super::{
    SoccerSetup,
    ball::LastTouch,
    chronicle::{Chronicle, Recorder},
    players::{Decision, Ghost, GhostRunner, Overruled, Role, Target},
    script::{self, Choosing, Pitch},
    survey::Survey,
    teams::{Side, Sides, Tallies},
};
use crate::{
    algorithms::soccer::{
        TICKS_A_SECOND,
        ball::BallState,
        explaining::{Explanation, Motive, Movements},
        facts::Sight,
        field::{Field, Figure},
        mining,
        pitch::{MOST_PLAYERS, Team},
        record::{Deed, HappeningId, Restart},
        tree,
    },
    lab::prelude::*,
};

/// Players think this many ticks apart, and at once when something happens to the ball.
const THINKING_GAP: u64 = 15;
/// How often an oscillation that goes on is reported.
const REPORT_GAP: u32 = 10 * TICKS_A_SECOND;

/// What the players saw when they last thought.
#[derive(Resource, Clone, Default)]
pub struct LastSight(Sight);

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Decider {
    role: &'static mut Role,
    decision: &'static mut Decision,
    ghost: &'static mut Ghost,
    overruled: &'static mut Overruled,
    target: &'static Target,
}

/// What it takes to ask the teams' scripts.
#[derive(SystemParam)]
pub struct Coaches<'w> {
    scripts: ResMut<'w, Scripts>,
    tallies: Res<'w, Tallies>,
    setup: Res<'w, SoccerSetup>,
}

impl Coaches<'_> {
    /// The role of each player whose team has a script running, in the field's order.
    fn roles(
        &mut self,
        field: &Field,
        sight: &Sight,
        sides: &mut Sides,
    ) -> [Option<tree::Role>; MOST_PLAYERS] {
        let mut roles = [None; MOST_PLAYERS];
        for team in Team::BOTH {
            if !self.scripts.is_running(script::seat(team)) {
                continue;
            }
            let goals = |team: Team| i64::from(self.tallies[team as usize].goals);
            let left = f64::from(self.setup.last_tick().saturating_sub(field.tick));
            let lead = goals(team) - goals(team.other());
            let pitch = Pitch::new(team, field, sight, lead, left / f64::from(TICKS_A_SECOND));
            for (index, figure) in field.team(team) {
                roles[index] =
                    (self.scripts).ask(script::seat(team), Choosing(index, pitch.clone()));
                if let Some(role) = roles[index] {
                    let code = &self.setup.team(team).script.code;
                    sides[team as usize].count_role(code, figure.shirt.number, role);
                }
            }
        }
        roles
    }
}

pub fn is_time_to_think(chronicle: Res<Chronicle>, clock: Res<Clock>) -> bool {
    chronicle.has_news || clock.tick().is_multiple_of(THINKING_GAP)
}

/// Each player goes down the team's tree to a role, or asks its script, and a change of role is noted
/// with its causes. Everyone decides from the same sight, so the order of the players favours nobody.
pub fn decide(
    mut pitch: ParamSet<(Survey, InOrder<Decider>)>,
    last_touch: Single<&LastTouch>,
    mut sides: ResMut<Sides>,
    mut seen: ResMut<LastSight>,
    mut recorder: Recorder,
    mut coaches: Coaches,
    #[cfg(test)] forced: Option<Res<super::forced::Forced>>,
) {
    let field = pitch.p0().field();
    let (sight, mut players) = (field.sight(), pitch.p1());
    let scripted = coaches.roles(&field, &sight, &mut sides);
    let motive = |(figure, player)| motive(figure, player, field.ball.state, last_touch.cause);
    let motives: Vec<_> = field
        .players
        .iter()
        .zip(players.iter())
        .map(motive)
        .collect();
    let movements = Movements {
        before: &seen.0,
        now: &sight,
        ball: last_touch.cause,
        motives: &motives,
    };
    let mut decisions = Vec::new();
    for (index, (figure, mut player)) in field.players.iter().zip(players.iter_mut()).enumerate() {
        let (by, present, facts) = (figure.shirt, figure.role, sight.facts(index));
        let side = &mut sides[by.team as usize];
        let (leaf, role) = side.tree.decide(&facts);
        #[cfg(test)]
        let (leaf, role) = (forced.as_ref().filter(|it| it.by == by))
            .map_or((leaf, role), |it| it.decide(&side.tree, &facts, present));
        if scripted[index].is_none() {
            *side.leaves.entry(leaf).or_default() += 1;
        }
        if field.tick >= player.overruled.until {
            player.overruled.tree = None;
        }
        let overruled = player
            .overruled
            .tree
            .as_ref()
            .map(|tree| tree.decide(&facts).1)
            .or(scripted[index]);
        let role = overruled.unwrap_or(role);
        let edit = side.edit_against(role, &facts);
        // Why it was made, and the role that they would otherwise have had.
        let change = match player.decision.happening {
            None => Some((Vec::new(), None)),
            // The team's tree is not the reason for it.
            Some(_) if overruled.is_some() => {
                (role != present).then_some((Vec::new(), Some(present)))
            }
            Some(_) if role != present => {
                let why =
                    movements.explain(index, &side.tree, role, [&player.decision.facts, &facts]);
                Some((
                    cite(why, edit.map(|(edit, _)| edit), &mut recorder),
                    Some(present),
                ))
            }
            // Keeping a role is a decision too, when only an edit has let them keep it.
            Some(decision) => edit
                .filter(|&(edit, _)| decision < edit)
                .map(|(edit, earlier)| (vec![edit], Some(earlier))),
        };
        if let Some((causes, otherwise)) = change {
            let decision = recorder.note(Deed::Role { by, role, facts }, causes);
            (player.role.0, player.decision.happening) = (role, Some(decision));
            player.ghost.runner = otherwise.map(|role| GhostRunner {
                role,
                place: figure.place,
                velocity: figure.velocity,
                target: player.target.0,
            });
            decisions.push((by.team, decision));
        }
        (player.decision.facts, player.decision.placed) = (facts, None);
    }
    for (team, decision) in decisions {
        watch_for_oscillation(decision, &mut sides[team as usize], &mut recorder);
    }
    (seen.0, recorder.chronicle.has_news) = (sight, false);
}

/// They were put there, or a restart sent them there, or else their role took them there.
fn motive(
    figure: &Figure,
    player: DeciderReadOnlyItem,
    ball: BallState,
    last_touch: Option<HappeningId>,
) -> Motive {
    let (cause, otherwise) = match (player.decision.placed, ball) {
        (Some(placed), _) => (Some(placed), None),
        (_, BallState::Dead { restart, taker, .. })
            if restart == Restart::KickOff || taker == figure.shirt =>
        {
            (last_touch, None)
        }
        _ => (
            player.decision.happening,
            player.ghost.runner.map(|ghost| ghost.place),
        ),
    };
    Motive { cause, otherwise }
}

/// Notes the conditions that gave a player a new role, and gives the role's causes.
fn cite(why: Explanation, edit: Option<HappeningId>, recorder: &mut Recorder) -> Vec<HappeningId> {
    let turns = why
        .turns
        .into_iter()
        .map(|(turn, movers)| recorder.note(turn, movers));
    let causes: Vec<_> = turns.chain(edit).collect();
    // Where no one condition made the difference, none is cited: only what changed them.
    if causes.is_empty() {
        why.jointly
    } else {
        causes
    }
}

fn watch_for_oscillation(decision: HappeningId, side: &mut Side, recorder: &mut Recorder) {
    let record = &recorder.chronicle.record;
    if recorder.tick() >= side.quiet_until
        && let Deed::Role { by, role, .. } = record[decision].deed
        && let Some(lap_start) = mining::oscillation(record, decision)
    {
        side.quiet_until = recorder.tick() + REPORT_GAP;
        side.oscillations += 1;
        recorder.note(
            Deed::Oscillation {
                by,
                role,
                lap_start,
            },
            vec![decision],
        );
    }
}
