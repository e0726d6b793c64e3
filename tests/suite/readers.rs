//! Every reader of people's files, fed cut and altered ones: an error or a sound result, never a
//! panic.

use std::fs;

use glassbox::{
    algorithms::{
        games::{connect_four, noughts},
        lights,
        markov::{Corpus, Model},
        paths::moving_ai::{self, Map},
        tiles,
        wireframe::obj,
    },
    demos::REGISTRY,
    lab::scene::Scene,
};
use itertools::Itertools;
use proptest::{prelude::*, sample::Index};

use crate::support::scenes;

/// Checks thousands of the texts with a stretch cut out and a few characters put in its place.
fn for_each_damaged(texts: &[impl AsRef<str>], check: impl Fn(&str)) {
    let damage = (
        any::<Index>(),
        any::<Index>(),
        prop_oneof![0..3_usize, 0..40_usize],
        "[-0-9e.,:/ ()\\[\\]\"é\n]{0,4}",
    );
    let config = ProptestConfig {
        cases: 2000,
        failure_persistence: None,
        ..Default::default()
    };
    proptest!(config, |((text, place, cut, inserted) in damage)| {
        let mut text: Vec<_> = text.get(texts).as_ref().chars().collect();
        let from = place.index(text.len());
        text.splice(from..(from + cut).min(text.len()), inserted.chars());
        check(&String::from_iter(text));
    });
}

#[test]
fn a_scene_is_valid_or_refused_with_its_place() {
    let texts: Vec<_> = scenes().map(|(_, scene)| scene.to_ron()).collect();
    for_each_damaged(&texts, |text| match Scene::parse(text, "a.ron", REGISTRY) {
        Ok(scene) => assert_eq!(scene.setup.validate(), Ok(())),
        Err(refusal) => assert!(refusal.reason.starts_with("a.ron:")),
    });
}

#[test]
fn a_lights_board_has_as_many_lights_as_its_text_has_ones() {
    for_each_damaged(
        &["0110\n1001\n0000", "1, 0\n0, 1"],
        |text| match lights::Board::read(text) {
            Ok(board) => assert_eq!(board.lit().count(), text.matches('1').count()),
            Err(bad) => assert!(bad.row < text.lines().count().max(1)),
        },
    );
}

#[test]
fn a_tile_board_has_each_tile_once() {
    for_each_damaged(
        &[
            "1 2 3 4 0 6 7 5 8",
            "1,2,3/4,0,5",
            "1 2 3\n4 _ 6\n7 5 8\n123406758",
        ],
        |text| {
            let boards = tiles::Board::read_all(text, None).into_iter();
            for board in boards.flat_map(|(_, board)| board) {
                assert!(
                    board
                        .tiles()
                        .iter()
                        .copied()
                        .sorted()
                        .eq(0..board.size().cells() as u16)
                );
            }
        },
    );
}

#[test]
fn a_game_reads_back_from_its_own_record() {
    let size = "7x6".parse().unwrap();
    for_each_damaged(
        &["A06438A", "B24386", "44444432", "3, 3, 4, 4, 5"],
        |text| {
            if let Ok(game) = text.parse::<noughts::Match>() {
                assert_eq!(
                    game.to_string()
                        .parse::<noughts::Match>()
                        .unwrap()
                        .squares(),
                    game.squares()
                );
            }
            if let Ok(connect_four::Position { board, .. }) =
                connect_four::Position::read(size, text)
            {
                assert_eq!(
                    connect_four::Board::from_move_list(size, &board.to_string())
                        .unwrap()
                        .history(),
                    board.history()
                );
            }
        },
    );
}

#[test]
fn a_map_is_whole_and_its_queries_are_on_it() {
    const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n..@.\n.T..\n....\n";
    let area = Map::parse(MAP).unwrap().area;
    for_each_damaged(&[MAP], |text| match Map::parse(text) {
        Ok(map) => assert_eq!(map.terrain.len(), map.area.count()),
        Err(bad) => assert!(bad.line <= text.lines().count() + 1),
    });
    for_each_damaged(&["0\ta.map\t4\t3\t0\t0\t3\t2\t3.8", "0 0 3 2"], |text| {
        let squares = moving_ai::query(text, area).ok().flatten();
        assert!(
            squares
                .into_iter()
                .flatten()
                .all(|square| area.contains(square))
        );
    });
}

#[test]
fn a_wireframes_edges_join_its_own_points() {
    for_each_damaged(
        &["v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0.5\nf 1 2 3 4\nl -1 1 3\n"],
        |text| {
            if let Ok(shape) = obj::read(text) {
                assert!(shape.points.iter().all(|point| point.is_finite()));
                assert!(
                    shape
                        .edges
                        .iter()
                        .flatten()
                        .all(|&end| (end as usize) < shape.points.len())
                );
            }
        },
    );
}

#[test]
fn any_text_with_a_word_in_it_can_be_written_from() {
    for_each_damaged(&["Mr. Fox ran, e.g. to-day.\n\nWho? Él!"], |text| {
        if let Ok(corpus) = Corpus::read(text) {
            let model = Model::learn(corpus, 3);
            assert_ne!(model.followers(&model.corpus.context_of(text)).counts(), []);
        }
    });
}

#[test]
fn an_imported_timetable_is_valid_or_refused_by_name() {
    let file = tempfile::NamedTempFile::with_suffix(".csv").unwrap();
    let setup = (REGISTRY.get("timetable").unwrap().default_setup)();
    for_each_damaged(
        &[
            "day,start,end,subject\nMon,9:00,10.15,Art\n,11am,,\"A, b\"\n",
            "date,start,length\n1/3/27,9:00,1h30\n15 March 2027,2:00,50\n",
            ",Mon,,Tue 2\n1 (9-10),\"Art\nDr A\",B1,Latin 9:00-9:30\n12:30,Lunch\n1:15,,,A",
            "BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART;TZID=Asia/Tokyo:20270301T090000\n\
             DTEND:20270301T010000Z\nRRULE:FREQ=WEEKLY;BYDAY=MO,TU;COUNT=9\nEND:VEVENT\nEND:VCALENDAR",
        ],
        |text| {
            fs::write(&file, text).unwrap();
            match setup.imported(file.path()).unwrap() {
                Ok(imported) => assert_eq!(imported.setup.validate(), Ok(())),
                Err(refusal) => assert!(refusal.reason.contains(".csv: ")),
            }
        },
    );
}
