//! A troll's life: what is in it, and the order of a tick.

use super::{
    Chooser, TrollAction, TrollSetup, Trolls, arriving, body, choosing,
    country::{self, Country},
    creature::{
        Creature, Experience, Eyes, HEEDING, Intent, Legs, Memory, Needs, Opinions, Restlessness,
        Route, Territory, Troll, Untold,
    },
    events::{self, Causes},
    mind::Mind,
    narration,
    obeying::{self, Orders},
    planning,
    teaching::Pupil,
    upbringing::{Teacher, Upbringing},
};
use crate::{
    algorithms::{
        growing::Area,
        troll::{Land, MentalMap},
    },
    lab::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    let tick = (
        remember_positions::<Vec2>,
        body::look_around,
        choosing::grow_needs,
        arriving::finish_errand,
        (
            obeying::ask_script.run_if(obeying::has_a_script),
            choosing::choose_errand.run_if(not(obeying::has_a_script)),
            planning::plan_route,
        )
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
        .derived::<Upbringing>()
        .derived::<Orders>()
        .on_start(start)
        .on_tick(tick.chain())
        .on_action(act)
        .on_setting(reconsider)
        .painting(country::keep_painting)
        .metrics(measure)
        .narration(narrate)
        .summary(|troll: Single<Creature>| narration::summary(&troll));
}

fn start(
    mut commands: Commands,
    setup: Res<TrollSetup>,
    streams: Res<Streams>,
) -> Result<(), Refusal> {
    let land = country::make_land(&setup, &mut streams.fresh("land", 0))?;
    let memory = first_memory(&land, setup.full_map);
    let halted = if setup.unhurried { HEEDING } else { 0 };
    let legs = Legs {
        halted,
        ..default()
    };
    commands.spawn((Troll, standing_at(Vec2::ZERO), memory, legs));
    commands.insert_resource(Upbringing::default());
    commands.insert_resource(Orders::default());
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
    mut pupil: Pupil,
    mut land: ResMut<Country>,
) -> Result<(), Refusal> {
    let square = |x: i16, y: i16| IVec2::new(x.into(), y.into());
    match action {
        TrollAction::Praise => pupil.judge(Teacher::Praise),
        TrollAction::Scold => pupil.judge(Teacher::Scolding),
        TrollAction::Offer(food) => pupil.offer(food),
        TrollAction::Call { x, y } => pupil.call(square(x, y)),
        TrollAction::Paint { x, y, patch } => pupil.paint(&mut land, square(x, y), patch),
    }
}

/// Shows at once what new eyes see, or how a new search would find the present route. With a new
/// personality, it may dare what it did not, and with a new script it thinks again.
fn reconsider(
    troll: Single<(&mut Eyes, Mind)>,
    setup: Res<TrollSetup>,
    mut orders: ResMut<Orders>,
) {
    let (mut eyes, mut mind) = troll.into_inner();
    orders.follow(&setup, &mut mind);
    eyes.looked_from = None;
    mind.memory.has_mapped_all &= !mind.memory.map.is_hemmed_by_wasps();
    if mind.route.planner.method != setup.search {
        mind.plan_again();
    }
}

fn narrate(troll: Single<Creature>, orders: Res<Orders>, scripts: Res<Scripts>) -> String {
    obeying::narrate(&troll, &orders, &scripts).unwrap_or_else(|| narration::narrate(&troll))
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
    let suffered = Metric::new("suffered", "Time with a need at 100%").unit("s");
    let seconds = troll.experience.suffered as f64 / f64::from(TrollSetup::RATE);
    match setup.mind {
        Chooser::Instinct => readings.put(suffered.outcome(), seconds),
        Chooser::Script => readings.put(suffered.outcome().headline(), seconds),
    }
}
