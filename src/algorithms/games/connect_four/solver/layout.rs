//! Tables that depend only on the size of the board.

use super::super::{
    Size,
    bits::{line_cells, line_starts, steps},
};

/// A set of the board's lines of four, a bit for each. No board that fits a word has over 107.
pub type LineSet = u128;

/// The widest board that fits a word.
pub const WIDEST: usize = 12;

pub struct Layout {
    pub size: Size,
    pub stride: u32,
    pub all_cells: u64,
    pub bottom_row: u64,
    /// The top row, and every second one down from it. Whoever makes the last move of a full
    /// board can have them all, by always playing on top of the other side.
    pub even_rows: u64,
    /// The cells of each line. Low lines come first, and upright ones last.
    lines: [u64; 128],
    pub all_lines: LineSet,
    through: [LineSet; 64],
    columns: [u64; 64],
    /// By direction and first cell: the cells of a line, with all the cells beneath them.
    foundations: [[u64; 64]; 4],
}

/// The cells of a bitboard, from the lowest up.
#[inline(always)]
pub fn each_cell(mut cells: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (cells != 0).then(|| cells.trailing_zeros())?;
        cells &= cells - 1;
        Some(lowest)
    })
}

#[inline(always)]
pub fn count(cells: u64) -> i32 {
    cells.count_ones() as i32
}

impl Layout {
    pub fn new(size: Size) -> Self {
        let (stride, height) = (size.stride(), size.height());
        let all_cells: u64 = size.rows(0..height);
        let mut columns = [0; 64];
        for cell in each_cell(all_cells) {
            columns[cell as usize] = ((1 << height) - 1) << (cell - cell % stride);
        }

        let mut lines = Vec::new();
        let mut foundations = [[0; 64]; 4];
        for (direction, step) in steps(stride).into_iter().enumerate() {
            for start in each_cell(line_starts(all_cells, step)) {
                let line = line_cells(1_u64 << start, step);
                let top = each_cell(line).map(|cell| cell % stride).max();
                lines.push((step == 1, top, line));
                for cell in each_cell(line) {
                    let up_to_cell = u64::MAX >> (63 - cell);
                    foundations[direction][start as usize] |= columns[cell as usize] & up_to_cell;
                }
            }
        }
        lines.sort_by_key(|&(upright, top, _)| (upright, top));

        let mut layout = Self {
            size,
            stride,
            all_cells,
            bottom_row: size.rows([0]),
            even_rows: size.rows((0..height).rev().step_by(2)),
            lines: [0; 128],
            all_lines: (1 << lines.len()) - 1,
            through: [0; 64],
            columns,
            foundations,
        };
        for (index, (_, _, line)) in lines.into_iter().enumerate() {
            layout.lines[index] = line;
            each_cell(line).for_each(|cell| layout.through[cell as usize] |= 1 << index);
        }
        layout
    }

    #[inline(always)]
    pub fn lines_through(&self, cell: u32) -> LineSet {
        self.through[cell as usize % 64]
    }

    /// The cells of the first line in a set.
    #[inline(always)]
    pub fn first_line(&self, lines: LineSet) -> u64 {
        self.lines[lines.trailing_zeros() as usize % 128]
    }

    #[inline(always)]
    pub fn column_of(&self, cell: u32) -> u64 {
        self.columns[cell as usize % 64]
    }

    #[inline(always)]
    pub fn foundation(&self, direction: usize, start: u32) -> u64 {
        self.foundations[direction][start as usize % 64]
    }

    /// `cells`, and every cell above one of them.
    #[inline(always)]
    pub fn and_above(&self, cells: u64) -> u64 {
        // Subtracting from the gap above a column borrows all the way down to its lowest cell.
        let gaps = self.all_cells + self.bottom_row;
        ((gaps - cells) | cells) & self.all_cells
    }

    /// Reverses the order of the columns, gaps and all.
    pub fn mirror(&self, bits: u64) -> u64 {
        let column = |index: u32| bits >> (index * self.stride) & ((1 << self.stride) - 1);
        (0..self.size.width().into()).fold(0, |image, index| image << self.stride | column(index))
    }
}
