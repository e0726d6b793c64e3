//! What a script sees of a point, and the shots that it may ask for.

use std::ops::RangeInclusive;

use bevy::math::DVec2;

use crate::{
    algorithms::tennis::{
        athlete::KM_AN_HOUR,
        chase::{Chaser, Meeting},
        collision::Surface,
        court::{Area, NET_GAP, RUN_OFF, Side},
        shots::{Attempt, Hitter, Shot},
        trajectory::Trajectory,
    },
    lab::{
        prelude::*,
        script::{
            Api, Dynamic, Hook, Map, Outcome, Question, Vector, described, examples, number,
            one_of, spend,
        },
        words::figure,
    },
};

pub const STRATEGY: &Hook = &Hook {
    title: "a tennis strategy",
    functions: &[
        ("serve(court)", "Gives the serve: a spot, or a shot."),
        ("hit(court)", "Gives any other stroke: a spot, or a shot."),
    ],
    examples: examples!("tennis", ["starter", "open-court", "planner"]),
    operations: 100_000,
    declare,
};

/// What imagining a shot counts as, in operations, and the solver's tolerance for it, in metres.
const IMAGINING: u64 = 1_000;
const IMAGINED_TO: f64 = 0.02;
/// In kilometres an hour. A weaker player's fastest serve is slower in proportion.
const SPEEDS: RangeInclusive<f64> = 30.0..=250.0;
/// In metres above the net.
const HEIGHTS: RangeInclusive<f64> = 0.0..=6.0;
const KINDS: [(&str, Shot); 5] = [
    ("topspin", Shot::Topspin),
    ("flat", Shot::Flat),
    ("slice", Shot::Slice),
    ("drop", Shot::Drop),
    ("lob", Shot::Lob),
];

/// From the world's x and z to a script's numbers, or back. A script always looks up the court.
pub fn from_end(side: Side, point: DVec2) -> DVec2 {
    side.spot(point.x, -point.y)
}

/// What a player knows as their racket meets the ball. Places are the world's.
#[derive(Clone, Serialize, Deserialize)]
pub struct Court {
    pub hitter: Hitter,
    pub feet: DVec2,
    pub other: Chaser,
    pub other_velocity: DVec2,
    pub surface: Surface,
    pub from_right: bool,
    pub is_second_serve: bool,
    /// Those played so far in this rally, so none for a serve.
    pub shots: u32,
    /// Won and lost, in the whole run.
    pub points: [u32; 2],
}

/// A shot as a script asks for it. What is left out is as usual.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Plan {
    pub spot: DVec2,
    pub shot: Shot,
    speed: Option<f64>,
    height: Option<f64>,
    pub recover: Option<DVec2>,
}

#[derive(Clone, Copy)]
enum Key {
    Spot,
    Speed,
    Recover,
    Kind,
    Height,
}

/// What a player expects of a shot.
#[derive(Clone)]
struct Outlook {
    side: Side,
    chance: f64,
    speed: f64,
    spot: DVec2,
    reply: Option<Meeting>,
}

impl Court {
    fn side(&self) -> Side {
        self.other.side.other()
    }

    fn is_serve(&self) -> bool {
        !self.other.may_volley
    }

    fn seen(&self, point: DVec2) -> Vector {
        Vector(from_end(self.side(), point))
    }

    fn area(&self) -> Area {
        match self.is_serve() {
            true => self.other.side.service_box(self.from_right),
            false => self.other.side.half(),
        }
    }

    /// The nearest that this player's body comes to the plan.
    pub fn attempt(&self, plan: Plan, tolerance: f64) -> Attempt {
        let (hitter, athlete) = (&self.hitter, self.hitter.athlete);
        if self.is_serve() {
            let usual = athlete.serves[usize::from(self.is_second_serve)];
            let speed = (plan.speed).map_or(usual, |it| it.min(SPEEDS.end() * athlete.power));
            return hitter.serve(speed, plan.spot, tolerance);
        }
        let mut swing = hitter.swing(plan.shot);
        swing.speed = (plan.speed).map_or(swing.speed, |it| swing.speed.min(it / KM_AN_HOUR));
        swing.clearance = plan.height.unwrap_or(swing.clearance);
        hitter.attempt_with(swing, plan.spot, tolerance)
    }

    fn imagine(&mut self, shot: Dynamic) -> Outcome<Outlook> {
        spend(IMAGINING)?;
        let attempt = self.attempt(self.plan(&shot)?, IMAGINED_TO);
        let launch = attempt.solution.launch;
        Ok(Outlook {
            side: self.side(),
            chance: attempt.chance_in(self.area()),
            speed: launch.body.velocity.length() * KM_AN_HOUR,
            spot: attempt.spot,
            reply: self.other.meet(&Trajectory::of(launch, self.surface)),
        })
    }

