//! Putting each player through the tree, and noting what made a role change.

use bevy::ecs::query::QueryData;

use super::{
    ball::LastTouch,
    chronicle::{Chronicle, Recorder},
    players::{Decision, Ghost, GhostRunner, Overruled, Role, Target},
    survey::Survey,
    teams::{Side, Sides},
};
use crate::{
    algorithms::soccer::{
        TICKS_A_SECOND,
        ball::BallState,
        explaining::{Explanation, Motive, Movements},
        facts::Sight,
        field::Figure,
        mining,
        record::{Deed, HappeningId, Restart},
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

pub fn is_time_to_think(chronicle: Res<Chronicle>, clock: Res<Clock>) -> bool {
    chronicle.has_news || clock.tick().is_multiple_of(THINKING_GAP)
}

/// Each player goes down the team's tree to a role, and a change of role is noted with its causes.
/// Everyone decides from the same sight, so the order of the players favours nobody.
pub fn decide(
    mut pitch: ParamSet<(Survey, InOrder<Decider>)>,
    last_touch: Single<&LastTouch>,
    mut sides: ResMut<Sides>,
    mut seen: ResMut<LastSight>,
    mut recorder: Recorder,
    #[cfg(test)] forced: Option<Res<super::forced::Forced>>,
) {
    let field = pitch.p0().field();
    let (sight, mut players) = (field.sight(), pitch.p1());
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
        *side.leaves.entry(leaf).or_default() += 1;
        if field.tick >= player.overruled.until {
            player.overruled.tree = None;
        }
        let overruled = player
            .overruled
            .tree
            .as_ref()
            .map(|tree| tree.decide(&facts).1);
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
