//! Where each of the debugger's moves leads, among the steps of one call.

use std::collections::BTreeSet;

use super::tracer::Step;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Back,
    On,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stride {
    /// To the next step, inside a call or not.
    Into,
    /// To the next in this function, or in the one that called it.
    Over,
    /// To the function that called this one.
    Out,
    Breakpoint,
}

impl Step {
    pub fn breaks(self, lines: &BTreeSet<u16>) -> bool {
        !self.is_return && lines.contains(&self.line)
    }
}

/// There is nowhere to go past either end of the call.
pub fn stride(
    steps: &[Step],
    from: usize,
    stride: Stride,
    way: Way,
    breakpoints: &BTreeSet<u16>,
) -> Option<usize> {
    let here = *steps.get(from)?;
    let stops = |&place: &usize| match (stride, steps[place]) {
        (Stride::Into, _) => true,
        (Stride::Breakpoint, step) => step.breaks(breakpoints),
        // Another call from the same line is at the same depth, on the far side of a return.
        (Stride::Over, step) if step.depth == here.depth => match way {
            Way::On => !here.is_return,
            Way::Back => !step.is_return,
        },
        (Stride::Over | Stride::Out, step) => step.depth < here.depth,
    };
    match way {
        Way::On => (from + 1..steps.len()).find(stops),
        Way::Back => (0..from).rfind(stops),
    }
}
