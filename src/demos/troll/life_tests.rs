//! Whole lives in contrived worlds: what a troll maps, what it cannot know, and what it learns.

use bevy::math::ivec2;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    TrollAction, TrollSetup, TrollState,
    country::Country,
    creature::{Creature, CreatureItem, Troll, Untold},
    errand::{News, Task},
    sim::first_memory,
};
use crate::{
    algorithms::{
        growing::Area,
        paths::{SIDES, moving_ai::Map},
        troll::{Deed, Land, Landscape, Method, Patch},
        wavefront::Wavefront,
    },
    demos::start,
    lab::{
        checkpoint::Checkpoint, input::Input, prelude::*, running::Running, setup::switching,
        simulation,
    },
};

const METHODS: [Method; 3] = [Method::AStar, Method::Wavefront, Method::JumpPoints];

/// A run whose news is left untold, for a test to take.
struct Life {
    world: World,
    troll: Entity,
}

impl Life {
    fn within(mut world: World) -> Self {
        let troll = world
            .query_filtered::<Entity, With<Troll>>()
            .single(&world)
            .unwrap();
        Self { world, troll }
    }

    fn of(land: Land, has_full_map: bool) -> Self {
        let settings = [("curiosity", "0.5"), ("courage", "0.5"), ("sight", "0")];
        let mut run = start("troll/woodland", None, &settings);
        run.act(Input::Set([switching("tell", false)].into()))
            .unwrap();
        let mut life = Self::within(run.world);
        life.world
            .entity_mut(life.troll)
            .insert(first_memory(&land, has_full_map));
        life.world.insert_resource(Country(land));
        life
    }

    fn new(landscape: Landscape, side: i32, seed: u64) -> Self {
        let land = Land::new(
            landscape,
            side,
            &mut Xoshiro256PlusPlus::seed_from_u64(seed),
        );
        Self::of(land.unwrap(), false)
    }

    /// A field that it knows by heart, bare but for these things.
    fn in_field(things: &[(IVec2, Patch)]) -> Self {
        let rows = format!("{}\n", ".".repeat(21)).repeat(21);
        let map = Map::parse(&format!("width 21\nheight 21\nmap\n{rows}")).unwrap();
        let mut land = Land::from_map(&map, &mut Xoshiro256PlusPlus::seed_from_u64(0)).unwrap();
        for place in map.area.squares() {
            land.paint(place, Patch::Ground);
        }
        for &(square, patch) in things {
            land.paint(land.entrance + square, patch);
        }
        Self::of(land, true)
    }

    fn fork(&mut self) -> Self {
        let mut world = simulation::bare_world(self.world.resource::<Running>().demo);
        Checkpoint::capture(&mut self.world).restore(&mut world);
        world.insert_resource(self.setup().clone());
        Self::within(world)
    }

    fn troll(&self) -> CreatureItem<'_, 'static> {
        self.world.entity(self.troll).components::<Creature>()
    }

    fn land(&self) -> &Land {
        self.world.resource::<Country>()
    }

    fn paint(&mut self, place: IVec2, patch: Patch) {
        self.world.resource_mut::<Country>().paint(place, patch);
    }

    fn setup(&mut self) -> &mut TrollSetup {
        self.world.resource_mut::<TrollSetup>().into_inner()
    }

    fn act(&mut self, action: TrollAction) {
        simulation::apply(&mut self.world, &Input::action(&action)).unwrap();
    }

    fn call(&mut self, square: IVec2) {
        let [x, y] = square.as_i16vec2().to_array();
        self.act(TrollAction::Call { x, y });
    }

    fn scold_for(&mut self, deed: Deed) {
        assert_eq!(self.troll().experience.last_deed, Some(deed));
        self.act(TrollAction::Scold);
    }

    fn tick(&mut self) -> Vec<News> {
        simulation::tick(&mut self.world, &default()).unwrap();
        let land = self.land();
        assert!(
            land.patch(land.entrance + self.troll().square())
                .is_walkable()
        );
        std::mem::take(&mut self.world.get_mut::<Untold>(self.troll).unwrap().news)
    }

    fn run(&mut self, ticks: u32) -> Vec<News> {
        (0..ticks).flat_map(|_| self.tick()).collect()
    }

