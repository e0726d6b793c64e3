//! The searches against plain relaxation, and the readers against bad files.

use bevy_math::{IVec2, ivec2};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{
    moving_ai::{Fault, Map, Terrain, query},
    *,
};
use crate::algorithms::growing::Area;

fn step_length(grid: &Grid, from: IVec2, to: IVec2) -> Option<f64> {
    let swept = [to, from.with_x(to.x), from.with_y(to.y)];
    let is_legal = (to - from).abs().max_element() == 1 && swept.iter().all(|&s| grid.is_open(s));
    is_legal.then(|| (to - from).as_dvec2().length())
}

/// Improves neighbours until nothing changes, with no queue order and no estimate.
fn relaxed(grid: &Grid, start: IVec2) -> Vec<f64> {
    let area = grid.area();
    let mut lengths = vec![f64::INFINITY; area.count()];
    lengths[area.index(start)] = 0.0;
    let mut changed = std::collections::VecDeque::from([start]);
    while let Some(from) = changed.pop_front() {
        for to in Area::of(from).grown(IVec2::ONE).squares() {
            if let Some(step) = step_length(grid, from, to)
                && lengths[area.index(from)] + step < lengths[area.index(to)] - 1e-9
            {
                lengths[area.index(to)] = lengths[area.index(from)] + step;
                changed.push_back(to);
            }
        }
    }
    lengths
}

#[test]
fn both_searches_give_legal_shortest_routes_on_random_grids() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut search = Search::default();
    for round in 0..120 {
        let sides = [random.random_range(1..150), random.random_range(1..30)];
        let area = Area {
            min: ivec2(-20, -7),
            size: ivec2(sides[round % 2], sides[1 - round % 2]),
        };
        let walls = [0.002, 0.03, 0.15, 0.3, 0.42][round % 5];
        let open: Vec<_> = area
            .squares()
            .filter(|_| !random.random_bool(walls))
            .collect();
        let mut grid = Grid::closed(area);
        open.iter().for_each(|&square| grid.set(square, true));
        let Some(&start) = open.choose(&mut random) else {
            continue;
        };
        let (truth, regions) = (relaxed(&grid, start), Regions::of(&grid));
        for &goal in open.sample(&mut random, 25) {
            let shortest = truth[area.index(goal)];
            assert_eq!(regions.join(start, goal), shortest.is_finite());
            for stride in [Stride::Step, Stride::Jump] {
                let Some(length) = search.length(&grid, start, goal, stride) else {
                    assert!(shortest.is_infinite());
                    continue;
                };
                let (mut here, mut walked) = (start, 0.0);
                for square in search.route().unwrap() {
                    walked += step_length(&grid, here, square).unwrap();
                    here = square;
                }
                assert_eq!(here, goal);
                assert!((length - shortest).abs() < 1e-6 && (walked - shortest).abs() < 1e-6);
            }
        }
    }
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let clean = Map::parse("type octile\nheight 2\nwidth 3\nmap\n.@T\nWGS\n").unwrap();
    let untidy = Map::parse("\nTYPE Octile\r\nWidth\t3\r\nheight 2 \r\nMAP\r\n.ot \r\n\r\nw..");
    assert_eq!(untidy.unwrap(), clean);
    let open = clean
        .area
        .squares()
        .map(|s| clean.grid(Terrain::Open).is_open(s));
    assert!(open.eq([true, false, false, false, true, true]));
}

#[test]
fn a_malformed_map_gets_its_line_and_the_reason() {
    let cases = [
        ("", 1, Fault::Missing("map")),
        ("type hex", 1, Fault::Header("type hex".into())),
        ("\nwidth 9999", 2, Fault::Side("width", "9999".into())),
        ("width 2\nmap\n..", 2, Fault::Missing("height")),
        ("width 2\nheight 2\nmap\n..\n.é", 5, Fault::Letter('é', 2)),
        ("width 2\nheight 2\nmap\n...\n..", 4, Fault::Width(3, 2)),
        ("width 2\nheight 2\nmap\n..", 4, Fault::TooFewRows(1, 2)),
        ("width 1\nheight 1\nmap\n.\n\n.", 6, Fault::TooManyRows(1)),
    ];
    for (text, line, fault) in cases {
        let bad = Map::parse(text).unwrap_err();
        assert_eq!((bad.line, bad.fault), (line, fault));
    }
}

#[test]
fn queries_are_checked_against_their_map() {
    let read = |line| query(line, Area::sized(ivec2(8, 4)));
    let ends = Ok(Some([ivec2(1, 2), ivec2(7, 3)]));
    assert_eq!(read("0\tmy maps/a.map\t8\t4\t1\t2\t7\t3\t6.41"), ends);
    assert_eq!(read("1, 2, 7, 3"), ends);
    assert_eq!(read("version 1.0"), Ok(None));
    assert!(matches!(read("1 2 8 3"), Err(Fault::Outside(..))));
    assert!(matches!(
        read("0 a 9 4 1 2 7 3 6"),
        Err(Fault::OtherMap(..))
    ));
    assert_eq!(read("1 2 3"), Err(Fault::Fields(3)));
}
