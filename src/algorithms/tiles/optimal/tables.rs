//! The estimate: the tiles are split into groups, whose pattern databases add up.
//!
//! Each move slides a tile of one group only, so the sum never overestimates. A square board
//! mirrored in its diagonal needs as many moves as the board itself, which gives a second estimate.

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::{
    layouts::{Layouts, MAX_TILES},
    pattern::{Group, Pattern},
};
use crate::algorithms::{
    progress::{Cancelled, Progress},
    tiles::{Board, Packed, Size},
};

/// Fifteen tiles in groups of five or more.
pub(super) const MAX_GROUPS: usize = 3;

/// How much to spend on tables. Large ones take longer to build and make searches shorter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Strength {
    /// Groups of five tiles.
    Small,
    /// Groups of seven tiles.
    Large,
}

/// The board as it is, or mirrored.
pub(super) struct View {
    /// Where each cell appears.
    pub cells: [u8; Packed::MAX_CELLS],
    /// The group that each tile appears to be in.
    pub groups: [u8; Packed::MAX_CELLS],
}

/// The pattern databases for boards of one size.
pub struct Tables {
    pub(super) size: Size,
    pub(super) patterns: Vec<Pattern>,
    pub(super) views: Vec<View>,
}

impl Tables {
    /// `size` has at most 16 cells.
    pub fn build(size: Size, strength: Strength, progress: &Progress) -> Result<Self, Cancelled> {
        let groups = partition(size, strength);
        let mut views = vec![View::new(size, &groups, |cell| cell)];
        if size.width() == size.height() {
            views.push(View::new(size, &groups, |cell| {
                let (column, row) = size.place(cell);
                size.cell(row, column)
            }));
        }
        let lengths = groups.iter().map(Vec::len).unique();
        let layouts: foldhash::HashMap<_, _> = lengths
            .map(|tiles| (tiles, Arc::new(Layouts::new(size, tiles))))
            .collect();
        let patterns = groups.into_par_iter().map(|tiles| {
            let layouts = Arc::clone(&layouts[&tiles.len()]);
            Pattern::build(size, tiles, layouts, progress)
        });
        Ok(Self {
            size,
            patterns: patterns.collect::<Result<_, _>>()?,
            views,
        })
    }

    /// Each view's groups on a board.
    pub(super) fn locate(&self, board: &Board) -> [[Group; MAX_GROUPS]; 2] {
        let mut located = [[Group::default(); MAX_GROUPS]; 2];
        for (view, groups) in self.views.iter().zip(&mut located) {
            let mut seen = vec![0; self.size.cells()];
            for (cell, &tile) in board.tiles().iter().enumerate() {
                if tile != 0 {
                    let home = view.cells[self.size.home(tile)];
                    seen[usize::from(view.cells[cell])] = u16::from(home) + 1;
                }
            }
            for (pattern, group) in self.patterns.iter().zip(groups) {
                *group = pattern.locate(&seen);
            }
        }
        located
    }
}

impl View {
    fn new(size: Size, groups: &[Vec<u16>], appears_at: impl Fn(usize) -> usize) -> Self {
        let mut view = Self {
            cells: std::array::from_fn(|cell| appears_at(cell) as u8),
            groups: [0; Packed::MAX_CELLS],
        };
        for (index, tiles) in groups.iter().enumerate() {
            for &tile in tiles {
                view.groups[appears_at(size.home(tile)) + 1] = index as u8;
            }
        }
        view
    }
}

/// Tiles that live close together get in each other's way most, so they make the best groups.
fn partition(size: Size, strength: Strength) -> Vec<Vec<u16>> {
    if size == Size::FIFTEEN {
        // The groups that made the fewest nodes among those tried.
        return match strength {
            Strength::Small => vec![
                vec![1, 2, 3, 4, 6],
                vec![5, 9, 10, 13, 14],
                vec![7, 8, 11, 12, 15],
            ],
            Strength::Large => vec![vec![1, 2, 3, 5, 6, 7, 8], (9..=15).collect(), vec![4]],
        };
    }
    let mut tiles: Vec<u16> = (1..size.cells() as u16).collect();
    if size.width() > size.height() {
        tiles.sort_by_key(|&tile| size.place(size.home(tile)));
    }
    let group_size = match strength {
        Strength::Small => 5,
        Strength::Large => MAX_TILES,
    };
    let groups = tiles.rchunks(group_size);
    groups
        .map(|group| group.iter().copied().sorted().collect())
        .collect()
}
