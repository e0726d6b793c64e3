//! All the simulated entities of one kind, as a slice.
//!
//! A simulated entity has exactly one component, so each kind fills one table. A checkpoint keeps
//! that table's order, which makes a position in the slice a stable id for as long as nothing is
//! despawned.

use bevy::{
    ecs::{change_detection::ContiguousMut, component::Mutable, system::SystemParam},
    prelude::*,
};

#[derive(SystemParam)]
pub struct Things<'w, 's, C: Component>(Query<'w, 's, &'static C>);

impl<C: Component> Things<'_, '_, C> {
    pub fn all(&self) -> &[C] {
        slice(self.0.as_readonly())
    }
}

#[derive(SystemParam)]
pub struct ThingsMut<'w, 's, C: Component<Mutability = Mutable>>(Query<'w, 's, &'static mut C>);

impl<C: Component<Mutability = Mutable>> ThingsMut<'_, '_, C> {
    pub fn all(&self) -> &[C] {
        slice(self.0.as_readonly())
    }

    /// Skips Bevy's change detection: views watch `Playhead::revision` instead.
    pub fn all_mut(&mut self) -> &mut [C] {
        slice_mut(self.0.reborrow())
    }
}

pub(super) fn slice<'w, C: Component>(query: Query<'w, '_, &'static C>) -> &'w [C] {
    let tables = query.contiguous_iter_inner();
    let mut tables = tables.expect("simulated components are stored in tables");
    tables.find(|table| !table.is_empty()).unwrap_or_default()
}

pub(super) fn slice_mut<'w, C: Component<Mutability = Mutable>>(
    query: Query<'w, '_, &'static mut C>,
) -> &'w mut [C] {
    let tables = query.contiguous_iter_inner();
    let mut tables = tables.expect("simulated components are stored in tables");
    let table = tables.find(|table| !table.is_empty());
    table
        .map(|table| ContiguousMut::bypass_change_detection_split(table).0)
        .unwrap_or_default()
}
