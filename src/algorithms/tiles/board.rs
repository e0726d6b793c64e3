//! The board, its moves, and which boards can be solved.

use bevy::reflect::Reflect;
use rand::{
    Rng,
    seq::{IndexedRandom, SliceRandom},
};
use serde::{Deserialize, Serialize};

/// The way the blank goes; the tile that it changes places with goes the other way.
#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    pub fn word(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }
}

/// Why some numbers are not a board.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("a board is from 2x2 to 32x32, not {0}x{1}")]
    SizeOutOfRange(usize, usize),
    #[error("\"{0}\" is not a size: write the width and height like 4x3")]
    NotASize(String),
    #[error("\"{0}\" is not a tile: write whole numbers, with 0 for the blank")]
    NotATile(String),
    #[error("there are no tiles")]
    Empty,
    #[error("a board has at most 1,024 numbers")]
    TooManyNumbers,
    #[error("{0} numbers do not make a square board")]
    NotSquare(usize),
    #[error("row {row} has {found} numbers, but the first row has {width}")]
    Ragged {
        row: usize,
        found: usize,
        width: usize,
    },
    #[error("a {size} board has {} numbers, but this has {found}", size.cells())]
    WrongCount { size: Size, found: usize },
    #[error("a {size} board has no tile {tile}: use 1 to {}, and 0 for the blank", size.cells() - 1)]
    NoSuchTile { size: Size, tile: u16 },
    #[error("tile {tile} is repeated, and {missing} is missing")]
    Repeated { tile: u16, missing: u16 },
}

/// The board is in the half of all arrangements that no slides can turn into the goal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("this board is unsolvable: its parity is wrong, as if two tiles had been swapped")]
pub struct Unsolvable;

/// A board's shape. Cells are counted row by row from the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Size {
    width: usize,
    height: usize,
}

impl Size {
    pub const SIDES: std::ops::RangeInclusive<usize> = 2..=32;
    /// The classic fifteen puzzle.
    pub const FIFTEEN: Self = Self {
        width: 4,
        height: 4,
    };

    pub fn new(width: usize, height: usize) -> Result<Self, BoardError> {
        if Self::SIDES.contains(&width) && Self::SIDES.contains(&height) {
            Ok(Self { width, height })
        } else {
            Err(BoardError::SizeOutOfRange(width, height))
        }
    }

    pub fn width(self) -> usize {
        self.width
    }

    pub fn height(self) -> usize {
        self.height
    }

    pub fn cells(self) -> usize {
        self.width * self.height
    }

    /// A cell's column and row.
    pub fn place(self, cell: usize) -> (usize, usize) {
        (cell % self.width, cell / self.width)
    }

    pub fn cell(self, column: usize, row: usize) -> usize {
        row * self.width + column
    }

    pub fn neighbour(self, cell: usize, direction: Direction) -> Option<usize> {
        let (column, row) = self.place(cell);
        match direction {
            Direction::Up => (row > 0).then(|| cell - self.width),
            Direction::Down => (row + 1 < self.height).then_some(cell + self.width),
            Direction::Left => (column > 0).then(|| cell - 1),
            Direction::Right => (column + 1 < self.width).then_some(cell + 1),
        }
    }

    /// The two to four ways out of a cell, each with the cell that it leads to.
    pub fn exits(self, cell: usize) -> impl Iterator<Item = (Direction, usize)> {
        Direction::ALL
            .into_iter()
            .filter_map(move |direction| Some((direction, self.neighbour(cell, direction)?)))
    }

    /// The way from one cell to another in the same row or column.
    pub fn direction(self, from: usize, to: usize) -> Option<Direction> {
        use std::cmp::Ordering::{Equal, Greater, Less};
        let (from, to) = (self.place(from), self.place(to));
        match (to.0.cmp(&from.0), to.1.cmp(&from.1)) {
            (Equal, Less) => Some(Direction::Up),
            (Equal, Greater) => Some(Direction::Down),
            (Less, Equal) => Some(Direction::Left),
            (Greater, Equal) => Some(Direction::Right),
            _ => None,
        }
    }

    /// The Manhattan distance between two cells: columns apart plus rows apart.
    pub fn distance(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.place(from), self.place(to));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }

    /// Where a tile belongs: 1 in the first cell, and the blank, 0, in the last.
    pub fn home(self, tile: u16) -> usize {
        usize::from(tile).checked_sub(1).unwrap_or(self.cells() - 1)
    }
}

/// Numbered tiles and one blank, 0. The goal reads 1, 2, 3, … with the blank last.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    tiles: Vec<u16>,
    /// The cell of each tile.
    cells: Vec<u16>,
}

impl Board {
    /// Takes the tiles row by row. The board may still be unsolvable.
    pub fn new(size: Size, tiles: Vec<u16>) -> Result<Self, BoardError> {
        let found = tiles.len();
        if found != size.cells() {
            return Err(BoardError::WrongCount { size, found });
        }
        let mut copies = vec![0; found];
        for &tile in &tiles {
            *copies
                .get_mut(usize::from(tile))
                .ok_or(BoardError::NoSuchTile { size, tile })? += 1;
        }
        let first = |test: fn(&u16) -> bool| copies.iter().position(test).map(|tile| tile as u16);
        match first(|&count| count > 1).zip(first(|&count| count == 0)) {
            Some((tile, missing)) => Err(BoardError::Repeated { tile, missing }),
            None => Ok(Self::from_permutation(size, tiles)),
        }
    }

    fn from_permutation(size: Size, tiles: Vec<u16>) -> Self {
        let mut cells = vec![0; tiles.len()];
        for (cell, &tile) in (0..).zip(&tiles) {
            cells[usize::from(tile)] = cell;
        }
        Self { size, tiles, cells }
    }

