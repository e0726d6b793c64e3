//! The wavefront: number a grid outwards from a goal, then walk downhill to reach it.
//!
//! Cells are counted row by row from the top left, and touch their four orthogonal neighbours.

use serde::{Deserialize, Serialize};

/// What the wavefront knows about one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    Wall,
    /// Open, but the wave has not got here.
    Unreached,
    /// This many steps from the goal.
    Distance(u32),
}

/// A field of distances from one goal, filled in a pass at a time.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wavefront {
    width: usize,
    marks: Vec<Mark>,
    /// The numbered cells, nearest first.
    reached: Vec<usize>,
    /// Where the latest pass starts in `reached`.
    front_start: usize,
    passes: u32,
}

impl Wavefront {
    /// A field in which only the goal is numbered, with 0. A goal in a wall reaches nothing.
    pub fn new(width: usize, goal: usize, walls: impl IntoIterator<Item = bool>) -> Self {
        let mark = |is_wall| match is_wall {
            true => Mark::Wall,
            false => Mark::Unreached,
        };
        let marks: Vec<_> = walls.into_iter().map(mark).collect();
        let mut field = Self {
            width,
            reached: Vec::with_capacity(marks.len()),
            marks,
            front_start: 0,
            passes: 0,
        };
        field.number(goal, 0);
        field
    }

    /// Closes a cell that the wave has not got to.
    pub fn wall_off(&mut self, cell: usize) {
        self.marks[cell] = Mark::Wall;
    }

    /// One pass: numbers the open cells one step further out. False if there were none.
    pub fn spread(&mut self) -> bool {
        let front = self.front_start..self.reached.len();
        self.front_start = front.end;
        for index in front {
            for neighbour in self.neighbours(self.reached[index]) {
                self.number(neighbour, self.passes + 1);
            }
        }
        let grew = !self.front().is_empty();
        self.passes += u32::from(grew);
        grew
    }

    /// Spreads until every cell that can reach the goal has its number.
    pub fn fill(&mut self) {
        while self.spread() {}
    }

    /// Spreads until `cell` has its number, or never can.
    pub fn reach(&mut self, cell: usize) {
        while self.distance(cell).is_none() && self.spread() {}
    }

    pub fn mark(&self, cell: usize) -> Mark {
        self.marks[cell]
    }

    pub fn distance(&self, cell: usize) -> Option<u32> {
        match self.marks[cell] {
            Mark::Distance(steps) => Some(steps),
            Mark::Wall | Mark::Unreached => None,
        }
    }

    /// How many passes have numbered something, which is also the largest distance so far.
    pub fn passes(&self) -> u32 {
        self.passes
    }

    /// Every numbered cell, nearest first.
    pub fn reached(&self) -> &[usize] {
        &self.reached
    }

    /// The cells that the latest pass numbered.
    pub fn front(&self) -> &[usize] {
        &self.reached[self.front_start..]
    }

    /// A shortest route: the cells after `start`, ending on the goal.
    /// `None` if the wave has not reached `start`.
    pub fn route(&self, start: usize) -> Option<Vec<usize>> {
        self.route_by(start, |_, _| ())
    }

    /// As [`Self::route`], but where several neighbours lie downhill it takes the one with the
    /// least `cost(the route so far, neighbour)`.
    pub fn route_by<C: Ord>(
        &self,
        start: usize,
        cost: impl Fn(&[usize], usize) -> C,
    ) -> Option<Vec<usize>> {
        let mut route = Vec::new();
        let mut here = start;
        for lower in (0..self.distance(start)?).rev() {
            here = self
                .neighbours(here)
                .filter(|&cell| self.distance(cell) == Some(lower))
                .min_by_key(|&cell| cost(&route, cell))?;
            route.push(here);
        }
        Some(route)
    }

    fn number(&mut self, cell: usize, distance: u32) {
        if self.marks[cell] == Mark::Unreached {
            self.marks[cell] = Mark::Distance(distance);
            self.reached.push(cell);
        }
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let column = cell % self.width;
        [
            cell.checked_sub(self.width),
            (column > 0).then(|| cell - 1),
            (column + 1 < self.width).then_some(cell + 1),
            Some(cell + self.width).filter(|&below| below < self.marks.len()),
        ]
        .into_iter()
        .flatten()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Five cells wide. The bottom right cell is open but walled in.
    const MAZE: &[u8] = b".#...\
                          .#.##\
                          ...#.";

    fn maze(goal: usize) -> Wavefront {
        Wavefront::new(5, goal, MAZE.iter().map(|&cell| cell == b'#'))
    }

    #[test]
    fn each_pass_numbers_one_diamond_of_an_open_grid() {
        let mut field = Wavefront::new(7, 2 * 7 + 3, [false; 35]);
        while field.spread() {
            for cell in 0..35_usize {
                let steps = ((cell % 7).abs_diff(3) + (cell / 7).abs_diff(2)) as u32;
                let expected = (steps <= field.passes()).then_some(steps);
                assert_eq!(field.distance(cell), expected);
                assert_eq!(field.front().contains(&cell), steps == field.passes());
            }
        }
        assert_eq!((field.passes(), field.reached().len()), (5, 35));
    }

    #[test]
    fn a_route_runs_downhill_around_walls() {
        let mut field = maze(4);
        assert_eq!(field.route(0), None);
        field.fill();
        assert_eq!(field.route(0), Some(vec![5, 10, 11, 12, 7, 2, 3, 4]));
        assert_eq!(field.route(4), Some(vec![]));
        assert_eq!(field.mark(1), Mark::Wall);
        assert_eq!(field.mark(14), Mark::Unreached);
    }

    #[test]
    fn a_goal_in_a_wall_reaches_nothing() {
        let mut field = maze(1);
        assert!(!field.spread());
        assert!(field.reached().is_empty());
    }
}
