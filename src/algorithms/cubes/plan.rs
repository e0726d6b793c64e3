//! A world as it is written, and its expansion into cubes.
//!
//! The cubes are counted by arithmetic before any is made, so a plan that would never finish, or
//! would not fit in memory, is refused at once.

use std::collections::BTreeMap;

use bevy_math::{I64Vec3, IVec3, UVec3};
use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

use super::{
    Colour, Cubes, REACH, in_reach,
    turn::{Axis, Turn},
};

/// The most cubes that a plan may write; a cell written twice counts twice.
pub const MOST_CUBES: u64 = 4_000_000;
/// How deep groups may lie inside groups.
pub const DEEPEST: usize = 32;

/// Positions are relative to the group that holds the part.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Part {
    /// The colour of the parts that follow in this list, and of the groups that they place unless
    /// those give their own.
    Colour(Colour),
    Cube(i32, i32, i32),
    /// Cubes that each lie `by` from the last one written (or from the origin).
    Step {
        by: IVec3,
        #[serde(default = "once")]
        times: u32,
    },
    /// A block with its lowest corner `at`. A hollow one has walls one cube thick.
    Box {
        #[serde(default)]
        at: IVec3,
        size: UVec3,
        #[serde(default)]
        hollow: bool,
    },
    /// Copies of a group. Copy `n`, from 0, is turned by `facing + n × turn` degrees about `axis`
    /// and then moved to `at + n × step`.
    Place {
        group: String,
        #[serde(default)]
        at: IVec3,
        #[serde(default = "once")]
        times: u32,
        #[serde(default)]
        step: IVec3,
        #[serde(default)]
        facing: f32,
        #[serde(default)]
        turn: f32,
        #[serde(default)]
        axis: Axis,
    },
}

fn once() -> u32 {
    1
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    pub groups: BTreeMap<String, Vec<Part>>,
    pub parts: Vec<Part>,
    /// Cells that stay empty, whatever the parts put there.
    pub removed: Vec<IVec3>,
}

/// The list of parts in which a fault lies.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Owner {
    #[error("the world")]
    World,
    #[error("group \"{0}\"")]
    Group(String),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PlanError {
    #[error("{owner} places \"{group}\", but no group has that name (the groups are: {known})")]
    UnknownGroup {
        owner: Owner,
        group: String,
        known: String,
    },
    #[error("group \"{group}\" contains itself: {chain} → {group}")]
    ContainsItself { group: String, chain: String },
    #[error("{0} holds groups inside groups more than {DEEPEST} deep, which is the limit")]
    TooDeep(Owner),
    #[error("{0} expands to more than {MOST_CUBES} cubes, which is the limit")]
    TooMany(Owner),
    #[error("{0} puts a cube more than {REACH} cells from its origin, which is the limit")]
    TooFar(Owner),
    #[error("{0} turns a group by an angle that is not a finite number")]
    BadAngle(Owner),
}

impl Plan {
    /// How many cubes it writes, found without making any.
    pub fn count(&self) -> Result<u64, PlanError> {
        Ok(self.census()?.1)
    }

    fn census(&self) -> Result<(Census<'_>, u64), PlanError> {
        let mut census = Census {
            plan: self,
            sizes: BTreeMap::new(),
            open: Vec::new(),
        };
        for name in self.groups.keys() {
            census.group(name)?;
        }
        let size = census.parts(&self.parts)?;
        Ok((census, size.cubes))
    }

    pub fn expand(&self) -> Result<Cubes, PlanError> {
        let (census, count) = self.census()?;
        let mut cells = Vec::with_capacity(count as usize);
        census.write(&self.parts, &Owner::World, Colour::Plain, &mut cells)?;
        let removed = Cubes::plain(self.removed.iter().copied().filter(|&cell| in_reach(cell)));
        Ok(Cubes::new(
            cells
                .into_iter()
                .filter(|&(cell, _)| !removed.contains(cell)),
        ))
    }

    /// Changes the plan so that there is a cube of this colour in `cell`.
    pub fn add(&mut self, cell: IVec3, colour: Colour) {
        self.removed.retain(|&removed| removed != cell);
        // It takes the place of an earlier one there, unless a step may start from that.
        let cube = Part::Cube(cell.x, cell.y, cell.z);
        let is_in_the_way = |part: &Part| *part == cube || matches!(part, Part::Step { .. });
        if let Some(earlier) = self.parts.iter().rposition(is_in_the_way)
            && self.parts[earlier] == cube
        {
            self.parts.remove(earlier);
        }
        self.parts.pop_if(|last| matches!(last, Part::Colour(_)));
        let present = self.parts.iter().rev().find_map(|part| match part {
            Part::Colour(colour) => Some(*colour),
            _ => None,
        });
        if present.unwrap_or_default() != colour {
            self.parts.push(Part::Colour(colour));
        }
        self.parts.push(cube);
    }

