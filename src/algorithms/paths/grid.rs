//! Which squares are open, kept as bits so that a whole stretch is read at once.

use bevy_math::{IVec2, ivec2};

use crate::algorithms::growing::Area;

/// The eight ways to step, clockwise from east. The odd ones are diagonal.
pub(super) const STEPS: [IVec2; 8] = [
    ivec2(1, 0),
    ivec2(1, 1),
    ivec2(0, 1),
    ivec2(-1, 1),
    ivec2(-1, 0),
    ivec2(-1, -1),
    ivec2(0, -1),
    ivec2(1, -1),
];

/// The steps to the four squares that share a side.
pub const SIDES: [IVec2; 4] = [STEPS[0], STEPS[2], STEPS[4], STEPS[6]];

/// For each 3×3 pattern of open squares, a bit for each legal step from its middle.
const LEGAL: [u8; 512] = {
    const fn has(pattern: usize, x: i32, y: i32) -> bool {
        pattern >> (3 * y + x + 4) & 1 == 1
    }
    let mut table = [0; 512];
    let mut entry = 0;
    while entry < 512 * 8 {
        let (pattern, way) = (entry / 8, entry % 8);
        let IVec2 { x, y } = STEPS[way];
        if has(pattern, x, y) && (way % 2 == 0 || has(pattern, x, 0) && has(pattern, 0, y)) {
            table[pattern] |= 1 << way;
        }
        entry += 1;
    }
    table
};

#[derive(Debug, Clone)]
pub struct Grid {
    area: Area,
    /// The area and a closed border, which saves every test for the edge.
    padded: Area,
    /// The same bits four times, in lines that run east, south, west and north.
    planes: [Vec<u8>; 4],
}

impl Grid {
    /// With every square closed.
    pub fn closed(area: Area) -> Self {
        let padded = area.grown(IVec2::ONE);
        Self {
            area,
            padded,
            planes: std::array::from_fn(|_| vec![0; padded.count() / 8 + 9]),
        }
    }

    pub fn new(area: Area, is_open: impl Fn(IVec2) -> bool) -> Self {
        let mut grid = Self::closed(area);
        let open = area.squares().filter(|&square| is_open(square));
        open.for_each(|square| grid.set(square, true));
        grid
    }

    pub fn area(&self) -> Area {
        self.area
    }

    #[inline]
    pub fn set(&mut self, square: IVec2, is_open: bool) {
        for plane in 0..4 {
            let (bit, _) = self.place(plane, square);
            let byte = &mut self.planes[plane][bit / 8];
            *byte = *byte & !(1 << (bit % 8)) | u8::from(is_open) << (bit % 8);
        }
    }

    #[inline]
    pub fn is_open(&self, square: IVec2) -> bool {
        self.area.contains(square) && self.bits(0, self.padded.index(square)) & 1 == 1
    }

    /// A bit for each of [`STEPS`] that can be taken from a square of the area.
    #[inline]
    pub(super) fn legal_steps(&self, square: IVec2) -> u8 {
        let (bit, line) = self.place(0, square);
        let three = |middle: usize| self.bits(0, middle - 1) as usize & 7;
        LEGAL[three(bit - line) | three(bit) << 3 | three(bit + line) << 6]
    }

    /// Goes straight until a wall is met, or a wall alongside ends. Gives the steps to that
    /// square, and whether it is open.
    #[inline]
    pub(super) fn scan(&self, from: IVec2, way: usize) -> (i32, bool) {
        const REACH: usize = 56;
        const AHEAD: u64 = (1 << (REACH + 1)) - 2;
        let plane = way / 2;
        let (start, line) = self.place(plane, from);
        let mut bit = start;
        loop {
            let ahead = self.bits(plane, bit);
            let opens = |side: u64| side & !(side << 1);
            let turns = opens(self.bits(plane, bit - line)) | opens(self.bits(plane, bit + line));
            let stops = (turns | !ahead) & AHEAD;
            if stops != 0 {
                let steps = stops.trailing_zeros() as usize;
                return ((bit - start + steps) as i32, ahead >> steps & 1 == 1);
            }
            bit += REACH;
        }
    }

    /// A square's bit in a plane, and the length of that plane's lines.
    #[inline]
    fn place(&self, plane: usize, square: IVec2) -> (usize, usize) {
        let (at, size) = (square - self.padded.min, self.padded.size);
        let (bit, line) = match plane % 2 {
            0 => (at.y * size.x + at.x, size.x),
            _ => (at.x * size.y + at.y, size.y),
        };
        let reversed = size.x * size.y - 1 - bit;
        (
            if plane < 2 { bit } else { reversed } as usize,
            line as usize,
        )
    }

    /// At least 57 bits, from this one on.
    #[inline]
    fn bits(&self, plane: usize, first: usize) -> u64 {
        let bytes = &self.planes[plane][first / 8..first / 8 + 8];
        u64::from_le_bytes(bytes.try_into().expect("eight bytes")) >> (first % 8)
    }
}
