//! Whole lives in the bundled worlds.

use super::{
    character::manner::Manner,
    chart,
    creature::Creature,
    events::{Causes, SURPRISE},
    narration, *,
};
use crate::{demos::start, lab::input::Input};

#[test]
fn a_life_passes_through_every_state() {
    let mut runner = start("troll/island", None, &[]);
    let mut states = std::collections::HashSet::new();
    for tick in 1..3000 {
        runner.run_to(tick);
        states.insert(*runner.world.resource::<State<TrollState>>().get());
    }
    assert_eq!(states.len(), 6, "{states:?}");
}

#[test]
fn a_surprise_goes_back_to_the_painting_that_caused_it() {
    let mut runner = start("troll/searches", None, &[("sight", "1")]);
    let mut wall = |x| {
        let patch = Patch::Shelter;
        runner.act(Input::action(&TrollAction::Paint { x, y: 0, patch }))
    };
    assert!(wall(i16::MAX).is_err() && wall(1).is_ok());
    let painting = runner.world.resource::<Causes>().painted[0].1;
    runner.run_to(1);
    let surprise = runner.events().iter().find(|event| event.kind == SURPRISE);
    assert_eq!(surprise.unwrap().causes, [painting]);
}

#[test]
fn the_borders_enclose_the_territory_however_they_are_joined() {
    let mut runner = start("troll/searches", None, &[]);
    runner.run_to(80);
    let mut trolls = runner.world.query::<Creature>();
    let troll = trolls.single(&runner.world);
    let troll = troll.unwrap();
    let [single, joined] = [1.0, 6.0].map(|most| Vec::from_iter(chart::borders(&troll, most)));
    assert!(joined.len() < single.len());
    for lines in [single, joined] {
        let shoelace: f32 = lines
            .iter()
            .map(|[from, to]| from.perp_dot(*to) / 2.0)
            .sum();
        assert_eq!(shoelace.abs(), troll.territory.squares.len() as f32);
    }
}

#[test]
fn a_called_troll_tells_what_its_search_cost() {
    let mut runner = start("troll/searches", None, &[]);
    let call = TrollAction::Call { x: -9, y: -14 };
    runner.act(Input::action(&call)).unwrap();
    runner.run_to(30);
    let examined = runner.readings().get("examined").unwrap();
    let mut trolls = runner.world.query::<Creature>();
    let troll = trolls.single(&runner.world);
    let told = narration::narrate(&troll.unwrap());
    assert!(told.contains(&format!("A* examined {examined} ")), "{told}");
}

#[test]
fn a_life_shows_every_mood_and_activity_of_its_own() {
    let mut runner = start("troll/island", None, &[]);
    let mut seen = std::collections::BTreeSet::new();
    let mut trolls = runner.world.query::<Creature>();
    for tick in 0..6000 {
        runner.run_to(tick);
        let world = &runner.world;
        let troll = trolls.single(world).unwrap();
        let manner = Manner::of(&troll, world.resource(), world.resource(), tick);
        seen.insert(format!("{manner:?}"));
    }
    let own =
        "Waving Walking Eating Retching Drinking Sleeping Fleeing Curious Hungry Thirsty Sleepy";
    for word in own.split(' ') {
        assert!(seen.iter().any(|manner| manner.contains(word)), "{word}");
    }
}

#[test]
fn it_refuses_an_offer_because_of_the_lesson_and_eats_only_food() {
    let mut runner = start("troll/island", None, &[]);
    let offer = |food| Input::action(&TrollAction::Offer(food));
    assert!(runner.act(offer(Patch::Wall)).is_err());
    runner.act(offer(Patch::Mushrooms)).unwrap();
    runner.run_to(40);
    runner.act(Input::action(&TrollAction::Scold)).unwrap();
    let scolding = runner.world.resource::<Causes>().lesson.unwrap();
    runner.run_to(60);
    runner.act(offer(Patch::Mushrooms)).unwrap();
    let refusal = (61..80).find_map(|tick| {
        runner.run_to(tick);
        let mut events = runner.events().iter();
        let refusal = events.find(|event| event.text.contains("refuses the mushrooms"));
        refusal.cloned()
    });
    assert_eq!(refusal.unwrap().causes, [scolding]);
}
