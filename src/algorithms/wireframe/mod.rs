//! Shapes made of points and lines, the moves that carry them about, and where their edges vanish.

pub mod moves;
pub mod obj;
pub mod pose;
pub mod shapes;
pub mod vanishing;

use bevy_math::Vec3;
use foldhash::{HashMap, HashSet};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Wireframe {
    pub points: Vec<Vec3>,
    /// Indices into `points`.
    pub edges: Vec<[u32; 2]>,
}

impl Wireframe {
    /// Joins up separate lines: a point or an edge that several share is kept once, and a line of no
    /// length is dropped.
    pub fn from_lines(lines: impl IntoIterator<Item = [Vec3; 2]>) -> Self {
        let mut frame = Self::default();
        let mut numbers = HashMap::default();
        let mut seen = HashSet::default();
        for line in lines.into_iter().filter(|[from, to]| from != to) {
            let [from, to] = line.map(|point| {
                // Adding zero turns −0 into 0, which has other bits.
                *numbers
                    .entry((point + 0.0).to_array().map(f32::to_bits))
                    .or_insert_with(|| {
                        frame.points.push(point);
                        frame.points.len() as u32 - 1
                    })
            });
            if seen.insert([from.min(to), from.max(to)]) {
                frame.edges.push([from, to]);
            }
        }
        frame
    }

    pub fn lines(&self) -> impl Iterator<Item = [Vec3; 2]> + Clone + '_ {
        self.edges
            .iter()
            .map(|edge| edge.map(|end| self.points[end as usize]))
    }

    /// Centres the shape on the origin and scales its longest side to `size`.
    pub fn fitted(mut self, size: f32) -> Self {
        let low = self.points.iter().copied().fold(Vec3::INFINITY, Vec3::min);
        let high = self
            .points
            .iter()
            .copied()
            .fold(Vec3::NEG_INFINITY, Vec3::max);
        let (low, high) = (low.as_dvec3(), high.as_dvec3());
        let scale = f64::from(size) / (high - low).max_element();
        for point in &mut self.points {
            *point = ((point.as_dvec3() - low.midpoint(high)) * scale).as_vec3();
        }
        self
    }
}

/// The sides of a polygon, the last joining back to the first corner.
fn sides(corners: &[Vec3]) -> impl Iterator<Item = [Vec3; 2]> + '_ {
    corners
        .iter()
        .zip(corners.iter().cycle().skip(1))
        .map(|(&from, &to)| [from, to])
}
