//! The components of a player. Players are spawned first, so that `Id::index` counts them.

use std::sync::Arc;

use crate::{
    algorithms::soccer::{
        facts::Facts,
        pitch::Shirt,
        record::HappeningId,
        tree::{self, Tree},
    },
    lab::prelude::*,
};

#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Serialize, Deref)]
#[require(Id, Velocity<Vec2>, Role(tree::Role::Defend), Balance, Decision, Ghost, Overruled)]
pub struct Player(pub Shirt);

/// The leaf of the tree that they last came to.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Role(pub tree::Role);

/// Where their role is taking them.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Target(#[reflect(@Unit("m"), @Limits(-30.0, 30.0))] pub Vec2);

#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Default, Serialize)]
pub struct Balance {
    /// Until this tick they are off balance, and cannot play the ball.
    pub ready_at: u32,
}

/// The opponent whose goal side they keep to.
#[derive(Component)]
#[relationship(relationship_target = MarkedBy)]
pub struct Marking(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = Marking)]
pub struct MarkedBy(Vec<Entity>);

// The rest are reasons. They are not serialised, so that two matches with the same play agree.

/// Why they have their role.
#[derive(Component, Reflect, Debug, Clone, Default, Serialize)]
pub struct Decision {
    /// What they knew when they last thought.
    #[serde(skip)]
    #[reflect(ignore)]
    pub facts: Facts,
    #[serde(skip)]
    pub happening: Option<HappeningId>,
    /// Their being moved by hand, since they last thought.
    #[serde(skip)]
    pub placed: Option<HappeningId>,
}

/// The same player, had they kept their last role. It touches nothing, and only shows what
/// difference their decision has made.
#[derive(Component, Reflect, Debug, Clone, Default, Serialize)]
pub struct Ghost {
    #[serde(skip)]
    pub runner: Option<GhostRunner>,
}

#[derive(Reflect, Debug, Clone, Copy)]
pub struct GhostRunner {
    pub role: tree::Role,
    #[reflect(@Unit("m"))]
    pub place: Vec2,
    #[reflect(@Unit("m/s"))]
    pub velocity: Vec2,
    #[reflect(@Unit("m"))]
    pub target: Vec2,
}

/// A tree that they decide by in place of the team's, before the tick `until`.
#[derive(Component, Reflect, Debug, Clone, Default, Serialize)]
pub struct Overruled {
    /// It is dropped when they first decide by the team's tree again.
    #[serde(skip)]
    #[reflect(ignore)]
    pub tree: Option<Arc<Tree>>,
    #[serde(skip)]
    pub until: u32,
}