    fn plan(&self, value: &Dynamic) -> Result<Plan, String> {
        const KEYS: [(&str, Key); 5] = [
            ("spot", Key::Spot),
            ("speed", Key::Speed),
            ("recover", Key::Recover),
            ("kind", Key::Kind),
            ("height", Key::Height),
        ];
        let mut plan = Plan::default();
        if value.is::<Vector>() {
            plan.spot = self.spot(value)?;
            return Ok(plan);
        }
        let map = value.read_lock::<Map>().ok_or_else(|| {
            format!(
                "Expected a spot, such as `vec(2, 5)`, or a shot, such as \
                 `#{{ spot: vec(2, 5), speed: 120 }}`, but got {}.",
                described(value)
            )
        })?;
        let (what, keys) = match self.is_serve() {
            true => ("a serve's key", &KEYS[..3]),
            false => ("a shot's key", &KEYS[..]),
        };
        for (name, value) in map.iter() {
            let read = match one_of(&name.as_str().into(), what, keys)? {
                Key::Spot => self.spot(value).map(|it| plan.spot = it),
                Key::Speed => within(value, SPEEDS, "km/h").map(|it| plan.speed = Some(it)),
                Key::Recover => self.place(value).map(|it| plan.recover = Some(it)),
                Key::Kind => one_of(value, "a kind of shot", &KINDS).map(|it| plan.shot = it),
                Key::Height => within(value, HEIGHTS, "m").map(|it| plan.height = Some(it)),
            };
            read.map_err(|why| format!("In `{name}`: {why}"))?;
        }
        // No spot that is allowed lies under the net.
        match plan.spot == DVec2::ZERO {
            true => Err("A shot needs a spot to land on: `#{ spot: vec(2, 5) }`.".to_owned()),
            false => Ok(plan),
        }
    }

    /// It may be out, as a person's aim may.
    fn spot(&self, value: &Dynamic) -> Result<DVec2, String> {
        self.point(value, NET_GAP..=RUN_OFF.y, "Aim beyond the net")
    }

    fn place(&self, value: &Dynamic) -> Result<DVec2, String> {
        let nearest = self.seen(self.side().ground().at(0.0, 0.0)).0.y;
        self.point(value, -RUN_OFF.y..=nearest, "Stay on your own side")
    }

    fn point(&self, value: &Dynamic, ys: RangeInclusive<f64>, rule: &str) -> Result<DVec2, String> {
        let point = Vector::read(value)?;
        if ys.contains(&point.y) && point.x.abs() <= RUN_OFF.x {
            return Ok(from_end(self.side(), point));
        }
        let [x, y, least, most, left, right] = [
            point.x,
            point.y,
            *ys.start(),
            *ys.end(),
            -RUN_OFF.x,
            RUN_OFF.x,
        ]
        .map(figure);
        Err(format!(
            "{rule}, with x from {left} to {right} and y from {least} to {most}. This is ({x}, {y})."
        ))
    }
}

fn within(value: &Dynamic, range: RangeInclusive<f64>, unit: &str) -> Result<f64, String> {
    let found = number(value)?;
    range.contains(&found).then_some(found).ok_or_else(|| {
        let [least, most, found] = [*range.start(), *range.end(), found].map(figure);
        format!("Expected {least} to {most} {unit}, but got {found}.")
    })
}

/// Asks for a serve, or for any other stroke.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stroke<const IS_SERVE: bool>(pub Court);

impl<const IS_SERVE: bool> Question for Stroke<IS_SERVE> {
    const HOOK: &'static Hook = STRATEGY;
    const FUNCTION: &'static str = if IS_SERVE { "serve" } else { "hit" };

    type Answer = Plan;

    fn title(&self) -> String {
        let (court, point) = (&self.0, self.0.points.iter().sum::<u32>() + 1);
        match (IS_SERVE, court.is_second_serve) {
            (true, false) => format!("Point {point}, first serve"),
            (true, true) => format!("Point {point}, second serve"),
            (false, _) => format!("Point {point}, shot {}", court.shots + 1),
        }
    }

    fn arguments(&self) -> Vec<Dynamic> {
        vec![Dynamic::from(self.0.clone())]
    }

    fn read(&self, value: &Dynamic) -> Result<Plan, String> {
        self.0.plan(value)
    }
}

