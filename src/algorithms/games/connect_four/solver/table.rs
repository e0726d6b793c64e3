//! The transposition table: what has been proved about positions that may be reached again.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Score;
use crate::algorithms::memory::Zeroed;

/// The score lies from `lower` to `upper`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Bounds {
    pub lower: Score,
    pub upper: Score,
}

/// A position's key, scrambled one to one so that keys spread evenly over the table.
#[derive(Debug, Clone, Copy, Default)]
pub struct Hash(u64);

impl Hash {
    #[inline(always)]
    pub fn of(key: u64) -> Self {
        Self(key.wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }
}

/// An entry is one word, so threads share a table without locks. From the top it holds the low 48
/// bits of the hash, the work that it took (4 bits), and each bound's distance from [`FAR`] (6).
/// The rest of the hash chooses the bucket, so no position is ever mistaken for another.
type Bucket = [AtomicU64; 4];

/// Beyond any score, which makes an entry of zeros say nothing.
const FAR: Score = 32;

pub struct Table {
    memory: Zeroed,
    /// How far to shift a hash to get its bucket.
    shift: u32,
}

impl Table {
    /// With fewer, a bucket would not stand for the top 16 bits of a hash.
    pub const FEWEST_ENTRIES: usize = 4 << 16;

    pub fn new(entries: usize) -> Self {
        let buckets = entries.max(Self::FEWEST_ENTRIES).next_power_of_two() / 4;
        Self {
            memory: Zeroed::new(buckets * size_of::<Bucket>()),
            shift: u64::BITS - buckets.ilog2(),
        }
    }

    #[inline(always)]
    fn bucket(&self, hash: Hash) -> &Bucket {
        // SAFETY: the shift leaves an index below the number of buckets. The memory is writable,
        // aligned for words, starts as zeros, and is only ever reached through these atomics.
        unsafe { &*(self.memory.as_ptr::<Bucket>()).add((hash.0 >> self.shift) as usize) }
    }

    /// Starts fetching a bucket from memory, so that it is there when it is needed.
    #[inline(always)]
    pub fn prefetch(&self, hash: Hash) {
        let _bucket = self.bucket(hash);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has this instruction, and it changes nothing.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(_bucket.as_ptr().cast());
        }
    }

    #[inline(always)]
    pub fn get(&self, hash: Hash) -> Bounds {
        let mut found = 0;
        for entry in self.bucket(hash) {
            let entry = entry.load(Relaxed);
            found = std::hint::select_unpredictable(belongs_to(entry, hash), entry, found);
        }
        Bounds {
            lower: (found & 63) as Score - FAR,
            upper: FAR - (found >> 6 & 63) as Score,
        }
    }

    /// Replaces the position's own entry, or else the one that took the least work.
    #[inline(always)]
    pub fn put(&self, hash: Hash, bounds: Bounds, nodes: u64) {
        let bucket = self.bucket(hash);
        let mut cheapest = u64::MAX;
        for (slot, entry) in (0..).zip(bucket) {
            let entry = entry.load(Relaxed);
            let worth = u64::from(!belongs_to(entry, hash)) * ((entry >> 12 & 15) + 1);
            cheapest = cheapest.min(worth << 2 | slot);
        }
        let work = u64::from((nodes + 1).ilog2().min(15));
        let (lower, upper) = ((FAR + bounds.lower) as u64, (FAR - bounds.upper) as u64);
        bucket[cheapest as usize % 4]
            .store(hash.0 << 16 | work << 12 | upper << 6 | lower, Relaxed);
    }
}

#[inline(always)]
fn belongs_to(entry: u64, hash: Hash) -> bool {
    (entry ^ hash.0 << 16) >> 16 == 0
}

/// The positions that some thread is searching now. A wrong answer only costs time.
pub struct Underway(Vec<AtomicU64>);

impl Default for Underway {
    fn default() -> Self {
        Self((0..1 << 12).map(|_| AtomicU64::new(0)).collect())
    }
}

impl Underway {
    fn slot(&self, hash: Hash) -> &AtomicU64 {
        &self.0[(hash.0 >> 52) as usize]
    }

    pub fn contains(&self, hash: Hash) -> bool {
        self.slot(hash).load(Relaxed) == hash.0
    }

    pub fn begin(&self, hash: Hash) {
        self.slot(hash).store(hash.0, Relaxed);
    }

    pub fn end(&self, hash: Hash) {
        self.slot(hash).store(0, Relaxed);
    }
}
