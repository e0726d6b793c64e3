//! A renderer on OpenGL or WebGL2, for where Bevy could not set one up by itself.

use std::sync::Arc;

use bevy::{
    render::{
        renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper},
        settings::RenderCreation,
    },
    tasks::block_on,
};

/// Nothing waits here: only WebGPU answers these requests later, and it is not used.
pub fn find_adapter(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface>,
) -> Option<wgpu::Adapter> {
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        compatible_surface: surface,
        force_fallback_adapter: false,
    };
    block_on(instance.request_adapter(&options)).ok()
}

/// Asks no more of it than of WebGL2. Offered more, Bevy builds shaders that OpenGL cannot compile.
pub fn renderer(
    instance: wgpu::Instance,
    surface: Option<&wgpu::Surface>,
) -> Option<RenderCreation> {
    let adapter = find_adapter(&instance, surface)?;
    let wanted = wgpu::DeviceDescriptor {
        required_features: adapter.features()
            & wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES,
        required_limits: wgpu::Limits::downlevel_webgl2_defaults()
            .using_resolution(adapter.limits()),
        ..Default::default()
    };
    let (device, queue) = block_on(adapter.request_device(&wanted)).ok()?;
    Some(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
