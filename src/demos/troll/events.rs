//! The events of the troll's life, and what caused each.

use super::{
    TrollState,
    creature::{Creature, Untold},
    errand::{Errand, News},
    narration,
    obeying::Orders,
    upbringing::{Lesson, Teacher, Upbringing},
};
use crate::{algorithms::troll::Deed, lab::prelude::*};

/// A shorter route is not worth an event.
const NOTED_STEPS: usize = 8;

const STATE: EventKind = EventKind::plain("state");
const FOUND: EventKind = EventKind::plain("found");
const REGROWTH: EventKind = EventKind::notable("regrowth");
pub const SURPRISE: EventKind = EventKind::notable("surprise");
const ROUTE: EventKind = EventKind::plain("route");
const DEED: EventKind = EventKind::plain("deed");
pub const LESSON: EventKind = EventKind::notable("lesson");
const SETTLING: EventKind = EventKind::notable("settling");
pub const BY_HAND: EventKind = EventKind::plain("by hand");

/// The latest events that later ones may go back to.
#[derive(Resource, Clone, Default, Serialize)]
pub struct Causes {
    pub errand: Option<EventId>,
    pub deed: Option<EventId>,
    pub lesson: Option<EventId>,
    pub painted: Vec<(IVec2, EventId)>,
}

pub fn has_news(untold: Single<&Untold>) -> bool {
    !untold.news.is_empty()
}

/// Writes the tick's news in the journal, each with its cause. A new kind of errand changes the State.
pub fn tell(
    mut untold: Single<&mut Untold>,
    troll: Single<Creature>,
    mut causes: ResMut<Causes>,
    mut upbringing: ResMut<Upbringing>,
    (clock, orders): (Res<Clock>, Res<Orders>),
    mut journal: ResMut<Journal>,
    mut next: ResMut<NextState<TrollState>>,
) {
    for news in std::mem::take(&mut untold.news) {
        let (kind, because) = match news {
            News::Routed { steps } if steps < NOTED_STEPS => continue,
            News::Turned(errand) => match errand.state() {
                _ if matches!(errand, Errand::Treat(_) | Errand::Spurn(_)) => {
                    (STATE, causes.errand)
                }
                TrollState::Flee => (STATE, causes.deed),
                TrollState::Forage => (STATE, causes.lesson),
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
            News::Spurned(food) => {
                let lesson = Deed::eating(food).and_then(|deed| upbringing.latest(deed));
                (LESSON, lesson.map(|lesson| lesson.event))
            }
            News::MappedAll | News::Claimed => (SETTLING, causes.errand),
        };
        if let News::Turned(errand) = news {
            next.set(errand.state());
        }
        let ordered = match news {
            News::Turned(errand) => orders.account(errand),
            _ => None,
        };
        let text = ordered.unwrap_or_else(|| narration::news(news, &troll));
        let event = journal.note_because(kind, text, because);
        match news {
            News::Turned(_) | News::Surprised { .. } => causes.errand = Some(event),
            News::Did(deed) => {
                causes.deed = Some(event);
                upbringing.record(Lesson {
                    deed,
                    teacher: Teacher::Experience,
                    opinion: troll.opinions.of(deed),
                    tick: clock.tick(),
                    event,
                });
            }
            News::FellIll(_) => causes.lesson = Some(event),
            _ => {}
        }
    }
}
