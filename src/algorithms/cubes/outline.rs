//! The points, edges and faces of a world of cubes, each found once however many cubes share it.
//!
//! The work is done on runs: unbroken rows of cubes. A line of the lattice has four rows round it,
//! and is an edge wherever any of them holds a cube. So a solid block 100 cubes wide, whose cubes
//! have 12,000,000 edges between them, is drawn with 30,603 long lines.

use bevy_math::IVec3;

use super::{Cubes, Key, pack, unpack};

/// The most runs along any one axis.
pub const MOST_RUNS: usize = 250_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error(
    "the world is too scattered to draw: its cubes lie in more than {MOST_RUNS} separate rows, which is the limit"
)]
pub struct TooScattered;

/// A rectangle of cube faces that have nothing in front of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Face {
    /// Anticlockwise, seen from outside.
    pub corners: [IVec3; 4],
    pub normal: IVec3,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Outline {
    /// Edges that touch the air, with those that are in line joined up.
    pub surface_lines: Vec<[IVec3; 2]>,
    /// Edges with a cube on every side, joined likewise.
    pub buried_lines: Vec<[IVec3; 2]>,
    pub faces: Vec<Face>,
    /// The number of different corners.
    pub points: u64,
    /// The number of different edges, one cube long.
    pub edges: u64,
}

/// The cells `start..end` of one row.
#[derive(Debug, Clone, Copy)]
struct Run {
    start: Key,
    end: Key,
}

impl Outline {
    pub fn of(cubes: &Cubes) -> Result<Self, TooScattered> {
        let mut outline = Self::default();
        for axis in 0..3 {
            // Rows run along `x`, so each axis takes its turn at being `x`.
            let turned = Cubes::new(cubes.cells().map(|cell| cycle(cell, axis)));
            let runs = runs(&turned.keys);
            if runs.len() > MOST_RUNS {
                return Err(TooScattered);
            }
            outline.add_axis(&runs, |cell| cycle(cell, 3 - axis));
        }
        Ok(outline)
    }

    /// Adds the edges along `x` and the faces towards `±z`, turned `back` to the world's axes.
    fn add_axis(&mut self, runs: &[Run], back: impl Fn(IVec3) -> IVec3) {
        let ends = |run: Run| [run.start, run.end].map(|key| back(unpack(key)));

        let round_a_line = Overlay::new(
            runs,
            &[IVec3::ZERO, IVec3::Y, IVec3::Z, IVec3::Y + IVec3::Z],
        );
        self.surface_lines.extend(
            round_a_line
                .select(|rows| rows != 0 && rows != 0b1111)
                .map(ends),
        );
        self.buried_lines
            .extend(round_a_line.select(|rows| rows == 0b1111).map(ends));
        // Every corner lies on an edge along any one axis, so each axis finds the same points.
        self.points = 0;
        for line in round_a_line.select(|rows| rows != 0) {
            self.edges += line.end - line.start;
            self.points += line.end - line.start + 1;
        }

        let beside_a_plane = Overlay::new(runs, &[IVec3::ZERO, IVec3::Z]);
        for (only, normal) in [(0b01, IVec3::NEG_Z), (0b10, IVec3::Z)] {
            for (run, height) in stack(beside_a_plane.select(|rows| rows == only)) {
                let [from, to] = ends(run);
                let up = back(IVec3::Y * height);
                let mut corners = [from, to, to + up, from + up];
                if normal.z < 0 {
                    corners.reverse();
                }
                self.faces.push(Face {
                    corners,
                    normal: back(normal),
                });
            }
        }
    }
}

/// Moves each coordinate `places` towards the front.
fn cycle(cell: IVec3, places: usize) -> IVec3 {
    IVec3::from([0, 1, 2].map(|axis| cell[(axis + places) % 3]))
}

fn runs(keys: &[Key]) -> Vec<Run> {
    keys.chunk_by(|a, b| a + 1 == *b)
        .map(|row| Run {
            start: row[0],
            end: row[0] + row.len() as Key,
        })
        .collect()
}

/// Joins equal runs that lie one on another into rectangles: the lowest run, and the height.
fn stack(runs: impl Iterator<Item = Run>) -> Vec<(Run, i32)> {
    let mut runs: Vec<_> = runs
        .map(|run| (unpack(run.start), run.end - run.start, run))
        .collect();
    runs.sort_unstable_by_key(|&(start, length, _)| (start.z, start.x, length, start.y));
    runs.chunk_by(|below, above| below.0 + IVec3::Y == above.0 && below.1 == above.1)
        .map(|pile| (pile[0].2, pile.len() as i32))
        .collect()
}

/// Shifted copies of the runs, laid over each other.
struct Overlay {
    /// In order: a place where a copy starts or ends, and that copy's bit.
    changes: Vec<(Key, u8)>,
}

impl Overlay {
    fn new(runs: &[Run], shifts: &[IVec3]) -> Self {
        let mut changes = Vec::with_capacity(2 * runs.len() * shifts.len());
        for (copy, &shift) in shifts.iter().enumerate() {
            let shift = pack(shift) - pack(IVec3::ZERO);
            changes.extend(
                runs.iter()
                    .flat_map(|run| [run.start, run.end])
                    .map(|key| (key + shift, 1 << copy)),
            );
        }
        // Each copy is in order already, and the stable sort merges such stretches quickly.
        changes.sort_by_key(|&(key, _)| key);
        Self { changes }
    }

    /// The longest runs all along which the set of copies present, as bits, is `wanted`.
    fn select(&self, wanted: impl Fn(u8) -> bool) -> impl Iterator<Item = Run> {
        let (mut present, mut start) = (0, None);
        self.changes
            .chunk_by(|a, b| a.0 == b.0)
            .filter_map(move |changes| {
                let here = changes[0].0;
                present = changes
                    .iter()
                    .fold(present, |present, (_, bit)| present ^ bit);
                if wanted(present) {
                    start.get_or_insert(here);
                    None
                } else {
                    start.take().map(|start| Run { start, end: here })
                }
            })
    }
}
