//! One search, as an entity.

use std::sync::Arc;

use super::field::Field;
use crate::{
    algorithms::paths::{
        best_first::{BestFirst, Status},
        ground::Cost,
    },
    lab::{parts::Bulky, prelude::*},
};

/// One search, with its frontier. The first is the one that the narration follows.
#[derive(Component, Reflect, Debug, Clone, Serialize)]
#[reflect(from_reflect = false)]
#[require(Id)]
pub(super) struct Lane {
    /// Shared with checkpoints, so that one which has stopped is not copied again.
    #[reflect(ignore)]
    pub search: Arc<BestFirst>,
}

impl Bulky for Lane {
    fn footprint(&self) -> usize {
        self.search.footprint()
    }
}

impl Lane {
    pub fn name(&self) -> &'static str {
        self.search.method.name()
    }

    pub fn is_searching(&self) -> bool {
        self.search.status == Status::Searching
    }

    /// What its path really costs, once it has one.
    pub fn length(&self, field: &Field) -> Option<Cost> {
        Some(field.ground.length(&self.search.path()?))
    }
}

/// On a lane until the end of its search has been reported.
#[derive(Component, Reflect, Debug, Clone, Copy, Serialize)]
pub(super) struct Searching;
