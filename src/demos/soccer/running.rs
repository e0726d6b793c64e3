//! Whom each player marks, where they make for, and how they get there.

use super::{
    SoccerSetup,
    ball::Holding,
    players::{Balance, Ghost, Marking, Player, Role, Target},
    survey::Survey,
    tiring::Stamina,
};
use crate::{
    algorithms::soccer::{TICK, field::Figure, pitch::MOST_PLAYERS, stamina, tree},
    lab::prelude::*,
};

/// In metres a second squared.
const ACCELERATION: f32 = 14.0;
/// Shares of full speed.
const DRIBBLING: f32 = 0.82;
const OFF_BALANCE: f32 = 0.35;
/// Players nearer than this push each other apart.
const ELBOW_ROOM: f32 = 1.3;

/// Each marker in turn takes the most urgent opponent that nobody has taken yet.
pub fn pick_marks(
    survey: Survey,
    players: InOrder<(Entity, Option<&Marking>), With<Player>>,
    mut commands: Commands,
) {
    let field = survey.field();
    let mut is_marked = [false; MOST_PLAYERS];
    for (figure, (player, marking)) in field.players.iter().zip(players.iter()) {
        let pick = || field.opponent_to_mark(figure, |other| is_marked[other]);
        let picked = (figure.role == tree::Role::Mark).then(pick).flatten();
        let opponent = picked.and_then(|other| {
            is_marked[other] = true;
            Some(players.get(Id::nth(other))?.0)
        });
        match opponent {
            _ if opponent == marking.map(|marking| marking.0) => {}
            Some(opponent) => _ = commands.entity(player).insert(Marking(opponent)),
            None => _ = commands.entity(player).remove::<Marking>(),
        }
    }
}

/// Works out where each player's role takes them, and where their ghost's would.
pub fn choose_targets(
    survey: Survey,
    mut players: InOrder<(&mut Target, &mut Ghost, Option<&Marking>)>,
    setup: Res<SoccerSetup>,
) {
    let field = survey.field();
    let mut is_marked = [false; MOST_PLAYERS];
    for (figure, (mut target, mut ghost, marking)) in field.players.iter().zip(players.iter_mut()) {
        let speed = setup.team(figure.shirt.team).speed * stamina::pace(figure.energy);
        if let Some(ghost) = &mut ghost.runner {
            let figure = Figure {
                role: ghost.role,
                place: ghost.place,
                velocity: ghost.velocity,
                ..*figure
            };
            let pick = || field.opponent_to_mark(&figure, |other| is_marked[other]);
            let marked = (ghost.role == tree::Role::Mark).then(pick).flatten();
            ghost.target = field.target(&figure, speed, marked);
        }
        let marked = marking.and_then(|marking| survey.index_of(marking.0));
        target.0 = field.target(figure, speed, marked);
        if let Some(other) = marked {
            is_marked[other] = true;
        }
    }
}

/// Each player speeds up or turns towards their target. They are slower with the ball or when
/// tired, and much slower off balance. Those who can tire jog when there is no hurry.
pub fn run(
    mut players: Query<(
        (
            &Player,
            &Role,
            &Target,
            &Balance,
            Has<Holding>,
            Option<&Stamina>,
        ),
        (&mut Position<Vec2>, &mut Velocity<Vec2>, &mut Ghost),
    )>,
    setup: Res<SoccerSetup>,
    clock: Res<Clock>,
) {
    players
        .iter_mut()
        .for_each(|(plan, (mut place, mut velocity, mut ghost))| {
            let (player, role, target, balance, has_ball, legs) = plan;
            let share = match has_ball {
                true => DRIBBLING,
                false if clock.tick() < u64::from(balance.ready_at) => OFF_BALANCE,
                false => 1.0,
            };
            let reachable = setup.team(player.team).speed * stamina::pace(Stamina::energy(legs));
            let speed = |role, distance| match legs {
                Some(_) => reachable * share.min(stamina::urgency(role, distance)),
                None => reachable * share,
            };
            stride(&mut place, &mut velocity, role.0, target.0, speed);
            if let Some(ghost) = &mut ghost.runner {
                stride(
                    &mut ghost.place,
                    &mut ghost.velocity,
                    ghost.role,
                    ghost.target,
                    speed,
                );
            }
        });
}

/// `speed` gives the most that a role runs at, this far from its target.
fn stride(
    place: &mut Vec2,
    velocity: &mut Vec2,
    role: tree::Role,
    target: Vec2,
    speed: impl Fn(tree::Role, f32) -> f32,
) {
    // Chasers run through their target, and the rest ease up to theirs.
    let eagerness = if role == tree::Role::Chase { 8.0 } else { 2.5 };
    let way = target - *place;
    let wanted = (way * eagerness).clamp_length_max(speed(role, way.length()));
    *velocity += (wanted - *velocity).clamp_length_max(ACCELERATION * TICK);
    *place += *velocity * TICK;
}

/// Players who began the tick too close together push each other apart.
pub fn jostle(
    starts: Query<(&Id, &Previous<Vec2>), With<Player>>,
    mut players: InOrder<(&mut Position<Vec2>, &mut Ghost)>,
) {
    let (mut places, mut count) = ([Vec2::ZERO; MOST_PLAYERS], 0);
    starts
        .iter()
        .for_each(|(id, start)| (places[id.index()], count) = (start.0, count + 1));
    let mut shove = |index, by: Vec2| {
        if let Some((mut place, mut ghost)) = players.get_mut(Id::nth(index)) {
            place.0 += by;
            if let Some(ghost) = &mut ghost.runner {
                ghost.place += by;
            }
        }
    };
    for first in 1..count {
        for second in 0..first {
            let gap = places[first] - places[second];
            if gap.length_squared() < ELBOW_ROOM * ELBOW_ROOM {
                let push = gap.normalize_or(Vec2::Y) * (ELBOW_ROOM - gap.length()) * 0.15;
                shove(first, push);
                shove(second, -push);
            }
        }
    }
}
