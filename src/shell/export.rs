//! The Export dialog: the stage as a PNG, a stretch of the run as a GIF, the metrics as CSV.
//!
//! Each export replays the run in the background, so the window goes on answering.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use serde::{Deserialize, Serialize};

use super::{
    capture::{Framing, LARGEST_SIDE, Studio},
    dialogs::Dialogs,
    film,
    graphics::Quality,
    stage::Stage,
    theme, widgets,
};
use crate::{
    algorithms::progress::Progress,
    lab::{
        clock::Clock,
        files,
        refusal::Refusal,
        registry::Entry,
        runner::{Runner, Until},
        running::Running,
        scene::Scene,
        session::{Notices, Session},
        task::Task,
        trace,
    },
    platform::{Errand, background},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Exports>();
}

#[derive(Resource, Default)]
struct Exports(Vec<(PathBuf, Task<Result<(), Refusal>>)>);

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Format {
    Png,
    Gif,
    Csv,
    /// One of the demo's own exports, by its place among them.
    Own(usize),
}

/// One file to write.
#[derive(Serialize, Deserialize)]
pub(super) struct Order {
    form: Form,
    format: Format,
    path: PathBuf,
}

/// The run as it was when the dialog opened, and what the person has chosen.
#[derive(Clone, Serialize, Deserialize)]
struct Form {
    scene: Scene,
    framing: Framing,
    now: u64,
    end: u64,
    rate: f64,
    film_from: u64,
    film_seconds: f64,
}

pub(super) fn open_dialog(world: &mut World) {
    let mut form = Form::new(world);
    let origin = world.resource::<Session>().origin.clone();
    let mut dialogs = world.resource_mut::<Dialogs>();
    dialogs.start_beside(&origin);
    dialogs.show_modal("Export", move |world, ui| form.show(world, ui));
}

/// Has a file written in the background, with its progress on show.
pub(super) fn begin(
    world: &mut World,
    path: PathBuf,
    errand: impl Errand<Outcome = Result<(), Refusal>> + Send,
) {
    let task = Task::spawn(async move |progress| background::send(&errand, progress).await?);
    world.resource_mut::<Exports>().0.push((path, task));
}

impl Form {
    fn new(world: &World) -> Self {
        let (stage, session) = (world.resource::<Stage>(), world.resource::<Session>());
        let timeline = &session.timeline;
        let now = world.resource::<Clock>().tick();
        let rate = world.resource::<Running>().setup.rate() * session.transport.speed;
        Self {
            scene: timeline.whole_scene(),
            framing: Framing {
                size: stage.size().as_uvec2().min(UVec2::splat(LARGEST_SIDE)),
                quality: *world.resource(),
                steering: stage.steering,
                legend: true,
                is_light: stage.is_light,
                is_presented: false,
                is_asking: false,
            },
            now,
            end: timeline.end(),
            rate,
            film_from: now.saturating_sub((film::USUAL_SECONDS * rate) as u64),
            film_seconds: film::USUAL_SECONDS,
        }
    }

    fn show(&mut self, world: &mut World, ui: &mut Ui) {
        let mut offer = |form: &Self, ui: &mut Ui, format, extension, about: &str| {
            let label = format!("Save {}…", str::to_uppercase(extension));
            if widgets::row(ui, about, "", |ui| ui.button(label).clicked()) {
                let (form, name) = (
                    form.clone(),
                    format!("{}.{extension}", form.scene.demo.id()),
                );
                world
                    .resource_mut::<Dialogs>()
                    .save_file(&name, move |path, world| {
                        let order = Order {
                            form,
                            format,
                            path: path.clone(),
                        };
                        begin(world, path, order);
                    });
            }
        };
        for (place, own) in self.scene.demo.exports.iter().enumerate() {
            offer(self, ui, Format::Own(place), own.extension, own.about);
        }
        widgets::section(ui, "Picture");
        offer(self, ui, Format::Png, "png", "The stage at this moment");
        if self.scene.demo.has_clock() {
            widgets::section(ui, "Animation");
            self.choose_stretch(ui);
            offer(self, ui, Format::Gif, "gif", "A loop, at the present speed");
            widgets::section(ui, "Metrics");
            offer(self, ui, Format::Csv, "csv", "A row for every tick so far");
        }
    }

    fn choose_stretch(&mut self, ui: &mut Ui) {
        let slider = |label, unit, range| widgets::Slider {
            label,
            help: "",
            unit,
            range,
            whole: true,
            logarithmic: false,
        };
        let from =
            slider("From tick", "", (0.0, self.end.max(1) as f64)).show(ui, self.film_from as f64);
        self.film_from = from.map_or(self.film_from, |tick| tick as u64);
        self.film_seconds = slider("Length", "s", (1.0, 120.0))
            .show(ui, self.film_seconds)
            .unwrap_or(self.film_seconds);
    }
}

impl Order {
    pub(super) async fn write(
        &self,
        make_app: fn(&'static Entry, Quality) -> App,
        progress: &Progress,
    ) -> Result<(), Refusal> {
        let (form, path, scene) = (&self.form, &self.path, &self.form.scene);
        let open = |tick, quality| {
            let framing = Framing {
                quality,
                ..form.framing
            };
            Studio::open(
                make_app(scene.demo, quality),
                scene,
                tick,
                framing,
                progress,
            )
        };
        match self.format {
            Format::Png => open(form.now, Quality::Full).await?.save_png(path).await,
            Format::Gif => {
                let mut studio = open(form.film_from, form.framing.quality).await?;
                let last = form.film_from + (form.film_seconds * form.rate).ceil() as u64;
                film::save(
                    &mut studio,
                    form.film_from..=last,
                    form.rate,
                    progress,
                    path,
                )
                .await
            }
            Format::Own(place) => {
                let mut runner = Runner::start(scene)?;
                runner.watch(Until::Tick(form.now), &progress.for_part(), |_| Ok(()))?;
                let write = scene.demo.exports[place].write;
                files::write_with(path, |out| write(&runner.world, out, progress))
            }
            Format::Csv => {
                let mut runner = Runner::start(scene)?;
                progress.set_total(form.end);
                files::write_with(path, |out| {
                    trace::write(&mut runner, Until::Tick(form.end), progress, out, |_| ())
                })
            }
        }
    }
}

/// Shows the exports under way, and reports those that have ended.
pub(super) fn show_progress(world: &mut World, ui: &mut Ui) {
    world.resource_scope(|world, mut exports: Mut<Exports>| {
        exports.0.retain_mut(|(path, task)| {
            let mut notices = world.resource_mut::<Notices>();
            match task.poll() {
                Some(Ok(())) => notices.done(format!("Saved {}", path.display())),
                Some(Err(refusal)) => notices.problem(refusal),
                None => {
                    let label =
                        format!("Writing {}", path.file_name().unwrap_or_default().display());
                    return !widgets::notice(ui, theme::LINE, |ui| {
                        widgets::progress(ui, &label, task.progress())
                    });
                }
            }
            ui.ctx().request_repaint();
            false
        });
    });
}
