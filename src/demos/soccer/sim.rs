//! A match: what is in it, the order of a tick, and what a person can do to it.

use std::sync::Arc;

use rand::RngExt;

use super::{
    Soccer, SoccerAction, SoccerSetup, SoccerState,
    ball::{self, Ball, BallInPlay, HeldBy, LastTouch, Play},
    chronicle::{Chronicle, Recorder},
    contest,
    deciding::{self, LastSight},
    kicking,
    players::{Balance, Decision, Ghost, Marking, Overruled, Player, Role, Target},
    referee, report, running,
    teams::{Side, Sides, Tallies, TimeOnBall},
    tiring::{self, Stamina},
};
use crate::{
    algorithms::soccer::{
        ball::BallState,
        pitch::{self, Shirt, Situation, Team},
        record::{Deed, Restart},
    },
    lab::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    let think = || {
        (
            deciding::decide,
            running::pick_marks,
            running::choose_targets,
        )
            .chain()
    };
    let play = (
        remember_positions::<Vec2>,
        (think(), kicking::kick)
            .chain()
            .run_if(deciding::is_time_to_think),
        running::run,
        tiring::tire,
        running::jostle,
        ball::move_ball,
        // At most one of these acts in a tick, so none waits for another's commands.
        (contest::tackle, referee::referee, contest::meet_ball).chain_ignore_deferred(),
        ball::count_possession,
    );
    let playing = play.chain().run_if(in_state(SoccerState::Playing));
    app.simulate::<Soccer>()
        .crowd::<Player>()
        .crowd::<Ball>()
        .crowd::<Role>()
        .crowd::<Play>()
        .relationship::<HeldBy>()
        .relationship::<Marking>()
        .motion::<Vec2>()
        .crowd::<Target>()
        .crowd::<Balance>()
        .optional::<Stamina>()
        .component::<LastTouch>()
        .component::<Decision>()
        .component::<Ghost>()
        .component::<Overruled>()
        .resource::<Tallies>()
        .resource::<TimeOnBall>()
        .derived::<Sides>()
        .derived::<Chronicle>()
        .derived::<LastSight>()
        .on_start(start)
        .on(OnEnter(SoccerState::Playing), think())
        .on_tick((playing, referee::call_full_time).chain())
        .on_action(act)
        .on_setting(instruct.pipe(stay_ended))
        .metrics(report::measure)
        .narration(report::narrate)
        .summary(report::summarise);
}

/// With no situation, a toss decides who kicks off.
fn start(
    mut commands: Commands,
    setup: Res<SoccerSetup>,
    streams: Res<Streams>,
) -> Result<(), Refusal> {
    let start = setup
        .situation
        .0
        .clone()
        .unwrap_or_else(Situation::kick_off);
    for (shirt, place) in start.players() {
        let name = Name::new(shirt.to_string());
        commands
            .spawn((Player(shirt), name, standing_at(place), Target(place)))
            .insert_if(Stamina::FRESH, || setup.tiredness > 0.0);
    }
    let toss = Team::BOTH[usize::from(streams.fresh("toss", 0).random_bool(0.5))];
    let state = match setup.situation.0 {
        Some(_) => BallState::Loose,
        None => referee::award(Restart::KickOff, toss, Vec2::ZERO, 0, start.players()),
    };
    commands.spawn((Ball, standing_at(start.ball), Play(state)));
    commands.insert_resource(Sides(
        Team::BOTH.map(|team| Side::new(setup.team(team).tree_in_use())),
    ));
    commands.insert_resource(Tallies::default());
    commands.insert_resource(TimeOnBall::default());
    commands.insert_resource(Chronicle::default());
    commands.insert_resource(LastSight::default());
    Ok(())
}

fn act(
    In(action): In<SoccerAction>,
    mut play: BallInPlay,
    mut players: Query<(Entity, &Player, &mut Decision)>,
    state: Res<State<SoccerState>>,
) -> Result<(), Refusal> {
    if *state.get() == SoccerState::FullTime {
        return Err(Refusal::new("The match is over. Rewind it, or restart."));
    }
    let mut players = players.iter_mut();
    let mut find = |shirt: Shirt| {
        let found = players.find(|(_, player, _)| player.0 == shirt);
        found.ok_or_else(|| Refusal::new(format!("{shirt} is not playing")))
    };
    match action {
        SoccerAction::PlaceBall(spot) => {
            pitch::check_place(spot)?;
            play.place(spot);
        }
        SoccerAction::PlacePlayer(shirt, spot) => {
            pitch::check_place(spot)?;
            let (player, _, mut decision) = find(shirt)?;
            if play.holder() == Some(player) {
                play.place(spot);
            }
            decision.placed = Some(play.recorder.note(Deed::Placed(Some(shirt)), Vec::new()));
            play.recorder.chronicle.has_news = true;
            let standing = (standing_at(spot), Velocity(Vec2::ZERO), Ghost::default());
            play.commands.entity(player).insert(standing);
        }
        SoccerAction::Overrule {
            player,
            tree,
            until,
        } => {
            tree.check()?;
            let tree = Some(Arc::new(tree));
            play.commands
                .entity(find(player)?.0)
                .insert(Overruled { tree, until });
        }
    }
    Ok(())
}

/// Gives each team its tree, if that has been edited.
fn instruct(mut sides: ResMut<Sides>, mut recorder: Recorder, setup: Res<SoccerSetup>) {
    for (team, side) in Team::BOTH.into_iter().zip(sides.iter_mut()) {
        let tree = setup.team(team).tree_in_use();
        if *side.tree != tree {
            let earlier = std::mem::replace(&mut side.tree, Arc::new(tree));
            side.edit = Some((recorder.note(Deed::Edit(team), Vec::new()), earlier));
            side.leaves.clear();
        }
    }
}

/// A change of setting wakes a run, but there is nothing more to play after full time.
fn stay_ended(state: Res<State<SoccerState>>, mut clock: ResMut<Clock>) {
    if *state.get() == SoccerState::FullTime {
        clock.rest();
    }
}
