//! One stroke: choosing the shot, launching the ball, and working out the receiver's answer.

use bevy::ecs::system::SystemParam;
use rand::RngExt;

use super::{
    TennisSetup,
    sim::{Ball, Play, Player, ScriptedBall, Stroke},
    words,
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

/// Everything that a stroke touches.
#[derive(SystemParam)]
pub(super) struct Court<'w, 's> {
    pub ball: Single<'w, 's, &'static mut Ball>,
    pub script: Single<'w, 's, &'static mut ScriptedBall>,
    pub players: Things<'w, 's, Player>,
    pub play: ResMut<'w, Play>,
    setup: Res<'w, TennisSetup>,
    streams: ResMut<'w, Streams>,
    pub journal: ResMut<'w, Journal>,
}

impl Court<'_, '_> {
    pub fn strike(&mut self, hitter: Side) {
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
        self.ball.body.velocity = flight.launch_velocity();
        self.ball.body.landings = 0;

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
            words::shot(hitter, self.play.rally == 0, shot, &flight),
            causes,
        );
        let (kind, text) = match interception {
            Some(point) => (
                CHASE,
                words::chase(hitter.other(), &receiver, &flight, point),
            ),
            None => (OUT_OF_REACH, words::out_of_reach(hitter.other(), chance)),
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
            ball: self.script.position,
            area: if is_serve {
                other.service_box(self.play.score.serves_from_right())
            } else {
                other.half()
            },
            apex: self.setup.apex * (1.0 + swing * self.setup.spread / 100.0),
            receiver: Receiver {
                position: self.players.all()[other as usize].position,
                speed: skills.speed,
                reaction: skills.reaction,
                reach: skills.reach,
                may_volley: !is_serve,
            },
        }
    }
}
