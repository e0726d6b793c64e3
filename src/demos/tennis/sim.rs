//! The balls and the players, and the systems that play a point.

use bevy::math::{DVec2, DVec3};

use super::{
    Tennis, TennisAction, TennisSetup, TennisState,
    recap::{LastPoint, Recap},
    strike::Court,
    words,
};
use crate::{
    algorithms::tennis::{
        TICK,
        court::{self, HALF_LENGTH, Side},
        flight::Flight,
        physics::Body,
        reach::{Interception, Receiver},
        score::{Score, Won},
    },
    lab::prelude::*,
};

pub(super) const TOSS_TICKS: u32 = 36;
const PAUSE_TICKS: u32 = 60;
const HAND_HEIGHT: f64 = 1.1;
pub(super) const SERVE_HEIGHT: f64 = 2.5;
/// Between points nobody dawdles, however slow they are in play. In metres a second.
pub(super) const LEAST_WALKING_SPEED: f64 = 4.5;
/// Given time, a player closes to this share of their reach.
const COMFORTABLE_REACH: f64 = 0.8;

const AIM: EventKind = EventKind::plain("aim");
const POINT: EventKind = EventKind::notable("point");
const GAME: EventKind = EventKind::notable("game");

pub(super) fn plugin(app: &mut App) {
    app.simulate::<Tennis>()
        .component::<Ball>()
        .component::<ScriptedBall>()
        .component::<Player>()
        .resource::<Play>()
        .on_start(start)
        .on_tick(
            (
                (remember_places, age_last_point),
                (take_places, toss)
                    .chain()
                    .run_if(in_state(TennisState::Serving)),
                (fly, follow_script, run, return_or_miss)
                    .chain()
                    .run_if(in_state(TennisState::Rally)),
                pause.run_if(in_state(TennisState::PointOver)),
            )
                .chain(),
        )
        .on_action(aim)
        .metrics(measure)
        .narration(words::narrate)
        .summary(words::summarise);
}

/// The white ball, which knows only its position and velocity.
#[derive(Component, Debug, Clone, Default, Serialize)]
pub struct Ball {
    pub body: Body,
    pub previous: DVec3,
}

/// The yellow ball, which knows only the planned curve.
#[derive(Component, Debug, Clone, Default, Serialize)]
pub struct ScriptedBall {
    pub position: DVec3,
    pub previous: DVec3,
}

/// Spawned near first, then far.
#[derive(Component, Debug, Clone, Serialize)]
pub struct Player {
    pub side: Side,
    /// As x and z.
    pub position: DVec2,
    pub previous: DVec2,
    /// All the ground covered so far, which times the legs.
    pub distance_run: f64,
}

impl Player {
    fn step_towards(&mut self, goal: DVec2, most: f64) {
        self.position = self.position.move_towards(goal, most.max(0.0));
        self.distance_run += self.position.distance(self.previous);
    }
}

/// The shot in the air, and what the receiver makes of it.
#[derive(Debug, Clone, Serialize)]
pub(super) struct Stroke {
    pub hitter: Side,
    pub flight: Flight,
    pub receiver: Receiver,
    pub interception: Option<Interception>,
    /// Where the receiver runs: to the interception, or in vain to their best chance.
    pub goal: DVec2,
    /// Ticks since the racket met the ball.
    pub age: u32,
    /// The event that says what the receiver will do.
    pub verdict: EventId,
}

#[derive(Resource, Debug, Clone, Default, Serialize)]
pub(super) struct Play {
    pub score: Score,
    pub stroke: Option<Stroke>,
    /// Ticks into the toss, or into the pause after a point.
    pub timer: u32,
    /// The spot that a person has chosen on each side.
    pub aims: [Option<(DVec2, EventId)>; 2],
    pub shots: u32,
    pub points: [u32; 2],
    /// Shots in the present rally.
    pub rally: u32,
    pub longest_rally: u32,
    /// Shots in all the rallies that have ended.
    pub finished_shots: u32,
    #[serde(skip)]
    pub recap: Recap,
}

