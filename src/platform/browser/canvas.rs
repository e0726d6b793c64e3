//! Draws a camera's picture straight on the canvas.
//!
//! Bevy would copy it to a texture that stands for the canvas, and wgpu would then copy that. Each
//! copy converts every pixel, and on a software renderer takes a quarter of the frame.

use bevy::{
    prelude::*,
    render::{
        renderer::{RenderContext, ViewQuery},
        view::ViewTarget,
    },
};
use wgpu::hal;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub fn show_in_window(
    view: ViewQuery<&ViewTarget>,
    mut pipeline: Local<Option<wgpu::RenderPipeline>>,
    mut context: RenderContext,
) {
    let (target, device) = (
        view.into_inner(),
        context.render_device().wgpu_device().clone(),
    );
    let pipeline = pipeline.get_or_insert_with(|| make_pipeline(&device));
    let picture = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[wgpu::BindGroupEntry {
            binding: 0,
            resource: wgpu::BindingResource::TextureView(target.main_texture_view()),
        }],
    });
    let canvas = canvas(&device, target.main_texture().size()).create_view(&default());
    let mut pass = context
        .command_encoder()
        .begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &canvas,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Load,
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..default()
        });
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &picture, &[]);
    pass.draw(0..3, 0..1);
}

fn canvas(device: &wgpu::Device, size: wgpu::Extent3d) -> wgpu::Texture {
    let description = wgpu::TextureDescriptor {
        label: Some("canvas"),
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    };
    let framebuffer = hal::gles::Texture::default_framebuffer(FORMAT);
    // SAFETY: the device was made on the canvas, whose framebuffer is always there, in this format.
    // Bevy keeps it the size of the window, as it does the camera's picture.
    unsafe { device.create_texture_from_hal::<hal::api::Gles>(framebuffer, &description) }
}

fn make_pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let shader = wgpu::include_wgsl!("../../../assets/shaders/canvas.wgsl");
    let module = &device.create_shader_module(shader);
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("canvas"),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: default(),
            targets: &[Some(FORMAT.into())],
        }),
        primitive: default(),
        depth_stencil: None,
        multisample: default(),
        multiview_mask: None,
        cache: None,
    })
}
