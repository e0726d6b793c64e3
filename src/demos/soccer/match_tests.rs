//! The match against football, and its causes against experiments.

use bevy::ecs::system::RunSystemOnce;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Soccer, SoccerSetup,
    ball::{HeldBy, Play},
    chronicle::Chronicle,
    forced::Forced,
    players::{self, Marking, Player},
    survey::Survey,
    teams::{Side, Sides, Tallies, TimeOnBall},
};
use crate::{
    algorithms::{
        soccer::{
            ball::BallState,
            facts::{Condition, Fact},
            field::Field,
            mining::{self, Step},
            pitch::{Situation, Team},
            possession::Extreme,
            record::{Deed, HappeningId, Record, Touch},
            tree::{BadTree, DEEPEST, Edit, Node, Role, Tree},
        },
        statistics::Sample,
    },
    demos::start,
    lab::{
        checkpoint::Checkpoint, input::Input, prelude::*, ron_text, runner::Runner, setup::Setup,
    },
};

const MATCH: u32 = 18_000;

/// A match that is longer than any test.
struct Run(Runner);

impl Run {
    fn new(blue: Tree, situation: Option<&Situation>, seed: u64) -> Self {
        let mut setup = SoccerSetup {
            minutes: 1000.0,
            tiredness: 1.0,
            long_passes: true,
            ..default()
        };
        (setup.blue.tree.0, setup.situation.0) = (blue, situation.cloned());
        let scene = start("soccer/match", Some(seed), &[]).saved();
        Self(Runner::start(&scene.afresh(Setup::new::<Soccer>(setup))).unwrap())
    }

    fn until(&mut self, tick: u32) -> &mut Self {
        self.0.run_to(tick.into());
        self
    }

    fn field(&mut self) -> Field {
        self.0
            .world
            .run_system_once(|survey: Survey| survey.field())
            .unwrap()
    }

    fn record(&self) -> &Record {
        &self.0.world.resource::<Chronicle>().record
    }

    fn blue(&self) -> &Side {
        &self.0.world.resource::<Sides>()[Team::Blue as usize]
    }
}

fn node(answers: &str) -> Node {
    (answers.chars()).fold(Node::ROOT, |node, answer| node.child(answer == 'y'))
}

#[test]
fn equal_teams_play_football_and_neither_end_is_favoured() {
    let [mut goals, mut lead, mut connected, mut spread] = [Sample::default(); 4];
    for seed in 0..300 {
        let mut run = Run::new(Tree::default(), None, seed);
        for tick in (600..=MATCH).step_by(600) {
            let game = run.until(tick).field();
            for (index, player) in game.team(Team::Blue) {
                let mates = game.team(Team::Blue).filter(|&(mate, _)| mate != index);
                let gaps = mates.map(|(_, mate)| mate.place.distance(player.place));
                spread.add(gaps.fold(f32::MAX, f32::min).into());
            }
        }
        let [blue, orange] = run.0.world.resource::<Tallies>().0;
        goals.add((blue.goals + orange.goals).into());
        lead.add(f64::from(blue.goals) - f64::from(orange.goals));
        connected.add(f64::from(blue.completed) / f64::from(blue.passes));
    }
    let [goals, connected, spread] = [goals, connected, spread].map(|it| it.mean().unwrap());
    let (low, high) = lead.interval().unwrap();
    println!("{goals} goals, lead {low} to {high}, {connected} connect, {spread} m apart");
    let standard_error = lead.deviation().unwrap() / (lead.count() as f64).sqrt();
    assert!((2.0..=8.0).contains(&goals) && lead.mean().unwrap().abs() < 3.0 * standard_error);
    assert!(connected > 0.65 && spread > 7.0);
}

