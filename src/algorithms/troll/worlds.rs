//! Makes the worlds: two islands, caves, mazes, and any Moving AI map.

use std::f32::consts::TAU;

use bevy::reflect::Reflect;
use bevy_math::{IVec2, Vec2, ops};
use rand::{Rng, RngExt, seq::SliceRandom};
use serde::{Deserialize, Serialize};

use super::land::{Land, Patch, interpolate};
use crate::algorithms::{
    growing::Area,
    paths::{
        self, Grid, Regions,
        moving_ai::{Map, Terrain},
    },
};

/// What is strewn over a world, with one of each to so many open places.
const STREWN: [(Patch, usize); 6] = [
    (Patch::Spring, 170),
    (Patch::Apples, 170),
    (Patch::Berries, 130),
    (Patch::Mushrooms, 220),
    (Patch::Shelter, 260),
    (Patch::Wasps, 80),
];

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Landscape {
    /// An oddly shaped island, all arms and bays.
    Island,
    /// A green island, cut up by woods, lakes and streams.
    Woodland,
    /// Chambers, made by smoothing random rock.
    Caves,
    /// Winding passages, with a few loops.
    Maze,
}

/// A world before anything is strewn on it.
type Relief = Vec<(Patch, f32)>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the world has no open ground for the troll to stand on")]
pub struct NoGround;

impl Land {
    /// A world `side` paces each way.
    pub fn new(landscape: Landscape, side: i32, random: &mut impl Rng) -> Result<Self, NoGround> {
        let area = Area::sized(IVec2::splat(side));
        let noise = Noise(random.random());
        let (relief, surround) = match landscape {
            Landscape::Island => (island(area, noise), Patch::Sea),
            Landscape::Woodland => (woodland(area, noise), Patch::Sea),
            Landscape::Caves => (floored(area, caves(area, random), noise), Patch::Wall),
            Landscape::Maze => (floored(area, maze(area, random), noise), Patch::Wall),
        };
        Self::furnished(area, relief, surround, random)
    }

    pub fn from_map(map: &Map, random: &mut impl Rng) -> Result<Self, NoGround> {
        let patches = map.terrain.iter().map(|terrain| match terrain {
            Terrain::Open => Patch::Ground,
            Terrain::Wall => Patch::Wall,
            Terrain::Tree => Patch::Tree,
            Terrain::Water => Patch::Sea,
        });
        let relief = floored(map.area, patches.collect(), Noise(random.random()));
        Self::furnished(map.area, relief, Patch::Wall, random)
    }

    /// Puts the entrance, and everything that a troll needs or fears, in the largest open part.
    fn furnished(
        area: Area,
        relief: Relief,
        surround: Patch,
        random: &mut impl Rng,
    ) -> Result<Self, NoGround> {
        let (mut patches, heights): (Vec<_>, Vec<_>) = relief.into_iter().unzip();
        let grid = Grid::new(area, |place| patches[area.index(place)].is_walkable());
        let mut open: Vec<_> = Regions::of(&grid).largest().collect();
        let central = (0..open.len()).min_by_key(|&at| open[at].distance_squared(area.size / 2));
        let entrance = open.swap_remove(central.ok_or(NoGround)?);
        let many = |&(patch, rarity)| std::iter::repeat_n(patch, open.len().div_ceil(rarity));
        let strewn: Vec<_> = STREWN.iter().flat_map(many).collect();
        let count = strewn.len().min(open.len());
        for (&place, patch) in open.partial_shuffle(random, count).0.iter().zip(strewn) {
            patches[area.index(place)] = patch;
        }
        Ok(Self {
            area,
            entrance,
            surround,
            patches: patches.into(),
            heights: heights.into(),
            painted: Default::default(),
        })
    }
}

/// Smooth random hills, from −1 to 1 and about one unit apart. Each layer is unlike the others.
#[derive(Clone, Copy)]
struct Noise(u32);

impl Noise {
    fn at(self, layer: u32, point: Vec2) -> f32 {
        interpolate(point, |corner| {
            let keys = [layer, corner.x as u32, corner.y as u32, 0];
            let hash = keys.iter().fold(self.0, |hash, key| {
                (hash ^ hash >> 15 ^ key).wrapping_mul(0x9e37_79b1)
            });
            hash as f32 / u32::MAX as f32 * 2.0 - 1.0
        })
    }
}

