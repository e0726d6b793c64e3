//! The toss and the stroke: choosing the shot, launching the ball, and working out the receiver's answer.

use bevy::{
    ecs::system::SystemParam,
    math::{DVec2, DVec3},
};
use rand::RngExt;

use super::{
    TennisSetup, TennisState,
    ball::{Landings, ScriptedBall},
    narration,
    play::{HAND_HEIGHT, Play, SERVE_HEIGHT, Stroke, TOSS_TICKS, in_hand},
    players::Player,
};
use crate::{
    algorithms::tennis::{
        TICK,
        court::Side,
        flight::Flight,
        reach::{self, Receiver},
        strategy::Situation,
    },
    lab::prelude::*,
};

const SHOT: EventKind = EventKind::plain("shot");
const CHASE: EventKind = EventKind::plain("chase");
const OUT_OF_REACH: EventKind = EventKind::plain("out of reach");

/// Lifts both balls from the server's hand to the height of the serve.
pub(super) fn toss(
    balls: Query<(&mut Position<DVec3>, &mut Previous<DVec3>), Without<Player>>,
    players: Query<(&Player, &Position<DVec3>)>,
    mut play: ResMut<Play>,
    mut next: ResMut<NextState<TennisState>>,
) {
    let server = play.score.server();
    let to_go = 1.0 - f64::from(play.timer.min(TOSS_TICKS)) / f64::from(TOSS_TICKS);
    let height = SERVE_HEIGHT - (SERVE_HEIGHT - HAND_HEIGHT) * to_go * to_go;
    let place = in_hand(server, place_of(server, players), height);
    // A fresh ball appears in the hand; the dead one does not fly there.
    let is_fresh = play.stroke.take().is_some();
    for (mut position, mut previous) in balls {
        position.0 = place;
        if is_fresh {
            previous.0 = place;
        }
    }
    if play.timer >= TOSS_TICKS {
        next.set(TennisState::Rally);
    }
}

pub(super) fn serve(mut court: Court) {
    court.strike(court.play.score.server());
}

/// The receiver strikes, at the tick at which they were found to meet the ball.
pub(super) fn return_ball(mut court: Court) {
    if let Some(stroke) = &court.play.stroke
        && stroke
            .interception
            .is_some_and(|point| point.tick == stroke.age)
    {
        court.strike(stroke.hitter.other());
    }
}

fn place_of(side: Side, players: Query<(&Player, &Position<DVec3>)>) -> DVec2 {
    let player = players.iter().find(|(player, _)| player.0 == side);
    player.expect("each side has a player").1.xz()
}

/// Everything that a stroke touches.
#[derive(SystemParam)]
pub(super) struct Court<'w, 's> {
    ball: Single<'w, 's, (&'static mut Velocity<DVec3>, &'static mut Landings)>,
    scripted: Single<'w, 's, &'static Position<DVec3>, With<ScriptedBall>>,
    players: Query<'w, 's, (&'static Player, &'static Position<DVec3>)>,
    play: ResMut<'w, Play>,
    setup: Res<'w, TennisSetup>,
    streams: ResMut<'w, Streams>,
    journal: ResMut<'w, Journal>,
}

impl Court<'_, '_> {
    fn strike(&mut self, hitter: Side) {
        let situation = self.situation(hitter);
        let random = self.streams.get("aim", hitter as u64);
        let mut shot = self
            .setup
            .skills(hitter)
            .strategy
            .choose(&situation, random);
        let aim = self.play.aims[hitter.other() as usize]
            .take_if(|(spot, _)| situation.area.contains(*spot));
        shot.spot = aim.map_or(shot.spot, |(spot, _)| spot);

        // This velocity is all that the physics is told of the plan.
        let flight = Flight::plan(situation.ball, shot);
        let (velocity, landings) = &mut *self.ball;
        (velocity.0, landings.0) = (flight.launch_velocity(), 0);

        let receiver = situation.receiver;
        let interception = receiver.interception(&flight);
        let chance = interception
            .is_none()
            .then(|| receiver.best_chance(&flight))
            .flatten();
        let tick = interception
            .map(|point| point.tick)
            .or(chance.map(|(tick, _)| tick));
        let tick = tick.unwrap_or(*reach::ticks(&flight).end());

        let causes = self
            .play
            .stroke
            .as_ref()
            .map(|last| last.verdict)
            .into_iter()
            .chain(aim.map(|aim| aim.1));
        let struck = self.journal.note_because(
            SHOT,
            narration::shot(hitter, self.play.rally == 0, shot, &flight),
            causes,
        );
        let (kind, text) = match interception {
            Some(point) => (
                CHASE,
                narration::chase(hitter.other(), &receiver, &flight, point),
            ),
            None => (
                OUT_OF_REACH,
                narration::out_of_reach(hitter.other(), chance),
            ),
        };
        let play = &mut *self.play;
        play.stroke = Some(Stroke {
            hitter,
            flight,
            receiver,
            interception,
            goal: flight.position(f64::from(tick) * TICK).xz(),
            age: 0,
            verdict: self.journal.note_because(kind, text, [struck]),
        });
        play.shots += 1;
        play.rally += 1;
        play.longest_rally = play.longest_rally.max(play.rally);
    }

    fn situation(&mut self, hitter: Side) -> Situation {
        let (other, is_serve) = (hitter.other(), self.play.rally == 0);
        let skills = self.setup.skills(other);
        let swing = self
            .streams
            .get("apex", hitter as u64)
            .random_range(-1.0..1.0);
        Situation {
            ball: self.scripted.0,
            area: if is_serve {
                other.service_box(self.play.score.serves_from_right())
            } else {
                other.half()
            },
            apex: self.setup.apex * (1.0 + swing * self.setup.spread / 100.0),
            receiver: Receiver {
                position: place_of(other, self.players),
                speed: skills.speed,
                reaction: skills.reaction,
                reach: skills.reach,
                may_volley: !is_serve,
            },
        }
    }
}
