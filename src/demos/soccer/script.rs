//! What a team's script sees of the pitch, and what it is asked.

use std::sync::Arc;

use crate::{
    algorithms::soccer::{
        facts::{Fact, Facts, Sight},
        field::Field,
        pitch::{Shirt, Team},
        tree::Role,
    },
    lab::{
        prelude::*,
        script::{Api, Array, Dynamic, Hook, Question, Vector, examples, one_of},
    },
};

pub const TEAM: &Hook = &Hook {
    title: "a soccer team",
    functions: &[(
        "role(me, pitch)",
        "Gives one player's role: \"chase\", \"carry\", \"support\", \"mark\", \"defend\" or \
         \"keep goal\". Each is asked in turn, four times a second and when the ball is played.",
    )],
    examples: examples!("soccer", ["starter", "shape", "pressing"]),
    operations: 10_000,
    declare,
};

/// The choices that switch Blue's script on, and Orange's.
pub const SEATS: [&str; 2] = ["blue.mind", "orange.mind"];

pub fn seat(team: Team) -> &'static str {
    SEATS[team as usize]
}

/// The match as one team sees it, turned so that they attack towards positive x.
#[derive(Clone, Serialize, Deserialize)]
pub struct Pitch {
    players: Arc<[Player]>,
    team: Team,
    ball: Vec2,
    ball_velocity: Vec2,
    lead: i64,
    seconds_left: f64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Player {
    shirt: Shirt,
    place: Vec2,
    velocity: Vec2,
    /// An opponent's is not known.
    role: Option<Role>,
    facts: Facts,
}

impl Pitch {
    pub fn new(team: Team, field: &Field, sight: &Sight, lead: i64, seconds_left: f64) -> Self {
        let players = field.players.iter().enumerate().map(|(index, it)| Player {
            shirt: it.shirt,
            place: it.place * team.forward(),
            velocity: it.velocity * team.forward(),
            role: (it.shirt.team == team).then_some(it.role),
            facts: sight.facts(index),
        });
        Self {
            players: players.collect(),
            team,
            ball: field.ball.place * team.forward(),
            ball_velocity: field.ball.velocity * team.forward(),
            lead,
            seconds_left,
        }
    }

    fn side(&self, team: Team) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(move |it| it.shirt.team == team)
    }

    fn list(&self, team: Team) -> Array {
        self.side(team).copied().map(Dynamic::from).collect()
    }

    /// A fact that is the same for the whole team.
    fn fact(&self, fact: Fact) -> f32 {
        self.side(self.team).next().map_or(0.0, |it| it.facts[fact])
    }
}

/// Asks for the role of the player at this place among the field's.
#[derive(Clone, Serialize, Deserialize)]
pub struct Choosing(pub usize, pub Pitch);

impl Question for Choosing {
    const HOOK: &Hook = TEAM;
    const FUNCTION: &str = "role";

    type Answer = Role;

    fn title(&self) -> String {
        self.1.players[self.0].shirt.to_string()
    }

    fn arguments(&self) -> Vec<Dynamic> {
        let Self(me, pitch) = self;
        vec![
            Dynamic::from(pitch.players[*me]),
            Dynamic::from(pitch.clone()),
        ]
    }

    fn read(&self, value: &Dynamic) -> Result<Role, String> {
        one_of(value, "a role", &Role::ALL.map(|role| (role.name(), role)))
    }
}

fn vector(point: Vec2) -> Vector {
    Vector(point.as_dvec2())
}

fn declare(api: &mut Api) {
    declare_player(api);
    declare_pitch(api);
    api.vectors();
}

fn declare_player(api: &mut Api) {
    api.heading("A player: you, or any other")
        .kind::<Player>("player", |it| it.shirt.to_string())
        .property("me.shirt", "From 1 to 5.", |it: &Player| {
            i64::from(it.shirt.number)
        })
        .property("me.is_keeper", "Shirt 1 is.", |it: &Player| {
            it.facts[Fact::Keeper] > 0.0
        })
        .property(
            "me.has_ball",
            "Only a player who is told to carry it will pass or shoot.",
            |it: &Player| it.facts[Fact::HasBall] > 0.0,
        )
        .property(
            "me.is_receiver",
            "Whether a pass is on its way to this player.",
            |it: &Player| it.facts[Fact::PassToMe] > 0.0,
        )
        .property(
            "me.nearer_mates",
            "How many outfield team-mates are nearer the ball.",
            |it: &Player| it.facts[Fact::NearerMates] as i64,
        )
        .property(
            "me.deeper_mates",
            "How many are nearer their own goal.",
            |it: &Player| it.facts[Fact::DeeperMates] as i64,
        )
        .property("me.ball_distance", "In metres.", |it: &Player| {
            f64::from(it.facts[Fact::BallDistance])
        })
        .property(
            "me.opponent_distance",
            "To the nearest, in metres.",
            |it: &Player| f64::from(it.facts[Fact::OpponentDistance]),
        )
        .property(
            "me.energy",
            "From 0 to 100. Sprinting drains it, and a tired player is slow.",
            |it: &Player| f64::from(it.facts[Fact::Energy]),
        )
        .property(
            "me.place",
            "In metres from the centre. Your goal is at `vec(-30, 0)` and theirs at `vec(30, 0)`, \
             whichever team you are. The touchlines are at y = ±19.",
            |it: &Player| vector(it.place),
        )
        .property("me.velocity", "In metres a second.", |it: &Player| {
            vector(it.velocity)
        })
        .property(
            "me.last_role",
            "The role until now. An opponent's is \"unknown\".",
            |it: &Player| it.role.map_or("unknown", Role::name).to_owned(),
        );
}

fn declare_pitch(api: &mut Api) {
    api.heading("The pitch")
        .kind::<Pitch>("pitch", |it| format!("the pitch, for {:?}", it.team))
        .property(
            "pitch.our_ball",
            "Whether your team holds it, is passing it or has the restart.",
            |it: &Pitch| it.fact(Fact::OurBall) > 0.0,
        )
        .property(
            "pitch.their_ball",
            "Likewise. A loose ball or a shot is neither team's.",
            |it: &Pitch| it.fact(Fact::TheirBall) > 0.0,
        )
        .property("pitch.ball", "Where it is.", |it: &Pitch| vector(it.ball))
        .property(
            "pitch.ball_velocity",
            "In metres a second.",
            |it: &Pitch| vector(it.ball_velocity),
        )
        .property(
            "pitch.ball_depth",
            "From the ball to your own goal, in metres.",
            |it: &Pitch| f64::from(it.fact(Fact::BallDepth)),
        )
        .property(
            "pitch.team",
            "A list of your players, you among them, with the keeper first.",
            |it: &Pitch| it.list(it.team),
        )
        .property("pitch.opponents", "A list of theirs.", |it: &Pitch| {
            it.list(it.team.other())
        })
        .property("pitch.lead", "Your goals, less theirs.", |it: &Pitch| {
            it.lead
        })
        .property("pitch.seconds_left", "Until full time.", |it: &Pitch| {
            it.seconds_left
        });
}
