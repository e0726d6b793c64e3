//! What is counted in a match, and the metrics that come from it.

use std::collections::VecDeque;

use bevy::math::{DVec2, DVec3};

use super::{
    super::{play::Play, scoring},
    point::{Blow, Call, Strike},
};
use crate::{
    algorithms::tennis::{athlete::KM_AN_HOUR, court::Side},
    lab::prelude::*,
};

/// The map shows this many of the latest landings.
const MOST_MARKS: usize = 500;
/// An error under more strain than this was forced.
const FORCED: f64 = 0.7;

/// Some points, and how many of them were won.
#[derive(Reflect, Debug, Clone, Copy, Default, Serialize)]
pub struct Record {
    pub won: u32,
    pub played: u32,
}

impl Record {
    pub fn add(&mut self, has_won: bool) {
        self.won += u32::from(has_won);
        self.played += 1;
    }
}

/// One player's statistics, since the run began.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, Serialize)]
pub struct Tally {
    /// Points that were played on each serve. A double fault is a second serve lost.
    pub first_serve: Record,
    pub second_serve: Record,
    pub aces: u32,
    pub double_faults: u32,
    pub lets: u32,
    /// Of the serves that went in: the sum, and the fastest.
    #[reflect(@Unit("km/h"))]
    pub serve_speeds: f64,
    #[reflect(@Unit("km/h"))]
    pub fastest_serve: f64,
    /// Aces apart. Those that passed a player at the net are counted twice.
    pub winners: u32,
    pub passing_shots: u32,
    pub forced_errors: u32,
    pub unforced_errors: u32,
    pub volleys: u32,
    /// Points that they ended at the net.
    pub at_net: Record,
}

impl Tally {
    pub fn serving(&self) -> Record {
        Record {
            won: self.first_serve.won + self.second_serve.won,
            played: self.first_serve.played + self.second_serve.played,
        }
    }

    pub fn count_service(&mut self, is_second: bool, has_won: bool, speed: Option<f64>) {
        [&mut self.first_serve, &mut self.second_serve][usize::from(is_second)].add(has_won);
        self.serve_speeds += speed.unwrap_or(0.0);
        self.fastest_serve = self.fastest_serve.max(speed.unwrap_or(0.0));
    }

    pub fn count_last_shot(&mut self, strike: &Strike, call: Call) {
        let is_winner = call == Call::Winner;
        *match (strike.blow.is_serve(), is_winner) {
            (true, true) => &mut self.aces,
            (true, false) => &mut self.double_faults,
            (false, true) => &mut self.winners,
            (false, false) if is_forced(strike) => &mut self.forced_errors,
            (false, false) => &mut self.unforced_errors,
        } += 1;
        self.passing_shots += u32::from(is_winner && is_passing_shot(strike));
    }
}

pub fn is_forced(strike: &Strike) -> bool {
    strike.strain.total() > FORCED
}

pub fn is_passing_shot(strike: &Strike) -> bool {
    strike.is_pass && matches!(strike.blow, Blow::Groundstroke(_))
}

/// Where a ball landed.
#[derive(Debug, Clone, Copy)]
pub struct Mark {
    pub spot: DVec2,
    pub hitter: Side,
    pub blow: Blow,
    pub is_in: bool,
}

/// What belongs to neither player.
#[derive(Resource, Debug, Clone, Default, Serialize)]
pub struct Statistics {
    /// Points of four shots or fewer, and of nine or more.
    pub short_points: u32,
    pub long_points: u32,
    /// The speed of the serve that began this point, in km/h.
    pub serve_in: Option<f64>,
    #[serde(skip)]
    pub marks: VecDeque<Mark>,
}

impl Statistics {
    pub fn note_landing(&mut self, strike: &Strike, spot: DVec2, call: Option<Call>) {
        if strike.blow.is_serve() && call.is_none() {
            self.serve_in = Some(strike.launch().velocity.length() * KM_AN_HOUR);
        }
        if matches!(call, Some(Call::Let | Call::Short)) {
            return;
        }
        if self.marks.len() == MOST_MARKS {
            self.marks.pop_front();
        }
        self.marks.push_back(Mark {
            spot,
            hitter: strike.hitter,
            blow: strike.blow,
            is_in: call.is_none(),
        });
    }

    pub fn count_rally(&mut self, shots: u32) {
        self.short_points += u32::from(shots <= 4);
        self.long_points += u32::from(shots >= 9);
    }
}

pub fn percentage(part: u32, whole: u32) -> Option<f64> {
    (whole > 0).then(|| 100.0 * f64::from(part) / f64::from(whole))
}

/// `tallies` are Near's and then Far's.
pub fn measure<'a>(
    out: &mut Readings,
    play: &Play,
    statistics: &Statistics,
    tallies: impl Iterator<Item = &'a Tally>,
    ball: DVec3,
) {
    let Some([near, far]) = itertools::Itertools::collect_array(tallies) else {
        return;
    };
    let both = |count: fn(&Tally) -> u32| count(near) + count(far);
    let of_points = |count| percentage(count, play.all_points());
    let share = |name, label| Metric::new(name, label).unit("%").outcome();
    let near_share = share("near_share", "Near's share of the points");
    out.put(
        near_share.answer("Near does better", "Near does worse"),
        of_points(play.points[0]),
    );
    let on_serve = [
        ("near_serve_wins", "Near wins on serve", near),
        ("far_serve_wins", "Far wins on serve", far),
    ];
    for (name, label, tally) in on_serve {
        let Record { won, played } = tally.serving();
        out.put(share(name, label), percentage(won, played));
    }
    let headlines: [(_, _, fn(&Tally) -> u32); 4] = [
        ("first_serves_in", "First serves in", |it| {
            it.first_serve.played
        }),
        ("aces", "Aces", |it| it.aces),
        ("double_faults", "Double faults", |it| it.double_faults),
        ("server_wins", "Server wins", |it| it.serving().won),
    ];
    for (name, label, count) in headlines {
        out.put(share(name, label).headline(), of_points(both(count)));
    }
    let serves_in = play.all_points() - both(|it| it.double_faults);
    out.put(
        Metric::new("serve_speed", "Serve speed")
            .unit("km/h")
            .outcome()
            .headline(),
        (serves_in > 0).then(|| (near.serve_speeds + far.serve_speeds) / f64::from(serves_in)),
    );
    let endings = [
        ("winners", "Winners", "Endings", both(|it| it.winners)),
        (
            "forced_errors",
            "Forced errors",
            "Endings",
            both(|it| it.forced_errors),
        ),
        (
            "unforced_errors",
            "Unforced errors",
            "Endings",
            both(|it| it.unforced_errors),
        ),
        (
            "short_points",
            "Four shots or fewer",
            "Length of points",
            statistics.short_points,
        ),
        (
            "long_points",
            "Nine shots or more",
            "Length of points",
            statistics.long_points,
        ),
    ];
    for (name, label, plot, count) in endings {
        out.put(share(name, label).plot(plot), of_points(count));
    }
    scoring::measure(out, play, Metric::outcome);
    let place = |name, label| Metric::new(name, label).unit("m");
    out.put(place("ball_y", "Ball height"), ball.y);
    out.put(place("ball_x", "Ball across"), ball.x);
    out.put(place("ball_z", "Ball along"), ball.z);
}
