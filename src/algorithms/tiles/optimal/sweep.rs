//! One iteration of IDA*: every path on which moves so far plus the estimate stays within a bound.
//!
//! It goes depth first, but with a batch of boards at each depth instead of one. The processor can
//! then wait for many table look-ups at once, and has few branches to guess.

use std::{
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use rayon::prelude::*;

use super::{
    bits::with_wide_instructions,
    pattern::Group,
    tables::{MAX_GROUPS, Tables},
};
use crate::algorithms::{
    progress::{Cancelled, Progress},
    tiles::{Board, Direction, Packed},
};

/// How many boards are expanded together.
const BATCH: usize = 64;
/// A long sweep is cut into this many shares for the cores to take. The number is fixed so that
/// the answer and its node count are the same on every machine.
const SHARES: usize = 16;
/// The table of boards met lately has 2 to this power slots, few enough to stay in the cache.
const RECENT_BITS: u32 = 15;

/// A board within the bound.
#[derive(Debug, Clone, Copy)]
pub struct Node {
    board: Packed,
    groups: [[Group; MAX_GROUPS]; 2],
    /// For each view, the moves so far plus the estimate.
    costs: [u8; 2],
    blank: u8,
    previous_blank: u8,
    /// An index into the level above.
    parent: u32,
}

impl Node {
    pub fn root(tables: &Tables, board: &Board, packed: Packed) -> Self {
        let groups = tables.locate(board);
        Self {
            board: packed,
            groups,
            costs: groups.map(|view| view.iter().map(|group| group.distance).sum()),
            blank: board.blank() as u8,
            previous_blank: board.blank() as u8,
            parent: 0,
        }
    }

    pub fn cost(&self) -> u8 {
        self.costs[0].max(self.costs[1])
    }
}

/// A move that has yet to pass the bound.
#[derive(Debug, Clone, Copy, Default)]
struct Candidate {
    parent: u32,
    /// Where the blank goes.
    cell: u8,
    costs: [u8; 2],
    /// For each view, the group of the tile that slides.
    moved: [Group; 2],
}

/// What a sweep found, and how many boards it made.
pub struct Outcome {
    pub moves: Option<Vec<Direction>>,
    pub nodes: u64,
}

/// Looks for a solution of exactly `bound` moves, given that there is none shorter.
pub fn sweep(
    tables: &Tables,
    root: Node,
    bound: u8,
    is_long: bool,
    progress: &Progress,
) -> Result<Outcome, Cancelled> {
    let mut top = Sweep::new(tables, bound, vec![vec![root]]);
    let shares = if is_long { SHARES } else { 1 };
    while is_long && top.depth() < usize::from(bound) && (1..SHARES * BATCH).contains(&top.width())
    {
        top.expand(0..top.width());
    }
    progress.advance(top.nodes)?;

    let first_solved = AtomicUsize::new(usize::MAX);
    let outcomes = (0..shares).into_par_iter().map(|share| {
        let mut sweep = Sweep::new(tables, bound, top.levels.clone());
        let boards = top.width() * share / shares..top.width() * (share + 1) / shares;
        let is_needless = || first_solved.load(Relaxed) < share;
        let moves = sweep.descend(boards, progress, &is_needless)?;
        if moves.is_some() {
            first_solved.fetch_min(share, Relaxed);
        }
        Ok((moves, sweep.nodes))
    });
    let mut total = Outcome {
        moves: None,
        nodes: top.nodes,
    };
    for (moves, nodes) in outcomes.collect::<Result<Vec<_>, Cancelled>>()? {
        if total.moves.is_none() {
            total.moves = moves;
            total.nodes += nodes;
        }
    }
    Ok(total)
}

struct Sweep<'a> {
    tables: &'a Tables,
    bound: u8,
    /// The boards in hand at each depth: the children of one batch of the level above.
    levels: Vec<Vec<Node>>,
    /// For each cell of the blank, its neighbours. Missing ones repeat the cell itself.
    exits: [[u8; 4]; Packed::MAX_CELLS],
    candidates: Vec<Candidate>,
    /// For each candidate, the word of the table that settles it.
    addresses: Vec<&'a u64>,
    words: Vec<u64>,
    recent: Recent,
    nodes: u64,
}

impl<'a> Sweep<'a> {
    fn new(tables: &'a Tables, bound: u8, levels: Vec<Vec<Node>>) -> Self {
        let exit = |cell, way| tables.size.neighbour(cell, way).unwrap_or(cell) as u8;
        Self {
            tables,
            bound,
            levels,
            exits: std::array::from_fn(|cell| Direction::ALL.map(|way| exit(cell, way))),
            candidates: Vec::new(),
            addresses: Vec::new(),
            words: Vec::new(),
            recent: Recent(vec![0; 1 << RECENT_BITS]),
            nodes: 0,
        }
    }

    fn depth(&self) -> usize {
        self.levels.len() - 1
    }

    fn width(&self) -> usize {
        self.levels[self.depth()].len()
    }

    /// Searches below some boards of the deepest level.
    fn descend(
        &mut self,
        boards: Range<usize>,
        progress: &Progress,
        is_needless: &impl Fn() -> bool,
    ) -> Result<Option<Vec<Direction>>, Cancelled> {
        // A board this deep and still within the bound has an estimate of 0: it is the goal.
        if self.depth() == usize::from(self.bound) {
            return Ok(boards.min().map(|goal| self.path_to(goal)));
        }
        for first in boards.clone().step_by(BATCH) {
            if is_needless() {
                break;
            }
            let before = self.nodes;
            self.expand(first..boards.end.min(first + BATCH));
            // Threads share the count, so touching it for every batch would slow them all.
            if before >> 14 != self.nodes >> 14 {
                progress.advance(1 << 14)?;
            }
            if let Some(moves) = self.descend(0..self.width(), progress, is_needless)? {
                return Ok(Some(moves));
            }
            self.levels.pop();
        }
        Ok(None)
    }

