//! The render pass for the backdrop and the batches of marks, after the stage's opaque surfaces.

use std::{
    borrow::Cow,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use bevy::{
    asset::{load_internal_asset, uuid_handle},
    core_pipeline::{
        Core3d, Core3dSystems,
        core_3d::{CORE_3D_DEPTH_FORMAT, main_opaque_pass_3d, main_transparent_pass_3d},
    },
    mesh::VertexBufferLayout,
    prelude::*,
    render::{
        Extract, Render, RenderApp, RenderStartup, RenderSystems,
        camera::ExtractedCamera,
        render_phase::TrackedRenderPass,
        render_resource::{binding_types::*, *},
        renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery},
        view::{ViewDepthTexture, ViewTarget},
    },
};
use bytemuck::{Pod, Zeroable};

use super::{Batch, Stage, batch::Mark, specks::Corner};
use crate::shell::{graphics::Quality, light_theme::relit, theme::bevy_colour};

const SHADER: Handle<Shader> = uuid_handle!("0d6f4a52-7c3e-4c8b-8a55-2b9e41c7d0f3");
/// Keeps each buffer under the 128 MB that every adapter can bind, and splits no speck or mark.
const BUFFER_BYTES: usize = 960 << 16;
/// As many as indices of 16 bits can reach, at four corners each.
const MARKS_PER_DRAW: u32 = 1 << 14;

pub(super) fn plugin(app: &mut App) {
    load_internal_asset!(
        app,
        SHADER,
        "../../../assets/shaders/marks.wgsl",
        Shader::from_wgsl
    );
    let (quality, shaders) = (*app.world().resource::<Quality>(), Shaders::default());
    app.insert_resource(shaders.clone());
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        let draw = draw
            .after(main_opaque_pass_3d)
            .before(main_transparent_pass_3d);
        renderer
            .insert_resource(quality)
            .insert_resource(shaders)
            .init_resource::<Buffers>()
            .add_systems(RenderStartup, choose_feed)
            .add_systems(ExtractSchedule, upload)
            .add_systems(Render, report_shaders.in_set(RenderSystems::Cleanup))
            .add_systems(Core3d, draw.in_set(Core3dSystems::MainPass));
    }
}

/// Shaders compile in the background, and what needs one is missing from frames until it has.
#[derive(Resource, Clone, Default)]
pub struct Shaders(Arc<AtomicBool>);

impl Shaders {
    /// Whether a frame drawn now could lack something whose shader is not ready.
    pub fn are_compiling(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Bevy queues a compute pipeline even where there are no compute shaders, and it waits for ever.
fn report_shaders(cache: Res<PipelineCache>, device: Res<RenderDevice>, shaders: Res<Shaders>) {
    let can_compute = device.limits().max_compute_workgroup_size_x > 0;
    let mut waiting = cache
        .waiting_pipelines()
        .filter_map(|id| cache.pipelines().nth(id));
    let is_coming = |pipeline: &CachedPipeline| {
        can_compute
            || matches!(
                pipeline.descriptor,
                PipelineDescriptor::RenderPipelineDescriptor(_)
            )
    };
    shaders.0.store(waiting.any(is_coming), Relaxed);
}

/// How the vertex shader gets its mark. Instancing would suit any adapter, but a software driver
/// takes each instance for a draw of its own.
#[derive(Resource, Clone, Copy, PartialEq)]
enum Feed {
    Storage,
    /// A copy for each of the four corners, as WebGL2 has no storage buffers and no base vertex.
    Vertices,
}

fn choose_feed(mut commands: Commands, device: Res<RenderDevice>) {
    let has_storage = device.limits().max_storage_buffers_per_shader_stage > 0;
    commands.insert_resource(if has_storage {
        Feed::Storage
    } else {
        Feed::Vertices
    });
}

/// As in `marks.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ViewData {
    clip_from_world: [f32; 16],
    backdrop: [f32; 4],
    size: [f32; 2],
    pixels_per_point: f32,
    focal: f32,
    depth_bias: [f32; 4],
}

impl ViewData {
    fn world(stage: &Stage) -> Self {
        let pixels = stage.size() * stage.pixels_per_point;
        // Depth is 1 / distance in perspective, and falls evenly in a parallel view.
        let (factor, term) = if stage.lens.is_perspective() {
            (1.004, 0.0)
        } else {
            (1.0, 1e-4)
        };
        Self {
            clip_from_world: stage.lens.clip_from_world(stage.size()).to_cols_array(),
            backdrop: bevy_colour(if stage.is_light {
                relit(stage.backdrop)
            } else {
                stage.backdrop
            })
            .to_linear()
            .to_f32_array(),
            size: pixels.into(),
            pixels_per_point: stage.pixels_per_point,
            focal: stage.lens.clip_from_view(stage.size()).y_axis.y * pixels.y / 2.0,
            depth_bias: [factor, term, 0.0, 0.0],
        }
    }

