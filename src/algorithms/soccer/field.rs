//! The whole pitch at one moment, for a player to weigh up.

use bevy_math::Vec2;

use super::{
    ball::BallState,
    facts::{BallSight, Sight},
    pitch::{Shirt, Team},
    tree::Role,
};

/// Players are given by their places in `players`.
#[derive(Debug, Clone)]
pub struct Field {
    pub tick: u32,
    pub players: Vec<Figure>,
    pub ball: BallFigure,
}

#[derive(Debug, Clone, Copy)]
pub struct Figure {
    pub shirt: Shirt,
    pub role: Role,
    pub place: Vec2,
    pub velocity: Vec2,
    /// From 1, which is fresh, to 0.
    pub energy: f32,
}

#[derive(Debug, Clone, Copy)]
pub struct BallFigure {
    pub place: Vec2,
    pub velocity: Vec2,
    pub state: BallState,
    pub holder: Option<usize>,
}

impl Field {
    pub fn team(&self, team: Team) -> impl Iterator<Item = (usize, &Figure)> + Clone {
        let players = self.players.iter().enumerate();
        players.filter(move |(_, player)| player.shirt.team == team)
    }

    pub fn find(&self, shirt: Shirt) -> Option<usize> {
        self.players.iter().position(|player| player.shirt == shirt)
    }

    /// What a tree's questions are answered from.
    pub fn sight(&self) -> Sight {
        let holder = self.ball.holder;
        let (receiver, favoured) = match self.ball.state {
            BallState::Passed { to } | BallState::Lofted { to, .. } => (self.find(to), Some(to)),
            BallState::Dead { taker, .. } => (None, Some(taker)),
            _ => (None, holder.map(|index| self.players[index].shirt)),
        };
        let players = self.players.iter();
        Sight {
            energies: std::array::from_fn(|at| self.players.get(at).map_or(1.0, |it| it.energy)),
            ball: BallSight {
                place: self.ball.place,
                holder,
                receiver,
                owner: favoured.map(|shirt| shirt.team),
            },
            players: players.map(|player| (player.shirt, player.place)).collect(),
        }
    }

    /// How far the nearest opponent is from a point.
    pub(super) fn room(&self, team: Team, point: Vec2) -> f32 {
        let opponents = self.team(team.other());
        let squares = opponents.map(|(_, one)| one.place.distance_squared(point));
        squares.fold(f32::MAX, f32::min).sqrt()
    }

    /// By how many metres the best-placed opponent would miss a pass.
    pub(super) fn clearance(&self, team: Team, from: Vec2, to: Vec2) -> f32 {
        /// How far an opponent gets for each metre that the ball does.
        const CLOSING: f32 = 0.14;
        let (way, length) = (to - from).normalize_and_length();
        let miss = |place: Vec2| match (place - from).dot(way).min(length) {
            ..0.0 => f32::MAX,
            along => place.distance(from + way * along) - 0.9 - CLOSING * along,
        };
        let misses = self.team(team.other()).map(|(_, one)| miss(one.place));
        misses.fold(f32::MAX, f32::min)
    }
}

/// Whichever of the options scores least.
pub fn least<T>(options: impl IntoIterator<Item = (T, f32)>) -> Option<(T, f32)> {
    options.into_iter().min_by(|a, b| a.1.total_cmp(&b.1))
}
