//! WebGL2: on the page's canvas, or on one of a worker's own.

use bevy::{app::PluginGroupBuilder, prelude::*, render::settings::RenderCreation};
use wgpu::{DeviceType, Instance, InstanceDescriptor, SurfaceTarget, rwh};

pub use super::canvas::show_in_window;
use crate::platform::device;

/// How many shadow maps the sun can have.
pub const SHADOW_CASCADES: usize = 1;

/// The page has found that out already, and says so as the app starts.
pub fn device_type() -> Option<DeviceType> {
    Some(DeviceType::Other)
}

pub fn window_renderer(_: &World) -> RenderCreation {
    RenderCreation::default()
}

#[derive(Debug)]
struct WebDisplay;

impl rwh::HasDisplayHandle for WebDisplay {
    fn display_handle(&self) -> Result<rwh::DisplayHandle<'_>, rwh::HandleError> {
        Ok(rwh::DisplayHandle::web())
    }
}

/// WebGL2 has no adapter without a canvas, though nothing is ever drawn on this one.
pub fn picture_renderer() -> RenderCreation {
    let instance = Instance::new(InstanceDescriptor::new_with_display_handle(Box::new(
        WebDisplay,
    )));
    let canvas = web_sys::OffscreenCanvas::new(1, 1).ok();
    let surface = canvas.and_then(|it| {
        instance
            .create_surface(SurfaceTarget::OffscreenCanvas(it))
            .ok()
    });
    let renderer = surface.and_then(|surface| device::renderer(instance, Some(&surface)));
    renderer.expect("this browser cannot draw pictures in the background")
}

/// The page decides its size, and which keys and gestures are the browser's.
pub fn window(_size: UVec2) -> Window {
    Window {
        canvas: Some("canvas".into()),
        fit_canvas_to_parent: true,
        prevent_default_event_handling: false,
        ..default()
    }
}

pub fn without_window(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    plugins
}