    /// Changes the plan so that `cell` is empty. The part that wrote it stays, since later steps
    /// may start from it.
    pub fn remove(&mut self, cell: IVec3) {
        if !self.removed.contains(&cell) {
            self.removed.push(cell);
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Size {
    cubes: u64,
    /// Of the groups inside.
    depth: usize,
}

/// Measures each group once, depth first.
struct Census<'a> {
    plan: &'a Plan,
    sizes: BTreeMap<&'a str, Size>,
    /// The groups being measured, outermost first. Meeting one of them again is a cycle.
    open: Vec<&'a str>,
}

impl<'a> Census<'a> {
    fn owner(&self) -> Owner {
        self.open
            .last()
            .map_or(Owner::World, |&name| Owner::Group(name.to_owned()))
    }

    fn group(&mut self, name: &'a str) -> Result<Size, PlanError> {
        if let Some(&size) = self.sizes.get(name) {
            return Ok(size);
        }
        if let Some(first) = self.open.iter().position(|&open| open == name) {
            return Err(PlanError::ContainsItself {
                group: name.to_owned(),
                chain: self.open[first..].join(" → "),
            });
        }
        if self.open.len() > DEEPEST {
            return Err(PlanError::TooDeep(Owner::Group(self.open[0].to_owned())));
        }
        let parts = self
            .plan
            .groups
            .get(name)
            .ok_or_else(|| PlanError::UnknownGroup {
                owner: self.owner(),
                group: name.to_owned(),
                known: if self.plan.groups.is_empty() {
                    "none".to_owned()
                } else {
                    self.plan.groups.keys().join(", ")
                },
            })?;
        self.open.push(name);
        let size = self.parts(parts)?;
        self.open.pop();
        self.sizes.insert(name, size);
        Ok(size)
    }

    fn parts(&mut self, parts: &'a [Part]) -> Result<Size, PlanError> {
        let mut total = Size::default();
        for part in parts {
            let cubes: u128 = match part {
                Part::Colour(_) => 0,
                Part::Cube(..) => 1,
                Part::Step { times, .. } => (*times).into(),
                Part::Box { size, hollow, .. } => {
                    let volume = |size: UVec3| {
                        size.to_array()
                            .into_iter()
                            .map(u128::from)
                            .product::<u128>()
                    };
                    let cavity = if *hollow {
                        size.saturating_sub(UVec3::splat(2))
                    } else {
                        UVec3::ZERO
                    };
                    volume(*size) - volume(cavity)
                }
                Part::Place {
                    group,
                    times,
                    facing,
                    turn,
                    ..
                } => {
                    if !(facing.is_finite() && turn.is_finite()) {
                        return Err(PlanError::BadAngle(self.owner()));
                    }
                    let inner = self.group(group)?;
                    total.depth = total.depth.max(inner.depth + 1);
                    u128::from(inner.cubes) * u128::from(*times)
                }
            };
            if cubes > u128::from(MOST_CUBES - total.cubes) {
                return Err(PlanError::TooMany(self.owner()));
            }
            total.cubes += cubes as u64;
        }
        if total.depth > DEEPEST {
            return Err(PlanError::TooDeep(self.owner()));
        }
        Ok(total)
    }

    /// Appends the cubes of these parts to `cells`, which starts empty. They have this `colour`
    /// until a part gives another.
    fn write(
        &self,
        parts: &[Part],
        owner: &Owner,
        mut colour: Colour,
        cells: &mut Vec<(IVec3, Colour)>,
    ) -> Result<(), PlanError> {
        let put = |cells: &mut Vec<_>, cell: I64Vec3, colour| {
            let cell = IVec3::try_from(cell).ok().filter(|&cell| in_reach(cell));
            cell.map(|cell| cells.push((cell, colour)))
                .ok_or_else(|| PlanError::TooFar(owner.clone()))
        };
        for part in parts {
            match *part {
                Part::Colour(next) => colour = next,
                Part::Cube(x, y, z) => put(cells, IVec3::new(x, y, z).into(), colour)?,
                Part::Step { by, times } => {
                    for _ in 0..times {
                        let (last, _) = cells.last().copied().unwrap_or_default();
                        put(cells, last.as_i64vec3() + by.as_i64vec3(), colour)?;
                    }
                }
                Part::Box { at, size, hollow } => {
                    block(size, hollow).try_for_each(|cell| {
                        put(cells, at.as_i64vec3() + cell.as_i64vec3(), colour)
                    })?;
                }
                Part::Place {
                    ref group,
                    at,
                    times,
                    step,
                    facing,
                    turn,
                    axis,
                } => {
                    // The limit on cubes bounds the work only where there are some.
                    if times == 0 || self.sizes[group.as_str()].cubes == 0 {
                        continue;
                    }
                    let mut original = Vec::new();
                    self.write(
                        &self.plan.groups[group],
                        &Owner::Group(group.clone()),
                        colour,
                        &mut original,
                    )?;
                    for copy in 0..times {
                        let turn =
                            Turn::new(axis, f64::from(facing) + f64::from(turn) * f64::from(copy));
                        let origin = at.as_i64vec3() + step.as_i64vec3() * i64::from(copy);
                        for &(cell, colour) in &original {
                            put(cells, origin + turn.apply(cell).as_i64vec3(), colour)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

/// The cells of a block. Rows through a hollow one jump from wall to wall.
fn block(size: UVec3, hollow: bool) -> impl Iterator<Item = UVec3> {
    let size = if size.min_element() == 0 {
        UVec3::ZERO
    } else {
        size
    };
    iproduct!(0..size.z, 0..size.y).flat_map(move |(z, y)| {
        let through_cavity = hollow && (1..size.y - 1).contains(&y) && (1..size.z - 1).contains(&z);
        let stride = if through_cavity {
            (size.x - 1).max(1)
        } else {
            1
        };
        (0..size.x)
            .step_by(stride as usize)
            .map(move |x| UVec3::new(x, y, z))
    })
}
