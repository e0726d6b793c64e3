//! Null-window alpha-beta search: each pass asks only whether the score reaches a target.
//!
//! A pass returns a bound on the score: a lower one if it is at least the target, else an upper.

use super::{
    super::Board,
    Score, Shared, Solver, Unsolved, follow_up,
    layout::{Layout, WIDEST, each_cell},
    ordering::{self, Queue},
    position::{Lines, Position, replay, win_score},
    stall,
    table::{Bounds, Hash, Table},
};
use crate::algorithms::{games::Game, progress::Progress};

/// With this many empty cells or fewer, a position is an ending: it goes in the small table, and
/// one thread searches it alone.
const ENDING: i32 = 22;

const NODES_PER_REPORT: u64 = 4096;

pub struct Search<'a> {
    shared: &'a Shared,
    endings: &'a Table,
    progress: &'a Progress,
    budget: u64,
    nodes: u64,
    reported: u64,
    next_report: u64,
}

/// A safe move, and where it leads.
#[derive(Clone, Copy, Default)]
struct Child {
    position: Position,
    cell: u32,
    hash: Hash,
}

impl<'a> Search<'a> {
    pub fn new(solver: &'a Solver, budget: u64, progress: &'a Progress) -> Self {
        let (shared, endings) = (&*solver.shared, &solver.endings);
        Self {
            shared,
            endings,
            progress,
            budget,
            nodes: 0,
            reported: 0,
            next_report: 0,
        }
    }

    /// The nodes searched, once the last of them have been reported.
    pub fn finish(self) -> u64 {
        self.progress.advance(self.nodes - self.reported).ok();
        self.nodes
    }

    pub fn score(&mut self, board: &Board) -> Result<Score, Unsolved> {
        if board.outcome().is_some() {
            return Err(Unsolved::GameOver);
        }
        let (position, lines) = replay(&self.shared.layout, board);
        let empties = position.empties;
        let (mut lower, mut upper) = (-win_score(empties - 1), win_score(empties));
        // A quick win for either side is cheap to find, so look for one first. Failing that, ask
        // who wins at all, and step outwards from there.
        let quick = empties / 4 + 1;
        while lower < upper {
            let targets = [quick, 1 - quick, 1];
            let open = targets
                .into_iter()
                .find(|target| (lower + 1..=upper).contains(target));
            let target = open.unwrap_or(if lower > 0 { lower + 1 } else { upper });
            match self.root(&position, &lines, target)? {
                bound if bound >= target => lower = bound,
                bound => upper = bound,
            }
        }
        Ok(lower)
    }

    /// Whether the side to move scores at least `target`.
    pub fn reaches(&mut self, board: &Board, target: Score) -> Result<bool, Unsolved> {
        let (position, lines) = replay(&self.shared.layout, board);
        Ok(self.root(&position, &lines, target)? >= target)
    }

    fn root(
        &mut self,
        position: &Position,
        lines: &Lines,
        target: Score,
    ) -> Result<Score, Unsolved> {
        if position.can_win_now() {
            return Ok(win_score(position.empties));
        }
        if has_bit_instructions() {
            self.pass::<true>(position, lines, target)
        } else {
            self.pass::<false>(position, lines, target)
        }
    }

