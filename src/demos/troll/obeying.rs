//! A troll whose errands a script chooses.

use std::sync::Arc;

use super::{
    Chooser, TrollSetup,
    creature::{CreatureItem, Intent, Needs, Opinions, RETRY_AFTER, Territory},
    errand::{Errand, Task},
    mind::{Mind, MindItem},
    narration,
    script::{self, Order, Recalled, SEAT, WORDS},
};
use crate::{algorithms::troll::Patch, lab::prelude::*};

/// Ticks for which it stands puzzled, after it finds no way to do as it was told.
const PUZZLED: u64 = 20;

/// What the script has told it to do, and how that went.
#[derive(Resource, Clone, Default)]
pub struct Orders {
    latest: Option<Given>,
    /// Those that it lately found no way to carry out, each with its age then.
    failures: Vec<(Errand, u64)>,
}

#[derive(Clone)]
struct Given {
    order: Order,
    errand: Errand,
    by: Arc<str>,
    code: Arc<str>,
    /// Its age when it found no way.
    failed_at: Option<u64>,
}

impl Orders {
    /// Its map shows no way to finish an errand.
    pub fn fail(&mut self, errand: Errand, age: u64) {
        if let Some(given) = self.latest.as_mut().filter(|it| it.errand == errand) {
            given.failed_at = Some(age);
            self.failures
                .retain(|&(_, then)| age < then.saturating_add(RETRY_AFTER));
            self.failures.push((errand, age));
        }
    }

    /// Drops an errand that was given by a script which has since been edited or switched off.
    pub fn follow(&mut self, setup: &TrollSetup, mind: &mut MindItem) {
        let is_stale =
            |it: &mut Given| setup.mind != Chooser::Script || it.code != setup.mind_script.code;
        let stale = self.latest.take_if(is_stale);
        if stale.is_some_and(|given| given.errand == mind.intent.errand) {
            mind.intent.task = Task::Choosing;
            mind.route.ahead.clear();
        }
    }

    /// A sentence on why it is on this errand, if the script is why.
    pub fn account(&self, errand: Errand) -> Option<String> {
        let given = self.latest.as_ref().filter(|it| it.errand == errand)?;
        let (by, goal) = (&given.by, narration::goal(errand));
        let said = match given.order.word() {
            Some(word) => format!("{by} says “{word}”"),
            None => format!("{by} names a square"),
        };
        Some(match (given.order, given.failed_at) {
            (Order::Explore, Some(_)) => {
                format!("{said}, but the troll has mapped all that it can reach.")
            }
            (_, Some(_)) => format!("{said}, but the troll's map shows no way to {goal}."),
            (Order::Wait, None) => format!("{said}, so the troll stays where it is."),
            (_, None) => format!("{said}, so the troll makes for {goal}."),
        })
    }
}

pub fn has_a_script(scripts: Res<Scripts>) -> bool {
    scripts.is_running(SEAT)
}

/// When it has nothing to do, tells the script how it feels and what its map shows, and takes up
/// the errand that the script gives.
pub fn ask_script(
    troll: Single<(&Position<Vec2>, &Needs, &Opinions, &Territory, Mind)>,
    mut orders: ResMut<Orders>,
    mut scripts: ResMut<Scripts>,
    setup: Res<TrollSetup>,
) {
    let (position, needs, opinions, territory, mut mind) = troll.into_inner();
    let (age, latest) = (mind.experience.age, orders.latest.as_ref());
    let failed_at = latest.and_then(|given| given.failed_at);
    let is_within = |ticks, then: u64| age.checked_sub(then).is_some_and(|since| since < ticks);
    if mind.intent.task != Task::Choosing || failed_at.is_some_and(|at| is_within(PUZZLED, at)) {
        return;
    }
    let Some(here) = mind.memory.square_at(position.0) else {
        return;
    };
    let (map, has_mapped_all) = (&mind.memory.map, mind.memory.has_mapped_all);
    let has_failed = |errand| {
        (orders.failures.iter()).any(|&(it, at)| it == errand && is_within(RETRY_AFTER, at))
    };
    let is_possible = |order: &Order| match *order {
        Order::Explore => !has_mapped_all,
        _ if has_failed(order.errand(here)) => false,
        Order::Eat(food) => map.knows_of(food),
        Order::Drink => map.knows_of(Patch::Spring),
        Order::NapInHut => map.knows_of(Patch::Shelter),
        Order::Nap | Order::Settle | Order::Wait | Order::Visit(_) => true,
    };
    let words = WORDS.map(|(_, order)| order);
    let question = script::Troll {
        square: here,
        age: age as f64 / f64::from(TrollSetup::RATE),
        needs: [needs.hunger, needs.thirst, needs.tiredness, needs.fear],
        opinions: words.map(|order| order.deed().map_or(0.0, |deed| opinions.of(deed))),
        possible: words.map(|order| is_possible(&order)),
        last: latest.map(|given| given.order),
        has_failed: failed_at.is_some(),
        illnesses: mind.experience.illnesses,
        frights: mind.experience.frights,
        mapped: map.known(),
        territory: territory.squares.len(),
        map: Arc::new(Recalled::round(map, here)),
    };
    let Script { name, code, .. } = &setup.mind_script;
    orders.latest = scripts.ask(SEAT, question).map(|order| {
        let errand = order.errand(here);
        let is_futile = order == Order::Explore && has_mapped_all;
        match is_futile {
            true => mind.intent.errand = errand,
            false => mind.take_up(errand),
        }
        Given {
            order,
            errand,
            by: name.as_str().into(),
            code: code.clone(),
            failed_at: is_futile.then_some(age),
        }
    });
}

/// What there is to say of the script just now, if anything.
pub fn narrate(troll: &CreatureItem, orders: &Orders, scripts: &Scripts) -> Option<String> {
    if let Some(complaint) = scripts.complaint(SEAT) {
        return Some(format!("{complaint} Instinct takes over."));
    }
    let Intent { errand, task, .. } = *troll.intent;
    let is_busy = matches!(task, Task::Staying(_)) && !matches!(errand, Errand::Visit(_));
    orders
        .account(errand)
        .filter(|_| !is_busy && troll.legs.halted == 0)
}
