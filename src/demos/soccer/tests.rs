//! The page's investigation, step by step, and the scenes that the demo ships.

use super::{
    ball::LastTouch,
    chain::{Chain, Change},
    chronicle::Chronicle,
    counterfactual::Counterfactual,
    teams::{Sides, TimeOnBall},
    *,
};
use crate::{
    algorithms::{
        progress::Progress,
        soccer::{
            facts::{Condition, Fact},
            mining::{self, Step},
            possession::Extreme,
            record::{Deed, Touch},
            tree::{DEEPEST, Edit, Node, Role},
        },
    },
    demos::{REGISTRY, start},
    lab::{
        experiment::compare::Pair,
        history::Events,
        input::Input,
        ron_text,
        runner::{Runner, Until},
        scene::Scene,
        setup::Changes,
    },
};

/// A run, with its events kept as the window keeps them.
struct Investigation(Runner, Events);

impl Investigation {
    fn open(scene: &str, settings: &[(&str, &str)]) -> Self {
        Self(start(scene, None, settings), Events::new(1 << 24))
    }

    fn play_to(&mut self, tick: u64) -> &Chronicle {
        let keep = |run: &mut Runner| {
            run.events().iter().for_each(|it| self.1.record(it.clone()));
            Ok(())
        };
        (self.0.watch(Until::Tick(tick), &Progress::default(), keep)).unwrap();
        self.0.world.resource::<Chronicle>()
    }

    /// Edits Blue's tree, and gives what would undo that.
    fn edit(&mut self, answers: &[bool], edit: Edit) -> Changes {
        let node = answers.iter().fold(Node::ROOT, |node, &it| node.child(it));
        let tree = self.0.world.resource::<Sides>()[Team::Blue as usize]
            .tree
            .clone();
        let change = |tree: &Tree| Changes::from([("blue.tree".into(), ron_text::compact(tree))]);
        let edited = change(&tree.edited(node, edit).unwrap());
        self.0.act(Input::Set(edited)).unwrap();
        change(&tree)
    }

    fn without(&mut self, back: &Changes, is_effect: impl Fn(Deed) -> bool) -> Counterfactual {
        let pair = Pair::without_edit(&self.0.saved(), back).unwrap();
        let now = self.0.world.resource::<Chronicle>();
        let chain = Chain::behind(now.events[now.latest(is_effect).unwrap()], now, &self.1);
        Counterfactual::of(&chain.unwrap(), &pair, &Progress::default()).unwrap()
    }
}

#[test]
fn the_pages_investigation_goes_as_it_says() {
    for pause in (560..700).step_by(15) {
        let mut walk = Investigation::open("soccer/after-you", &[]);

        // 1 and 2: nobody reaches the ball, and the loop runs through both players.
        let now = walk.play_to(pause).clone();
        let world = &mut walk.0.world;
        assert_eq!(
            world.query::<&LastTouch>().single(world).unwrap().cause,
            None
        );
        let found = now.latest(|deed| matches!(deed, Deed::Oscillation { .. }));
        let found = &now.record[found.unwrap()];
        let Deed::Oscillation { lap_start, .. } = found.deed else {
            unreachable!()
        };
        let lap = mining::lap(&now.record, lap_start, found.causes[0]);
        let mut chasers = Vec::new();
        for deed in lap.iter().map(|&id| now.record[id].deed) {
            match deed {
                Deed::Turn { ask, .. } => assert_eq!(ask, Condition::Under(Fact::NearerMates, 1.0)),
                Deed::Role {
                    by,
                    role: Role::Chase,
                    ..
                } => chasers.push(by.number),
                _ => {}
            }
        }
        assert!(chasers.contains(&3) && chasers.contains(&4), "{chasers:?}");

        // 3 and 4: one swap, and the ball is collected.
        let back = walk.edit(&[false, false, false, false, true], Edit::Swap);
        let is_collection = |deed| matches!(deed, Deed::Touch(_, Touch::Collect));
        assert!(walk.play_to(pause + 150).latest(is_collection).is_some());

        // 5 and 6: it runs through a decision that is new, and the side effects show.
        let counterfactual = walk.without(&back, is_collection);
        assert!(
            counterfactual.was_impossible(),
            "{pause}: {counterfactual:?}"
        );
        let broken = counterfactual.broken.as_ref().unwrap();
        assert!(u64::from(broken.tick) > pause && is_collection(broken.link.deed));
        assert!(matches!(
            broken.change,
            Change::Decision {
                role: Role::Chase,
                earlier: Role::Support,
                ..
            }
        ));
        let shift = |step| {
            counterfactual
                .shifts
                .iter()
                .find(|it| it.pattern.steps.contains(&step))
        };
        assert!(shift(Step::Oscillation).is_some_and(|it| it.with == 1.0 && it.without > 4.0));
        assert!(shift(Step::Touch(0, Touch::Shot)).is_some_and(|it| it.without == 0.0));
    }
}

