//! Where a search keeps its boards, how each remembers the way to it, and what that costs.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, VecDeque},
};

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize, Serializer};

use crate::algorithms::tiles::{Direction, Packed, Size};

/// How a board remembers the way to it.
#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Storage {
    /// Four bytes that point at its parent, so every board tried must be kept.
    ParentLinks,
    /// Its own moves, four to a byte, so a board can go once it has been tried.
    MoveLists,
}

impl Storage {
    pub const ALL: [Self; 2] = [Self::ParentLinks, Self::MoveLists];

    /// What one board at this depth costs.
    pub(super) fn node_bytes(self, depth: u8) -> usize {
        BOARD_BYTES + self.trail_bytes(depth)
    }

    fn trail_bytes(self, depth: u8) -> usize {
        match self {
            Self::ParentLinks => LINK_BYTES,
            Self::MoveLists => usize::from(depth).div_ceil(4),
        }
    }
}

const BOARD_BYTES: usize = size_of::<Packed>();
const LINK_BYTES: usize = size_of::<u32>();

/// Boards that wait with the same priority and depth, so that their trails are equally long.
#[derive(Debug, Clone, Default)]
struct Queue {
    boards: VecDeque<Packed>,
    /// Each board's link or move list, end to end.
    trails: VecDeque<u8>,
}

/// The frontier, the board in hand, and whatever must be kept to retrace the way to them.
#[derive(Debug, Clone)]
pub(super) struct Store {
    storage: Storage,
    /// The least priority comes first and, between equals, the deepest.
    frontier: BTreeMap<(u16, Reverse<u8>), Queue>,
    waiting: usize,
    /// For each kind of storage, so that the two can be compared in one run.
    bytes: [usize; 2],
    /// With parent links: each board tried, and the index of its parent.
    kept: Vec<Packed>,
    parents: Vec<u32>,
    /// The link or move list of the board in hand.
    trail: Vec<u8>,
}

/// A board taken from the frontier.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Node {
    pub board: Packed,
    /// Moves from the start.
    pub depth: u8,
    /// The depth, plus for A* the estimate of the moves to come.
    #[serde(serialize_with = "narrowed")]
    pub priority: u16,
}

impl Node {
    /// Of the moves to come. Only A* makes one.
    pub fn estimate(self) -> u16 {
        self.priority - u16::from(self.depth)
    }
}

/// As one byte where it fits, which is how saved runs' digests have it.
fn narrowed<S: Serializer>(&priority: &u16, to: S) -> Result<S::Ok, S::Error> {
    match u8::try_from(priority) {
        Ok(byte) => to.serialize_u8(byte),
        Err(_) => to.serialize_u16(priority),
    }
}

impl Store {
    pub fn new(storage: Storage, start: Node) -> Self {
        let mut store = Self {
            storage,
            frontier: BTreeMap::new(),
            waiting: 0,
            bytes: [0; 2],
            kept: Vec::new(),
            parents: Vec::new(),
            trail: Vec::new(),
        };
        let trail = vec![0; storage.trail_bytes(0)];
        store.enqueue(start).trails.extend(trail);
        store
    }

    pub fn waiting(&self) -> usize {
        self.waiting
    }

    /// In the order in which they will be taken.
    pub fn in_order(&self) -> impl Iterator<Item = Node> {
        self.frontier
            .iter()
            .flat_map(|(&(priority, Reverse(depth)), queue)| {
                queue.boards.iter().map(move |&board| Node {
                    board,
                    depth,
                    priority,
                })
            })
    }

    pub fn storage(&self) -> Storage {
        self.storage
    }

    pub fn bytes(&self, storage: Storage) -> usize {
        self.bytes[storage as usize]
    }

    fn enqueue(&mut self, node: Node) -> &mut Queue {
        self.waiting += 1;
        for storage in Storage::ALL {
            self.bytes[storage as usize] += storage.node_bytes(node.depth);
        }
        let key = (node.priority, Reverse(node.depth));
        let queue = self.frontier.entry(key).or_default();
        queue.boards.push_back(node.board);
        queue
    }

    /// Adds the child that the board in hand has in `direction`.
    pub fn push(&mut self, child: Node, direction: Direction) {
        match self.storage {
            Storage::ParentLinks => {
                let link = self.kept.len() as u32 - 1;
                self.enqueue(child).trails.extend(&link.to_le_bytes());
            }
            Storage::MoveLists => {
                let mut moves = [0; u8::MAX.div_ceil(4) as usize];
                moves[..self.trail.len()].copy_from_slice(&self.trail);
                let last = usize::from(child.depth - 1);
                moves[last / 4] |= (direction as u8) << (last % 4 * 2);
                self.enqueue(child).trails.extend(&moves[..=last / 4]);
            }
        }
    }

    /// Takes the next board in hand.
    pub fn pop(&mut self) -> Option<Node> {
        let &(priority, Reverse(depth)) = self.frontier.keys().next()?;
        let trail_bytes = self.storage.trail_bytes(depth);
        let mut entry = self.frontier.first_entry()?;
        let queue = entry.get_mut();
        let board = queue.boards.pop_front()?;
        self.trail.clear();
        self.trail.extend(queue.trails.drain(..trail_bytes));
        if queue.boards.is_empty() {
            entry.remove();
        }
        self.waiting -= 1;
        self.bytes[Storage::MoveLists as usize] -= Storage::MoveLists.node_bytes(depth);
        if self.storage == Storage::ParentLinks {
            self.kept.push(board);
            let link = *self.trail.first_chunk()?;
            self.parents.push(u32::from_le_bytes(link));
        }
        Some(Node {
            board,
            depth,
            priority,
        })
    }

    /// The moves from the start to the board in hand, which is `depth` moves deep.
    pub fn path(&self, size: Size, depth: u8) -> Vec<Direction> {
        let steps = 0..usize::from(depth);
        match self.storage {
            Storage::MoveLists => steps
                .map(|step| Direction::ALL[usize::from(self.trail[step / 4] >> (step % 4 * 2) & 3)])
                .collect(),
            Storage::ParentLinks => {
                let mut child = self.kept.len().saturating_sub(1);
                let mut moves = Vec::new();
                for _ in steps {
                    let parent = self.parents[child] as usize;
                    let blank = |index: usize| self.kept[index].blank();
                    moves.extend(size.direction(blank(parent), blank(child)));
                    child = parent;
                }
                moves.reverse();
                moves
            }
        }
    }
}
