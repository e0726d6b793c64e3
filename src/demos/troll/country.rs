//! The world that the troll is in: making it, reading it from a file and painting it.

use std::path::Path;

use rand::Rng;

use super::TrollSetup;
use crate::{
    algorithms::{
        paths::moving_ai::{self, Map},
        troll::{Land, Patch},
    },
    lab::{files, prelude::*},
};

/// The most squares in a world from a file.
const MOST_SQUARES: usize = 2048 * 1024;

#[derive(Resource, Clone, Serialize, Deref, DerefMut)]
pub struct Country(pub Land);

pub fn make_land(setup: &TrollSetup, random: &mut impl Rng) -> Result<Land, Refusal> {
    let mut land = match &setup.map {
        Some(path) => read_land(path, random)?,
        None => Land::new(setup.landscape, setup.size.into(), random)?,
    };
    for (&(x, y), &patch) in &setup.painted.0 {
        let square = IVec2::new(x.into(), y.into());
        if objection(&land, IVec2::ZERO, square, patch).is_none() {
            land.paint(land.entrance + square, patch);
        }
    }
    Ok(land)
}

fn read_land(path: &Path, random: &mut impl Rng) -> Result<Land, Refusal> {
    let text = files::read_text(path, Megabytes(moving_ai::MOST_MEGABYTES))?;
    let mut read = || {
        let map = Map::parse(&text)?;
        if map.area.count() > MOST_SQUARES {
            let most = grouped(MOST_SQUARES as u64);
            let reason = format!("a troll's world can have at most {most} squares");
            return Err(Refusal::new(reason));
        }
        Ok(Land::from_map(&map, random)?)
    };
    read().map_err(|refusal| refusal.within(files::shown(path)))
}

pub fn keep_painting(InMut(setup): InMut<TrollSetup>, land: Res<Country>) {
    for (place, patch) in land.painting() {
        let square = (place - land.entrance).as_i16vec2();
        setup.painted.0.insert(square.into(), patch);
    }
}

/// Why a square cannot be painted while the troll is on the square `troll`.
pub fn objection(land: &Land, troll: IVec2, square: IVec2, patch: Patch) -> Option<&'static str> {
    if !land.area.contains(land.entrance + square) {
        Some("That is beyond the edge of the world.")
    } else if square == troll && !patch.is_walkable() {
        Some("The troll is standing there.")
    } else {
        None
    }
}
