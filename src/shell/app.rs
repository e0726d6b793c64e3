//! Puts the app together, for a window, for pictures or for tests.

use bevy::{
    app::{PanicHandlerPlugin, PluginGroupBuilder},
    ecs::schedule::SingleThreadedExecutor,
    log::{Level, LogPlugin},
    pbr::PbrPlugin,
    prelude::*,
    render::{
        RenderPlugin,
        settings::{RenderCreation, WgpuSettings},
    },
    window::{ExitCondition, WindowCloseRequested},
    winit::WinitPlugin,
};

use super::{
    classroom::{self, worksheet::Sheet},
    draft_store, drops, egui_glue,
    export::Order,
    frame::{Frame, Output},
    graphics::Quality,
    keyboard, keys, layout, light_theme, opening, preferences, reload, second_stage, stage,
    tournament, view, wake,
};
use crate::{
    algorithms::progress::Progress,
    lab::{
        library::Library,
        refusal::Refusal,
        registry::{Entry, Registry},
        session,
    },
    platform::{Errand, graphics},
};

/// The whole program but its command line. It opens on the menu.
pub fn build(library: Library, output: Output, quality: Quality) -> App {
    build_on(library, output, quality, None)
}

/// `renderer` is another app's, to be shared.
fn build_on(
    library: Library,
    output: Output,
    quality: Quality,
    renderer: Option<RenderCreation>,
) -> App {
    let mut app = App::new();
    app.insert_resource(output)
        .insert_resource(quality)
        .add_plugins(engine(output, renderer));
    let order = (
        Frame::Input,
        Frame::Shortcuts,
        Frame::Drive,
        Frame::Draw,
        Frame::Present,
    );
    app.configure_sets(Update, order.chain())
        .add_plugins((
            session::plugin,
            egui_glue::plugin,
            keyboard::plugin,
            stage::plugin,
            view::plugin,
        ))
        .add_plugins((
            layout::plugin,
            keys::plugin,
            wake::plugin,
            opening::plugin,
            drops::plugin,
            tournament::plugin,
            classroom::plugin,
            light_theme::plugin,
            preferences::plugin,
            second_stage::plugin(beside_the_window),
            reload::plugin,
            draft_store::plugin,
        ))
        .add_systems(Update, drive.in_set(Frame::Drive))
        .add_systems(
            Last,
            session::flush
                .run_if(on_message::<AppExit>.or_else(on_message::<WindowCloseRequested>)),
        );
    for demo in library.demos.0 {
        (demo.simulation)(&mut app);
        demo.view.iter().for_each(|plugin| plugin(&mut app));
    }
    app.insert_resource(library);
    // A frame's systems are many and tiny: handing them between threads costs more than it saves.
    for world in app.sub_apps_mut().iter_mut().map(SubApp::world_mut) {
        for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
    if !matches!(output, Output::Window(_)) {
        app.finish();
        app.cleanup();
    }
    app
}

/// An app that draws one demo's stage into an image.
pub fn for_pictures(demo: &'static Entry, quality: Quality) -> App {
    build(library_of(demo), Output::Picture, quality)
}

fn beside_the_window(demo: &'static Entry, quality: Quality, renderer: RenderCreation) -> App {
    build_on(library_of(demo), Output::Picture, quality, Some(renderer))
}

fn library_of(demo: &'static Entry) -> Library {
    Library::for_user(Registry(std::slice::from_ref(demo)))
}

/// An export draws with a second app, which only this module can put together.
impl Errand for Order {
    type Outcome = Result<(), Refusal>;

    async fn perform(&self, progress: &Progress) -> Self::Outcome {
        self.write(for_pictures, progress).await
    }
}

impl Errand for Sheet {
    type Outcome = Result<(), Refusal>;

    async fn perform(&self, progress: &Progress) -> Self::Outcome {
        self.write(for_pictures, progress).await
    }
}

fn drive(world: &mut World) {
    let elapsed = world.resource::<Time<Real>>().delta();
    session::drive(world, elapsed);
}

fn engine(output: Output, renderer: Option<RenderCreation>) -> PluginGroupBuilder {
    let plugins = DefaultPlugins
        .build()
        .disable::<PanicHandlerPlugin>()
        .set(PbrPlugin {
            add_default_deferred_lighting_plugin: false,
            ..default()
        });
    let log = LogPlugin {
        level: Level::ERROR,
        // It complains of how Bevy lays out shadow maps that are never used here.
        filter: "wgpu_hal::gles=off".into(),
        ..default()
    };
    if let Output::Window(size) = output {
        let render = |app: &mut App| {
            let render_creation = graphics::window_renderer(app.world());
            app.add_plugins(RenderPlugin {
                render_creation,
                ..default()
            });
        };
        return (plugins.set(log).disable::<RenderPlugin>())
            .add_after::<RenderPlugin>(render)
            .set(WindowPlugin {
                primary_window: Some(graphics::window(size)),
                ..default()
            });
    }
    let render_creation = match output {
        Output::Nothing => WgpuSettings {
            backends: None,
            ..default()
        }
        .into(),
        _ => renderer.unwrap_or_else(graphics::picture_renderer),
    };
    let plugins = graphics::without_window(plugins)
        .disable::<WinitPlugin>()
        .set(WindowPlugin {
            primary_window: (output == Output::Nothing).then(Window::default),
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .set(RenderPlugin {
            render_creation,
            synchronous_pipeline_compilation: true,
            ..default()
        });
    // A process has one log, and an export runs a second app beside the window's.
    if bevy::log::tracing::dispatcher::has_been_set() || output == Output::Nothing {
        plugins.disable::<LogPlugin>()
    } else {
        plugins.set(log)
    }
}
