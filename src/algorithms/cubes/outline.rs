//! The points, edges and faces of a world of cubes, each found once however many cubes share it.
//!
//! The work is done on runs: unbroken rows of cubes. A line of the lattice has four rows round it,
//! and is an edge wherever any of them holds a cube. So a solid block 100 cubes wide, whose cubes
//! have 12,000,000 edges between them, is drawn with 30,603 long lines.

use bevy_math::IVec3;

use super::{Colour, Cube, Cubes, Key, colour_of, key_of, pack, unpack};

/// The most runs of one colour along any one axis.
pub const MOST_RUNS: usize = 250_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error(
    "the world is too scattered to draw: its cubes lie in more than {MOST_RUNS} separate rows of one colour, which is the limit"
)]
pub struct TooScattered;

/// A rectangle of cube faces, of one colour, that have nothing in front of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Face {
    /// Anticlockwise, seen from outside.
    pub corners: [IVec3; 4],
    pub normal: IVec3,
    pub colour: Colour,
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
            let turned = cubes.moved(|cell| cycle(cell, axis));
            // Neighbours differ by exactly one only if they have the same colour.
            if turned.cubes.chunk_by(|a, b| a + 1 == *b).count() > MOST_RUNS {
                return Err(TooScattered);
            }
            outline.add_axis(&turned, |cell| cycle(cell, 3 - axis));
        }
        Ok(outline)
    }

    /// Adds the edges along `x` and the faces towards `±z`, turned `back` to the world's axes.
    fn add_axis(&mut self, cubes: &Cubes, back: impl Fn(IVec3) -> IVec3) {
        let runs = &runs(&cubes.cubes);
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
            let open = beside_a_plane.select(|rows| rows == only);
            // A face towards +z lies on the far side of its cube.
            let to_cube = -normal.max(IVec3::ZERO);
            for (run, colour, height) in stack(open.flat_map(|run| by_colour(run, to_cube, cubes)))
            {
                let [from, to] = ends(run);
                let up = back(IVec3::Y * height);
                let mut corners = [from, to, to + up, from + up];
                if normal.z < 0 {
                    corners.reverse();
                }
                self.faces.push(Face {
                    corners,
                    normal: back(normal),
                    colour,
                });
            }
        }
    }
}

/// Moves each coordinate `places` towards the front.
fn cycle(cell: IVec3, places: usize) -> IVec3 {
    IVec3::from([0, 1, 2].map(|axis| cell[(axis + places) % 3]))
}

fn runs(cubes: &[Cube]) -> Vec<Run> {
    cubes
        .chunk_by(|&a, &b| key_of(a) + 1 == key_of(b))
        .map(|row| Run {
            start: key_of(row[0]),
            end: key_of(row[0]) + row.len() as Key,
        })
        .collect()
}

/// Cuts a run of faces wherever their colour changes. `to_cube` leads from a face to its cube.
fn by_colour(run: Run, to_cube: IVec3, cubes: &Cubes) -> impl Iterator<Item = (Run, Colour)> {
    let row = cubes.starting_at(unpack(run.start) + to_cube);
    let row = &row.expect("a face has a cube")[..(run.end - run.start) as usize];
    let mut end = run.start;
    row.chunk_by(|a, b| a + 1 == *b).map(move |stretch| {
        let start = end;
        end += stretch.len() as Key;
        (Run { start, end }, colour_of(stretch[0]))
    })
}

/// Joins equal runs that lie one on another into rectangles: the lowest run, its colour, and the
/// height.
fn stack(runs: impl Iterator<Item = (Run, Colour)>) -> Vec<(Run, Colour, i32)> {
    let mut runs: Vec<_> = runs
        .map(|(run, colour)| (unpack(run.start), (run.end - run.start, colour), run))
        .collect();
    runs.sort_unstable_by_key(|&(start, kind, _)| (start.z, start.x, kind, start.y));
    runs.chunk_by(|below, above| below.0 + IVec3::Y == above.0 && below.1 == above.1)
        .map(|pile| {
            let (_, (_, colour), run) = pile[0];
            (run, colour, pile.len() as i32)
        })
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
