//! What the troll needs, and so which errand comes next.

use rand::seq::IndexedRandom;

use super::{
    TrollSetup, TrollState,
    creature::{
        Experience, Intent, Memory, Needs, Opinions, RETRY_AFTER, Restlessness, Route, Territory,
        Untold, curiosity,
    },
    errand::{Errand, Task},
};
use crate::{
    algorithms::troll::{Deed, Patch},
    lab::prelude::*,
};

/// The level at which a need comes first.
const PRESSING: f32 = 0.7;
/// It walks past a food that it likes this much less than its favourite.
const FUSSINESS: f32 = 0.3;
/// Owing itself this many ticks of exploring makes it restless.
const MOST_OWED: u32 = 1000;

/// It grows a tick older, hungrier, thirstier and more tired, and its fear fades. Where food and
/// water lie far apart, fetching them could fill all its time, so it also grows restless to explore.
pub fn grow_needs(
    troll: Single<(&mut Needs, &mut Restlessness, &mut Experience, &Intent)>,
    setup: Res<TrollSetup>,
) {
    let (mut needs, mut urge, mut experience, intent) = troll.into_inner();
    experience.age += 1;
    let grow = |need: &mut f32, by: f32| *need = (*need + by * setup.pace()).clamp(0.0, 1.0);
    grow(&mut needs.hunger, 1.0 / 600.0);
    grow(&mut needs.thirst, 1.0 / 520.0);
    grow(&mut needs.tiredness, (0.5 + setup.laziness) / 900.0);
    grow(&mut needs.fear, -1.0 / 80.0);
    experience.suffered += u64::from(needs.hunger.max(needs.thirst).max(needs.tiredness) >= 1.0);
    urge.owed = match intent.errand.state() {
        TrollState::Explore => urge.owed.saturating_sub(1),
        TrollState::Settle => 0,
        _ => urge.owed.saturating_add(2),
    };
    urge.is_restless = urge.owed > if urge.is_restless { 0 } else { MOST_OWED };
}

/// When it has nothing to do, takes up the most pressing need that it knows how to meet. Failing
/// that it explores, and when its curiosity is spent it settles.
pub fn choose_errand(
    troll: Single<(
        (&mut Intent, &mut Route, &mut Untold),
        (&Needs, &Restlessness, &Opinions),
        (&Memory, &Experience, &Territory),
    )>,
    setup: Res<TrollSetup>,
    mut streams: ResMut<Streams>,
) {
    let ((mut intent, mut route, mut untold), feelings, knowledge) = troll.into_inner();
    if intent.task != Task::Choosing {
        return;
    }
    let ((needs, urge, opinions), (memory, experience, territory)) = (feelings, knowledge);
    let (personality, age) = (setup.personality(), experience.age);
    let drinks_at = PRESSING - 0.3 * opinions.of(Deed::Drink);
    let nap = nap(
        needs,
        opinions,
        memory.may_seek_shelter(age),
        setup.laziness,
    );
    let chores = [
        (needs.hunger, PRESSING, food(memory, opinions, age)),
        (
            needs.thirst,
            drinks_at,
            memory.may_seek_water(age).then_some(Errand::Water),
        ),
        (needs.tiredness, PRESSING, nap),
    ];
    let pressing = chores.into_iter().filter(|&(need, at, _)| need >= at);
    let chore = pressing
        .filter_map(|(need, _, errand)| Some((need, errand?)))
        .max_by(|one, other| one.0.total_cmp(&other.0));

    let is_curious = curiosity(memory, experience, opinions, personality) > 0.0
        && opinions.of(Deed::Explore) > Opinions::REFUSES;
    let is_in_want = chore.is_none() && needs.hunger.max(needs.thirst) >= 1.0;
    let would_explore = !memory.has_mapped_all && (is_curious || is_in_want);
    let errand = match (chore, territory.squares.choose(streams.get("whims", 0))) {
        (Some((_, errand)), _) if !(would_explore && urge.is_restless) => errand,
        _ if would_explore => Errand::Frontier,
        (_, Some(&square)) if territory.wanted == personality.territory() => Errand::Stroll(square),
        _ => Errand::Home,
    };
    intent.take_up(errand, &mut route, &mut untold);
}

/// The foods that it knows of and likes best. One that it has never tasted counts as the best.
fn food(memory: &Memory, opinions: &Opinions, age: u64) -> Option<Errand> {
    let liked = Patch::FOODS.map(|food| {
        let opinion = opinions.of(Deed::eating(food)?);
        let appeal = if opinion == 0.0 { 0.45 } else { opinion };
        (memory.map.knows_of(food) && appeal > Opinions::REFUSES).then_some((food, appeal))
    });
    let best = liked.iter().flatten().map(|food| food.1).reduce(f32::max)?;
    // When it found no way to its favourite, it is less fussy next time.
    let retry_at = memory.retry_at.food;
    let is_fussy = age > retry_at + RETRY_AFTER || retry_at == 0;
    let will_do = |&(_, appeal): &(Patch, f32)| !is_fussy || appeal > best - FUSSINESS;
    let foods = liked.map(|food| Some(food.filter(will_do)?.0));
    (age >= retry_at).then_some(Errand::Food(foods))
}

fn nap(needs: &Needs, opinions: &Opinions, has_shelter: bool, laziness: f32) -> Option<Errand> {
    let [inside, outside] = [Deed::NapInShelter, Deed::NapOutside].map(|deed| opinions.of(deed));
    let in_shelter = has_shelter && inside > outside + 0.5 * (laziness - 0.7);
    let opinion = if in_shelter { inside } else { outside };
    let is_willing = opinion > Opinions::REFUSES || needs.tiredness >= 1.0;
    is_willing.then_some(Errand::Nap { in_shelter })
}
