//! A troll's life: what is in it, the order of a tick, and what a person can do to it.

use super::{
    TrollAction, TrollSetup, Trolls, arriving, body, choosing,
    country::{self, Country, objection},
    creature::{
        Creature, Experience, Eyes, Intent, Legs, Memory, Needs, Opinions, Restlessness, Route,
        Territory, Troll, Untold, square_at,
    },
    errand::Errand,
    events::{self, BY_HAND, Causes, LESSON},
    mind::Mind,
    narration, planning,
};
use crate::{
    algorithms::{
        growing::Area,
        troll::{Deed, Land, MentalMap, Patch},
    },
    lab::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    let tick = (
        remember_positions::<Vec2>,
        body::look_around,
        choosing::grow_needs,
        arriving::finish_errand,
        (choosing::choose_errand, planning::plan_route)
            .chain()
            .run_if(planning::needs_a_route),
        body::walk,
        events::tell.run_if(events::has_news),
    );
    app.simulate::<Trolls>()
        .crowd::<Troll>()
        .crowd::<Needs>()
        .crowd::<Opinions>()
        .crowd::<Intent>()
        .motion::<Vec2>()
        .bulky::<Route>()
        .bulky::<Memory>()
        .crowd::<Territory>()
        .crowd::<Experience>()
        .crowd::<Restlessness>()
        .crowd::<Legs>()
        .crowd::<Eyes>()
        .component::<Untold>()
        .resource::<Country>()
        .resource::<Causes>()
        .on_start(start)
        .on_tick(tick.chain())
        .on_action(act)
        .on_setting(reconsider)
        .painting(country::keep_painting)
        .metrics(measure)
        .narration(|troll: Single<Creature>| narration::narrate(&troll))
        .summary(|troll: Single<Creature>| narration::summary(&troll));
}

fn start(
    mut commands: Commands,
    setup: Res<TrollSetup>,
    streams: Res<Streams>,
) -> Result<(), Refusal> {
    let land = country::make_land(&setup, &mut streams.fresh("land", 0))?;
    let memory = first_memory(&land, setup.full_map);
    commands.spawn((Troll, standing_at(Vec2::ZERO), memory));
    commands.insert_resource(Country(land));
    commands.insert_resource(Causes::default());
    Ok(())
}

/// Of the whole world, or else of only the square that it stands in.
pub(super) fn first_memory(land: &Land, has_mapped_all: bool) -> Memory {
    let (min, size) = (-land.entrance, land.area.size);
    let area = match has_mapped_all {
        true => Area { min, size }.grown(IVec2::ONE),
        false => Area::of(IVec2::ZERO),
    };
    let mut map = MentalMap::new(area);
    for square in area.squares() {
        map.record(square, land.patch(land.entrance + square));
    }
    Memory {
        map,
        has_mapped_all,
        retry_at: default(),
    }
}

fn act(
    In(action): In<TrollAction>,
    troll: Single<(&Position<Vec2>, &mut Eyes, &mut Opinions, Mind)>,
    mut land: ResMut<Country>,
    mut causes: ResMut<Causes>,
    mut journal: ResMut<Journal>,
) -> Result<(), Refusal> {
    let (position, mut eyes, mut opinions, mut mind) = troll.into_inner();
    match action {
        TrollAction::Praise | TrollAction::Scold => {
            let is_praise = action == TrollAction::Praise;
            let deed = mind.experience.last_deed;
            let deed = deed.ok_or_else(|| Refusal::new("The troll has done nothing yet."))?;
            opinions.learn(deed, if is_praise { 1.0 } else { -1.0 }, 0.5);
            let text = narration::verdict(is_praise, deed, &opinions);
            let because = causes.deed.filter(|_| deed != Deed::Explore);
            causes.lesson = Some(journal.note_because(LESSON, text, because));
        }
        TrollAction::Call { x, y } => {
            let square = IVec2::new(x.into(), y.into());
            if !mind
                .memory
                .map
                .found(square)
                .is_some_and(Patch::is_walkable)
            {
                return Err(Refusal::new("The troll's map shows no ground there."));
            }
            mind.take_up(Errand::Called(square));
            let text = format!("You call the troll to {}.", narration::place(square));
            causes.errand = Some(journal.note(BY_HAND, text));
        }
        TrollAction::Paint { x, y, patch } => {
            let square = IVec2::new(x.into(), y.into());
            if let Some(reason) = objection(&land, square_at(position.0), square, patch) {
                return Err(Refusal::new(reason));
            }
            let place = land.entrance + square;
            land.paint(place, patch);
            eyes.looked_from = None;
            let text = format!(
                "You put {} at {}.",
                narration::patch(patch),
                narration::place(square)
            );
            causes.painted.push((square, journal.note(BY_HAND, text)));
        }
    }
    Ok(())
}

/// Shows at once what new eyes see, or how a new search would find the present route. With a new
/// personality, it may dare what it did not.
fn reconsider(troll: Single<(&mut Eyes, Mind)>, setup: Res<TrollSetup>) {
    let (mut eyes, mut mind) = troll.into_inner();
    eyes.looked_from = None;
    mind.memory.has_mapped_all &= !mind.memory.map.is_hemmed_by_wasps();
    if mind.route.planner.method != setup.search {
        mind.plan_again();
    }
}

fn measure(troll: Single<Creature>, setup: Res<TrollSetup>, mut readings: ResMut<Readings>) {
    let squares = troll.memory.map.squares();
    let copies = |name, label| Metric::new(name, label).plot("Cells copied").featured();
    readings.put(copies("copied", "With spare room"), squares.copied() as f64);
    readings.put(
        copies("shifted", "If it always shifted"),
        squares.shifted() as f64,
    );

    let area = |name, label| Metric::new(name, label).plot("Squares").headline();
    readings.put(
        area("mapped", "Mapped").answer("The troll maps more", "The troll maps less"),
        f64::from(troll.memory.map.known()),
    );
    readings.put(
        area("allocated", "Allocated"),
        squares.allocated().count() as f64,
    );
    readings.put(
        area("territory", "Claimed").outcome(),
        troll.territory.squares.len() as f64,
    );
    let examined = Metric::new("examined", "Examined by the last search").headline();
    readings.put(examined, troll.route.planner.examined.len() as f64);

    for (name, label, level) in narration::drives(&troll, setup.personality()) {
        readings.put(Metric::new(name, label).plot("Needs"), f64::from(level));
    }
    let mishap = |name, label| Metric::new(name, label).plot("Mishaps").outcome();
    readings.put(
        mishap("frights", "Frights"),
        f64::from(troll.experience.frights),
    );
    readings.put(
        mishap("illnesses", "Illnesses"),
        f64::from(troll.experience.illnesses),
    );
    readings.put(
        Metric::new("walked", "Walked").outcome().unit("squares"),
        f64::from(troll.legs.walked),
    );
}
