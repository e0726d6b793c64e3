//! The toss and the stroke: choosing the shot, launching the ball, and working out the receiver's answer.

use bevy::{
    ecs::system::SystemParam,
    math::{DVec2, DVec3},
};
use rand::RngExt;

use super::{
    super::{
        TennisSetup, TennisState,
        ball::{Landings, ScriptedBall},
        play::{HAND_HEIGHT, Play, SERVE_HEIGHT, Stroke, TOSS_TICKS, in_hand},
        players::{Player, place_of},
    },
    narration,
};
use crate::{
    algorithms::tennis::{
        TICK,
        court::Side,
        flight::{Flight, Shot},
        reach::Receiver,
        strategy::Situation,
    },
    lab::prelude::*,
};

const SHOT: EventKind = EventKind::plain("shot");
const CHASE: EventKind = EventKind::plain("chase");
const OUT_OF_REACH: EventKind = EventKind::plain("out of reach");

/// Lifts both balls from the server's hand to the height of the serve.
pub fn toss(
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

/// Puts the scripted ball where the plan says that it is by now.
pub fn follow_parabola(
    mut position: Single<&mut Position<DVec3>, With<ScriptedBall>>,
    mut play: ResMut<Play>,
) {
    if let Some(stroke) = &mut play.stroke {
        stroke.age += 1;
        position.0 = stroke.flight.position(f64::from(stroke.age) * TICK);
    }
}

pub fn serve(mut court: Court) {
    court.strike(court.play.score.server());
}

/// The receiver strikes, at the tick at which they were found to meet the ball.
pub fn return_ball(mut court: Court) {
    if let Some(stroke) = &court.play.stroke
        && stroke
            .interception
            .is_some_and(|point| point.tick == stroke.age)
    {
        court.strike(stroke.hitter.other());
    }
}

/// Everything that a stroke touches.
#[derive(SystemParam)]
pub struct Court<'w, 's> {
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

        self.launch(hitter, situation, shot, aim.map(|aim| aim.1));
    }

    /// Plays a shot that has been chosen, by a person if `chosen` is the event of that.
    pub fn launch(
        &mut self,
        hitter: Side,
        situation: Situation,
        shot: Shot,
        chosen: Option<EventId>,
    ) {
        let (play, receiver) = (&mut *self.play, situation.receiver);
        let flight = Flight::plan(situation.ball, shot);
        // This velocity is all that the physics is told of the plan.
        let (velocity, landings) = &mut *self.ball;
        (velocity.0, landings.0) = (flight.launch_velocity(), 0);

        let last = play.stroke.as_ref().filter(|_| play.rally > 0);
        let causes = last.map(|last| last.verdict).into_iter().chain(chosen);
        let text = narration::shot(hitter, !receiver.may_volley, shot, &flight);
        let struck = self.journal.note_because(SHOT, text, causes);
        let feet = place_of(hitter, self.players);
        let stroke = Stroke {
            is_volley: last
                .and_then(|last| last.interception)
                .is_some_and(|it| it.is_volley),
            ..Stroke::new(hitter, feet, flight, receiver, self.journal.next_id())
        };
        let kind = stroke.interception.map_or(OUT_OF_REACH, |_| CHASE);
        self.journal
            .note_because(kind, narration::answer(&stroke), [struck]);
        play.stroke = Some(stroke);
        play.count_shot();
    }

    fn situation(&mut self, hitter: Side) -> Situation {
        let (other, is_serve) = (hitter.other(), self.play.rally == 0);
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
            receiver: receiver(&self.setup, other, place_of(other, self.players), !is_serve),
        }
    }
}

pub fn receiver(setup: &TennisSetup, side: Side, position: DVec2, may_volley: bool) -> Receiver {
    let skills = setup.skills(side);
    Receiver {
        position,
        speed: skills.speed,
        reaction: skills.reaction,
        reach: skills.reach,
        may_volley,
    }
}
