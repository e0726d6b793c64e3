//! One number of an entity over the whole run, its past included.

use bevy::prelude::World;
use bevy_egui::egui::Ui;
use egui_plot::{Line, VLine};

use crate::{
    lab::{
        clock::Clock,
        entities::Id,
        input::Timed,
        inspection::Number,
        session::{Playhead, Session},
        watch::Watch,
    },
    shell::{
        panels::{TickNames, go_to},
        theme, widgets,
    },
};

/// What a plot is of. Any new action changes the run's count of them, or its last.
#[derive(PartialEq)]
struct Subject {
    id: Id,
    path: String,
    run: u64,
    actions: usize,
    last_action: Option<Timed>,
}

#[derive(Default)]
pub(super) struct NumberPlot(Option<(Subject, Watch)>);

impl NumberPlot {
    /// A click goes to that moment.
    pub fn show(&mut self, world: &mut World, ui: &mut Ui, id: Id, number: &Number) {
        let timeline = &world.resource::<Session>().timeline;
        let (actions, end) = (&timeline.recording().actions, timeline.end());
        let subject = Subject {
            id,
            path: number.path.clone(),
            run: world.resource::<Playhead>().run,
            actions: actions.len(),
            last_action: actions.last().cloned(),
        };
        self.0.take_if(|(known, _)| *known != subject);
        let start = || {
            (
                subject,
                Watch::start(timeline.whole_scene(), id, &number.path),
            )
        };
        let (_, watch) = self.0.get_or_insert_with(start);
        if watch.follow(end) {
            ui.ctx().request_repaint();
        }

        let (unit, ticks) = TickNames::of(world).unit();
        let measure = [&number.path, number.unit].join(" in ");
        let measure = measure.trim_end_matches(" in ");
        ui.label(widgets::dim(format!("{measure}, against time in {unit}")));
        let (now, detail) = (
            world.resource::<Clock>().tick(),
            ui.available_width() as usize,
        );
        let chart = widgets::plot("inside")
            .include_x(0.0)
            .include_x(end.max(1) as f64 / ticks);
        let shown = chart.include_y(number.value).show(ui, |plot| {
            for line in watch.lines(end, detail) {
                let points: Vec<_> = line
                    .iter()
                    .map(|&[tick, value]| [tick / ticks, value])
                    .collect();
                plot.line(widgets::series(0, Line::new("", points)));
            }
            if now < end {
                plot.vline(VLine::new("", now as f64 / ticks).color(theme::DIM));
            }
            plot.pointer_coordinate()
        });
        if let Some(point) = shown.inner.filter(|_| shown.response.clicked()) {
            go_to(world, ((point.x * ticks).round() as u64).min(end));
        }
    }
}