impl Play {
    pub fn mean_rally(&self) -> Option<f64> {
        let points = self.points[0] + self.points[1];
        (points > 0).then(|| f64::from(self.finished_shots) / f64::from(points))
    }

    /// Where each player stands for the next serve.
    fn place(&self, side: Side) -> DVec2 {
        let right = if self.score.serves_from_right() {
            1.0
        } else {
            -1.0
        };
        match side == self.score.server() {
            true => side.spot(right, HALF_LENGTH + 0.5),
            false => side.spot(2.4 * right, HALF_LENGTH - 2.5),
        }
    }
}

/// Where the server holds the ball, at some height.
pub(super) fn in_hand(server: Side, position: DVec2, height: f64) -> DVec3 {
    court::on_ground(position + server.spot(0.3, -0.4)).with_y(height)
}

fn start(mut commands: Commands) -> Result<(), Refusal> {
    let play = Play::default();
    for side in Side::BOTH {
        let position = play.place(side);
        commands.spawn(Player {
            side,
            position,
            previous: position,
            distance_run: 0.0,
        });
    }
    let server = play.score.server();
    let position = in_hand(server, play.place(server), HAND_HEIGHT);
    commands.spawn(Ball {
        body: Body {
            position,
            ..default()
        },
        previous: position,
    });
    commands.spawn(ScriptedBall {
        position,
        previous: position,
    });
    commands.insert_resource(play);
    Ok(())
}

fn remember_places(
    mut ball: Single<&mut Ball>,
    mut script: Single<&mut ScriptedBall>,
    players: Query<&mut Player>,
) {
    ball.previous = ball.body.position;
    script.previous = script.position;
    for mut player in players {
        player.previous = player.position;
    }
}

fn age_last_point(mut play: ResMut<Play>) {
    if let Some(point) = &mut play.recap.point {
        point.age = point.age.saturating_add(1);
    }
}

fn take_places(mut players: ThingsMut<Player>, mut play: ResMut<Play>, setup: Res<TennisSetup>) {
    for player in players.all_mut() {
        let speed = setup.skills(player.side).speed.max(LEAST_WALKING_SPEED);
        player.step_towards(play.place(player.side), speed * TICK);
    }
    if players
        .all()
        .iter()
        .all(|player| player.position == play.place(player.side))
    {
        play.timer += 1;
    }
}

fn toss(mut court: Court, mut next: ResMut<NextState<TennisState>>) {
    let server = court.play.score.server();
    let to_go = 1.0 - f64::from(court.play.timer) / f64::from(TOSS_TICKS);
    let height = SERVE_HEIGHT - (SERVE_HEIGHT - HAND_HEIGHT) * to_go * to_go;
    let position = in_hand(
        server,
        court.players.all()[server as usize].position,
        height,
    );
    // A fresh ball appears in the hand; the dead one does not fly there.
    if court.play.stroke.take().is_some() {
        (court.ball.previous, court.script.previous) = (position, position);
    }
    (court.ball.body.position, court.script.position) = (position, position);
    if court.play.timer == TOSS_TICKS {
        court.strike(server);
        next.set(TennisState::Rally);
    }
}

fn fly(mut ball: Single<&mut Ball>) {
    ball.body.step(TICK);
}

fn follow_script(mut script: Single<&mut ScriptedBall>, mut play: ResMut<Play>) {
    if let Some(stroke) = &mut play.stroke {
        stroke.age += 1;
        script.position = stroke.flight.position(f64::from(stroke.age) * TICK);
    }
}

fn run(players: Query<&mut Player>, play: Res<Play>, setup: Res<TennisSetup>) {
    let Some(Stroke {
        hitter,
        receiver,
        goal,
        age,
        ..
    }) = play.stroke
    else {
        return;
    };
    for mut player in players {
        if player.side == hitter {
            player.step_towards(hitter.middle(), setup.skills(hitter).speed * TICK);
        } else {
            let still_to_go = player.position.distance(goal) - receiver.reach * COMFORTABLE_REACH;
            player.step_towards(
                goal,
                still_to_go.min(receiver.range(age) - receiver.range(age - 1)),
            );
        }
    }
}

