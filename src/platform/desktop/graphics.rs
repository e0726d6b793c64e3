//! Vulkan, Metal or Direct3D, and OpenGL where there is none of those.

use std::sync::LazyLock;

pub use bevy::core_pipeline::upscaling::upscaling as show_in_window;
use bevy::{
    app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin},
    prelude::*,
    render::{
        pipelined_rendering::PipelinedRenderingPlugin,
        settings::{RenderCreation, WgpuSettings},
    },
    winit::DisplayHandleWrapper,
};
use wgpu::{Backends, DeviceType, Instance, InstanceDescriptor};

use crate::platform::device;

/// How many shadow maps the sun can have.
pub const SHADOW_CASCADES: usize = 3;

static DRIVER: LazyLock<Option<(Backends, DeviceType)>> = LazyLock::new(|| {
    let allowed = Backends::from_env().unwrap_or(Backends::all());
    [Backends::PRIMARY, Backends::GL]
        .into_iter()
        .find_map(|kind| {
            let instance = Instance::new(InstanceDescriptor {
                backends: kind & allowed,
                ..InstanceDescriptor::new_without_display_handle_from_env()
            });
            let adapter = device::find_adapter(&instance, None)?;
            Some((kind & allowed, adapter.get_info().device_type))
        })
});

/// What draws here, if anything can.
pub fn device_type() -> Option<DeviceType> {
    DRIVER.map(|(_, device)| device)
}

/// For the window, whose event loop must be in `world` already.
pub fn window_renderer(world: &World) -> RenderCreation {
    // OpenGL must be told of the display before it can show anything there.
    let display = world.resource::<DisplayHandleWrapper>().0.clone();
    renderer(InstanceDescriptor::new_with_display_handle_from_env(
        Box::new(display),
    ))
}

pub fn picture_renderer() -> RenderCreation {
    renderer(InstanceDescriptor::new_without_display_handle_from_env())
}

fn renderer(for_open_gl: InstanceDescriptor) -> RenderCreation {
    match DRIVER.map(|(backends, _)| backends) {
        Some(Backends::GL) => {
            let instance = Instance::new(InstanceDescriptor {
                backends: Backends::GL,
                ..for_open_gl
            });
            device::renderer(instance, None).expect("the OpenGL driver cannot draw on this display")
        }
        backends => RenderCreation::from(WgpuSettings {
            backends,
            ..default()
        }),
    }
}

pub fn window(size: UVec2) -> Window {
    Window {
        title: "Glassbox".into(),
        name: Some("glassbox".into()),
        resolution: size.into(),
        ..default()
    }
}

/// Leaves out what only a process's one window may have.
pub fn without_window(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    plugins
        .disable::<PipelinedRenderingPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>()
}
