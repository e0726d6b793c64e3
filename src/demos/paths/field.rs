//! The grid that is searched, and its two ends, from a drawing, a seed or a map.

use std::{path::Path, sync::Arc};

use rand::{Rng, RngExt};

use super::{Layout, PathsSetup};
use crate::{
    algorithms::{
        growing::Area,
        paths::{
            best_first::shortest,
            ground::{Cost, Ground, Soil},
            maze,
            moving_ai::{self, Map, Terrain},
        },
    },
    lab::{files, prelude::*},
};

/// A checkpoint of a search takes 32 bytes for each.
const MOST_SQUARES: usize = 1 << 21;
/// The share of the Rocks layout that is walls.
const ROCKS: f64 = 0.25;
const ENDS: [char; 2] = ['S', 'G'];

#[derive(Resource, Clone)]
pub struct Field {
    pub ground: Arc<Ground>,
    /// The start and the goal.
    pub ends: [IVec2; 2],
    /// To hold the searches' paths against.
    pub shortest: Option<Arc<[IVec2]>>,
}

impl Field {
    pub fn new(setup: &PathsSetup, random: &mut impl Rng) -> Result<Self, Refusal> {
        let size = Area::sized(IVec2::new(setup.width, setup.height));
        let (area, soils) = match (&setup.map, setup.layout) {
            (Some(path), _) => read_map(path)?,
            (None, Layout::Drawn) => (size, drawn(size, &setup.rows)),
            (None, Layout::Maze) => (size, dug(size, random)),
            (None, Layout::Rocks) => (size, strewn(size, random)),
        };
        let ground = Ground::new(area, soils, setup.toll, setup.directions);
        let marked = ENDS.map(|letter| find(&setup.rows, letter).filter(|_| setup.is_drawn()));
        let ends = match [setup.start.0.or(marked[0]), setup.goal.0.or(marked[1])] {
            [Some(start), Some(goal)] => Some([start, goal]),
            [start, goal] => {
                (ground.far_apart()).map(|[a, b]| [start.unwrap_or(a), goal.unwrap_or(b)])
            }
        };
        let [Some(start), Some(goal)] = ends.unwrap_or_default().map(|it| ground.nearest_open(it))
        else {
            return Err(Refusal::new("every square of the grid is a wall"));
        };
        Ok(Self {
            ends: [start, goal],
            shortest: shortest(&ground, [start, goal]).map(Arc::from),
            ground: Arc::new(ground),
        })
    }

    pub fn least(&self) -> Option<Cost> {
        Some(self.ground.length(self.shortest.as_ref()?))
    }

    /// As the setting `rows` has them.
    pub fn rows(&self) -> Vec<String> {
        let size = self.ground.area().size;
        let row = |y| (0..size.x).map(move |x| letter(self.ground.soil(IVec2::new(x, y))));
        (0..size.y).map(|y| row(y).collect()).collect()
    }
}

pub fn letter(soil: Soil) -> char {
    match soil {
        Soil::Open => '.',
        Soil::Costly => '~',
        Soil::Wall => '#',
    }
}

fn soil(letter: u8) -> Option<Soil> {
    match letter.to_ascii_uppercase() {
        b'.' | b' ' | b'S' | b'G' => Some(Soil::Open),
        b'~' => Some(Soil::Costly),
        b'#' => Some(Soil::Wall),
        _ => None,
    }
}

pub fn check_rows(rows: &[String]) -> Result<(), Refusal> {
    for (number, row) in rows.iter().enumerate() {
        let is_bad = |letter: &char| u8::try_from(*letter).ok().and_then(soil).is_none();
        if let Some(bad) = row.chars().find(is_bad) {
            let reason = format!("{bad:?} is not one of . # ~ S G");
            return Err(Refusal::of(format!("rows.{number}"), reason));
        }
    }
    Ok(())
}

fn find(rows: &[String], end: char) -> Option<IVec2> {
    let column = |row: &String| row.find([end, end.to_ascii_lowercase()]);
    (rows.iter().zip(0..)).find_map(|(row, y)| Some(IVec2::new(column(row)? as i32, y)))
}

fn drawn(area: Area, rows: &[String]) -> Vec<Soil> {
    let at = |IVec2 { x, y }| soil(*rows.get(y as usize)?.as_bytes().get(x as usize)?);
    let soils = area
        .squares()
        .map(|square| at(square).unwrap_or(Soil::Open));
    soils.collect()
}

/// Rooms and walls are each one square wide.
fn dug(area: Area, random: &mut impl Rng) -> Vec<Soil> {
    let mut soils = vec![Soil::Wall; area.count()];
    maze::dig(Area::sized((area.size + 1) / 2), random, |one, other| {
        for square in [2 * one, one + other, 2 * other] {
            soils[area.index(square)] = Soil::Open;
        }
    });
    soils
}

fn strewn(area: Area, random: &mut impl Rng) -> Vec<Soil> {
    let soil = |_| [Soil::Open, Soil::Wall][usize::from(random.random_bool(ROCKS))];
    area.squares().map(soil).collect()
}

fn read_map(path: &Path) -> Result<(Area, Vec<Soil>), Refusal> {
    let text = files::read_text(path, Megabytes(moving_ai::MOST_MEGABYTES))?;
    let map = Map::parse(&text).map_err(|bad| Refusal::from(bad).within(files::shown(path)))?;
    if map.area.count() > MOST_SQUARES {
        let reason = format!(
            "a grid can have at most {} squares",
            grouped(MOST_SQUARES as u64)
        );
        return Err(Refusal::new(reason).within(files::shown(path)));
    }
    let soil = |terrain: &Terrain| match terrain {
        Terrain::Open => Soil::Open,
        Terrain::Wall | Terrain::Tree | Terrain::Water => Soil::Wall,
    };
    Ok((map.area, map.terrain.iter().map(soil).collect()))
}
