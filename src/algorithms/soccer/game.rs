//! The state of a match, and one tick of it.

use std::{collections::BTreeMap, sync::Arc};

use bevy_math::Vec2;
use rand::{Rng, RngExt};
use serde::Serialize;

use super::{
    facts::{Facts, Sight},
    pitch::{Shirt, Situation, Team},
    possession::Possession,
    record::{Deed, Happening, Id, Record, Restart},
    tree::{Node, Role, Tree},
};

/// Players think this many ticks apart, and at once when something happens to the ball.
const THINKING_GAP: u32 = 15;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Skills {
    /// In metres a second.
    pub speed: f32,
    /// In metres from the goal.
    pub shooting_range: f32,
}

impl Default for Skills {
    fn default() -> Self {
        Self {
            speed: 6.5,
            shooting_range: 13.0,
        }
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct Player {
    pub shirt: Shirt,
    pub place: Vec2,
    pub previous: Vec2,
    pub velocity: Vec2,
    pub role: Role,
    /// Where the role is taking them.
    pub target: Vec2,
    /// Until this tick they are off balance, and cannot play the ball.
    pub(super) ready_at: u32,
    #[serde(skip)]
    pub facts: Facts,
    /// The decision that gave them their role.
    #[serde(skip)]
    pub(super) decision: Option<Id>,
    /// The same player, had they kept their last role. It touches nothing, and only shows what
    /// difference that decision has made.
    #[serde(skip)]
    pub(super) ghost: Option<Box<Player>>,
    /// Their being moved by hand, since they last thought.
    #[serde(skip)]
    pub(super) placed: Option<Id>,
    /// A tree that they decide by in place of the team's, before this tick.
    #[serde(skip)]
    pub(super) overruled: Option<(Arc<Tree>, u32)>,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Ball {
    pub place: Vec2,
    pub previous: Vec2,
    pub velocity: Vec2,
    pub state: BallState,
    pub(super) last_touch: Team,
    /// The latest thing to happen to it.
    #[serde(skip)]
    pub cause: Option<Id>,
}

/// Players are given by their places in [`Game::players`].
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize)]
pub enum BallState {
    #[default]
    Loose,
    Held(Hold),
    Passed {
        to: usize,
    },
    Shot,
    Dead {
        restart: Restart,
        taker: usize,
        spot: Vec2,
        since: u32,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Hold {
    pub by: usize,
    pub(super) since: u32,
    /// Where the dribble began, until it has become a break.
    pub(super) from: Option<Vec2>,
    /// At a restart, or in the keeper's hands, nobody may tackle for a while.
    pub(super) safe_until: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize)]
pub struct Tally {
    pub goals: u32,
    pub shots: u32,
    pub passes: u32,
    pub completed: u32,
}

/// A team's instructions, and what has come of them.
#[derive(Debug, Clone)]
pub struct Side {
    pub tree: Arc<Tree>,
    pub skills: Skills,
    pub oscillations: u32,
    /// How many decisions have ended at each leaf, since the tree was last edited.
    pub(super) leaves: BTreeMap<Node, u32>,
    /// The latest edit, and the tree before it.
    pub(super) edit: Option<(Id, Arc<Tree>)>,
    /// One oscillation is not reported again before this tick.
    pub(super) quiet_until: u32,
}

impl Side {
    pub fn new(tree: Tree, skills: Skills) -> Self {
        Self {
            tree: Arc::new(tree),
            skills,
            oscillations: 0,
            leaves: BTreeMap::new(),
            edit: None,
            quiet_until: 0,
        }
    }

    /// How many decisions have passed through a node.
    pub fn traffic(&self, node: Node) -> u32 {
        let under = self.leaves.iter().filter(|(leaf, _)| node.leads_to(**leaf));
        under.map(|(_, count)| count).sum()
    }
}

/// Only the play is serialised: two matches that differ in nothing but their reasons agree.
#[derive(Debug, Clone, Serialize)]
pub struct Game {
    pub tick: u32,
    pub players: Vec<Player>,
    pub ball: Ball,
    pub tallies: [Tally; 2],
    pub possession: Possession,
    #[serde(skip)]
    pub sides: [Side; 2],
    #[serde(skip)]
    pub record: Record,
    /// What the players saw when they last thought.
    #[serde(skip)]
    pub(super) seen: Sight,
    #[serde(skip)]
    pub(super) has_news: bool,
    #[cfg(test)]
    #[serde(skip)]
    pub(super) forced: Option<super::tests::Forced>,
}

impl Game {
    /// With no situation, a toss decides who kicks off.
    pub fn new(sides: [Side; 2], situation: Option<&Situation>, random: &mut impl Rng) -> Self {
        let start = situation.cloned().unwrap_or_else(Situation::kick_off);
        let player = |(shirt, place)| Player {
            shirt,
            place,
            previous: place,
            velocity: Vec2::ZERO,
            role: Role::Defend,
            target: place,
            ready_at: 0,
            facts: Facts::default(),
            decision: None,
            ghost: None,
            placed: None,
            overruled: None,
        };
        let mut game = Self {
            tick: 0,
            players: start.players().map(player).collect(),
            ball: Ball {
                place: start.ball,
                previous: start.ball,
                ..Ball::default()
            },
            tallies: Default::default(),
            possession: Possession::default(),
            sides,
            record: Record::default(),
            seen: Sight::default(),
            has_news: false,
            #[cfg(test)]
            forced: None,
        };
        if situation.is_none() {
            let team = Team::BOTH[usize::from(random.random_bool(0.5))];
            game.award(Restart::KickOff, team, Vec2::ZERO);
        }
        game.think();
        game
    }