    fn until(&mut self, news: News) {
        let happens = (0..400_000).any(|_| self.tick().contains(&news));
        assert!(happens, "{news:?} never happened");
    }

    fn times(&mut self, deed: Deed) -> usize {
        let news = self.run(6000).into_iter();
        news.filter(|&news| news == News::Did(deed)).count()
    }
}

#[test]
fn it_starts_with_one_square_and_when_blind_maps_only_what_it_walks_into() {
    let mut life = Life::new(Landscape::Island, 32, 1);
    assert_eq!(life.troll().memory.map.known(), 1);
    let personality = life.setup().personality();
    assert_eq!(life.troll().curiosity(personality), 1.0);
    for _ in 0..500 {
        let before = life.troll().memory.map.clone();
        life.tick();
        let map = &life.troll().memory.map;
        for square in map.squares().used().squares() {
            let is_new = map.found(square) != before.found(square);
            assert!(!is_new || square.as_vec2().distance(life.troll().position.0) < 1.0);
        }
    }
    assert!(life.troll().memory.map.known() > 30);
}

#[test]
fn a_fully_curious_troll_maps_every_reachable_square_of_every_world() {
    use Landscape::*;
    // One long corridor, which leaves no way round the wasps and puts food far from water.
    let [row, wall] = [".", "@"].map(|letter| letter.repeat(59));
    let rows = format!("{row}.\n{wall}.\n{row}.\n.{wall}\n").repeat(4);
    let corridor = Map::parse(&format!("width 60\nheight 16\nmap\n{rows}")).unwrap();
    for seed in 0..12 {
        let land = Land::from_map(&corridor, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let lives = [Island, Woodland, Caves, Maze].map(|kind| Life::new(kind, 34, seed));
        for mut life in lives.into_iter().chain([Life::of(land.unwrap(), false)]) {
            let setup = life.setup();
            (setup.curiosity, setup.courage, setup.laziness) =
                (1.0, (seed % 2) as f32, (seed / 6) as f32);
            life.setup().sight = [0, 0, 1, 4][seed as usize % 4];
            life.setup().search = METHODS[seed as usize % 3];
            life.until(News::MappedAll);

            let (land, area) = (life.land(), life.land().area);
            let walls = area.squares().map(|at| !land.patch(at).is_walkable());
            let mut wave = Wavefront::new(area.size.x as usize, area.index(land.entrance), walls);
            wave.fill();
            assert!(wave.reached().len() > 60, "seed {seed}");
            for &cell in wave.reached() {
                let place = area.square(cell);
                let found = life.troll().memory.map.found(place - land.entrance);
                assert_eq!(found, Some(land.patch(place)), "seed {seed}");
            }
        }
    }
}

#[test]
fn changing_what_it_has_not_seen_changes_nothing_that_it_does() {
    for sight in [0, 3] {
        let mut life = Life::new(Landscape::Woodland, 60, 2);
        life.setup().sight = sight;
        let mut twin = life.fork();
        let story = |life: &mut Life| {
            let ticks = (0..1500).map(|_| (life.tick(), life.troll().position.0));
            ticks.collect::<Vec<_>>()
        };
        let told = story(&mut life);
        let is_known = |place| {
            life.troll()
                .memory
                .map
                .found(place - life.land().entrance)
                .is_some()
        };
        // A square that was looked past, though not at, may have been in a line of sight.
        let is_near = |place| {
            Area::of(place)
                .grown(IVec2::splat(sight.min(1).into()))
                .squares()
                .any(is_known)
        };
        let unseen: Vec<_> = life
            .land()
            .area
            .squares()
            .filter(|&place| !is_near(place))
            .collect();
        assert!(unseen.len() > 1000);
        for (place, patch) in unseen
            .into_iter()
            .zip([Patch::Apples, Patch::Wall].iter().cycle())
        {
            twin.paint(place, *patch);
        }
        assert_eq!(story(&mut twin), told);
    }
}

#[test]
fn a_wall_built_behind_its_back_is_found_on_arrival_and_walked_round() {
    for method in METHODS {
        let mut life = Life::in_field(&[]);
        life.setup().search = method;
        for y in -2..=2 {
            life.paint(life.land().entrance + ivec2(4, y), Patch::Wall);
        }
        life.call(ivec2(8, 0));
        life.until(News::Surprised {
            square: ivec2(4, 0),
            expected: Patch::Ground,
            found: Patch::Wall,
        });
        assert_eq!(life.troll().square(), ivec2(3, 0));
        assert!((0..400).any(|_| life.tick().is_empty() && life.troll().square() == ivec2(8, 0)));
    }
}

#[test]
fn berries_that_made_it_ill_are_left_alone() {
    let mut life = Life::in_field(&[(ivec2(1, 0), Patch::Berries), (ivec2(-9, 9), Patch::Apples)]);
    assert_eq!(life.times(Deed::EatBerries), 1);
    assert_eq!(
        life.troll().memory.map.squares().get(ivec2(1, 0)).illnesses,
        1
    );
    assert!(life.times(Deed::EatApples) > 5);
}

#[test]
fn praise_and_scolding_change_what_it_eats() {
    let mut life = Life::in_field(&[
        (ivec2(9, 9), Patch::Apples),
        (ivec2(0, 1), Patch::Mushrooms),
    ]);
    life.until(News::Did(Deed::EatMushrooms));
    let mut scolded = life.fork();
    scolded.scold_for(Deed::EatMushrooms);
    assert_eq!(scolded.times(Deed::EatMushrooms), 0);

    life.until(News::Did(Deed::EatApples));
    let mut praised = life.fork();
    (0..2).for_each(|_| praised.act(TrollAction::Praise));
    let mushrooms = |life: &mut Life| life.run(1000).contains(&News::Did(Deed::EatMushrooms));
    assert!(mushrooms(&mut life) && !mushrooms(&mut praised));
}

#[test]
fn a_scolded_explorer_settles() {
    let mut life = Life::new(Landscape::Island, 40, 1);
    life.run(20);
    let mut scolded = life.fork();
    scolded.scold_for(Deed::Explore);
    assert!(scolded.run(100).contains(&News::Claimed));
    assert!(!life.run(100).contains(&News::Claimed));
}

#[test]
fn stung_once_a_timid_troll_flees_and_then_goes_round() {
    let mut life = Life::in_field(&[(ivec2(3, 0), Patch::Wasps)]);
    life.setup().courage = 0.0;
    life.call(ivec2(6, 0));
    life.until(News::Did(Deed::DisturbWasps));
    assert_eq!(life.troll().intent.errand.state(), TrollState::Flee);
    for side in SIDES.repeat(2) {
        life.call(ivec2(3, 0) + side * 3);
        life.run(80);
    }
    assert_eq!(life.troll().experience.frights, 1);
}

#[test]
fn personality_sets_when_it_stops_and_how_much_it_claims() {
    let settle = |change: fn(&mut TrollSetup)| {
        let mut life = Life::new(Landscape::Island, 70, 3);
        life.setup().sight = 2;
        life.setup().curiosity = 0.8;
        change(life.setup());
        life.until(News::Claimed);
        (
            life.troll().memory.map.known(),
            life.troll().territory.squares.len(),
        )
    };
    let usual = settle(|_| {});
    let changes: [fn(&mut TrollSetup); 3] = [
        |p| p.curiosity = 0.6,
        |p| p.courage = 0.1,
        |p| p.laziness = 0.9,
    ];
    for (mapped, claimed) in changes.map(settle) {
        assert!(mapped < usual.0 && claimed < usual.1);
    }
}

#[test]
fn a_long_search_is_spread_over_ticks() {
    let land = Life::new(Landscape::Maze, 400, 1).land().clone();
    for method in METHODS {
        let mut life = Life::of(land.clone(), true);
        life.setup().search = method;
        life.call(IVec2::ONE - land.entrance);
        let mut examined = 0;
        while life.troll().intent.task != Task::Walking {
            life.tick();
            let before =
                std::mem::replace(&mut examined, life.troll().route.planner.examined.len());
            assert!(examined - before < 7000);
        }
        assert!(examined > 1000 && life.troll().route.ahead.len() > 280);
    }
}
