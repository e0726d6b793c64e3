//! The troll and its land, and the events and metrics of its life.

use std::path::Path;

use rand::Rng;

use super::{TrollAction, TrollSetup, TrollState, Trolls, words};
use crate::{
    algorithms::{
        paths::moving_ai::{self, Map},
        troll::{Deed, Land, Memory, Mood, News, Patch, Troll},
    },
    lab::{files, parts::Bulky, prelude::*},
};

/// The most squares in a world from a file.
const MOST_SQUARES: usize = 2048 * 1024;
/// A shorter route is not worth an event.
const NOTED_STEPS: usize = 8;

const STATE: EventKind = EventKind::plain("state");
const FOUND: EventKind = EventKind::plain("found");
const REGROWTH: EventKind = EventKind::notable("regrowth");
pub(super) const SURPRISE: EventKind = EventKind::notable("surprise");
const ROUTE: EventKind = EventKind::plain("route");
const DEED: EventKind = EventKind::plain("deed");
const LESSON: EventKind = EventKind::notable("lesson");
const SETTLING: EventKind = EventKind::notable("settling");
const BY_HAND: EventKind = EventKind::plain("by hand");

pub(super) fn plugin(app: &mut App) {
    app.simulate::<Trolls>()
        .bulky_thing::<Creature>()
        .resource::<Country>()
        .resource::<Causes>()
        .on_start(start)
        .on_tick((live, tell).chain())
        .on_action(act)
        .on_setting(reconsider)
        .painting(keep_painting)
        .metrics(measure)
        .narration(|troll: Single<&Creature>| words::narration(&troll))
        .summary(|troll: Single<&Creature>| words::summary(&troll));
}

#[derive(Component, Clone, Serialize, Deref, DerefMut)]
pub(super) struct Creature(Troll);

impl Bulky for Creature {
    fn footprint(&self) -> usize {
        let squares = self.mind.map.squares().allocated().count();
        size_of::<Self>() + squares * (size_of::<Memory>() + 1) + self.mind.planner.footprint()
    }