fn return_or_miss(mut court: Court, mut next: ResMut<NextState<TennisState>>) {
    let Some(Stroke {
        hitter,
        flight,
        interception,
        age,
        verdict,
        ..
    }) = court.play.stroke
    else {
        return;
    };
    if interception.is_some_and(|point| point.tick == age) {
        court.strike(hitter.other());
    } else if court.ball.body.landings >= 2 {
        let play = &mut *court.play;
        let before = play.score;
        let won = play.score.award(hitter);
        let point = LastPoint {
            flight,
            age,
            winner: hitter,
            won,
        };
        play.recap.record(point, before);
        play.points[hitter as usize] += 1;
        play.finished_shots += play.rally;
        let kind = if won == Won::Point { POINT } else { GAME };
        court
            .journal
            .note_because(kind, words::point(hitter, won, play), [verdict]);
        (play.rally, play.timer) = (0, 0);
        next.set(TennisState::PointOver);
    }
}

fn pause(mut play: ResMut<Play>, mut next: ResMut<NextState<TennisState>>) {
    play.timer = (play.timer + 1) % PAUSE_TICKS;
    if play.timer == 0 {
        next.set(TennisState::Serving);
    }
}

fn aim(
    In(action): In<TennisAction>,
    mut play: ResMut<Play>,
    mut journal: ResMut<Journal>,
) -> Result<(), Refusal> {
    let TennisAction::Aim { x, z } = action;
    let spot = DVec2::new(x, z);
    let side = Side::of(spot);
    if !side.half().contains(spot) {
        return Err(Refusal::new("that spot is out, or too near the net"));
    }
    let text = format!("You choose where {}'s next shot will land.", side.other());
    play.aims[side as usize] = Some((spot, journal.note(AIM, text)));
    Ok(())
}

fn measure(
    mut out: ResMut<Readings>,
    ball: Single<&Ball>,
    script: Single<&ScriptedBall>,
    play: Res<Play>,
) {
    let (ball, script) = (ball.body.position, script.position);
    let place = |name, label, plot| Metric::new(name, label).unit("m").plot(plot);
    out.put(place("ball_y", "Physics", "Ball height").featured(), ball.y);
    out.put(place("ball_x", "Physics", "Ball across"), ball.x);
    out.put(place("ball_z", "Physics", "Ball along"), ball.z);
    out.put(place("script_y", "Script", "Ball height"), script.y);
    out.put(place("script_x", "Script", "Ball across"), script.x);
    out.put(place("script_z", "Script", "Ball along"), script.z);
    out.put(
        Metric::new("shots", "Shots").outcome().headline(),
        f64::from(play.shots),
    );
    out.put(
        Metric::new("points", "In all").outcome().plot("Points"),
        f64::from(play.points[0] + play.points[1]),
    );
    out.put(
        Metric::new("near_points", "Near").outcome().plot("Points"),
        f64::from(play.points[0]),
    );
    out.put(
        Metric::new("far_points", "Far").outcome().plot("Points"),
        f64::from(play.points[1]),
    );
    out.put(
        Metric::new("mean_rally", "Mean rally")
            .plot("Rallies")
            .headline(),
        play.mean_rally(),
    );
    out.put(
        Metric::new("longest_rally", "Longest rally")
            .outcome()
            .plot("Rallies")
            .headline(),
        f64::from(play.longest_rally),
    );
    // To the micrometre: anything finer is the rounding of the arithmetic.
    let gap = (ball.distance(script) * 1e6).round() / 1e3;
    out.put(
        Metric::new("gap", "Physics to script")
            .unit("mm")
            .headline(),
        gap,
    );
    // The rally in play counts too: to leave it out would leave out the longest rallies.
    let rallies = play.points[0] + play.points[1] + u32::from(play.rally > 0);
    out.put(
        Metric::new("rally_length", "Rally length")
            .unit("shots")
            .answer("Rallies lengthen", "Rallies shorten")
            .at_least_until("mean_rally"),
        f64::from(play.shots) / f64::from(rallies.max(1)),
    );
}
