//! Moving AI's text formats: `.map` for a grid, and `.scen` for queries on it.

use bevy_math::IVec2;

use super::Grid;
use crate::algorithms::{
    growing::Area,
    typed::{excerpt, is_comment, words},
};

/// The most squares along either side.
pub const LONGEST_SIDE: i32 = 4096;
/// Of a map's file: four times what the largest needs.
pub const MOST_MEGABYTES: u64 = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Terrain {
    Open,
    Wall,
    Tree,
    Water,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Map {
    pub area: Area,
    /// Row by row.
    pub terrain: Vec<Terrain>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct BadMap {
    /// From 1.
    pub line: usize,
    pub fault: Fault,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("expected \"type octile\", \"height N\", \"width N\" or \"map\", but found {0:?}")]
    Header(String),
    #[error("the {0} must be a whole number from 1 to {LONGEST_SIDE}, not {1:?}")]
    Side(&'static str, String),
    #[error("the header has no {0:?} line")]
    Missing(&'static str),
    #[error("{0:?} in column {1} is not one of . G S @ O T W")]
    Letter(char, usize),
    #[error("the row is {0} wide, but the header says {1}")]
    Width(usize, i32),
    #[error("the map ends after {0} of its {1} rows")]
    TooFewRows(i32, i32),
    #[error("there are more rows than the height of {0}")]
    TooManyRows(i32),
    #[error(
        "expected 9 fields (bucket, map, width, height, start x y, goal x y, length) \
         or 4 (start x y, goal x y), but found {0}"
    )]
    Fields(usize),
    #[error("{0:?} is not a whole number")]
    Number(String),
    #[error("the query is for a {}×{} map, but this one is {}×{}", .0.x, .0.y, .1.x, .1.y)]
    OtherMap(IVec2, IVec2),
    #[error("{},{} is outside the {}×{} map", .0.x, .0.y, .1.x, .1.y)]
    Outside(IVec2, IVec2),
}

impl Map {
    pub fn parse(text: &str) -> Result<Self, BadMap> {
        let mut line = 1;
        let numbered = text.lines().map(str::trim).zip(1..);
        let rows = numbered.filter(|(row, _)| !row.is_empty() && !is_comment(row));
        let map = Self::from_rows(rows.map(|(row, number)| {
            line = number;
            row
        }));
        map.map_err(|fault| BadMap { line, fault })
    }

    fn from_rows<'a>(mut rows: impl Iterator<Item = &'a str>) -> Result<Self, Fault> {
        let area = Area::sized(read_header(&mut rows)?);
        let mut terrain = Vec::with_capacity(area.count());
        for done in 0..area.size.y {
            let row = rows.next().ok_or(Fault::TooFewRows(done, area.size.y))?;
            for (letter, column) in row.chars().zip(1..) {
                terrain.push(match letter.to_ascii_uppercase() {
                    '.' | 'G' | 'S' => Terrain::Open,
                    '@' | 'O' => Terrain::Wall,
                    'T' => Terrain::Tree,
                    'W' => Terrain::Water,
                    _ => return Err(Fault::Letter(letter, column)),
                });
            }
            if row.len() != area.size.x as usize {
                return Err(Fault::Width(row.len(), area.size.x));
            }
        }
        match rows.next() {
            Some(_) => Err(Fault::TooManyRows(area.size.y)),
            None => Ok(Self { area, terrain }),
        }
    }

    pub fn at(&self, square: IVec2) -> Terrain {
        self.terrain[self.area.index(square)]
    }

    /// With one terrain open. The format lets water join water, but never land.
    pub fn grid(&self, open: Terrain) -> Grid {
        Grid::new(self.area, |square| self.at(square) == open)
    }
}

fn read_header<'a>(rows: &mut impl Iterator<Item = &'a str>) -> Result<IVec2, Fault> {
    let side = |name, text: &str| {
        let side = text.parse().ok();
        side.filter(|side| (1..=LONGEST_SIDE).contains(side))
            .ok_or_else(|| Fault::Side(name, excerpt(text)))
    };
    let (mut width, mut height) = (None, None);
    for row in rows {
        match words(&row.to_lowercase()).take(3).collect::<Vec<_>>()[..] {
            ["type", "octile"] => {}
            ["width", text] => width = Some(side("width", text)?),
            ["height", text] => height = Some(side("height", text)?),
            ["map"] => {
                return Ok(IVec2::new(
                    width.ok_or(Fault::Missing("width"))?,
                    height.ok_or(Fault::Missing("height"))?,
                ));
            }
            _ => return Err(Fault::Header(excerpt(row))),
        }
    }
    Err(Fault::Missing("map"))
}

/// The start and the goal on one line of queries, or `None` for a blank line, a comment or
/// the version.
pub fn query(line: &str, map: Area) -> Result<Option<[IVec2; 2]>, Fault> {
    let fields: Vec<_> = words(line).collect();
    let number = |text: &str| text.parse().map_err(|_| Fault::Number(excerpt(text)));
    let pair = |x, y| Ok(IVec2::new(number(x)?, number(y)?));
    let ends = match fields[..] {
        [] => return Ok(None),
        _ if is_comment(line) => return Ok(None),
        [first, _] if first.eq_ignore_ascii_case("version") => return Ok(None),
        [x, y, to_x, to_y] => [pair(x, y)?, pair(to_x, to_y)?],
        // The map's name may have spaces in it.
        [_, _, .., width, height, x, y, to_x, to_y, _] => match pair(width, height)? {
            size if size == map.size => [pair(x, y)?, pair(to_x, to_y)?],
            size => return Err(Fault::OtherMap(size, map.size)),
        },
        _ => return Err(Fault::Fields(fields.len())),
    };
    match ends.into_iter().find(|&end| !map.contains(end)) {
        Some(end) => Err(Fault::Outside(end, map.size)),
        None => Ok(Some(ends)),
    }
}