fn declare(api: &mut Api) {
    declare_court(api);
    api.heading("A shot")
        .document(
            "shot.spot",
            "Where it is to land. A shot is a map, `#{ spot: vec(3, 9), kind: \"flat\" }`, and \
             needs only this. The racket strays, so a spot near a line is a risk.",
        )
        .document(
            "shot.kind",
            "\"topspin\" (the usual), \"flat\", \"slice\", \"drop\" or \"lob\". Not for a serve.",
        )
        .document(
            "shot.speed",
            "From 30 to 250 km/h. You get no more than that stroke can give, and a harder ball \
             strays more. A usual first serve is 184, a second 148, and topspin 119.",
        )
        .document(
            "shot.height",
            "Its least height over the net, from 0 to 6 m. A higher ball is slower. Topspin's is \
             usually 0.5. Not for a serve, which goes higher by being slower.",
        )
        .document(
            "shot.recover",
            "Where to wait for the reply: `vec(0, -13)` is behind your baseline, and `vec(0, -3)` \
             is at the net.",
        );
    declare_outlook(api);
    api.vectors();
}

fn declare_court(api: &mut Api) {
    api.heading("The court")
        .kind::<Court>("court", |court| {
            let DVec2 { x, y } = court.seen(court.feet).0;
            format!("the court, from ({}, {})", figure(x), figure(y))
        })
        .property(
            "court.me",
            "Where you stand, in metres from the middle of the net: x is to your right, and y is \
             ahead. Sidelines are at x = ±4.1, service lines at y = ±6.4, baselines at y = ±11.9.",
            |it: &Court| it.seen(it.feet),
        )
        .property(
            "court.them",
            "Where the other player stands.",
            |it: &Court| it.seen(it.other.position),
        )
        .property(
            "court.their_velocity",
            "How they are moving, in metres a second.",
            |it: &Court| it.seen(it.other_velocity),
        )
        .property("court.ball", "Where you meet the ball.", |it: &Court| {
            it.seen(it.hitter.ball.xz())
        })
        .property(
            "court.ball_height",
            "In metres. From 2.05 up, a stroke is a smash.",
            |it: &Court| it.hitter.ball.y,
        )
        .property(
            "court.strain",
            "How awkward this stroke is: 0 is easy, and above 1 it is weaker and far wilder.",
            |it: &Court| it.hitter.strain,
        )
        .property(
            "court.is_volley",
            "Whether the ball has yet to bounce.",
            |it: &Court| it.hitter.is_volley,
        )
        .property(
            "court.serve_side",
            "−1 if a serve must land left of the middle, and 1 if right: `vec(2 * \
             court.serve_side, 5)` is in the box.",
            |it: &Court| if it.from_right { -1_i64 } else { 1 },
        )
        .property(
            "court.is_second_serve",
            "Whether this point's first serve was a fault.",
            |it: &Court| it.is_second_serve,
        )
        .property(
            "court.shots",
            "The shots so far in this rally: 1 as you return a serve.",
            |it: &Court| i64::from(it.shots),
        )
        .property(
            "court.points_won",
            "By you, since the run began.",
            |it: &Court| i64::from(it.points[0]),
        )
        .property("court.points_lost", "Likewise.", |it: &Court| {
            i64::from(it.points[1])
        });
}

fn declare_outlook(api: &mut Api) {
    /// What a ball that cannot be reached counts as.
    const WORST_STRAIN: f64 = 3.0;
    fn met(outlook: &Outlook) -> Option<Meeting> {
        outlook.reply.filter(|reply| reply.short == 0.0)
    }
    api.heading("Thinking ahead")
        .kind::<Outlook>("outlook", |it| {
            format!("{:.0}% in, at {:.0} km/h", 100.0 * it.chance, it.speed)
        })
        .function(
            "court.imagine(shot)",
            "Flies a shot or a spot in thought, and gives its outlook. There is time for about 80.",
            Court::imagine,
        )
        .property(
            "outlook.chance",
            "Of clearing the net and landing in, from 0 to 1.",
            |it: &Outlook| it.chance,
        )
        .property(
            "outlook.speed",
            "What it would really leave the racket at, in km/h.",
            |it: &Outlook| it.speed,
        )
        .property(
            "outlook.is_winner",
            "Whether it is out of their reach, if it goes where it is aimed.",
            |it: &Outlook| met(it).is_none(),
        )
        .property(
            "outlook.strain",
            "How awkward their reply would be, from 0 to 3. A winner counts as 3.",
            |it: &Outlook| met(it).map_or(WORST_STRAIN, |it| it.strain.min(WORST_STRAIN)),
        )
        .property(
            "outlook.meeting",
            "Where they would meet the ball, or come nearest to it.",
            |it: &Outlook| {
                let ball = it.reply.map_or(it.spot, |reply| reply.ball.xz());
                Vector(from_end(it.side, ball))
            },
        );
}
