//! Figures made by repeating one rule: nested polygons, the Sierpinski triangle, counting spirals.

use std::f64::consts::TAU;

use bevy::reflect::Reflect;
use bevy_math::{DVec2, Rect, Vec2};
use serde::{Deserialize, Serialize};

/// One straight stroke. A figure is a list of them, in the order of drawing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Segment {
    pub from: Vec2,
    pub to: Vec2,
    /// The share of the drawing's time, from 0 to 1, by which it is finished.
    pub done: f32,
    /// The depth that it is at or, in a spiral, the number that it ends on.
    pub level: u32,
}

pub fn bounds(figure: &[Segment]) -> Rect {
    figure.iter().fold(Rect::EMPTY, |bounds, segment| {
        bounds.union_point(segment.from).union_point(segment.to)
    })
}

fn heading(radians: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(radians);
    DVec2::new(cos, sin)
}

/// With its bottom side level, on the unit circle.
fn regular_polygon(sides: u32) -> Vec<DVec2> {
    let corner = |corner| heading(TAU * ((f64::from(corner) + 0.5) / f64::from(sides) - 0.25));
    (0..sides).map(corner).collect()
}

/// Adds a level's polygons, giving every level the same share of the time.
fn add_level(figure: &mut Vec<Segment>, corners: &[DVec2], sides: usize, level: u32, depth: u32) {
    let edges = corners
        .chunks(sides)
        .flat_map(|polygon| polygon.iter().zip(polygon.iter().cycle().skip(1)));
    figure.extend(edges.zip(1_u32..).map(|((from, to), number)| Segment {
        from: from.as_vec2(),
        to: to.as_vec2(),
        done: ((f64::from(level) + f64::from(number) / corners.len() as f64) / f64::from(depth + 1))
            as f32,
        level,
    }));
}

/// A polygon, and `depth` more, each through the midpoints of the one before.
pub fn nested_polygons(sides: u32, depth: u32) -> Vec<Segment> {
    let mut corners = regular_polygon(sides);
    let mut figure = Vec::with_capacity(corners.len() * (depth as usize + 1));
    for level in 0..=depth {
        add_level(&mut figure, &corners, corners.len(), level, depth);
        let next = corners.iter().cycle().skip(1);
        corners = corners
            .iter()
            .zip(next)
            .map(|(a, b)| a.midpoint(*b))
            .collect();
    }
    figure
}