#[test]
fn a_chain_that_the_earlier_tree_could_have_made_is_counted_and_not_called_impossible() {
    let mut walk = Investigation::open("soccer/match", &[("minutes", "1")]);
    walk.play_to(100);
    let idle = Edit::Insert(Condition::about(Fact::BallDistance), Role::Carry);
    let back = walk.edit(&[true], idle);
    walk.play_to(1500);
    let counterfactual = walk.without(&back, |deed| matches!(deed, Deed::Pass { .. }));
    assert!(counterfactual.occurred > 0 && !counterfactual.was_impossible());
    assert!(counterfactual.broken.is_none() && counterfactual.shifts.is_empty());
}

#[test]
fn long_after_an_edit_only_what_it_changed_is_put_down_to_it() {
    let mut walk = Investigation::open("soccer/match", &[]);
    walk.play_to(100);
    let three_chase = Edit::Ask(Condition::Under(Fact::NearerMates, 3.0));
    let back = walk.edit(&[false; 4], three_chase);
    let pair = Pair::without_edit(&walk.0.saved(), &back).unwrap();
    let now = walk.play_to(18_000).clone();
    let (mut confirmed, mut unrelated) = (0, 0);
    let is_won = |deed| matches!(deed, Deed::Touch(_, Touch::Tackle | Touch::Intercept));
    let late = now.record.ids().filter(|&id| now.record[id].tick > 9000);
    for id in late.filter(|&id| is_won(now.record[id].deed)) {
        let chain = Chain::behind(now.events[id], &now, &walk.1).unwrap();
        let Some(broken) = chain.find_break(&pair, &Progress::default()).unwrap() else {
            unrelated += 1;
            continue;
        };
        confirmed += 1;
        let Change::Decision { by, role, .. } = broken.change else {
            panic!("no skill was changed")
        };
        assert_eq!((by.team, role), (Team::Blue, Role::Chase));
        // The replay is the person's own match until that decision, and another from then on.
        let mut runs = [&pair.0[0], &broken.replay].map(|scene| Runner::start(scene).unwrap());
        for (tick, is_same) in [(broken.tick - 1, true), (broken.tick, false)] {
            runs.iter_mut().for_each(|run| run.run_to(tick.into()));
            assert_eq!(runs[0].digest() == runs[1].digest(), is_same);
        }
    }
    assert!(
        confirmed > 0 && unrelated > 0,
        "{confirmed} and {unrelated}"
    );
}

#[test]
fn a_shot_from_a_longer_range_is_put_down_to_the_range() {
    let mut walk = Investigation::open("soccer/match", &[("minutes", "2")]);
    walk.play_to(100);
    let range = |metres: &str| Changes::from([("blue.shooting_range".into(), metres.into())]);
    walk.0.act(Input::Set(range("35.0"))).unwrap();
    walk.play_to(7000);
    let is_shot = |deed| matches!(deed, Deed::Touch(by, Touch::Shot) if by.team == Team::Blue);
    let counterfactual = walk.without(&range("13.0"), is_shot);
    assert!(!counterfactual.was_impossible());
    let broken = counterfactual.broken.unwrap();
    assert!(broken.change == Change::TakenBack && is_shot(broken.link.deed));
}

#[test]
fn a_lone_striker_hogs_the_ball_and_starves_another() {
    let mut walk = Investigation::open("soccer/lone-striker", &[]);
    walk.play_to(18_000);
    let shirts = Vec::from_iter(Situation::kick_off().players().map(|(shirt, _)| shirt));
    let extreme = |index| {
        walk.0
            .world
            .resource::<TimeOnBall>()
            .extreme(index, &shirts)
    };
    assert_eq!(extreme(4), Some(Extreme::Hogger));
    assert!((1..4).any(|index| extreme(index) == Some(Extreme::Starved)));
}

#[test]
fn the_deepest_tree_and_a_contrived_start_are_saved_and_reopened() {
    let mut walk = Investigation::open("soccer/two-against-one", &[]);
    let insert = Edit::Insert(Condition::about(Fact::BallDepth), Role::Mark);
    (6..DEEPEST).for_each(|_| drop(walk.edit(&[], insert)));
    let place = |spot| Input::action(&SoccerAction::PlaceBall(spot));
    assert!(walk.0.act(place(Vec2::new(31.0, 0.0))).is_err());
    walk.0.act(place(Vec2::new(3.0, 4.0))).unwrap();
    walk.play_to(200);

    let saved = walk.0.saved();
    let deep = saved.afresh(
        walk.0
            .world
            .resource::<crate::lab::running::Running>()
            .setup
            .clone(),
    );
    assert!(Scene::parse(&deep.to_ron(), "deep", REGISTRY).is_ok());
    let mut reopened =
        Runner::start(&Scene::parse(&saved.to_ron(), "", REGISTRY).unwrap()).unwrap();
    reopened.run_to(200);
    assert_eq!(reopened.digest(), walk.0.digest());
}