/// Replays from just before each cited decision, with that decision forced the other way.
#[test]
fn forcing_a_cited_decision_the_other_way_removes_its_effect() {
    let start = || Run::new(Tree::default(), None, 1);
    let record = start().until(10 * MATCH).record().clone();
    let mut links: Vec<(HappeningId, HappeningId)> = (record.ids())
        .flat_map(|effect| record[effect].causes.iter().map(move |&id| (id, effect)))
        .filter(|&(cause, _)| record[cause].deed.is_decision() && record[cause].tick > 0)
        .collect();
    links.sort_unstable();
    // Links by a rule of the game, and links by where a role took somebody: tried, and survived.
    let (mut by_rule, mut by_place) = ([0; 2], [0; 2]);
    let (mut run, mut twin) = (start(), start());
    for (cause, effect) in links {
        let (cause, effect) = (&record[cause], &record[effect]);
        run.until(cause.tick - 1);
        Checkpoint::capture(&mut run.0.world).restore(&mut twin.0.world);
        let answer = match cause.deed {
            Deed::Turn {
                node, ask, value, ..
            } => Some((node, !ask.holds(value))),
            _ => None,
        };
        let by = cause.deed.actor().unwrap();
        twin.0.world.insert_resource(Forced { by, answer });
        let latest = twin.until(effect.tick).record().iter().rev();
        let mut latest = latest.take_while(|other| other.tick == effect.tick);
        let survives = latest.any(|other| other.deed.is_like(effect.deed));
        let count = match effect.deed {
            Deed::Role { .. } if answer.is_some() => &mut by_rule,
            Deed::Pass { .. }
            | Deed::LongPass { .. }
            | Deed::Touch(_, Touch::Shot | Touch::Tackle | Touch::Break) => &mut by_rule,
            _ => &mut by_place,
        };
        *count = [count[0] + 1, count[1] + u32::from(survives)];
    }
    println!("by rule {by_rule:?}, by place {by_place:?}");
    assert!(by_rule[0] > 1000 && by_rule[1] == 0);
    assert!(by_place[0] > 100 && by_place[1] * 25 < by_place[0]);
}

#[test]
fn an_unrelated_decision_is_never_cited() {
    // Both answers to this condition lead to the same role, so it can never be the reason for one.
    let idle = Condition::Under(Fact::BallDistance, 12.0);
    let tree = Tree::default().edited(node("nnnyn"), Edit::Insert(idle, Role::Support));
    let mut run = Run::new(tree.unwrap(), None, 2);
    let game = run.until(MATCH);
    for answers in ["nnnyny", "nnnynn"] {
        assert!(game.blue().traffic(node(answers)) > 100);
    }
    for happening in game.record().iter() {
        let causes = happening.causes.iter().map(|&id| game.record()[id].deed);
        let mut cited = causes
            .filter(|deed| deed.is_decision())
            .flat_map(Deed::actor);
        assert!(match happening.deed {
            Deed::Turn { ask, .. } if ask == idle => false,
            Deed::Turn { by, .. } => cited.all(|other| other.team == by.team),
            Deed::Pass { by, to } | Deed::LongPass { by, to } => cited.eq([by, to]),
            Deed::Touch(by, _) => cited.all(|other| other == by),
            _ => true,
        });
    }
}

#[test]
fn an_oscillation_is_found_in_a_tree_that_no_scene_has() {
    // Near the ball, fall back; far from it, chase.
    let shy = Edit::Insert(Condition::Under(Fact::BallDistance, 8.0), Role::Defend);
    let situation = Situation {
        ball: Vec2::new(10.0, 5.0),
        blue: vec![Team::Blue.goal(), Vec2::ZERO],
        orange: vec![Team::Orange.goal()],
    };
    let mut sound = Run::new(Tree::default(), Some(&situation), 0);
    assert_eq!(sound.until(900).blue().oscillations, 0);

    let tree = Tree::default().edited(node("nnnn"), shy).unwrap();
    let mut run = Run::new(tree, Some(&situation), 0);
    let record = run.until(900).record();
    let lap = record.iter().find_map(|happening| match happening.deed {
        Deed::Oscillation { lap_start, .. } => {
            Some(mining::lap(record, lap_start, happening.causes[0]))
        }
        _ => None,
    });
    let lap: Vec<_> = lap.unwrap().iter().map(|&id| record[id].deed).collect();
    assert!(lap.len() == 5 && lap[0].is_like(lap[4]), "{lap:?}");
    assert!(matches!(lap[1], Deed::Turn { ask, .. } if ask.fact() == Fact::BallDistance));
}

