//! Puts the app together, for a window, for pictures or for tests.

use bevy::{
    app::{PanicHandlerPlugin, PluginGroupBuilder, TerminalCtrlCHandlerPlugin},
    ecs::schedule::SingleThreadedExecutor,
    log::{Level, LogPlugin},
    pbr::PbrPlugin,
    prelude::*,
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin, settings::WgpuSettings},
    window::{ExitCondition, WindowCloseRequested},
    winit::WinitPlugin,
};

use super::{
    draft_store, egui_glue,
    export::AppBuilder,
    frame::{Frame, Output},
    graphics::Quality,
    keyboard, keys, layout, opening, reload, stage, view, wake,
};
use crate::lab::{library::Library, session};

/// The whole program but its command line. It opens on the menu.
pub fn build(library: Library, output: Output, quality: Quality) -> App {
    let mut app = App::new();
    app.insert_resource(output)
        .insert_resource(quality)
        .insert_resource(AppBuilder(build))
        .add_plugins(engine(output));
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

fn drive(world: &mut World) {
    let elapsed = world.resource::<Time<Real>>().delta();
    session::drive(world, elapsed);
}

fn engine(output: Output) -> PluginGroupBuilder {
    let plugins = DefaultPlugins
        .build()
        .disable::<PanicHandlerPlugin>()
        .set(PbrPlugin {
            add_default_deferred_lighting_plugin: false,
            ..default()
        });
    let log = LogPlugin {
        level: Level::ERROR,
        filter: String::new(),
        ..default()
    };
    if let Output::Window(size) = output {
        let window = Window {
            title: "Glassbox".into(),
            name: Some("glassbox".into()),
            resolution: size.into(),
            ..default()
        };
        return plugins.set(log).set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        });
    }
    let mut renderer = WgpuSettings::default();
    renderer.backends = renderer.backends.filter(|_| output != Output::Nothing);
    let plugins = plugins
        .disable::<WinitPlugin>()
        .disable::<PipelinedRenderingPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>()
        .set(WindowPlugin {
            primary_window: (output == Output::Nothing).then(Window::default),
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .set(RenderPlugin {
            render_creation: renderer.into(),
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
