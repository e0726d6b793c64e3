//! The limits that every script is held to. A script cannot catch the breach of one.

use std::cell::Cell;

use rhai::Engine;

use super::heap;
use crate::lab::words::grouped;

/// Calls within calls.
pub(super) const DEPTH: usize = 100;
/// In one list, and in one map, counting those inside it. This also bounds how deeply they can nest, which
/// copying and printing follow on the stack. Twice as deep is too much for a browser's worker.
pub(super) const ITEMS: usize = 1000;
pub(super) const KEYS: usize = 500;
/// In one string, or in all those of a list or map.
pub(super) const TEXT_BYTES: usize = 20_000;
/// All that a call has alive at once.
const MEGABYTES: isize = 32;
/// The smallest stack that a script runs on has a megabyte.
const STACK_BYTES: usize = 600_000;
/// Brackets and blocks within each other.
const NESTING: usize = 96;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Breach {
    Operations(u64),
    Memory,
    Depth,
    Cancelled,
}

impl Breach {
    pub(super) fn message(self) -> String {
        match self {
            Self::Operations(budget) => format!(
                "The script was still going after {} operations, which is all that one call may \
                 take. Is there a loop that never ends?",
                grouped(budget)
            ),
            Self::Memory => format!("The script took more than its {MEGABYTES} MB of memory."),
            Self::Depth => format!(
                "Calls went too deep: the limit is {DEPTH}. Does a function call itself without end?"
            ),
            Self::Cancelled => "The script was cancelled.".to_owned(),
        }
    }
}

/// What the call under way on this thread has used. Rhai's own count of operations leaves out
/// those in closures.
struct Meter {
    used: Cell<u64>,
    budget: Cell<u64>,
    heap: Cell<isize>,
    stack: Cell<usize>,
    breach: Cell<Option<Breach>>,
}

thread_local! {
    static METER: Meter = const {
        Meter {
            used: Cell::new(0),
            budget: Cell::new(0),
            heap: Cell::new(0),
            stack: Cell::new(0),
            breach: Cell::new(None),
        }
    };
}

#[inline(always)]
fn stack_position() -> usize {
    let here = 0_u8;
    (&raw const here).addr()
}

/// Does `work` within a budget. Also gives the operations used, and any breach.
pub(super) fn metered<T>(budget: u64, work: impl FnOnce() -> T) -> (T, u64, Option<Breach>) {
    METER.with(|meter| {
        meter.used.set(0);
        meter.budget.set(budget);
        meter.heap.set(heap::taken());
        meter.stack.set(stack_position());
        meter.breach.set(None);
        let result = work();
        (result, meter.used.get(), meter.breach.get())
    })
}

/// Counts operations. Gives how many have been used, or nothing once any budget has run out.
#[inline]
pub(super) fn charge(operations: u64) -> Option<u64> {
    METER.with(|meter| {
        let used = meter.used.get().saturating_add(operations);
        meter.used.set(used);
        if used > meter.budget.get() {
            stop(Breach::Operations(meter.budget.get()));
        } else if heap::taken().wrapping_sub(meter.heap.get()) > MEGABYTES << 20 {
            stop(Breach::Memory);
        } else if meter.stack.get().abs_diff(stack_position()) > STACK_BYTES {
            stop(Breach::Depth);
        }
        meter.breach.get().is_none().then_some(used)
    })
}

/// Every operation from now on fails.
#[cold]
pub(super) fn stop(breach: Breach) {
    METER.with(|meter| meter.breach.set(meter.breach.get().or(Some(breach))));
}

pub(super) fn limit(engine: &mut Engine) {
    engine
        .set_max_call_levels(DEPTH)
        .set_max_array_size(ITEMS)
        .set_max_map_size(KEYS)
        .set_max_string_size(TEXT_BYTES)
        .set_max_expr_depths(NESTING, NESTING);
}

/// For the reference.
pub(super) fn limits(operations: u64) -> [(String, &'static str); 4] {
    let [operations, items, keys, text] =
        [operations, ITEMS as u64, KEYS as u64, TEXT_BYTES as u64].map(grouped);
    [
        (
            format!("{operations} operations"),
            "In one call. A line takes about five.",
        ),
        (
            format!("{DEPTH} calls deep"),
            "For functions that call themselves.",
        ),
        (
            format!("{items} items, {keys} keys, {text} bytes of text"),
            "In one list, map or string.",
        ),
        (format!("{MEGABYTES} MB"), "In all, during one call."),
    ]
}
