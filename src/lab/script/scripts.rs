//! The scripts of one run: what each remembers, whether it has stopped, and its latest decisions.

use std::{mem, sync::Arc};

use bevy::prelude::*;

use super::{
    call::{Call, Reply},
    checks::metric_names,
    context::{MOST_MARKS, MOST_PRINTS, Mark},
    decision::Decision,
    fault::Fault,
    hook::Question,
    memory::Memory,
    source::Script,
};
use crate::lab::{
    interned::{Constant, Interned},
    journal::{EventKind, Journal},
    metrics::{Metric, Readings},
    random::Streams,
    work::Work,
};

/// Of one script in one tick. Later ones are made, but cannot be stepped through.
const MOST_DECISIONS: usize = 300;
/// In one run, however often its scripts are edited.
const MOST_METRICS: usize = 32;

/// A call takes as long as this many operations.
const CALL: u64 = 70;

/// A script has printed a line.
pub const PRINT: EventKind = EventKind::plain("print");
/// A script has stopped.
pub const FAULT: EventKind = EventKind::notable("script stopped");

/// Every run has this resource, and it is rewound with the rest. A script is known by its seat: the
/// path of the choice that switches it on.
#[derive(Resource, Clone)]
pub struct Scripts {
    seats: Vec<Seat>,
    streams: Streams,
    metrics: Vec<(Metric, Option<f64>)>,
    /// For the journal, at the end of the tick.
    news: Vec<(EventKind, String)>,
    has_news: bool,
}

/// One script that is switched on.
#[derive(Clone)]
#[doc(hidden)]
pub struct Seat {
    pub path: Constant,
    pub script: Script,
    /// Why it has stopped. It stays stopped until it is edited.
    pub fault: Option<Fault>,
    /// Those of the latest tick in which it made any.
    pub decisions: Vec<Arc<dyn Decision>>,
    /// That tick, and the one before it in which it made any.
    pub tick: u64,
    pub earlier: Option<u64>,
    /// What its latest call took, if it has made one since it was edited.
    pub operations: Option<u64>,
    marks: Vec<Mark>,
    memory: Memory,
    calls: u64,
    /// What this tick has brought so far.
    fresh: (Vec<Arc<dyn Decision>>, Vec<Mark>),
    sent: Option<Arc<dyn Decision>>,
}

impl Scripts {
    pub(in crate::lab) fn new(seed: u64) -> Self {
        Self {
            seats: Vec::new(),
            streams: Streams::new(seed),
            metrics: Vec::new(),
            news: Vec::new(),
            has_news: false,
        }
    }

    /// Takes the scripts that are now switched on. One that was on before keeps its memory.
    pub(in crate::lab) fn follow(&mut self, scripts: impl Iterator<Item = (Constant, Script)>) {
        let mut old = mem::take(&mut self.seats);
        for (path, script) in scripts {
            for name in metric_names(&script.code) {
                let [name, label] = [format!("{path}.{name}"), format!("{name} ({path})")];
                if self.metrics.len() < MOST_METRICS && self.metric(&name).is_none() {
                    let metric = Metric::new(Constant::intern(name), Constant::intern(label));
                    self.metrics.push((metric.outcome().headline(), None));
                }
            }
            let kept = old.extract_if(.., |seat| seat.path == path).next();
            let mut seat = kept.unwrap_or_else(|| Seat::new(path));
            if seat.script.code != script.code {
                (seat.fault, seat.operations) = (None, None);
            }
            seat.script = script;
            self.seats.push(seat);
        }
    }

    /// Whether the seat has a script, and it has not stopped.
    pub fn is_running(&self, seat: &str) -> bool {
        self.seat(seat).is_some_and(|seat| seat.fault.is_none())
    }

    /// The name of the seat's script, if it has one.
    pub fn name(&self, seat: &str) -> Option<&str> {
        Some(&self.seat(seat)?.script.name)
    }

    /// A sentence on why the seat's script has stopped, if it has.
    pub fn complaint(&self, seat: &str) -> Option<String> {
        let seat = self.seat(seat)?;
        Some(seat.fault.as_ref()?.told_of(&seat.script.name))
    }

    /// What the seat's latest call cost, in operations, the call itself included. A demo that asks
    /// many questions at once adds these up, and stops before it holds up a frame.
    pub fn cost(&self, seat: &str) -> u64 {
        let running = self.seat(seat).filter(|seat| seat.fault.is_none());
        running.map_or(0, |seat| CALL + seat.operations.unwrap_or(0))
    }

    /// What the seat's script marked in its latest tick.
    pub fn marks(&self, seat: &str) -> &[Mark] {
        self.seat(seat).map_or(&[], |seat| &seat.marks)
    }

    /// Calls the seat's script here and now, which suits a budget of up to 200,000 operations.
    /// There is no answer if the seat has no script or it has stopped, so have something to fall back on.
    pub fn ask<Q: Question>(&mut self, seat: &str, question: Q) -> Option<Q::Answer> {
        let (place, call) = self.call(seat, question)?;
        let reply = call.make();
        let has_room = self.seats[place].fresh.0.len() < MOST_DECISIONS;
        let kept = (has_room || reply.answer.is_err()).then(|| Arc::new(call) as _);
        self.take(place, kept, reply)
    }

