//! Solving with no search: a state machine that carries one tile at a time along a wavefront.
//!
//! [`plan`] says which tile goes where. This file gets it there: plot the tile's route around the
//! locked tiles; then, for each step of it, plot the blank's route to the cell ahead, walk the
//! blank there, and slide the tile.

mod plan;
#[cfg(test)]
mod tests;

use std::{cmp::Reverse, collections::VecDeque};

use serde::Serialize;

pub use plan::{Job, Line, Reason, Stage};

use super::{Board, Direction, Solution, Unsolvable};
use crate::algorithms::wavefront::Wavefront;

/// Solves a board in one go.
pub fn solve(board: &Board) -> Result<Solution, Unsolvable> {
    let mut solver = Solver::new(board)?;
    let mut board = board.clone();
    let mut moves = Vec::new();
    loop {
        match solver.step(&mut board, Spread::AsFarAsNeeded) {
            Step::Slid { direction, .. } => moves.push(direction),
            Step::Solved => break,
            _ => {}
        }
    }
    let nodes = moves.len() as u64;
    Ok(Solution { moves, nodes })
}

/// How much of a wavefront one step fills in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spread {
    PassByPass,
    AtOnce,
    /// Only until it meets its traveller. The route is the same, and there is less to look at.
    AsFarAsNeeded,
}

/// Whose route a wavefront is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Traveller {
    Tile,
    Blank,
}

/// What the next step will do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Phase {
    Choosing,
    Plotting(Traveller),
    Moving,
    Solved,
}

/// What a step did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Chose(Job),
    /// A wavefront numbered one more ring of cells.
    Spread(Traveller),
    /// A wavefront has spread, and the route down it is known.
    Plotted(Traveller),
    /// The blank went in `direction`, changing places with `tile`.
    Slid {
        tile: u16,
        direction: Direction,
    },
    Solved,
}

/// A wavefront and what remains of the route down it, which is empty while the wave spreads.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Plot {
    pub field: Wavefront,
    pub route: VecDeque<usize>,
}

/// The solver's whole state. It looks no further ahead than the tile in hand, so if anything else
/// changes the board, a new solver carries on from there.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Solver {
    stages: Vec<Stage>,
    finished_stages: usize,
    locked: Vec<bool>,
    phase: Phase,
    job: Option<Job>,
    tile_plot: Option<Plot>,
    blank_plot: Option<Plot>,
}