    /// [`Search::visit`], compiled with or without the processor's newer bit instructions.
    #[inline(always)]
    fn pass<const NEWER: bool>(
        &mut self,
        position: &Position,
        lines: &Lines,
        target: Score,
    ) -> Result<Score, Unsolved> {
        #[cfg(target_arch = "x86_64")]
        if NEWER {
            // SAFETY: `root` sets `NEWER` only where the processor has these instructions.
            return unsafe { self.visit_with_bit_instructions(position, lines, target) };
        }
        self.visit_portably(position, lines, target)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn visit_with_bit_instructions(
        &mut self,
        position: &Position,
        lines: &Lines,
        target: Score,
    ) -> Result<Score, Unsolved> {
        self.visit::<true>(position, lines, target)
    }

    fn visit_portably(
        &mut self,
        position: &Position,
        lines: &Lines,
        target: Score,
    ) -> Result<Score, Unsolved> {
        self.visit::<false>(position, lines, target)
    }

    /// Searches a position in which the side to move cannot win at once.
    #[inline(always)]
    fn visit<const NEWER: bool>(
        &mut self,
        position: &Position,
        lines: &Lines,
        target: Score,
    ) -> Result<Score, Unsolved> {
        self.count_node()?;
        let layout = &self.shared.layout;
        let (moves, empties) = (position.safe_moves(), position.empties);
        if moves == 0 {
            return Ok(-win_score(empties - 1));
        }
        if empties <= 2 {
            return Ok(0);
        }
        let (worst, best) = (-win_score(empties - 3), win_score(empties - 2));
        if worst >= target {
            return Ok(worst);
        }
        if best < target {
            return Ok(best);
        }

        if moves.is_power_of_two() {
            let cell = moves.trailing_zeros();
            let (next, lines) = (position.after(layout, cell), lines.after(layout, cell));
            return Ok(-match proven_bound(layout, &next, &lines, 1 - target) {
                Some(bound) => bound,
                None => self.pass::<NEWER>(&next, &lines, 1 - target)?,
            });
        }

        // Look at every child before searching any: one of them may settle the question for free.
        let table = if empties <= ENDING {
            self.endings
        } else {
            &self.shared.table
        };
        let mut children = [const { std::mem::MaybeUninit::<Child>::uninit() }; WIDEST];
        let mut width = 0;
        for cell in each_cell(moves) {
            let position = position.after(layout, cell);
            if position.safe_moves() == 0 {
                return Ok(best);
            }
            let hash = Hash::of(position.key(layout));
            table.prefetch(hash);
            children[width].write(Child {
                position,
                cell,
                hash,
            });
            width += 1;
        }
        // SAFETY: the loop has just written that many.
        let children = unsafe { children[..width].assume_init_ref() };
        let best = win_score(empties - 4).max(0);
        if best < target {
            return Ok(best);
        }
        for child in children {
            let lines = lines.after(layout, child.cell);
            if let Some(bound) = proven_bound(layout, &child.position, &lines, 1 - target) {
                return Ok(-bound);
            }
        }

        let mut so_far = worst;
        let mut queue = Queue::default();
        for (index, child) in children.iter().enumerate() {
            let known = table.get(child.hash);
            if -known.upper >= target {
                return Ok(-known.upper);
            } else if -known.lower < target {
                so_far = so_far.max(-known.lower);
            } else {
                let promise = ordering::promise(
                    layout,
                    (position, lines),
                    child.cell,
                    &child.position,
                    target,
                );
                queue.insert(promise, index);
            }
        }

        // If the first move fails, the rest probably will too, and threads can share them out:
        // each puts off a move that another has begun.
        let underway = (empties > ENDING).then_some(&self.shared.underway);
        let mut may_put_off = queue.len();
        let mut first = true;
        while let Some(index) = queue.pop() {
            let child = &children[index];
            if !first && may_put_off > 0 && underway.is_some_and(|set| set.contains(child.hash)) {
                may_put_off -= 1;
                queue.insert(Queue::LAST, index);
                continue;
            }
            first = false;
            underway.inspect(|set| set.begin(child.hash));
            let bound = self.descend::<NEWER>(table, child, lines, 1 - target);
            underway.inspect(|set| set.end(child.hash));
            so_far = so_far.max(-bound?);
            if so_far >= target {
                break;
            }
        }
        Ok(so_far)
    }

    /// Searches a child, unless another thread or a mirror image has since done so.
    #[inline(always)]
    fn descend<const NEWER: bool>(
        &mut self,
        table: &Table,
        child: &Child,
        parents_lines: &Lines,
        target: Score,
    ) -> Result<Score, Unsolved> {
        let known = table.get(child.hash);
        if known.lower >= target {
            return Ok(known.lower);
        }
        if known.upper < target {
            return Ok(known.upper);
        }
        let before = self.nodes;
        let lines = parents_lines.after(&self.shared.layout, child.cell);
        let bound = self.pass::<NEWER>(&child.position, &lines, target)?;
        let known = match bound >= target {
            true => Bounds {
                lower: bound,
                ..known
            },
            false => Bounds {
                upper: bound,
                ..known
            },
        };
        table.put(child.hash, known, self.nodes - before);
        Ok(bound)
    }

    #[inline(always)]
    fn count_node(&mut self) -> Result<(), Unsolved> {
        if self.nodes == self.next_report {
            self.report()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn report(&mut self) -> Result<(), Unsolved> {
        self.progress
            .advance(self.nodes - self.reported)
            .map_err(|_| Unsolved::Cancelled)?;
        self.reported = self.nodes;
        self.next_report = self.budget.min(self.nodes + NODES_PER_REPORT);
        if self.nodes == self.budget {
            Err(Unsolved::OverBudget)
        } else {
            Ok(())
        }
    }
}

/// An upper bound below `target` that takes no search.
#[inline(always)]
fn proven_bound(
    layout: &Layout,
    position: &Position,
    lines: &Lines,
    target: Score,
) -> Option<Score> {
    match follow_up::upper_bound(layout, position, target) {
        None => stall::upper_bound(layout, position, lines.own_open, target),
        proven => proven,
    }
}

fn has_bit_instructions() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt");
    #[cfg(not(target_arch = "x86_64"))]
    false
}
