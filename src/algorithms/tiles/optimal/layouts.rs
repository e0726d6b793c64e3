//! The graph on which a group of tiles moves when all the other tiles are alike.
//!
//! A group's state is split in two. Its *layout* is the set of cells that the group fills and the
//! region of the other cells that holds the blank. Its *order* is which of the k! ways its tiles
//! read, row by row. A slide sideways keeps the order. A slide up or down carries one tile past
//! those that lie between the two cells, and that *shift* is the same for every order.

use itertools::Itertools;

use crate::algorithms::tiles::{Packed, Size};

/// A set of cells, a bit for each.
pub type Cells = u16;

/// The most tiles in a group.
pub const MAX_TILES: usize = 7;

/// Shifts are numbered below this.
pub const SHIFTS: usize = MAX_TILES * MAX_TILES;

/// The shift that takes the tile read at place `from` to place `to`. 0 keeps the order.
#[inline]
pub fn shift(from: usize, to: usize) -> usize {
    (from * MAX_TILES + to) * usize::from(from != to)
}

/// One tile of the group sliding into the blank.
#[derive(Debug, Clone, Copy)]
pub struct Slide {
    pub from: u16,
    pub to: u16,
    /// See [`shift`].
    pub shift: u8,
}

/// Every layout of a group of one size on one board, and the slides between them.
pub struct Layouts {
    pub count: usize,
    /// How many orders there are: k!.
    pub orders: usize,
    /// Sorted by the layout that they leave.
    slides: Vec<Slide>,
    /// Where each layout's slides start, and where the last one's end.
    first_slides: Vec<usize>,
    /// For each set of cells: the number of its first layout in the top 16 bits and, in three bits
    /// for each cell, how many layouts later comes the one with the blank there. The search reads
    /// this for every move, so it is packed to fit in the cache.
    numbers: Vec<u64>,
    /// For each order, what each shift makes of it.
    shifted: Vec<u16>,
}

impl Layouts {
    pub fn new(size: Size, tiles: usize) -> Self {
        let neighbours: Vec<Cells> = (0..size.cells())
            .map(|cell| size.exits(cell).map(|(_, next)| 1 << next).sum::<Cells>())
            .collect();
        let whole = Cells::MAX >> (Packed::MAX_CELLS - size.cells());
        let mut numbers = vec![0; 1 << size.cells()];
        let mut layouts = Vec::new();
        for filled in (0..=whole).filter(|set| set.count_ones() as usize == tiles) {
            let mut open = whole & !filled;
            let first = layouts.len();
            numbers[usize::from(filled)] = (first as u64) << 48;
            while open != 0 {
                let region = first_region(open, &neighbours);
                for blank in members(region) {
                    numbers[usize::from(filled)] |= ((layouts.len() - first) as u64) << (3 * blank);
                }
                layouts.push((filled, region));
                open &= !region;
            }
        }

        let mut graph = Self {
            count: layouts.len(),
            orders: (1..=tiles).product(),
            slides: Vec::new(),
            first_slides: vec![0],
            numbers,
            shifted: shift_table(tiles),
        };
        for (from, &(filled, region)) in layouts.iter().enumerate() {
            for cell in members(filled) {
                for blank in members(neighbours[cell] & region) {
                    let after = filled ^ (1 << cell) ^ (1 << blank);
                    let (old, new) = (place(filled, cell), place(after, blank));
                    graph.slides.push(Slide {
                        from: from as u16,
                        to: graph.number(after, cell) as u16,
                        shift: shift(old, new) as u8,
                    });
                }
            }
            graph.first_slides.push(graph.slides.len());
        }
        graph
    }

    #[inline]
    pub fn number(&self, filled: Cells, blank: usize) -> usize {
        let packed = self.numbers[usize::from(filled)];
        ((packed >> 48) + (packed >> (3 * blank) & 7)) as usize
    }

    #[inline]
    pub fn shifted(&self, shift: usize, order: usize) -> usize {
        usize::from(self.shifted[order * SHIFTS + shift])
    }

    pub fn slides_from(&self, layout: usize) -> &[Slide] {
        &self.slides[self.first_slides[layout]..self.first_slides[layout + 1]]
    }
}

/// How many of the filled cells are read before this one.
#[inline]
pub fn place(filled: Cells, cell: usize) -> usize {
    (filled & ((1 << cell) - 1)).count_ones() as usize
}

/// An order's number: its place in the dictionary of all orders, so that sorted tiles give 0.
pub fn order_of<T: Ord>(tiles: &[T]) -> usize {
    tiles.iter().enumerate().fold(0, |number, (index, tile)| {
        let smaller_later = tiles[index..].iter().filter(|&other| other < tile).count();
        number * (tiles.len() - index) + smaller_later
    })
}

fn shift_table(tiles: usize) -> Vec<u16> {
    let orders: usize = (1..=tiles).product();
    let mut table = vec![0; SHIFTS * orders];
    let mut swapped = vec![Vec::new(); tiles - 1];
    for mut order in (0..tiles).permutations(tiles) {
        for (left, results) in swapped.iter_mut().enumerate() {
            order.swap(left, left + 1);
            results.push(order_of(&order));
            order.swap(left, left + 1);
        }
    }
    // A shift is a run of swaps between neighbours, and the shift back undoes it.
    for (from, order) in (0..tiles).cartesian_product(0..orders) {
        let mut result = order;
        for to in from..tiles {
            table[order * SHIFTS + shift(from, to)] = result as u16;
            table[result * SHIFTS + shift(to, from)] = order as u16;
            result = swapped.get(to).map_or(result, |results| results[result]);
        }
    }
    table
}

/// The open cells that are joined to the first one.
fn first_region(open: Cells, neighbours: &[Cells]) -> Cells {
    let mut region = 0;
    let mut front = 1 << open.trailing_zeros();
    while front != 0 {
        region |= front;
        front = members(front).fold(0, |all, cell| all | neighbours[cell]) & open & !region;
    }
    region
}

fn members(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(first)
    })
}