/// A triangle with its middle cut out, and the same done to each corner that is left, `depth` times.
pub fn sierpinski(depth: u32) -> Vec<Segment> {
    let mut figure = Vec::new();
    let mut triangles = regular_polygon(3);
    add_level(&mut figure, &triangles, 3, 0, depth);
    for level in 1..=depth {
        let middle = |&[a, b, c]: &[DVec2; 3]| [a.midpoint(b), b.midpoint(c), c.midpoint(a)];
        let whole: &[[DVec2; 3]] = triangles.as_chunks().0;
        add_level(
            &mut figure,
            &whole.iter().flat_map(middle).collect::<Vec<_>>(),
            3,
            level,
            depth,
        );
        let corners = |triangle @ &[a, b, c]: &[DVec2; 3]| {
            let [ab, bc, ca] = middle(triangle);
            [a, ab, ca, ab, b, bc, ca, bc, c]
        };
        triangles = whole
            .iter()
            .filter(|_| level < depth)
            .flat_map(corners)
            .collect();
    }
    figure
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Condition {
    /// 2, 3, 5, 7, 11 and so on.
    Prime,
    /// 1, 4, 9, 16 and so on.
    Square,
    /// 1, 3, 6, 10 and so on.
    Triangular,
    /// 1, 2, 3, 5, 8 and so on.
    Fibonacci,
    /// A multiple of k.
    Multiple,
    /// A rule that you write, in the Code drawer.
    Script,
}

impl Condition {
    /// The numbers from 1 to `last` that meet it, in order. A script chooses its own.
    pub fn numbers(self, last: u32, k: u32) -> Vec<u32> {
        let up_to = |numbers: &mut dyn Iterator<Item = u32>| {
            numbers.take_while(|&number| number <= last).collect()
        };
        match self {
            Self::Prime => primes(last as usize),
            Self::Square => up_to(&mut (1..).map(|n| n * n)),
            Self::Triangular => up_to(&mut (1..).map(|n| n * (n + 1) / 2)),
            Self::Fibonacci => up_to(
                &mut std::iter::successors(Some((1, 2)), |&(a, b)| Some((b, a + b)))
                    .map(|(a, _)| a),
            ),
            Self::Multiple => up_to(&mut (1..).map(|n| n * k)),
            Self::Script => Vec::new(),
        }
    }
}

/// The sieve of Eratosthenes.
fn primes(last: usize) -> Vec<u32> {
    let mut is_prime = vec![true; last + 1];
    for factor in 2..=last.isqrt() {
        if is_prime[factor] {
            (factor * factor..=last)
                .step_by(factor)
                .for_each(|multiple| is_prime[multiple] = false);
        }
    }
    (2..=last)
        .filter(|&number| is_prime[number])
        .map(|number| number as u32)
        .collect()
}

/// Takes one step for each number up to `last`, and turns left by `degrees` at each of `turns`.
pub fn spiral(turns: &[u32], last: u32, degrees: f64) -> Vec<Segment> {
    let left = heading(degrees.to_radians());
    walk(turns.iter().map(|&number| (number, left)), last)
}

/// The same, where each turn has its own angle.
pub fn uneven_spiral(turns: &[(u32, f64)], last: u32) -> Vec<Segment> {
    let turn = |&(number, degrees): &(u32, f64)| (number, heading(degrees.to_radians()));
    walk(turns.iter().map(turn), last)
}

fn walk(turns: impl DoubleEndedIterator<Item = (u32, DVec2)> + Clone, last: u32) -> Vec<Segment> {
    let (mut position, mut ahead, mut counted) = (DVec2::ZERO, DVec2::X, 0);
    let has_tail = turns.clone().next_back().is_none_or(|(at, _)| at != last);
    let ends = turns.chain(has_tail.then_some((last, DVec2::X)));
    let segment = |(number, left): (u32, DVec2)| {
        let from = position;
        position += ahead * f64::from(number - counted);
        (ahead, counted) = (left.rotate(ahead), number);
        Segment {
            from: from.as_vec2(),
            to: position.as_vec2(),
            done: number as f32 / last as f32,
            level: number,
        }
    };
    ends.map(segment).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_polygon_is_smaller_by_the_cosine_of_half_a_sides_angle() {
        for sides in [3, 5, 20, 50] {
            let figure = nested_polygons(sides, 12);
            assert_eq!(figure.len() as u32, sides * 13);
            for segment in &figure {
                let radius = libm::pow(
                    libm::cos(TAU / 2.0 / f64::from(sides)),
                    segment.level as f64,
                );
                assert!((f64::from(segment.from.length()) / radius - 1.0).abs() < 1e-5);
            }
            assert!(
                figure.is_sorted_by_key(|segment| segment.done)
                    && figure.last().unwrap().done == 1.0
            );
        }
    }

    #[test]
    fn sierpinski_leaves_three_quarters_at_each_level() {
        let area = |edges: &[Segment]| {
            (edges[0].to - edges[0].from)
                .perp_dot(edges[1].to - edges[1].from)
                .abs()
        };
        let figure = sierpinski(6);
        let holes: f32 = figure[3..].chunks(3).map(area).sum();
        assert!((1.0 - holes / area(&figure) - libm::powf(0.75, 6.0)).abs() < 1e-4);
        assert_eq!(figure.len(), 3 + 3 * (3_usize.pow(6) - 1) / 2);
    }

    #[test]
    fn conditions_pick_the_right_numbers() {
        assert_eq!(Condition::Prime.numbers(1_000_000, 1).len(), 78_498);
        assert_eq!(Condition::Square.numbers(25, 1), [1, 4, 9, 16, 25]);
        assert_eq!(Condition::Triangular.numbers(20, 1), [1, 3, 6, 10, 15]);
        assert_eq!(Condition::Fibonacci.numbers(20, 1), [1, 2, 3, 5, 8, 13]);
        assert_eq!(Condition::Multiple.numbers(20, 7), [7, 14]);
    }

    #[test]
    fn a_spiral_turns_left_at_its_numbers() {
        let ends: Vec<_> = spiral(&[2, 3, 5], 6, 90.0)
            .iter()
            .map(|segment| segment.to.round().as_ivec2().to_array())
            .collect();
        assert_eq!(ends, [[2, 0], [2, 1], [0, 1], [0, 0]]);
    }
}