    fn screen(stage: &Stage) -> Self {
        let size = stage.size();
        Self {
            clip_from_world: Mat4::orthographic_rh(0.0, size.x, size.y, 0.0, -1.0, 1.0)
                .to_cols_array(),
            focal: stage.pixels_per_point,
            depth_bias: [0.0, 1.0, 0.0, 0.0],
            ..Self::world(stage)
        }
    }
}

/// Some marks on the GPU.
struct Uploaded {
    buffer: Buffer,
    count: u32,
}

#[derive(Resource, Default)]
struct Buffers {
    is_light: bool,
    /// The views of the world and of the screen.
    views: Vec<Buffer>,
    /// Batches that outlast a frame, held so that their addresses go on identifying them.
    kept: Vec<(Arc<Batch>, Vec<Uploaded>)>,
    world: Vec<Uploaded>,
    screen: Vec<Uploaded>,
    specks: Vec<Uploaded>,
}

struct Gpu<'a> {
    device: &'a RenderDevice,
    queue: &'a RenderQueue,
}

impl Gpu<'_> {
    fn create(&self, size: usize, usage: BufferUsages) -> Buffer {
        self.device.create_buffer(&BufferDescriptor {
            label: Some("marks"),
            size: size as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    /// Fills the buffers that are large enough, and replaces the others.
    fn refill<T: Pod>(
        &self,
        old: Vec<Uploaded>,
        items: &[T],
        usage: BufferUsages,
    ) -> Vec<Uploaded> {
        let mut old = old.into_iter().map(|uploaded| uploaded.buffer);
        let upload = |items: &[T]| {
            let buffer = old
                .next()
                .filter(|buffer| buffer.size() >= size_of_val(items) as u64);
            let room = items.len().next_power_of_two() * size_of::<T>();
            let buffer = buffer.unwrap_or_else(|| self.create(room, usage));
            self.queue
                .write_buffer(&buffer, 0, bytemuck::cast_slice(items));
            Uploaded {
                buffer,
                count: items.len() as u32,
            }
        };
        items
            .chunks(BUFFER_BYTES / size_of::<T>())
            .map(upload)
            .collect()
    }
}

fn upload(
    stage: Extract<Res<Stage>>,
    mut buffers: ResMut<Buffers>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    feed: If<Res<Feed>>,
) {
    let gpu = Gpu {
        device: &device,
        queue: &queue,
    };
    let send = |old, marks: &[Mark]| match **feed {
        Feed::Storage => gpu.refill(old, marks, BufferUsages::STORAGE),
        Feed::Vertices => {
            let corners: Vec<_> = marks.iter().map(|&mark| [mark; 4]).collect();
            gpu.refill(old, &corners, BufferUsages::VERTEX)
        }
    };

    let refill = |old, marks: &[Mark]| match stage.is_light {
        true => send(old, &Vec::from_iter(marks.iter().map(|mark| mark.relit()))),
        false => send(old, marks),
    };
    let corners: Cow<_> = match stage.is_light {
        true => stage.specks.iter().map(|corner| corner.relit()).collect(),
        false => stage.specks[..].into(),
    };

    let Buffers {
        is_light,
        mut views,
        mut kept,
        world,
        screen,
        specks,
    } = std::mem::take(&mut *buffers);
    kept.retain(|_| is_light == stage.is_light);
    views.resize_with(2, || {
        gpu.create(size_of::<ViewData>(), BufferUsages::UNIFORM)
    });
    for (buffer, view) in views
        .iter()
        .zip([ViewData::world(&stage), ViewData::screen(&stage)])
    {
        queue.write_buffer(buffer, 0, bytemuck::bytes_of(&view));
    }
    let keep =
        |batch: &Arc<Batch>| match kept.iter().position(|(known, _)| Arc::ptr_eq(known, batch)) {
            Some(index) => kept.swap_remove(index),
            None => (batch.clone(), refill(Vec::new(), &batch.marks)),
        };
    *buffers = Buffers {
        is_light: stage.is_light,
        views,
        kept: stage.kept.iter().map(keep).collect(),
        world: refill(world, &stage.world.marks),
        specks: gpu.refill(specks, &corners, BufferUsages::VERTEX),
        screen: refill(screen, &stage.screen.marks),
    };
}

/// Of the view's bind group, and of the one for a storage buffer of marks.
fn layouts() -> [BindGroupLayoutDescriptor; 2] {
    [
        uniform_buffer_sized(false, None),
        storage_buffer_read_only_sized(false, None),
    ]
    .map(|entry| {
        let entries = BindGroupLayoutEntries::single(ShaderStages::VERTEX, entry);
        BindGroupLayoutDescriptor::new("marks", &entries)
    })
}

/// For the backdrop, the marks and the specks.
fn pipelines(feed: Feed, format: TextureFormat, quality: Quality) -> [RenderPipelineDescriptor; 3] {
    let blended = Some(BlendState::ALPHA_BLENDING);
    let [backdrop, mut marks, mut specks] =
        [("backdrop", None), ("mark", blended), ("speck", blended)]
            .map(|(name, blend)| pipeline(name, blend, format, quality));
    specks.vertex.buffers.push(Corner::layout());
    match feed {
        Feed::Storage => {
            marks.layout = layouts().into();
            marks.vertex.shader_defs.push("STORAGE".into());
        }
        Feed::Vertices => {
            use VertexFormat::{Float32x3, Float32x4, Uint32, Unorm8x4};
            let formats = [Float32x3, Uint32, Float32x3, Unorm8x4, Float32x4];
            let layout = VertexBufferLayout::from_vertex_formats(VertexStepMode::Vertex, formats);
            marks.vertex.buffers.push(layout);
        }
    }
    [backdrop, marks, specks]
}

fn pipeline(
    name: &str,
    blend: Option<BlendState>,
    format: TextureFormat,
    quality: Quality,
) -> RenderPipelineDescriptor {
    let [view, _] = layouts();
    RenderPipelineDescriptor {
        label: Some(name.to_owned().into()),
        layout: vec![view],
        vertex: VertexState {
            shader: SHADER,
            entry_point: Some(format!("{name}_vertex").into()),
            ..default()
        },
        fragment: Some(FragmentState {
            shader: SHADER,
            entry_point: Some(format!("{name}_fragment").into()),
            targets: vec![Some(ColorTargetState {
                format,
                blend,
                write_mask: ColorWrites::ALL,
            })],
            ..default()
        }),
        depth_stencil: Some(DepthStencilState {
            format: CORE_3D_DEPTH_FORMAT,
            depth_write_enabled: Some(false),
            depth_compare: Some(CompareFunction::GreaterEqual),
            stencil: default(),
            bias: default(),
        }),
        multisample: MultisampleState {
            count: quality.multisampling().samples(),
            ..default()
        },
        ..default()
    }
}

fn draw(
    view: ViewQuery<(&ExtractedCamera, &ViewTarget, &ViewDepthTexture)>,
    buffers: Res<Buffers>,
    cache: Res<PipelineCache>,
    quality: Res<Quality>,
    feed: Res<Feed>,
    mut queued: Local<Option<[CachedRenderPipelineId; 3]>>,
    mut quads: Local<Option<Buffer>>,
    mut context: RenderContext,
) {
    let (camera, target, depth) = view.into_inner();
    let pipelines = queued.get_or_insert_with(|| {
        let wanted = pipelines(*feed, target.main_texture_format(), *quality);
        wanted.map(|pipeline| cache.queue_render_pipeline(pipeline))
    });
    let ([Some(backdrop), Some(marks), Some(specks)], [world_view, screen_view]) = (
        pipelines.map(|id| cache.get_render_pipeline(id)),
        &buffers.views[..],
    ) else {
        return;
    };

    let quads = quads.get_or_insert_with(|| quad_indices(context.render_device()));
    let bind = |group: usize, buffer: &Buffer| {
        let layout = cache.get_bind_group_layout(&layouts()[group]);
        let entries = BindGroupEntries::single(buffer.as_entire_binding());
        (context.render_device()).create_bind_group("marks", &layout, &entries)
    };
    let [world_view, screen_view] = [world_view, screen_view].map(|view| bind(0, view));
    let storage = |marks: &Uploaded| (*feed == Feed::Storage).then(|| bind(1, &marks.buffer));
    let kept = buffers.kept.iter().flat_map(|(_, uploaded)| uploaded);
    let in_world: Vec<_> = kept
        .chain(&buffers.world)
        .map(|it| (it, storage(it)))
        .collect();
    let on_screen: Vec<_> = buffers.screen.iter().map(|it| (it, storage(it))).collect();

    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("marks"),
        color_attachments: &[Some(target.get_color_attachment())],
        depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
        ..default()
    });
    if let Some(viewport) = &camera.viewport {
        pass.set_camera_viewport(viewport);
    }
    pass.set_index_buffer(quads.slice(..), IndexFormat::Uint16);
    pass.set_render_pipeline(backdrop);
    pass.set_bind_group(0, &world_view, &[]);
    pass.draw(0..3, 0..1);
    draw_marks(&mut pass, marks, &in_world);
    for corners in &buffers.specks {
        pass.set_render_pipeline(specks);
        pass.set_vertex_buffer(0, corners.buffer.slice(..));
        pass.draw(0..corners.count, 0..1);
    }
    pass.set_bind_group(0, &screen_view, &[]);
    draw_marks(&mut pass, marks, &on_screen);
}