/// From −1 to 1 across the area.
fn from_middle(area: Area, place: IVec2) -> Vec2 {
    place.as_vec2() / (area.size - 1).as_vec2() * 2.0 - 1.0
}

fn dry_or_wet(height: f32, is_wooded: bool) -> (Patch, f32) {
    let dry = if is_wooded {
        Patch::Tree
    } else {
        Patch::Ground
    };
    (if height > 0.0 { dry } else { Patch::Sea }, height)
}

fn island(area: Area, noise: Noise) -> Relief {
    let turn = noise.at(0, Vec2::ZERO) * TAU;
    let relief = area.squares().map(|place| {
        let (at, paces) = (from_middle(area, place), place.as_vec2());
        // The arms curl, because their angle depends on the distance out.
        let angle = ops::atan2(at.y, at.x) + turn + 0.9 * at.length();
        let arms = 0.2 * ops::sin(5.0 * angle) + 0.09 * ops::sin(2.0 * angle + turn);
        let coast = (0.74 + arms + 0.12 * noise.at(1, at * 4.0)).min(0.98);
        let height = (coast - at.length()) * (2.4 + 1.5 * noise.at(2, paces / 5.0));
        dry_or_wet(height, height > 0.3 && noise.at(3, paces / 2.5) > 0.5)
    });
    relief.collect()
}

fn woodland(area: Area, noise: Noise) -> Relief {
    let span = (area.size.x as f32 / 12.0).max(9.0);
    let relief = area.squares().map(|place| {
        let (at, paces) = (from_middle(area, place), place.as_vec2());
        let out = at.length().midpoint(at.abs().max_element());
        let coast = (0.9 + 0.09 * noise.at(0, at * 5.0) - out) * 5.0;
        let hills = 0.75 + 1.2 * noise.at(1, paces / span);
        // A stream follows a contour of the noise, and is forded wherever other noise is high.
        let ford = (0.2 + noise.at(2, paces / span * 2.0)).max(0.0);
        let stream = (noise.at(3, paces / span / 1.4).abs() - 0.07) * 5.0 + 1.5 * ford;
        let height = coast.min(hills).min(stream);
        dry_or_wet(
            height,
            height > 0.2 && noise.at(4, paces / span * 3.0) > 0.3,
        )
    });
    relief.collect()
}

/// Gives a flat plan a gently uneven floor.
fn floored(area: Area, patches: Vec<Patch>, noise: Noise) -> Relief {
    let height = |place: IVec2| 0.45 + 0.3 * noise.at(0, place.as_vec2() / 6.0);
    patches
        .into_iter()
        .zip(area.squares().map(height))
        .collect()
}

fn caves(area: Area, random: &mut impl Rng) -> Vec<Patch> {
    let inside = area.grown(IVec2::NEG_ONE);
    let rough = |place| !inside.contains(place) || random.random_bool(0.45);
    let mut rock: Vec<_> = area.squares().map(rough).collect();
    for _ in 0..3 {
        let three = |left: IVec2| {
            rock[area.index(left)..][..3]
                .iter()
                .filter(|&&is| is)
                .count()
        };
        let around = |place: IVec2| (-1..=1).map(|y| three(place + IVec2::new(-1, y))).sum();
        let smooth = |place| !inside.contains(place) || matches!(around(place), 5_usize..);
        rock = area.squares().map(smooth).collect();
    }
    let patch = |is_rock| if is_rock { Patch::Wall } else { Patch::Ground };
    rock.into_iter().map(patch).collect()
}

/// Rooms are two paces wide, with walls of one.
fn maze(area: Area, random: &mut impl Rng) -> Vec<Patch> {
    let rooms = Area::sized((area.size - 1) / 3);
    let mut patches = vec![Patch::Wall; area.count()];
    paths::maze::dig(rooms, random, |one, other| {
        let (min, size) = (one.min(other) * 3 + 1, (one - other).abs() * 3 + 2);
        for place in (Area { min, size }).squares() {
            patches[area.index(place)] = Patch::Ground;
        }
    });
    patches
}
