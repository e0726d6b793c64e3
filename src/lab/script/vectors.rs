//! What a script can do with vectors.

use bevy::math::DVec2;
use rhai::Dynamic;

use super::{
    api::{Api, Outcome, number},
    context::mark,
    vector::Vector,
};
use crate::lab::words::figure;

impl Api {
    /// Gives scripts [`Vector`]s, and `mark(point, label)`.
    pub fn vectors(&mut self) -> &mut Self {
        let new = |x: Dynamic, y: Dynamic| -> Outcome<Vector> {
            Ok(Vector(DVec2::new(number(&x)?, number(&y)?)))
        };
        let scaled = |Vector(v), by: Dynamic| -> Outcome<Vector> { Ok(Vector(v * number(&by)?)) };
        let turned = |Vector(v), degrees: Dynamic| -> Outcome<Vector> {
            let (sine, cosine) = libm::sincos(number(&degrees)?.to_radians());
            Ok(Vector(DVec2::new(cosine, sine).rotate(v)))
        };
        self.heading("Vectors")
            .kind::<Vector>("vector", |Vector(v)| {
                format!("({}, {})", figure(v.x), figure(v.y))
            })
            .function(
                "vec(x, y)",
                "A point or a direction. Vectors can be added, subtracted, and multiplied or \
                 divided by a number.",
                new,
            )
            .property("v.x", "Its first number.", |v: &Vector| v.0.x)
            .property("v.y", "Its second number.", |v: &Vector| v.0.y)
            .property("v.length", "How long it is.", |v: &Vector| v.0.length())
            .function(
                "v.unit()",
                "The same direction with a length of 1, unless it has no length.",
                |Vector(v)| Vector(v.normalize_or_zero()),
            )
            .function(
                "v.distance(other)",
                "How far apart two points are.",
                |Vector(a), Vector(b)| a.distance(b),
            )
            .function(
                "v.dot(other)",
                "The dot product: above 0 if they point the same way.",
                |Vector(a), Vector(b)| a.dot(b),
            )
            .function(
                "v.turned(degrees)",
                "Turned from the x axis towards the y axis.",
                turned,
            )
            .function(
                "mark(point, label)",
                "Marks a point on the stage until the next decision. The label may be left out.",
                |Vector(at), label: Dynamic| mark(at, &label),
            )
            .undocumented("mark", |Vector(at)| mark(at, &Dynamic::UNIT))
            .undocumented("+", |Vector(a), Vector(b)| Vector(a + b))
            .undocumented("-", |Vector(a), Vector(b)| Vector(a - b))
            .undocumented("-", |Vector(v)| Vector(-v))
            .undocumented("*", scaled)
            .undocumented("*", move |by: Dynamic, v: Vector| scaled(v, by))
            .undocumented("/", |Vector(v), by: Dynamic| -> Outcome<Vector> {
                Ok(Vector(v / number(&by)?))
            })
            .undocumented("==", |a: Vector, b: Vector| a == b)
            .undocumented("!=", |a: Vector, b: Vector| a != b)
    }
}
