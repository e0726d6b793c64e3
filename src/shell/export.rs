//! The Export dialog: the stage as a PNG, a stretch of the run as a GIF, the metrics as CSV.
//!
//! Each export replays the run on another thread, so the window goes on answering.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{
    capture::{Framing, LARGEST_SIDE, Studio},
    dialogs::Dialogs,
    film,
    frame::Output,
    graphics::Quality,
    stage::Stage,
    theme, widgets,
};
use crate::{
    algorithms::progress::Progress,
    lab::{
        clock::Clock,
        demo::Export,
        files,
        library::Library,
        refusal::Refusal,
        runner::{Runner, Until},
        running::Running,
        scene::Scene,
        session::{Notices, Session},
        task::Task,
        trace,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Exports>();
}

/// Makes the second app that draws an export's pictures.
#[derive(Resource, Clone, Copy)]
pub(super) struct AppBuilder(pub fn(Library, Output, Quality) -> App);

#[derive(Resource, Default)]
struct Exports(Vec<(PathBuf, Task<Result<(), Refusal>>)>);

#[derive(Clone, Copy)]
enum Format {
    Png,
    Gif,
    Csv,
    Own(Export),
}

/// The run as it was when the dialog opened, and what the person has chosen.
#[derive(Clone)]
struct Form {
    scene: Scene,
    library: Library,
    builder: AppBuilder,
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

impl Form {
    fn new(world: &World) -> Self {
        let (stage, session) = (world.resource::<Stage>(), world.resource::<Session>());
        let timeline = &session.timeline;
        let now = world.resource::<Clock>().tick();
        let rate = world.resource::<Running>().setup.rate() * session.transport.speed;
        Self {
            scene: timeline.whole_scene(),
            library: world.resource::<Library>().clone(),
            builder: *world.resource(),
            framing: Framing {
                size: stage.size().as_uvec2().min(UVec2::splat(LARGEST_SIDE)),
                quality: *world.resource(),
                steering: stage.steering,
                legend: true,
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
                        let file = path.clone();
                        let task = Task::spawn(move |progress| form.write(format, &file, progress));
                        world.resource_mut::<Exports>().0.push((path, task));
                    });
            }
        };
        for &own in self.scene.demo.exports {
            offer(self, ui, Format::Own(own), own.extension, own.about);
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

    fn write(self, format: Format, path: &Path, progress: &Progress) -> Result<(), Refusal> {
        let app = |quality| self.builder.0(self.library.clone(), Output::Picture, quality);
        match format {
            Format::Png => {
                let framing = Framing {
                    quality: Quality::Full,
                    ..self.framing
                };
                Studio::open(
                    app(framing.quality),
                    &self.scene,
                    self.now,
                    framing,
                    progress,
                )?
                .save_png(path)
            }
            Format::Gif => {
                let mut studio = Studio::open(
                    app(self.framing.quality),
                    &self.scene,
                    self.film_from,
                    self.framing,
                    progress,
                )?;
                let ticks =
                    self.film_from..=self.film_from + (self.film_seconds * self.rate).ceil() as u64;
                files::write_with(path, |out| {
                    film::write(&mut studio, ticks, self.rate, progress, out)
                })
            }
            Format::Own(own) => {
                let mut runner = Runner::start(&self.scene)?;
                runner.watch(Until::Tick(self.now), &progress.for_part(), |_| Ok(()))?;
                files::write_with(path, |out| (own.write)(&runner.world, out, progress))
            }
            Format::Csv => {
                let mut runner = Runner::start(&self.scene)?;
                progress.set_total(self.end);
                files::write_with(path, |out| {
                    trace::write(&mut runner, Until::Tick(self.end), progress, out)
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