    pub fn step(&mut self, random: &mut impl Rng) {
        self.tick += 1;
        if self.has_news || self.tick.is_multiple_of(THINKING_GAP) {
            self.think();
            self.use_ball(random);
        }
        self.run();
        self.move_ball();
        self.contest(random);
        self.possession.add(self.tick, self.holder());
    }

    fn think(&mut self) {
        self.has_news = false;
        self.decide();
        self.choose_targets();
    }

    pub fn instruct(&mut self, team: Team, tree: &Tree, skills: Skills) {
        if *self.side(team).tree != *tree {
            let edit = self.note(Deed::Edit(team), []);
            let side = &mut self.sides[team as usize];
            let earlier = std::mem::replace(&mut side.tree, Arc::new(tree.clone()));
            side.edit = Some((edit, earlier));
            side.leaves.clear();
        }
        self.sides[team as usize].skills = skills;
    }

    /// Has one player decide by another tree, up to the tick `until`.
    pub fn overrule(&mut self, index: usize, tree: Tree, until: u32) {
        self.players[index].overruled = Some((Arc::new(tree), until));
    }

    /// Stands a player somewhere else. The ball goes with whoever has it.
    pub fn place_player(&mut self, index: usize, place: Vec2) {
        if self.holder() == Some(index) {
            self.place_ball(place);
        }
        let placed = self.note(Deed::Placed(Some(self.players[index].shirt)), []);
        let player = &mut self.players[index];
        (player.place, player.previous, player.velocity) = (place, place, Vec2::ZERO);
        (player.placed, player.ghost) = (Some(placed), None);
        self.has_news = true;
    }

    /// Leaves the ball lying somewhere, in play.
    pub fn place_ball(&mut self, place: Vec2) {
        self.ball = Ball {
            place,
            previous: place,
            ..Ball::default()
        };
        self.play(BallState::Loose, Deed::Placed(None), []);
    }

    /// Where everyone is now, to the nearest 10 cm, as a start for another match.
    pub fn situation(&self) -> Situation {
        let tidy = |place| (super::pitch::inside(place, 0.0) * 10.0).round() / 10.0;
        let [blue, orange] =
            Team::BOTH.map(|team| self.team(team).map(|(_, one)| tidy(one.place)).collect());
        let ball = tidy(self.ball.place);
        Situation { ball, blue, orange }
    }

    pub fn side(&self, team: Team) -> &Side {
        &self.sides[team as usize]
    }

    pub fn team(&self, team: Team) -> impl Iterator<Item = (usize, &Player)> + Clone {
        let players = self.players.iter().enumerate();
        players.filter(move |(_, player)| player.shirt.team == team)
    }

    pub fn find(&self, shirt: Shirt) -> Option<usize> {
        self.players.iter().position(|player| player.shirt == shirt)
    }

    pub fn holder(&self) -> Option<usize> {
        match self.ball.state {
            BallState::Held(hold) => Some(hold.by),
            _ => None,
        }
    }

    pub(super) fn note(&mut self, deed: Deed, causes: impl IntoIterator<Item = Id>) -> Id {
        self.record.push(Happening {
            tick: self.tick,
            deed,
            causes: causes.into_iter().collect(),
        })
    }

    /// Notes something that happens to the ball, because of its last happening and of the roles of
    /// these players.
    pub(super) fn play(
        &mut self,
        state: BallState,
        deed: Deed,
        roles: impl IntoIterator<Item = usize>,
    ) {
        let decision = |player: usize| self.players[player].decision;
        let decisions = roles.into_iter().filter_map(decision);
        let causes: Vec<_> = self.ball.cause.into_iter().chain(decisions).collect();
        self.ball.cause = Some(self.note(deed, causes));
        self.ball.state = state;
        self.ball.last_touch = deed.team().unwrap_or(self.ball.last_touch);
        self.has_news = true;
    }
}

/// Whichever of the options scores least.
pub(super) fn least<T>(options: impl IntoIterator<Item = (T, f32)>) -> Option<(T, f32)> {
    options.into_iter().min_by(|a, b| a.1.total_cmp(&b.1))
}
