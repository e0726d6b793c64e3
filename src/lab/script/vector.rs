//! Points and directions in a plane, for the hooks that need them.

use bevy::math::DVec2;
use rhai::Dynamic;

use super::describing::described;

/// A point or a direction, as a script holds it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Vector(pub DVec2);

impl Vector {
    /// Takes a finite vector from a script.
    pub fn read(value: &Dynamic) -> Result<DVec2, String> {
        match value.read_lock::<Self>().map(|vector| vector.0) {
            Some(vector) if vector.is_finite() => Ok(vector),
            Some(_) => Err("This vector is infinite or undefined. Was it divided by zero?".into()),
            None => Err(format!(
                "Expected a vector, such as `vec(1, 0)`, but got {}.",
                described(value)
            )),
        }
    }
}
