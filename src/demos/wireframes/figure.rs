//! What the figure is made of. Its points never change: its pose says where they are.

use std::{collections::VecDeque, sync::Arc};

use bevy::ecs::query::QueryData;

use crate::{
    algorithms::wireframe::{
        Wireframe,
        moves::Move,
        pose::{Pose, Rotation},
        vanishing::Family,
    },
    lab::prelude::*,
};

/// The shape in space.
#[derive(Component, Reflect, Debug, Clone, Serialize)]
#[require(Id, Name::new("Figure"), Orientation(Rotation::NONE), Copies)]
pub struct Figure {
    pub steps: u64,
    /// The moves that it is making, kept to notice an edit.
    #[reflect(ignore)]
    pub moves: Vec<Move>,
}

/// How it has turned since the start.
#[derive(Component, Reflect, Debug, Clone, Copy, Serialize)]
pub struct Orientation(pub Rotation);

/// The pose from which it made its latest step, so that a view can draw it part of the way.
#[derive(Component, Reflect, Debug, Clone, Copy, Serialize)]
pub struct StepStart(pub Pose);

/// The poses of the copies that stay, newest first.
#[derive(Component, Reflect, Debug, Clone, Default, Serialize)]
pub struct Copies(pub VecDeque<Pose>);

/// The two components that make up a pose.
#[derive(QueryData)]
pub struct Placed {
    position: &'static Position<Vec3>,
    orientation: &'static Orientation,
}

impl PlacedItem<'_, '_> {
    pub fn pose(&self) -> Pose {
        pose(self.position, self.orientation)
    }
}

pub fn pose(position: &Position<Vec3>, orientation: &Orientation) -> Pose {
    Pose {
        rotation: orientation.0,
        translation: position.0,
    }
}

/// The points and edges, about their own origin.
#[derive(Resource, Clone)]
pub struct Form {
    pub frame: Arc<Wireframe>,
    pub families: Arc<[Family]>,
    /// A sphere round the shape, about its own origin.
    pub centre: Vec3,
    pub radius: f32,
}