    /// Adds a level: the children of these boards that stay within the bound.
    fn expand(&mut self, boards: Range<usize>) {
        with_wide_instructions(
            #[inline(always)]
            || {
                let mut count = self.list_moves(boards);
                self.nodes += count as u64;
                // The mirror is asked only about the moves that the plain view lets through.
                count = self.prune::<0>(count);
                if self.tables.views.len() > 1 {
                    count = self.prune::<1>(count);
                }
                let children = self.make_children(count);
                self.levels.push(children);
            },
        );
    }

    /// Lists every move but the one straight back, and returns how many there are.
    #[inline(always)]
    fn list_moves(&mut self, boards: Range<usize>) -> usize {
        if self.candidates.len() < 4 * boards.len() {
            self.candidates
                .resize(4 * boards.len(), Candidate::default());
        }
        let parents = &self.levels[self.levels.len() - 1];
        let mut count = 0;
        for index in boards {
            let parent = &parents[index];
            for cell in self.exits[usize::from(parent.blank)] {
                // Writing always and counting sometimes is faster than a branch.
                let candidate = &mut self.candidates[count];
                (candidate.parent, candidate.cell) = (index as u32, cell);
                count += usize::from((cell != parent.blank) & (cell != parent.previous_blank));
            }
        }
        count
    }

    /// Keeps those of the first `count` candidates that one view finds within the bound.
    #[inline(always)]
    fn prune<const VIEW: usize>(&mut self, count: usize) -> usize {
        let (view, patterns) = (&self.tables.views[VIEW], &self.tables.patterns[..]);
        let parents = &self.levels[self.levels.len() - 1][..];
        let candidates = &mut self.candidates[..count];
        let appears_at = |cell: u8| usize::from(view.cells[usize::from(cell & 15)]);

        self.addresses.resize(count, &0);
        for (candidate, address) in candidates.iter_mut().zip(&mut self.addresses) {
            let parent = &parents[candidate.parent as usize];
            let tile = parent.board.tile(candidate.cell.into());
            let group = usize::from(view.groups[usize::from(tile)]);
            let (cell, blank) = (appears_at(candidate.cell), appears_at(parent.blank));
            (candidate.moved[VIEW], *address) =
                patterns[group].slide(parent.groups[VIEW][group], cell, blank);
            candidate.costs[VIEW] = parent.costs[VIEW];
        }
        // Reading in a loop of its own lets the waits for memory overlap.
        self.words.clear();
        self.words.extend(self.addresses.iter().copied());

        let mut kept = 0;
        for (index, &word) in self.words.iter().enumerate() {
            let mut candidate = candidates[index];
            // The move costs one, and takes one off the estimate or adds one to it.
            candidate.costs[VIEW] += 2 * u8::from(candidate.moved[VIEW].settle(word));
            candidates[kept] = candidate;
            kept += usize::from(candidate.costs[VIEW] <= self.bound);
        }
        kept
    }

    #[inline(always)]
    fn make_children(&mut self, count: usize) -> Vec<Node> {
        let depth = self.levels.len();
        let parents = &self.levels[depth - 1];
        let mut children = Vec::with_capacity(count);
        for candidate in &self.candidates[..count] {
            let parent = &parents[candidate.parent as usize];
            let board = (parent.board).slid(candidate.cell.into(), parent.blank.into());
            if !self.recent.admit(board, depth as u8) {
                continue;
            }
            let child = children.push_mut(Node {
                board,
                groups: parent.groups,
                costs: candidate.costs,
                blank: candidate.cell,
                previous_blank: parent.blank,
                parent: candidate.parent,
            });
            let tile = usize::from(parent.board.tile(candidate.cell.into()));
            for (index, view) in self.tables.views.iter().enumerate().take(2) {
                child.groups[index][usize::from(view.groups[tile])] = candidate.moved[index];
            }
        }
        children
    }

    fn path_to(&self, mut index: usize) -> Vec<Direction> {
        let mut moves = Vec::new();
        for level in self.levels[1..].iter().rev() {
            let node = &level[index];
            let (from, to) = (node.previous_blank.into(), node.blank.into());
            moves.extend(self.tables.size.direction(from, to));
            index = node.parent as usize;
        }
        moves.reverse();
        moves
    }
}

/// Boards met lately, so that two ways to the same board are not both followed.
struct Recent(Vec<u64>);

impl Recent {
    /// Notes a board. False if it was met lately, as few moves from the start.
    #[inline(always)]
    fn admit(&mut self, board: Packed, depth: u8) -> bool {
        // Multiplying by an odd number loses nothing, so the slot's number and the bits kept in it
        // name the board exactly. The lowest byte is then free for the depth.
        let mixed = board.0.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let slot = &mut self.0[(mixed >> (64 - RECENT_BITS)) as usize];
        let entry = mixed << RECENT_BITS | u64::from(!depth);
        let is_repeat = *slot >> 8 == entry >> 8 && *slot >= entry;
        if !is_repeat {
            *slot = entry;
        }
        !is_repeat
    }
}