    pub fn solved(size: Size) -> Self {
        Self::from_permutation(size, (1..size.cells() as u16).chain([0]).collect())
    }

    /// Any solvable board but the goal, all equally likely.
    pub fn shuffled(size: Size, rng: &mut impl Rng) -> Self {
        loop {
            let mut tiles = Self::solved(size).tiles;
            tiles.shuffle(rng);
            let board = Self::from_permutation(size, tiles);
            if board.check_solvable().is_ok() && !board.is_solved() {
                return board;
            }
        }
    }

    /// Makes random moves, none of which undoes the one before.
    pub fn wander(&mut self, moves: usize, rng: &mut impl Rng) {
        let mut previous = self.blank();
        for _ in 0..moves {
            let exits = self.size.exits(self.blank());
            let onward: Vec<_> = exits.filter(|&(_, cell)| cell != previous).collect();
            let (direction, _) = onward.choose(rng).expect("every cell has two exits");
            previous = self.blank();
            self.slide(*direction);
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The tile in each cell.
    pub fn tiles(&self) -> &[u16] {
        &self.tiles
    }

    pub fn blank(&self) -> usize {
        self.cell_of(0)
    }

    /// Where a tile of this board is.
    pub fn cell_of(&self, tile: u16) -> usize {
        self.cells[usize::from(tile)].into()
    }

    pub fn is_home(&self, tile: u16) -> bool {
        self.tiles[self.size.home(tile)] == tile
    }

    pub fn is_solved(&self) -> bool {
        self.tiles.iter().all(|&tile| self.is_home(tile))
    }

    /// The sum of the tiles' distances from home. No solution is shorter.
    pub fn manhattan(&self) -> usize {
        let tiles = self.tiles.iter().enumerate().filter(|(_, tile)| **tile > 0);
        tiles
            .map(|(cell, &tile)| self.size.distance(cell, self.size.home(tile)))
            .sum()
    }

    /// Moves the blank and returns the tile that slid, or `None` at the edge of the board.
    pub fn slide(&mut self, direction: Direction) -> Option<u16> {
        let blank = self.blank();
        let cell = self.size.neighbour(blank, direction)?;
        let tile = self.tiles[cell];
        self.tiles.swap(blank, cell);
        self.cells.swap(0, tile.into());
        Some(tile)
    }

    /// A move is one swap and takes the blank one step. So the swaps that would sort the board and
    /// the blank's steps from home must be both even or both odd, and that is also enough.
    pub fn check_solvable(&self) -> Result<(), Unsolvable> {
        let mut tiles = self.tiles.clone();
        let mut swaps = 0;
        for cell in 0..tiles.len() {
            while self.size.home(tiles[cell]) != cell {
                let home = self.size.home(tiles[cell]);
                tiles.swap(cell, home);
                swaps += 1;
            }
        }
        let steps = self.size.distance(self.blank(), self.size.home(0));
        (swaps % 2 == steps % 2).then_some(()).ok_or(Unsolvable)
    }

    /// The board given half a turn and renumbered backwards, which exchanges the goal with the
    /// blank first and the goal with the blank last. Each move becomes its opposite.
    pub fn half_turned(&self) -> Self {
        let cells = self.size.cells() as u16;
        let tiles = self.tiles.iter().rev().map(|tile| (cells - tile) % cells);
        Self::from_permutation(self.size, tiles.collect())
    }
}

/// What the solvers' tests share.
#[cfg(test)]
impl Board {
    /// Every board that slides can reach, with its distance from the goal, by breadth-first search.
    pub(super) fn all_solvable(size: Size) -> Vec<(Self, usize)> {
        let mut boards = vec![(Self::solved(size), 0)];
        let mut seen = foldhash::HashSet::from_iter([Self::solved(size)]);
        let mut next = 0;
        while let Some((board, distance)) = boards.get(next).cloned() {
            for direction in Direction::ALL {
                let mut child = board.clone();
                if child.slide(direction).is_some() && seen.insert(child.clone()) {
                    boards.push((child, distance + 1));
                }
            }
            next += 1;
        }
        boards
    }

    pub(super) fn is_solved_by(&self, moves: &[Direction]) -> bool {
        let mut board = self.clone();
        moves.iter().all(|&way| board.slide(way).is_some()) && board.is_solved()
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::{SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn the_parity_rule_picks_out_exactly_the_reachable_boards() {
        for (width, height) in [(2, 2), (3, 2), (2, 3), (4, 2), (2, 4)] {
            let size = Size::new(width, height).unwrap();
            let reachable = Board::all_solvable(size).into_iter();
            let reachable: foldhash::HashSet<_> = reachable.map(|(board, _)| board).collect();
            for tiles in (0..size.cells() as u16).permutations(size.cells()) {
                let board = Board::new(size, tiles).unwrap();
                assert_eq!(board.check_solvable().is_ok(), reachable.contains(&board));
            }
        }
    }

    #[test]
    fn shuffles_give_every_solvable_board_but_the_goal() {
        let (size, mut rng) = (Size::new(2, 2).unwrap(), StdRng::seed_from_u64(1));
        let shuffles: Vec<_> = (0..200).map(|_| Board::shuffled(size, &mut rng)).collect();
        assert_eq!(shuffles.iter().unique().count(), 11);
        for (board, distance) in Board::all_solvable(size) {
            assert_eq!(shuffles.contains(&board), distance > 0);
        }
    }

    #[test]
    fn half_a_turn_exchanges_the_two_goals() {
        let mut board: Board = "0 1 2 / 3 4 5".parse().unwrap();
        assert!(board.half_turned().is_solved());
        board.slide(Direction::Down);
        assert!(board.half_turned().is_solved_by(&[Direction::Down]));
    }
}
