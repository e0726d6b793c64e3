//! The serve and the stroke: choosing, straying, and launching the ball.

use std::sync::Arc;

use bevy::{
    ecs::system::SystemParam,
    math::{DVec2, DVec3},
};

use super::{
    super::{
        TennisSetup,
        ball::{Ball, Landings, Netted, Spin, body_of},
        play::Play,
        players::Player,
        script::{self, Plan, Stroke},
    },
    narration,
    person::Person,
    point::{Blow, Errand, Point, Strike, chaser},
    statistics::Tally,
};
use crate::{
    algorithms::tennis::{
        TICK,
        chase::{OVERHEAD, Posture, REACH, Strain},
        court::{Side, is_at_net},
        shots::{Attempt, Hitter, Shot},
        tactics::{self, EXACTLY},
        trajectory::Trajectory,
    },
    lab::prelude::*,
};

/// The speed of a person's flat serve, over that of their usual first one.
const FLAT_SERVE: f64 = 1.2;

const SHOT: EventKind = EventKind::plain("shot");

pub fn serve(mut court: Court) {
    let (side, is_second) = (court.play.score.server(), court.point.is_second_serve);
    let area = side
        .other()
        .service_box(court.play.score.serves_from_right());
    let hitter = Hitter {
        athlete: court.setup.athlete(side),
        ball: court.ball.0.0,
        strain: 0.0,
        is_volley: false,
    };
    let (feet, _, _, person) = court.player(side);
    let asked = court.play.aims[side.other() as usize].take_if(|(spot, _)| area.contains(*spot));
    let asked = (person.and_then(|it| it.order)).or(asked.map(|(spot, _)| (Shot::Topspin, spot)));
    let planned = (asked.is_none())
        .then(|| court.ask::<true>(hitter, side))
        .flatten();
    let attempt = match (asked, planned) {
        (_, Some((_, attempt))) => attempt,
        (Some((shot, spot)), _) => {
            let [first, second] = hitter.athlete.serves;
            let speed = match shot {
                Shot::Flat => first * FLAT_SERVE,
                Shot::Topspin if !is_second => first,
                _ => second,
            };
            hitter.serve(speed, spot, EXACTLY)
        }
        _ => {
            let random = court.streams.get("serve", side as u64);
            tactics::choose_serve(&hitter, is_second, area, random)
        }
    };
    let blow = [Blow::FirstServe, Blow::SecondServe][usize::from(is_second)];
    let home = planned.and_then(|(plan, _)| plan.recover);
    let strike = Strike {
        area,
        ..court.launch(&hitter, blow, attempt, feet, home)
    };
    court.record(strike);
}

/// The receiver swings, if the ball is really within reach at the tick that they chose.
pub fn hit_ball(mut court: Court) {
    let Some(last) = court
        .point
        .strike
        .as_ref()
        .filter(|_| court.point.call.is_none())
    else {
        return;
    };
    let (side, age, must_bounce) = (last.hitter.other(), last.age, last.blow.is_serve());
    let (feet, running, Errand::Chasing(meeting), person) = court.player(side) else {
        return;
    };
    let (position, velocity, _, landings, _) = &*court.ball;
    let posture = Posture {
        running,
        distance: feet.distance(position.xz()),
        ball: body_of(position, velocity),
        seconds: f64::from(age) * TICK,
        is_volley: landings.0 == 0,
    };
    let ball = posture.ball.position;
    let is_playable = chaser(&court.setup, side, feet, !must_bounce).may_play(ball, landings.0 > 0);
    if meeting.tick != age || posture.distance > REACH || !is_playable {
        return;
    }
    let mut hitter = Hitter {
        athlete: court.setup.athlete(side),
        ball,
        strain: posture.strain().total(),
        is_volley: posture.is_volley,
    };
    let is_aimed = court.play.aims[side.other() as usize].is_some();
    let planned = (!is_aimed)
        .then(|| court.ask::<false>(hitter, side))
        .flatten();
    let choice = match (person, planned) {
        (Some(person), _) => person.shot(age, court.setup.help, &mut hitter.athlete),
        (_, Some((plan, _))) => Some((plan.shot, plan.spot)),
        _ => Some(court.choose(&hitter, side)),
    };
    let Some((shot, spot)) = choice else { return };
    let blow = match shot {
        Shot::Drop | Shot::Lob if !posture.is_volley => Blow::Groundstroke(shot),
        _ if ball.y >= OVERHEAD => Blow::Smash,
        _ if posture.is_volley => Blow::Volley,
        _ => Blow::Groundstroke(shot),
    };
    let (home, attempt) = match planned {
        Some((plan, attempt)) => (plan.recover, attempt),
        None => (None, hitter.attempt(shot, spot, EXACTLY)),
    };
    let strike = Strike {
        strain: posture.strain(),
        is_clean: person.is_some_and(|it| it.is_clean(age)),
        ..court.launch(&hitter, blow, attempt, meeting.stand, home)
    };
    court.record(strike);
}