    fn is_like(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

#[derive(Resource, Clone, Serialize, Deref, DerefMut)]
pub(super) struct Country(Land);

/// The latest events that later ones may go back to.
#[derive(Resource, Clone, Default, Serialize)]
pub(super) struct Causes {
    errand: Option<EventId>,
    deed: Option<EventId>,
    lesson: Option<EventId>,
    pub painted: Vec<(IVec2, EventId)>,
}

fn start(
    mut commands: Commands,
    setup: Res<TrollSetup>,
    streams: Res<Streams>,
) -> Result<(), Refusal> {
    let random = &mut streams.fresh("land", 0);
    let mut land = match &setup.map {
        Some(path) => read_land(path, random)?,
        None => Land::new(setup.landscape, setup.size.into(), random)?,
    };
    for (&(x, y), &patch) in &setup.painted.0 {
        let square = IVec2::new(x.into(), y.into());
        if objection(&land, IVec2::ZERO, square, patch).is_none() {
            land.paint(land.entrance + square, patch);
        }
    }
    commands.spawn(Creature(match setup.full_map {
        true => Troll::with_full_map(&land),
        false => Troll::new(&land),
    }));
    commands.insert_resource(Country(land));
    commands.insert_resource(Causes::default());
    Ok(())
}

fn read_land(path: &Path, random: &mut impl Rng) -> Result<Land, Refusal> {
    let text = files::read_text(path, Megabytes(moving_ai::MOST_MEGABYTES))?;
    let mut read = || {
        let map = Map::parse(&text)?;
        if map.area.count() > MOST_SQUARES {
            let most = grouped(MOST_SQUARES as u64);
            let reason = format!("a troll's world can have at most {most} squares");
            return Err(Refusal::new(reason));
        }
        Ok(Land::from_map(&map, random)?)
    };
    read().map_err(|refusal| refusal.within(path.display()))
}

fn live(
    mut troll: Single<&mut Creature>,
    land: Res<Country>,
    setup: Res<TrollSetup>,
    mut streams: ResMut<Streams>,
    mut next: ResMut<NextState<TrollState>>,
) {
    let (sight, random) = (setup.sight.into(), streams.get("whims", 0));
    troll.live(&land, setup.personality(), sight, setup.search, random);
    next.set(TrollState(troll.mind.errand.mood()));
}

fn tell(
    mut troll: Single<&mut Creature>,
    mut causes: ResMut<Causes>,
    mut journal: ResMut<Journal>,
) {
    for news in std::mem::take(&mut troll.mind.news) {
        let (kind, because) = match news {
            News::Routed { steps } if steps < NOTED_STEPS => continue,
            News::Turned(errand) => match errand.mood() {
                Mood::Flee => (STATE, causes.deed),
                Mood::Forage => (STATE, causes.lesson),
                _ => (STATE, None),
            },
            News::Found(_) => (FOUND, causes.errand),
            News::Regrew => (REGROWTH, causes.errand),
            News::Surprised { square, .. } => {
                let painting = causes.painted.iter().rfind(|(at, _)| *at == square);
                (SURPRISE, painting.map(|&(_, event)| event))
            }
            News::Routed { .. } | News::NoWay(_) | News::Dared => (ROUTE, causes.errand),
            News::Did(Deed::DisturbWasps) => (LESSON, causes.errand),
            News::Did(_) => (DEED, causes.errand),
            News::FellIll(_) => (LESSON, causes.deed),
            News::MappedAll | News::Claimed => (SETTLING, causes.errand),
        };
        let event = Some(journal.note_because(kind, words::news(news, &troll.mind), because));
        match news {
            News::Turned(_) | News::Surprised { .. } => causes.errand = event,
            News::Did(_) => causes.deed = event,
            News::FellIll(_) => causes.lesson = event,
            _ => {}
        }
    }
}

fn act(
    In(action): In<TrollAction>,
    mut troll: Single<&mut Creature>,
    mut land: ResMut<Country>,
    mut causes: ResMut<Causes>,
    mut journal: ResMut<Journal>,
) -> Result<(), Refusal> {
    match action {
        TrollAction::Praise | TrollAction::Scold => {
            let is_praise = action == TrollAction::Praise;
            let deed = troll.mind.judge(is_praise);
            let deed = deed.ok_or_else(|| Refusal::new("The troll has done nothing yet."))?;
            let text = words::verdict(is_praise, deed, &troll.mind);
            let because = causes.deed.filter(|_| deed != Deed::Explore);
            causes.lesson = Some(journal.note_because(LESSON, text, because));
        }
        TrollAction::Call { x, y } => {
            let square = IVec2::new(x.into(), y.into());
            if !troll.mind.call(square) {
                return Err(Refusal::new("The troll's map shows no ground there."));
            }
            let text = format!("You call the troll to {}.", words::place(square));
            causes.errand = Some(journal.note(BY_HAND, text));
        }
        TrollAction::Paint { x, y, patch } => {
            let square = IVec2::new(x.into(), y.into());
            if let Some(reason) = objection(&land, troll.square(), square, patch) {
                return Err(Refusal::new(reason));
            }
            let place = land.entrance + square;
            land.paint(place, patch);
            troll.should_look = true;
            let text = format!(
                "You put {} at {}.",
                words::patch(patch),
                words::place(square)
            );
            causes.painted.push((square, journal.note(BY_HAND, text)));
        }
    }
    Ok(())
}

fn keep_painting(InMut(setup): InMut<TrollSetup>, land: Res<Country>) {
    for (place, patch) in land.painting() {
        let square = (place - land.entrance).as_i16vec2();
        setup.painted.0.insert(square.into(), patch);
    }
}

/// Why a square cannot be painted while the troll is on the square `troll`.
pub(super) fn objection(
    land: &Land,
    troll: IVec2,
    square: IVec2,
    patch: Patch,
) -> Option<&'static str> {
    if !land.area.contains(land.entrance + square) {
        Some("That is beyond the edge of the world.")
    } else if square == troll && !patch.is_walkable() {
        Some("The troll is standing there.")
    } else {
        None
    }
}

/// Shows at once what new eyes see, or how a new search would find the present route.
fn reconsider(mut troll: Single<&mut Creature>, setup: Res<TrollSetup>) {
    troll.should_look = true;
    troll.mind.reconsider(setup.search);
}

fn measure(troll: Single<&Creature>, setup: Res<TrollSetup>, mut readings: ResMut<Readings>) {
    let (mind, squares) = (&troll.mind, troll.mind.map.squares());
    let copies = |name, label| Metric::new(name, label).plot("Cells copied").featured();
    readings.put(copies("copied", "With spare room"), squares.copied() as f64);
    readings.put(
        copies("shifted", "If it always shifted"),
        squares.shifted() as f64,
    );

    let area = |name, label| Metric::new(name, label).plot("Squares").headline();
    readings.put(
        area("mapped", "Mapped").answer("The troll maps more", "The troll maps less"),
        f64::from(mind.map.known()),
    );
    readings.put(
        area("allocated", "Allocated"),
        squares.allocated().count() as f64,
    );
    readings.put(
        area("territory", "Claimed").outcome(),
        mind.territory.len() as f64,
    );
    let examined = Metric::new("examined", "Examined by the last search").headline();
    readings.put(examined, mind.planner.examined.len() as f64);

    for (name, label, level) in words::drives(mind, setup.personality()) {
        readings.put(Metric::new(name, label).plot("Needs"), f64::from(level));
    }
    let mishap = |name, label| Metric::new(name, label).plot("Mishaps").outcome();
    readings.put(mishap("frights", "Frights"), f64::from(mind.frights));
    readings.put(mishap("illnesses", "Illnesses"), f64::from(mind.illnesses));
    readings.put(
        Metric::new("walked", "Walked").outcome().unit("squares"),
        f64::from(troll.walked),
    );
}