    /// For a larger budget: calls it in the background. [`receive`](Self::receive) the answer in
    /// the next tick.
    pub fn send<Q: Question>(&mut self, seat: &str, question: Q, work: &mut Work) {
        if let Some((place, call)) = self.call(seat, question) {
            let seat = &mut self.seats[place];
            seat.sent = Some(Arc::new(call.clone()));
            work.ask(format!("{} is thinking", seat.script.name), call);
        }
    }

    /// The answer to what was [sent](Self::send) before this tick, if there is one.
    pub fn receive<Q: Question>(&mut self, seat: &str, work: &Work) -> Option<Q::Answer> {
        let reply = work.answer::<Reply<Q::Answer>>()?.clone();
        let place = self.seats.iter().position(|it| it.path == seat)?;
        let sent = self.seats[place].sent.take()?;
        self.take(place, Some(sent), reply)
    }

    #[doc(hidden)]
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    #[doc(hidden)]
    pub fn seat(&self, path: &str) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.path == path)
    }

    fn call<Q>(&self, path: &str, question: Q) -> Option<(usize, Call<Q>)> {
        let mut seats = self.seats.iter().enumerate();
        let (place, seat) = seats.find(|(_, seat)| seat.path == path && seat.fault.is_none())?;
        let call = Call {
            code: seat.script.code.clone(),
            question,
            memory: seat.memory.clone(),
            random: self.streams.fresh(path, seat.calls),
        };
        Some((place, call))
    }

    fn metric(&mut self, name: &str) -> Option<&mut Option<f64>> {
        let found = self.metrics.iter_mut().find(|(it, _)| it.name == name);
        found.map(|(_, value)| value)
    }

    fn take<A>(
        &mut self,
        place: usize,
        decision: Option<Arc<dyn Decision>>,
        mut reply: Reply<A>,
    ) -> Option<A> {
        for (name, value) in reply.effects.metrics {
            let name = format!("{}.{name}", self.seats[place].path);
            self.metric(&name)
                .into_iter()
                .for_each(|it| *it = Some(value));
        }
        let seat = &mut self.seats[place];
        if seat.operations.replace(reply.operations).is_some() {
            reply.greeting.clear();
        }
        let name = &seat.script.name;
        let prints = reply.greeting.iter().chain(&reply.effects.prints);
        let prints = prints.take((MOST_PRINTS + 1).saturating_sub(self.news.len()));
        (self.news).extend(prints.map(|text| (PRINT, format!("{name}: {text}"))));
        let (decisions, marks) = &mut seat.fresh;
        decisions.extend(decision);
        marks.extend(reply.effects.marks);
        marks.truncate(MOST_MARKS);
        seat.memory = reply.effects.memory;
        seat.calls += 1;
        self.has_news = true;
        let stop = |fault: Fault| {
            self.news.push((FAULT, fault.told_of(name)));
            seat.fault = Some(fault);
        };
        reply.answer.map_err(stop).ok()
    }

    /// After a tick or an action: tells the journal what scripts did in it.
    pub(in crate::lab) fn report(world: &mut World) {
        if !world.resource::<Self>().has_news {
            return;
        }
        let tick = world.resource::<Journal>().tick;
        let scripts = world.resource_mut::<Self>().into_inner();
        scripts.has_news = false;
        for seat in scripts.seats.iter_mut().filter(|it| !it.fresh.0.is_empty()) {
            let (decisions, marks) = mem::take(&mut seat.fresh);
            if seat.tick != tick && !seat.decisions.is_empty() {
                seat.earlier = Some(seat.tick);
                seat.decisions.clear();
            }
            seat.decisions.extend(decisions);
            (seat.tick, seat.marks) = (tick, marks);
        }
        for (kind, text) in mem::take(&mut scripts.news) {
            world.resource_mut::<Journal>().note(kind, text);
        }
    }

    pub(in crate::lab) fn measure(world: &mut World) {
        let metrics = &world.resource::<Self>().metrics;
        if !metrics.is_empty() {
            let metrics = metrics.clone();
            world.resource_mut::<Readings>().0.extend(metrics);
        }
    }

    /// Roughly what a checkpoint of it takes.
    pub(in crate::lab) fn bytes(&self) -> usize {
        let of = |it: &Seat| 2 * it.memory.bytes() + 512 * it.decisions.len() + 64 * it.marks.len();
        self.seats.iter().map(of).sum()
    }
}

impl Seat {
    fn new(path: Constant) -> Self {
        Self {
            path,
            script: Script::default(),
            fault: None,
            decisions: Vec::new(),
            tick: 0,
            earlier: None,
            operations: None,
            marks: Vec::new(),
            memory: Memory::default(),
            calls: 0,
            fresh: default(),
            sent: None,
        }
    }
}