fn draw_marks<'a>(
    pass: &mut TrackedRenderPass<'a>,
    pipeline: &'a RenderPipeline,
    batches: &'a [(&Uploaded, Option<BindGroup>)],
) {
    pass.set_render_pipeline(pipeline);
    for (Uploaded { buffer, count }, storage) in batches {
        for first in (0..*count).step_by(MARKS_PER_DRAW as usize) {
            let indices = 0..(count - first).min(MARKS_PER_DRAW) * 6;
            if let Some(storage) = storage {
                pass.set_bind_group(1, storage, &[]);
                pass.draw_indexed(indices, first as i32 * 4, 0..1);
            } else {
                let start = u64::from(first) * size_of::<[Mark; 4]>() as u64;
                pass.set_vertex_buffer(0, buffer.slice(start..));
                pass.draw_indexed(indices, 0, 0..1);
            }
        }
    }
}

/// Two triangles for each four corners.
fn quad_indices(device: &RenderDevice) -> Buffer {
    let quad = |mark| [0, 1, 2, 2, 1, 3].map(|corner| (4 * mark + corner) as u16);
    let indices: Vec<_> = (0..MARKS_PER_DRAW).map(quad).collect();
    device.create_buffer_with_data(&BufferInitDescriptor {
        label: Some("quads"),
        contents: bytemuck::cast_slice(&indices),
        usage: BufferUsages::INDEX,
    })
}
