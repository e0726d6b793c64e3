//! The statistics of one kind of event.

use std::{collections::BTreeMap, ops::RangeInclusive, time::Duration};

use bevy::prelude::World;
use bevy_egui::egui::Ui;
use egui_plot::{Bar, BarChart};

use crate::platform::Instant;
use crate::{
    algorithms::rhythm::{Companion, MOST_GAPS, Rhythm, companions, even_stretches, gaps, rhythm},
    lab::{
        session::{Playhead, Session},
        words::{figure, grouped, spaced},
    },
    shell::{panels::TickNames, theme, widgets},
};

/// While the run plays, the statistics are worked out this often.
const REFRESH: Duration = Duration::from_millis(500);
const BINS: u64 = 16;
const MOST_STRETCHES: usize = 6;

pub(super) struct Findings {
    kind: &'static str,
    revision: u64,
    made: Instant,
    /// The ticks whose events are still kept.
    span: RangeInclusive<u64>,
    count: u64,
    gaps: Vec<u64>,
    rhythm: Option<Rhythm>,
    stretches: Vec<RangeInclusive<u64>>,
    companions: Vec<Companion<&'static str>>,
}

impl Findings {
    fn new(world: &World, kind: &'static str) -> Self {
        let timeline = &world.resource::<Session>().timeline;
        let events = &timeline.history().events;
        let mut by_kind = BTreeMap::<_, Vec<_>>::new();
        events
            .all()
            .iter()
            .for_each(|event| by_kind.entry(event.kind.name).or_default().push(event.tick));
        let moments = by_kind.remove(kind).unwrap_or_default();
        let first = events
            .all()
            .front()
            .filter(|_| events.dropped() > 0)
            .map_or(0, |event| event.tick);
        let (span, stretches) = (first..=timeline.end(), even_stretches(&moments));
        let gaps = gaps(&moments);
        Self {
            kind,
            revision: world.resource::<Playhead>().revision,
            made: Instant::now(),
            count: moments.len() as u64,
            rhythm: rhythm(&gaps),
            gaps,
            companions: companions(&stretches, span.clone(), &Vec::from_iter(by_kind)),
            span,
            stretches,
        }
    }

    fn histogram(&self, ui: &mut Ui, names: TickNames) {
        let width = self
            .gaps
            .iter()
            .max()
            .map_or(1, |longest| longest / BINS + 1);
        let mut counts = [0.0; BINS as usize];
        self.gaps
            .iter()
            .for_each(|gap| counts[(gap / width) as usize] += 1.0);
        let (unit, ticks) = names.unit();
        let across = width as f64 / ticks;
        let bar = |(bin, count): (usize, f64)| {
            Bar::new((bin as f64 + 0.5) * across, count).width(across * 0.9)
        };
        let bars = counts
            .into_iter()
            .enumerate()
            .map(bar)
            .map(|bar| bar.fill(theme::ACCENT));
        let chart = widgets::plot("gaps")
            .x_axis_formatter(|mark, _| format!("{} {unit}", figure(mark.value)));
        chart.show(ui, |plot| {
            plot.bar_chart(BarChart::new("", bars.collect()).allow_hover(false))
        });
    }
}

/// Gives the start of the stretch that was clicked.
pub(super) fn show(
    world: &World,
    ui: &mut Ui,
    kind: &'static str,
    cache: &mut Option<Findings>,
) -> Option<u64> {
    let playhead = world.resource::<Playhead>();
    let is_stale = |known: &Findings| {
        known.revision != playhead.revision && (!playhead.playing || known.made.elapsed() > REFRESH)
    };
    cache.take_if(|known| known.kind != kind || is_stale(known));
    let (found, names) = (
        cache.get_or_insert_with(|| Findings::new(world, kind)),
        TickNames::of(world),
    );

    let between = |range: &RangeInclusive<u64>| {
        format!(
            "{} to {}",
            names.name(*range.start()),
            names.name(*range.end())
        )
    };
    widgets::readout(
        ui,
        &format!("From {}", between(&found.span)),
        grouped(found.count),
    );
    if found.gaps.is_empty() {
        return None;
    }
    widgets::section(ui, "Gaps between");
    found.histogram(ui, names);
    let (unit, ticks) = names.unit();
    let mean = found.gaps.iter().sum::<u64>() as f64 / found.gaps.len() as f64 / ticks;
    widgets::readout(ui, "Mean gap", format!("{} {unit}", figure(mean)));
    ui.label(match found.rhythm {
        Some(Rhythm::Even) => "Even: the gaps are more alike than chance would make them.",
        Some(Rhythm::Random) => "Random: no more even or bunched than chance would make them.",
        Some(Rhythm::Bunched) => "Bunched: they come in bursts, with long lulls.",
        Some(Rhythm::EveryTick) => "They come in every tick, so the gaps show no rhythm.",
        None => "Too few yet to call even, random or bunched.",
    });
    if found.gaps.len() > MOST_GAPS {
        let most = grouped(MOST_GAPS as u64);
        ui.label(widgets::dim(format!(
            "That is from the latest {most} gaps."
        )));
    }

    let mut clicked = None;
    if !found.stretches.is_empty() {
        widgets::section(ui, &format!("Even stretches · {}", found.stretches.len()));
    }
    for stretch in found.stretches.iter().rev().take(MOST_STRETCHES) {
        if ui.link(between(stretch)).clicked() {
            clicked = Some(*stretch.start());
        }
    }
    for Companion {
        kind,
        inside,
        expected,
    } in &found.companions
    {
        let (kind, expected) = (spaced(kind), figure((expected * 10.0).round() / 10.0));
        ui.label(format!("“{kind}” was unusually common in them: {inside} times, where {expected} would be usual."));
    }
    ui.separator();
    clicked
}
