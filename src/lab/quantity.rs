//! What a component says of its numbers, for Inside.

use bevy::reflect::Reflect;

/// On a component's field: what its numbers are measured in. `#[reflect(@Unit("m"))]`
#[derive(Reflect, Debug, Clone, Copy)]
pub struct Unit(pub &'static str);

/// On a component's field: a person may set its numbers to anything from the first to the second,
/// at any tick, and the demo must go on. Without it they can only be read.
#[derive(Reflect, Debug, Clone, Copy, PartialEq)]
pub struct Limits(pub f64, pub f64);