#[test]
fn manoeuvres_and_extremes_are_found_in_a_tree_that_no_scene_has() {
    // Only shirts 4 and 5 ever support, so the ball can go to and fro but never round a triangle.
    let narrow = Edit::Ask(Condition::Under(Fact::Shirt, 4.0));
    let mut run = Run::new(
        Tree::default().edited(node("nnny"), narrow).unwrap(),
        None,
        3,
    );
    let game = run.until(20 * MATCH);
    let found = mining::manoeuvres(game.record());
    let times = |steps: &[Step]| {
        let blue = found.iter().filter(|(it, _)| it.team == Some(Team::Blue));
        blue.filter(|(it, _)| it.steps == steps)
            .map(|(_, ends)| ends.len())
            .sum::<usize>()
    };
    let one_twos = times(&[Step::Pass(0, 1), Step::Pass(1, 0)]);
    assert!(one_twos > 5, "{one_twos}");
    assert_eq!(
        times(&[Step::Pass(0, 1), Step::Pass(1, 2), Step::Pass(2, 0)]),
        0
    );
    assert!(
        times(&[
            Step::Touch(0, Touch::Intercept),
            Step::Touch(0, Touch::Break)
        ]) > 0
    );

    let shirts = game
        .field()
        .players
        .iter()
        .map(|it| it.shirt)
        .collect::<Vec<_>>();
    let mut time = game.0.world.resource_mut::<TimeOnBall>();
    time.totals = [0, 100, 1000, 1000, 3000, 0, 900, 900, 900, 900];
    let extremes: Vec<_> = (0..10)
        .filter_map(|at| Some((at, time.extreme(at, &shirts)?)))
        .collect();
    assert_eq!(extremes, [(1, Extreme::Starved), (4, Extreme::Hogger)]);
}

#[test]
fn any_edit_leaves_a_tree_that_plays() {
    let mut run = Run(start("soccer/match", Some(4), &[("minutes", "30")]));
    let (mut random, mut tree, mut made) =
        (Xoshiro256PlusPlus::seed_from_u64(4), Tree::default(), 0);
    for round in 1..2000 {
        let depth = random.random_range(0..4);
        let at = (0..depth).fold(Node::ROOT, |node, _| node.child(random.random()));
        let ask = Condition::about(Fact::ALL[random.random_range(0..Fact::ALL.len())]);
        let role = Role::ALL[random.random_range(0..Role::ALL.len())];
        let (keep, insert) = (Edit::Keep(random.random()), Edit::Insert(ask, role));
        let edits = [Edit::Ask(ask), Edit::Assign(role), insert, keep, Edit::Swap];
        if let Ok(edited) = tree.edited(at, edits[random.random_range(0..edits.len())]) {
            (tree, made) = (edited, made + 1);
            let change = ("blue.tree".into(), ron_text::compact(&tree));
            run.0.act(Input::Set([change].into())).unwrap();
        }
        let sight = run.until(round * 20).field().sight();
        let situation = Situation::rounded(sight.ball.place, &sight.players);
        assert!(sight.ball.place.is_finite() && situation.check().is_ok());
    }
    assert!(made > 500, "{made}");

    let insert = Edit::Insert(Condition::Is(Fact::OurBall), Role::Mark);
    let grow = |tree: Tree, _| tree.edited(Node::ROOT, insert);
    let deepest = (0..DEEPEST).try_fold(Tree::Do(Role::Chase), grow).unwrap();
    assert_eq!(grow(deepest, 0), Err(BadTree::TooDeep));
}

#[test]
fn the_relationships_follow_the_play() {
    let (mut run, mut held, mut marked) = (Run::new(Tree::default(), None, 5), 0, 0);
    for tick in 1..3000 {
        let world = &mut run.until(tick).0.world;
        let (play, held_by) = world.query::<(&Play, Has<HeldBy>)>().single(world).unwrap();
        assert_eq!(matches!(play.0, BallState::Held(_)), held_by);
        held += u32::from(held_by);
        let mut markers = world.query::<(&Player, &players::Role, &Marking)>();
        for (player, role, marking) in markers.iter(world) {
            assert_eq!(role.0, Role::Mark);
            assert_ne!(world.get::<Player>(marking.0).unwrap().team, player.team);
            marked += 1;
        }
    }
    assert!(held > 1000 && marked > 1000, "{held} and {marked}");
}
