//! What the drawing, the guides and the matrix's card all show.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

use crate::{algorithms::wireframe::pose::Pose, shell::prelude::*};

#[derive(Resource, Default)]
pub struct Sight {
    /// The pose that is drawn, part of the way through a step.
    pub pose: Pose,
    /// The centre and the radius of what the camera frames.
    pub sphere: Option<Vec4>,
    /// The move whose pivot is being dragged.
    pub held: Option<usize>,
}