type Struck = (
    &'static Position<DVec3>,
    &'static mut Velocity<DVec3>,
    &'static mut Spin,
    &'static mut Landings,
    &'static mut Netted,
);
type Striker = (
    &'static Player,
    &'static Position<DVec3>,
    &'static Velocity<DVec3>,
    &'static mut Errand,
    &'static mut Tally,
    Option<&'static mut Person>,
);

/// Everything that a stroke touches.
#[derive(SystemParam)]
pub struct Court<'w, 's> {
    ball: Single<'w, 's, Struck, With<Ball>>,
    players: Query<'w, 's, Striker, Without<Ball>>,
    play: ResMut<'w, Play>,
    point: ResMut<'w, Point>,
    setup: Res<'w, TennisSetup>,
    streams: ResMut<'w, Streams>,
    journal: ResMut<'w, Journal>,
    scripts: ResMut<'w, Scripts>,
}

impl Court<'_, '_> {
    /// Their place, their speed, and what they are about.
    fn player(&self, side: Side) -> (DVec2, f64, Errand, Option<Person>) {
        let found = self.players.iter().find(|(player, ..)| player.0 == side);
        let (_, position, velocity, errand, _, person) = found.expect("each side has a player");
        (position.xz(), velocity.length(), *errand, person.copied())
    }

    /// What this side's script wants, if it has one running, and what the body makes of that.
    fn ask<const IS_SERVE: bool>(&mut self, hitter: Hitter, side: Side) -> Option<(Plan, Attempt)> {
        let seat = Some(self.setup.seat(side)).filter(|seat| self.scripts.is_running(seat))?;
        let (_, position, velocity, ..) = self.players.iter().find(|it| it.0.0 != side)?;
        let seen = script::Court {
            hitter,
            feet: self.player(side).0,
            other: chaser(&self.setup, side.other(), position.xz(), !IS_SERVE),
            other_velocity: velocity.xz(),
            surface: self.setup.surface,
            from_right: self.play.score.serves_from_right(),
            is_second_serve: self.point.is_second_serve,
            shots: self.play.rally,
            points: [side, side.other()].map(|side| self.play.points[side as usize]),
        };
        let plan = self.scripts.ask(seat, Stroke::<IS_SERVE>(seen.clone()))?;
        Some((plan, seen.attempt(plan, EXACTLY)))
    }

    fn choose(&mut self, hitter: &Hitter, side: Side) -> (Shot, DVec2) {
        let other = chaser(&self.setup, side.other(), self.player(side.other()).0, true);
        let random = self.streams.get("choice", side as u64);
        let (shot, spot) = tactics::choose_shot(hitter, &other, self.setup.surface, random);
        match self.play.aims[side.other() as usize].take() {
            Some((asked, _)) => (Shot::Topspin, asked),
            None => (shot, spot),
        }
    }

    /// Gives the ball its velocity and spin, which is all that the physics is told. The hitter
    /// then makes for `home`, or else for the usual place.
    fn launch(
        &mut self,
        hitter: &Hitter,
        blow: Blow,
        attempt: Attempt,
        stand: DVec2,
        home: Option<DVec2>,
    ) -> Strike {
        let side = Side::of(hitter.ball.xz());
        let launch = attempt.execute(self.streams.get("racket", side as u64));
        let (_, velocity, spin, landings, netted) = &mut *self.ball;
        (velocity.0, spin.0, landings.0, netted.0) = (launch.body.velocity, launch.spin, 0, None);

        let is_first_serve = blow.is_serve().then_some(blow == Blow::FirstServe);
        let home = home.unwrap_or_else(|| tactics::recovery(hitter, attempt.spot, is_first_serve));
        for (player, _, _, mut errand, mut tally, person) in &mut self.players {
            *errand = Errand::Waiting;
            if player.0 == side {
                *errand = Errand::Recovering(home);
                tally.volleys += u32::from(hitter.is_volley);
                person.into_iter().for_each(|mut it| it.start_afresh());
            }
        }
        Strike {
            hitter: side,
            blow,
            age: 0,
            landing: None,
            area: side.other().half(),
            path: Arc::new(Trajectory::of(launch, self.setup.surface)),
            attempt,
            strain: Strain::default(),
            stand,
            is_volley: hitter.is_volley,
            is_pass: is_at_net(self.player(side.other()).0),
            is_clean: false,
            event: self.journal.next_id(),
        }
    }

    fn record(&mut self, strike: Strike) {
        let last = self.point.strike.as_ref().map(|last| last.event);
        self.journal
            .note_because(SHOT, narration::shot(&strike), last);
        self.point.strike = Some(strike);
        self.play.count_shot();
    }
}
