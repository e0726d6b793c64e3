//! Three searches that share one loop: take the next board, stop at the goal, else add its children.
//!
//! They differ only in which children they refuse and which board they take next.

mod store;
#[cfg(test)]
mod tests;

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use store::Store;
pub use store::{Node, Storage};

use super::{Board, Direction, Packed, Size, Solution, TooLarge, Unsolvable};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Method {
    /// Breadth first, with no memory of where it has been.
    Brute,
    /// Breadth first, refusing boards already seen.
    Seen,
    /// Least moves so far plus Manhattan distance first, refusing boards already seen.
    AStar,
}

impl Method {
    pub const ALL: [Self; 3] = [Self::Brute, Self::Seen, Self::AStar];
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Status {
    Searching,
    /// The board in hand is the goal.
    Found,
    /// The children of the board in hand might not fit in the budget.
    OutOfMemory,
}

/// Why a search cannot start on a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Unsearchable {
    #[error(transparent)]
    Unsolvable(#[from] Unsolvable),
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

/// Packs a board that the searches can solve.
pub fn check(board: &Board) -> Result<Packed, Unsearchable> {
    board.check_solvable()?;
    Ok(Packed::new(board)?)
}

/// A seen board costs its key and the depth at which it was seen.
const SEEN_BYTES: usize = size_of::<Packed>() + size_of::<u8>();

/// No shortest solution is nearly this long, but a wild estimate can lead here.
const DEEPEST: u8 = 250;

/// A search in progress. The boards that it holds follow from the rest, and are not serialised.
#[derive(Debug, Clone, Serialize)]
pub struct Search {
    method: Method,
    size: Size,
    goal: Packed,
    /// In bytes.
    budget: usize,
    status: Status,
    in_hand: Node,
    tried_by_depth: Vec<u64>,
    made: u64,
    refused: u64,
    #[serde(skip)]
    store: Store,
    #[serde(skip)]
    seen: HashMap<Packed, u8>,
    /// For each direction, whether the latest step let the child that way into the frontier.
    #[serde(skip)]
    admitted: [Option<bool>; 4],
}

impl Search {
    /// `budget` is in bytes, as [`Self::bytes`] counts them.
    pub fn new(
        board: &Board,
        method: Method,
        storage: Storage,
        budget: usize,
    ) -> Result<Self, Unsearchable> {
        let start = Node {
            board: check(board)?,
            depth: 0,
            priority: match method {
                Method::AStar => board.manhattan() as u16,
                Method::Brute | Method::Seen => 0,
            },
        };
        let mut search = Self {
            method,
            size: board.size(),
            goal: Packed::new(&Board::solved(board.size()))?,
            budget,
            status: Status::Searching,
            in_hand: start,
            tried_by_depth: Vec::new(),
            made: 0,
            refused: 0,
            store: Store::new(storage, start),
            seen: HashMap::default(),
            admitted: [None; 4],
        };
        search.admit(start);
        Ok(search)
    }

    /// Before the first step: replaces A*'s estimate for the start.
    pub fn estimate_start(&mut self, estimate: u16) {
        self.in_hand.priority = estimate;
        self.store = Store::new(self.store.storage(), self.in_hand);
    }

    /// Tries one board.
    pub fn step(&mut self) -> Status {
        self.step_by(|child| child.priority)
    }

    /// Tries one board, with another estimate than Manhattan distance for each new child.
    pub fn step_estimating(&mut self, mut estimate: impl FnMut(Packed, u8) -> u16) -> Status {
        self.step_by(|child| u16::from(child.depth) + estimate(child.board, child.depth))
    }

    fn step_by(&mut self, priority: impl FnMut(Node) -> u16) -> Status {
        if self.status != Status::Searching {
            return self.status;
        }
        let node = self.take_next();
        self.admitted = [None; 4];
        let most_needed = 4 * (self.store.storage().node_bytes(node.depth + 1) + SEEN_BYTES);
        if node.board == self.goal {
            self.status = Status::Found;
        } else if self.bytes() + most_needed > self.budget {
            self.status = Status::OutOfMemory;
        } else if node.depth < DEEPEST {
            self.add_children(node, priority);
        }
        self.status
    }

    /// Steps to the end. `None` if the memory ran out.
    pub fn finish(&mut self) -> Option<Solution> {
        while self.step() == Status::Searching {}
        (self.status == Status::Found).then(|| Solution {
            moves: self.path(),
            nodes: self.made,
        })
    }

    fn take_next(&mut self) -> Node {
        self.in_hand = loop {
            let node = self
                .store
                .pop()
                .expect("a solvable board leads to the goal");
            if !self.is_outdated(node) {
                break node;
            }
            self.refused += 1;
        };
        let depth = usize::from(self.in_hand.depth);
        if depth == self.tried_by_depth.len() {
            self.tried_by_depth.push(0);
        }
        self.tried_by_depth[depth] += 1;
        self.in_hand
    }

    /// A* may have found a shorter way to a board while it waited.
    fn is_outdated(&self, node: Node) -> bool {
        self.method == Method::AStar && self.seen[&node.board] < node.depth
    }

    fn add_children(&mut self, parent: Node, mut priority: impl FnMut(Node) -> u16) {
        let blank = parent.board.blank();
        for (direction, cell) in self.size.exits(blank) {
            let home = self.size.home(parent.board.tile(cell));
            // For A*, a move costs one, and takes one off the estimate or adds one to it.
            let rise = match self.method {
                Method::Brute | Method::Seen => 1,
                Method::AStar => {
                    1 + self.size.distance(blank, home) - self.size.distance(cell, home)
                }
            };
            let child = Node {
                board: parent.board.slid(cell, blank),
                depth: parent.depth + 1,
                priority: parent.priority + rise as u16,
            };
            self.made += 1;
            let is_admitted = self.admit(child);
            self.admitted[direction as usize] = Some(is_admitted);
            if is_admitted {
                let priority = priority(child);
                self.store.push(Node { priority, ..child }, direction);
            } else {
                self.refused += 1;
            }
        }
    }

    /// Notes a board as seen. False if it has been reached before in as few moves.
    fn admit(&mut self, node: Node) -> bool {
        if self.method == Method::Brute {
            return true;
        }
        match self.seen.entry(node.board) {
            Entry::Occupied(earlier) if *earlier.get() <= node.depth => false,
            entry => {
                entry.insert_entry(node.depth);
                true
            }
        }
    }

    pub fn method(&self) -> Method {
        self.method
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn in_hand(&self) -> Node {
        self.in_hand
    }

    /// The moves from the start to the board in hand: once it is the goal, a solution, and the
    /// shortest unless an estimate was too high.
    pub fn path(&self) -> Vec<Direction> {
        self.store.path(self.size, self.in_hand.depth)
    }

    pub fn tried(&self) -> u64 {
        self.tried_by_depth.iter().sum()
    }

    /// How many boards have been tried at 0, 1, 2, … moves from the start.
    pub fn tried_by_depth(&self) -> &[u64] {
        &self.tried_by_depth
    }

    /// How many children have been made, refused ones included.
    pub fn made(&self) -> u64 {
        self.made
    }

    pub fn refused(&self) -> u64 {
        self.refused
    }

    /// The tile that slid to make each child of the board in hand, and whether it was admitted.
    pub fn children(&self) -> impl Iterator<Item = (u16, bool)> {
        let board = self.in_hand.board;
        let exits = self.size.exits(board.blank());
        exits.filter_map(move |(way, cell)| Some((board.tile(cell), self.admitted[way as usize]?)))
    }

    /// The boards that wait, in the order in which they will be tried.
    pub fn waiting(&self) -> impl Iterator<Item = Node> {
        self.store
            .in_order()
            .filter(|&node| !self.is_outdated(node))
    }

    /// How many boards wait to be tried.
    pub fn frontier(&self) -> usize {
        self.store.waiting()
    }

    /// The bytes of boards, links, move lists and keys held, without their containers' spare room.
    pub fn bytes(&self) -> usize {
        self.bytes_with(self.store.storage())
    }

    /// What [`Self::bytes`] would be at this point with either kind of storage.
    pub fn bytes_with(&self, storage: Storage) -> usize {
        self.store.bytes(storage) + self.seen.len() * SEEN_BYTES
    }

    /// Roughly the memory that a clone takes, the hash table's empty slots included.
    pub fn footprint(&self) -> usize {
        self.bytes() + self.seen.capacity() * size_of::<(Packed, u8)>()
    }
}