impl Solver {
    pub fn new(board: &Board) -> Result<Self, Unsolvable> {
        board.check_solvable()?;
        let mut solver = Self {
            stages: Stage::all(board.size()),
            finished_stages: 0,
            locked: vec![false; board.size().cells()],
            phase: Phase::Choosing,
            job: None,
            tile_plot: None,
            blank_plot: None,
        };
        solver.lock_finished_stages(board);
        Ok(solver)
    }

    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// How many stages are done, which is also the index of the present one.
    pub fn finished_stages(&self) -> usize {
        self.finished_stages
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn job(&self) -> Option<Job> {
        self.job
    }

    /// Whether the tile in this cell must not move.
    pub fn is_locked(&self, cell: usize) -> bool {
        self.locked[cell]
    }

    pub fn plot(&self, traveller: Traveller) -> Option<&Plot> {
        match traveller {
            Traveller::Tile => self.tile_plot.as_ref(),
            Traveller::Blank => self.blank_plot.as_ref(),
        }
    }

    /// Does one small thing. `board` must be as this solver last saw it.
    pub fn step(&mut self, board: &mut Board, spread: Spread) -> Step {
        match (self.phase, self.job) {
            (Phase::Plotting(traveller), Some(job)) => self.survey(board, job, traveller, spread),
            (Phase::Moving, Some(job)) => self.advance(board, job),
            _ => self.choose(board),
        }
    }

    fn lock_finished_stages(&mut self, board: &Board) {
        let is_finished = |stage: &&Stage| stage.next_job(board).is_none();
        let remaining = &self.stages[self.finished_stages..];
        self.finished_stages += remaining.iter().take_while(is_finished).count();
        self.locked.fill(false);
        let finished = &self.stages[..self.finished_stages];
        for &tile in finished.iter().flat_map(Stage::tiles) {
            self.locked[board.size().home(tile)] = true;
        }
    }

    fn choose(&mut self, board: &Board) -> Step {
        self.lock_finished_stages(board);
        let stage = self.stages.get(self.finished_stages);
        self.job = stage.and_then(|stage| stage.next_job(board));
        let Some(job) = self.job else {
            self.tile_plot = None;
            self.phase = Phase::Solved;
            return Step::Solved;
        };
        if let Some(held) = job.held() {
            self.locked[board.cell_of(held)] = true;
        }
        self.tile_plot = Some(self.start_plot(board, job.to));
        self.phase = Phase::Plotting(Traveller::Tile);
        Step::Chose(job)
    }

    fn start_plot(&self, board: &Board, goal: usize) -> Plot {
        Plot {
            field: Wavefront::new(board.size().width(), goal, self.locked.iter().copied()),
            route: VecDeque::new(),
        }
    }

    /// Spreads a wavefront and then reads the route off it.
    fn survey(&mut self, board: &Board, job: Job, traveller: Traveller, spread: Spread) -> Step {
        let tile_cell = board.cell_of(job.tile);
        if traveller == Traveller::Blank && self.blank_plot.is_none() {
            let ahead = self.plot_mut(Traveller::Tile).route[0];
            let mut plot = self.start_plot(board, ahead);
            // The tile is a wall too, or the blank would push it back on the way past.
            plot.field.wall_off(tile_cell);
            self.blank_plot = Some(plot);
        }
        let plot = self.plot_mut(traveller);
        let start = match traveller {
            Traveller::Tile => tile_cell,
            Traveller::Blank => board.blank(),
        };
        match spread {
            Spread::PassByPass if plot.field.spread() => return Step::Spread(traveller),
            Spread::PassByPass | Spread::AtOnce => plot.field.fill(),
            Spread::AsFarAsNeeded => plot.field.reach(start),
        }
        let route = match traveller {
            Traveller::Tile => tile_route(&plot.field, board, start, job.to),
            Traveller::Blank => plot.field.route(start),
        };
        plot.route = route.expect("the plan never walls a route off").into();
        self.phase = match traveller {
            Traveller::Tile => self.next_leg(board),
            Traveller::Blank => Phase::Moving,
        };
        Step::Plotted(traveller)
    }

    /// Moves the blank along its route or, once it is in the cell ahead, slides the tile into it.
    fn advance(&mut self, board: &mut Board, job: Job) -> Step {
        let on_route = (self.blank_plot.as_mut()).and_then(|plot| plot.route.pop_front());
        let cell = on_route.unwrap_or_else(|| board.cell_of(job.tile));
        let tile = board.tiles()[cell];
        let direction = board.size().direction(board.blank(), cell);
        let direction = direction.expect("a route goes from neighbour to neighbour");
        board.slide(direction);
        if tile == job.tile {
            self.plot_mut(Traveller::Tile).route.pop_front();
            self.blank_plot = None;
            self.phase = self.next_leg(board);
        }
        Step::Slid { tile, direction }
    }

    fn next_leg(&self, board: &Board) -> Phase {
        match self.tile_plot.as_ref().and_then(|plot| plot.route.front()) {
            None => Phase::Choosing,
            Some(&ahead) if ahead == board.blank() => Phase::Moving,
            Some(_) => Phase::Plotting(Traveller::Blank),
        }
    }

    fn plot_mut(&mut self, traveller: Traveller) -> &mut Plot {
        let plot = match traveller {
            Traveller::Tile => &mut self.tile_plot,
            Traveller::Blank => &mut self.blank_plot,
        };
        plot.as_mut().expect("a plot is started before it is used")
    }
}

/// The downhill route that zigzags most. After a slide the blank is behind the tile: it needs two
/// moves to get beside it for a turn, but four to get in front for a step straight on.
fn tile_route(field: &Wavefront, board: &Board, start: usize, goal: usize) -> Option<Vec<usize>> {
    let size = board.size();
    field.route_by(start, |route, next| {
        let (blank, here) = match *route {
            [] => (board.blank(), start),
            [here] => (start, here),
            [.., behind, here] => (behind, here),
        };
        let is_past_tile = size
            .direction(blank, here)
            .is_some_and(|way| size.direction(here, next) == Some(way));
        let blank_moves = size.distance(blank, next) + 2 * usize::from(is_past_tile);
        // Between equals, stay near the diagonal to the goal, where turns remain possible.
        let (next, goal) = (size.place(next), size.place(goal));
        let turns_left = next.0.abs_diff(goal.0).min(next.1.abs_diff(goal.1));
        (blank_moves, Reverse(turns_left))
    })
}
