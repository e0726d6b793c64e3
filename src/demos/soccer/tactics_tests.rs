//! Tiredness and long passes, and what they make of one tree against another.

use super::{
    ball::Play, chronicle::Chronicle, club, fixture::Rules, players::Player, tiring::Stamina,
    trial::series::Series, *,
};
use crate::{
    algorithms::soccer::{
        ball::BallState,
        facts::{Condition, Fact},
        record::{Deed, Touch},
        standing::{Standing, Verdict},
        stock::Stock,
        tree::{Edit, Node, Role},
    },
    demos::start,
    lab::ron_text,
};

/// Over 200 seeds, from both ends, under the rules of the bundled match.
fn against_standard(tree: Tree) -> Standing {
    let series = Series {
        team: TeamSetup {
            tree: Tactics(tree),
            ..default()
        },
        opponent: club::stock(Stock::Standard).team,
        rules: Rules::of(start("soccer/match", None, &[]).world.resource()),
        seeds: 70_000..70_200,
    };
    let matches = series.run(&Progress::default()).unwrap();
    let standing: Standing = matches.iter().map(|played| played.goals).collect();
    println!("{standing:?}, {:.3?}", standing.interval());
    standing
}

fn node(answers: &str) -> Node {
    (answers.chars()).fold(Node::ROOT, |node, answer| node.child(answer == 'y'))
}

#[test]
fn shape_beats_a_swarm() {
    let all_chase = Edit::Ask(Condition::Under(Fact::NearerMates, 4.0));
    let with_a_defender = Tree::default().edited(node("nnnn"), all_chase).unwrap();
    for swarm in [Stock::Swarm.tree(), with_a_defender] {
        assert!(against_standard(swarm).interval().unwrap().1 < 0.4);
    }
}

#[test]
fn the_pages_edit_beats_the_standard_team() {
    let when_tired = Edit::Insert(Condition::Under(Fact::Energy, 50.0), Role::Chase);
    let tree = Tree::default().edited(node("nnnnny"), when_tired).unwrap();
    let when_fresh = tree.edited(node("nnnnny"), Edit::Swap).unwrap();
    assert_eq!(
        against_standard(when_fresh).verdict(),
        Some(Verdict::Better)
    );
}

#[test]
fn a_team_is_level_with_itself_since_each_seed_is_played_from_both_ends() {
    let standing = against_standard(Tree::default());
    assert_eq!(
        (standing.won, standing.scored),
        (standing.lost, standing.conceded)
    );
}

#[test]
fn a_swarm_runs_itself_tired_and_slow() {
    let swarm = ron_text::compact(&Stock::Swarm.tree());
    let mut run = start("soccer/match", None, &[("blue.tree", &swarm)]);
    let mut players = (run.world).query::<(&Player, &Stamina, &Velocity<Vec2>)>();
    let (mut energies, mut tired_ticks) = ([0.0; 2], 0);
    for tick in 1..=18_000 {
        run.run_to(tick);
        for (player, legs, velocity) in players.iter(&run.world) {
            energies[player.team as usize] += legs.energy;
            if legs.energy < 0.5 {
                assert!(velocity.length() < 0.75 * TeamSetup::default().speed);
                tired_ticks += 1;
            }
        }
    }
    assert!(energies[0] < 0.8 * energies[1] && tired_ticks > 1000);
    let is_tiring = |deed| matches!(deed, Deed::Tired(by) if by.team == Team::Blue);
    assert!(
        run.world
            .resource::<Chronicle>()
            .latest(is_tiring)
            .is_some()
    );
}

#[test]
fn a_long_pass_clears_an_opponent_in_the_way_and_lands_where_it_was_bound() {
    let mut run = start("soccer/match", None, &[("minutes", "30")]);
    let mut ball = (run.world).query::<(&Play, &Position<Vec2>, &Velocity<Vec2>)>();
    let mut players = (run.world).query_filtered::<&Position<Vec2>, With<Player>>();
    let (mut bound_for, mut landed, mut cleared) = (None, 0, 0);
    for tick in 1..=108_000_u32 {
        run.run_to(tick.into());
        let (play, place, velocity) = ball.single(&run.world).unwrap();
        match (play.0, bound_for.take()) {
            (BallState::Lofted { flight, .. }, earlier) => {
                let spot = flight.landing(tick + 1, place.0, velocity.0);
                assert!(bound_for.insert(earlier.unwrap_or(spot)).distance(spot) < 0.01);
                let is_under = |player: &Position<Vec2>| player.distance(place.0) < 0.5;
                let is_over = flight.is_overhead(tick) && players.iter(&run.world).any(is_under);
                cleared += u32::from(is_over);
            }
            (BallState::Passed { .. }, Some(spot)) => {
                assert!(place.distance(spot) < 0.01);
                landed += 1;
            }
            _ => {}
        }
    }
    // Most are met before they touch the ground.
    assert!(landed > 0 && cleared > 5, "{landed} and {cleared}");

    // Some arrive, and some do not.
    let record = &run.world.resource::<Chronicle>().record;
    let is_long = |&cause: &usize| matches!(record[cause].deed, Deed::LongPass { .. });
    let ends = (record.iter()).filter(|it| it.causes.first().is_some_and(is_long));
    let ends: Vec<_> = ends.filter(|it| !it.deed.is_decision()).collect();
    let is_received = |deed| matches!(deed, Deed::Touch(_, Touch::Receive));
    let received = ends.iter().filter(|it| is_received(it.deed)).count();
    assert!(ends.len() / 2 < received && received < ends.len());
}
