//! The checkpoints of a run, spaced by what it would cost to replay between them.
//!
//! The spacing follows the wall clock. That is safe, because where a checkpoint falls never
//! changes what a replay arrives at.

use std::time::Duration;

use bevy::prelude::*;

use crate::{lab::checkpoint::Checkpoint, platform::Instant};

/// The most replaying that a seek needs, until the budget forces checkpoints apart.
const SPACING: Duration = Duration::from_millis(10);
/// Simulating gets this many times as long as checkpointing does.
const WORTH: u32 = 10;

/// A checkpoint taken before its tick's actions, and how many actions came before those.
pub struct Bookmark {
    pub checkpoint: Checkpoint,
    pub applied: usize,
}

pub struct Checkpoints {
    /// In order, and never without tick 0.
    kept: Vec<Bookmark>,
    bytes: usize,
    budget: usize,
    spacing: Duration,
    /// Simulating time since the last one.
    effort: Duration,
    capture_time: Duration,
}

impl Checkpoints {
    pub fn new(start: Bookmark, budget: usize) -> Self {
        Self {
            bytes: start.checkpoint.bytes(),
            kept: vec![start],
            budget,
            spacing: SPACING,
            effort: Duration::ZERO,
            capture_time: Duration::ZERO,
        }
    }

    /// Counts the time that a new tick took, and takes a checkpoint if one is due.
    pub fn after_tick(&mut self, world: &mut World, took: Duration, applied: usize) {
        self.effort += took;
        if self.effort < self.spacing.max(self.capture_time * WORTH) {
            return;
        }
        let began = Instant::now();
        let checkpoint = Checkpoint::capture(world);
        self.capture_time = began.elapsed();
        self.effort = Duration::ZERO;
        self.bytes += checkpoint.bytes();
        self.kept.push(Bookmark {
            checkpoint,
            applied,
        });
        if self.bytes > self.budget {
            self.spacing = self.spacing.saturating_mul(2);
        }
        while self.bytes > self.budget && self.kept.len() > 1 {
            let mut keep = [true, false].into_iter().cycle();
            self.retain(|_| keep.next() == Some(true));
        }
    }

    /// The latest one at or before `tick`.
    pub fn before(&self, tick: u64) -> &Bookmark {
        let later = self
            .kept
            .partition_point(|mark| mark.checkpoint.tick() <= tick);
        &self.kept[later - 1]
    }

    pub fn forget_after(&mut self, tick: u64) {
        self.retain(|mark| mark.checkpoint.tick() <= tick);
    }

    fn retain(&mut self, keep: impl FnMut(&Bookmark) -> bool) {
        self.kept.retain(keep);
        self.bytes = self.kept.iter().map(|mark| mark.checkpoint.bytes()).sum();
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
