//! Everything that bevy_egui needs set or worked around, each with its reason. The keyboard has
//! a module of its own.

use bevy::{
    asset::{AssetEventSystems, load_internal_asset},
    camera::{CameraOutputMode, visibility::RenderLayers},
    core_pipeline::{tonemapping::Tonemapping, upscaling::upscaling},
    ecs::schedule::ScheduleLabel,
    prelude::*,
    render::{RenderApp, camera::CameraRenderGraph, render_resource::BlendState},
};
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet,
    PrimaryEguiContext, egui,
    render::{EGUI_SHADER_HANDLE, egui_pass, prepare_egui_pass},
};

use super::{frame::Output, graphics::Quality, stage::CameraOrder, theme};
use crate::platform::graphics::show_in_window;

pub(super) fn plugin(app: &mut App) {
    // Bindless textures make egui's shader several times slower on a software driver.
    app.add_plugins(EguiPlugin {
        bindless_mode_array_size: None,
    });
    // Its own shader is dear on a software driver.
    load_internal_asset!(
        app,
        EGUI_SHADER_HANDLE,
        "../../assets/shaders/panels.wgsl",
        Shader::from_wgsl
    );
    // A new glyph would otherwise reach the renderer a frame late, leaving a gap in the text.
    app.configure_sets(
        PostUpdate,
        EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
    );
    // The context would attach to the first camera, which is the stage's and has its viewport.
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings.auto_create_primary_context = false;
    app.add_systems(PreStartup, spawn_camera).add_systems(
        PreUpdate,
        (
            drop_unchanged_modifiers,
            tell_true_time.run_if(not(resource_equals(Output::Picture))),
        )
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
    let output = *app.world().resource();
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        let passes = (prepare_egui_pass, egui_pass);
        match output {
            Output::Window(_) => {
                renderer.add_systems(EguiOnly, (passes.chain(), show_in_window).chain())
            }
            _ => renderer.add_systems(EguiOnly, (passes.chain(), upscaling).chain()),
        };
    }
}

/// The panels' camera's passes. A 2D camera's own would clear a depth buffer and draw nothing.
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
struct EguiOnly;

/// It draws over the stage camera's picture, so the two must agree on multisampling.
fn spawn_camera(mut commands: Commands, quality: Res<Quality>) {
    let mut context = EguiContext::default();
    theme::apply(context.get_mut());
    commands.spawn((
        Camera2d,
        CameraRenderGraph::new(EguiOnly),
        Camera {
            order: CameraOrder::Panels as isize,
            clear_color: ClearColorConfig::None,
            // A second camera is blended into the window unless told that it covers all of it.
            output_mode: CameraOutputMode::Write {
                blend_state: Some(BlendState::REPLACE),
                clear_color: ClearColorConfig::None,
            },
            ..default()
        },
        quality.multisampling(),
        Tonemapping::None,
        RenderLayers::none(),
        PrimaryEguiContext,
        context,
    ));
}

/// bevy_egui reports the modifier keys every frame, and any event makes egui ask for another
/// frame, so a still window would never rest.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, *now) != *now,
        _ => true,
    });
}

/// Bevy dates a frame by when the last one was drawn, which after a rest is long ago. egui would
/// then take a click for a button held down, and ignore it.
fn tell_true_time(mut input: Single<&mut EguiInput>, time: Res<Time<Real>>) {
    input.time = Some(time.startup().elapsed().as_secs_f64());
}

/// A `Ui` over the whole window, for panels to be shown in.
pub(super) fn root_ui(world: &mut World) -> Option<egui::Ui> {
    let mut contexts = world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>();
    let ctx = contexts.single_mut(world).ok()?.get_mut().clone();
    let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background());
    let whole = whole.max_rect(ctx.viewport_rect());
    Some(egui::Ui::new(ctx, "root".into(), whole))
}
