//! How tennis is drawn and controlled.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

mod arrow;
mod balls;
mod camera;
mod dead_ball;
mod figures;
mod layout;
mod marks;
mod places;
mod plan;
mod playing;
mod pointer;
mod replay;
mod report;
mod scenery;
mod scoreboard;
mod side_view;
mod staging;
mod trail;

pub use self::{
    balls::BallShape,
    figures::{Bone, Limb},
};
use crate::shell::prelude::*;

pub(super) const PLUGINS: &[fn(&mut App)] = &[
    scenery::plugin,
    camera::plugin,
    figures::plugin,
    balls::plugin,
    plan::plugin,
    trail::plugin,
    marks::plugin,
    pointer::plugin,
    staging::plugin,
    playing::plugin,
    replay::plugin,
    layout::plugin,
];
