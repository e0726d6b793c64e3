//! Finding a light by its cell, quickly enough for a row of 512 presses in a tick.

use std::ops::{Index, IndexMut};

use bevy::ecs::{change_detection::ContiguousMut, entity::Entities, system::SystemParam};

use super::play::Light;
use crate::{
    algorithms::lights::{Board, Cell, Size},
    lab::prelude::*,
};

#[derive(SystemParam)]
pub(super) struct AllLights<'w, 's> {
    lights: Query<'w, 's, (&'static Id, &'static mut Light)>,
    roster: Res<'w, Roster>,
    entities: &'w Entities,
}

/// The lights by cell. A cell gives an id, and a light is nearly always in the row of its table
/// that its id names, so that row is tried before the world is asked.
///
/// Changes are not marked, since marking a table takes as long as going through it.
pub(super) struct Grid<'a> {
    size: Size,
    first: (&'a [Id], &'a mut [Light]),
    others: Vec<(&'a [Id], &'a mut [Light])>,
    roster: &'a Roster,
    entities: &'a Entities,
}

impl AllLights<'_, '_> {
    pub fn grid(&mut self, size: Size) -> Grid<'_> {
        let tables = self.lights.contiguous_iter_mut().into_iter().flatten();
        let mut tables = (tables.filter(|(ids, _)| !ids.is_empty()))
            .map(|(ids, lights)| (ids, ContiguousMut::bypass_change_detection_split(lights).0));
        Grid {
            size,
            first: tables.next().unwrap_or_default(),
            others: tables.collect(),
            roster: &self.roster,
            entities: self.entities,
        }
    }
}

impl Grid<'_> {
    pub fn board(&self) -> Board {
        Board::from_fn(self.size, |cell| self[cell].on)
    }

    /// Which of the other tables a light is in, if it is not in the first, and its row.
    #[inline(always)]
    fn find(&self, cell: Cell) -> (Option<usize>, usize) {
        let id = Id::nth(self.size.index(cell));
        match self.first.0.get(id.index()) == Some(&id) {
            true => (None, id.index()),
            false => self.look_up(id),
        }
    }

    #[cold]
    fn look_up(&self, id: Id) -> (Option<usize>, usize) {
        let place = (self.roster.entity(id)).and_then(|it| self.entities.get_spawned(it).ok());
        let row = place.expect("every cell has a light").table_row.index();
        let table = (self.others.iter()).position(|(ids, _)| ids.get(row) == Some(&id));
        (table, row)
    }
}

impl Index<Cell> for Grid<'_> {
    type Output = Light;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &Light {
        match self.find(cell) {
            (None, row) => &self.first.1[row],
            (Some(table), row) => &self.others[table].1[row],
        }
    }
}

impl IndexMut<Cell> for Grid<'_> {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut Light {
        match self.find(cell) {
            (None, row) => &mut self.first.1[row],
            (Some(table), row) => &mut self.others[table].1[row],
        }
    }
}
