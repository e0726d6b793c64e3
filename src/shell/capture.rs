//! Pictures of the stage, drawn by the real renderer with no display.

use std::{io::Cursor, path::Path, sync::mpsc, time::Duration};

use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::{
        RenderApp,
        render_asset::RenderAssets,
        render_resource::{
            BufferDescriptor, BufferUsages, MapMode, PollType, TexelCopyBufferInfo,
            TexelCopyBufferLayout, TextureFormat, TextureUsages,
        },
        renderer::{RenderDevice, RenderQueue},
        texture::GpuImage,
    },
    time::TimeUpdateStrategy,
};
use image::RgbaImage;
use serde::{Deserialize, Serialize};

use super::{
    frame::Frame,
    graphics::Quality,
    stage::{Shaders, Stage, Steering},
};
use crate::{
    algorithms::progress::Progress,
    lab::{
        files,
        library::Origin,
        refusal::Refusal,
        scene::{Moment, Scene},
        session::{self, Controls, Notice, Notices, Playhead, Request, Session},
    },
    platform::{IS_BROWSER, background::sleep},
};

/// The longest side of a picture, in pixels.
pub const LARGEST_SIDE: u32 = 4096;
/// Layout, shaders and meshes each take a frame to follow the one before.
const FRAMES_TO_SETTLE: u32 = 3;
/// A shader that has not compiled by then never will.
const MOST_FRAMES_TO_SETTLE: u32 = 600;

/// What a picture shows, and how.
#[derive(Resource, Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Framing {
    /// In pixels.
    pub size: UVec2,
    pub quality: Quality,
    pub steering: Steering,
    pub legend: bool,
}

/// The moment between ticks that the next frame shows.
#[derive(Resource, Clone, Copy)]
struct Pose {
    blend: f32,
    /// Seconds since the last frame, unless this one stands alone.
    elapsed: Option<f32>,
}

/// An app of its own that draws one scene into an image.
pub struct Studio {
    app: App,
    image: Handle<Image>,
}

impl Studio {
    /// Opens the scene at `tick`, in an app that was built for pictures at the framing's quality.
    pub async fn open(
        mut app: App,
        scene: &Scene,
        tick: u64,
        framing: Framing,
        progress: &Progress,
    ) -> Result<Self, Refusal> {
        let format = TextureFormat::Rgba8UnormSrgb;
        let mut target = Image::new_target_texture(framing.size.x, framing.size.y, format, None);
        target.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let image = app.world_mut().resource_mut::<Assets<Image>>().add(target);
        let target = RenderTarget::from(image.clone());
        let aim_cameras = move |cameras: Query<Entity, With<Camera>>, mut commands: Commands| {
            cameras
                .iter()
                .for_each(|camera| _ = commands.entity(camera).insert(target.clone()));
        };
        app.insert_resource(framing)
            .insert_resource(Pose {
                blend: 1.0,
                elapsed: None,
            })
            // Long enough for egui's own fades to end in one frame.
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
                200,
            )))
            .add_systems(Startup, aim_cameras)
            .add_systems(Update, hold_pose.after(Frame::Drive).before(Frame::Draw));
        app.world_mut().resource_mut::<Stage>().steering = framing.steering;

        let mut studio = Self { app, image };
        let moment = Some(Moment { tick, digest: None });
        let show = Request::Show(
            Scene {
                moment,
                ..scene.clone()
            },
            Origin::Unsaved,
        );
        studio.carry_out([show, Request::Pause], progress).await?;
        let mut settled = 0;
        for _ in 0..MOST_FRAMES_TO_SETTLE {
            studio.app.update();
            // A browser loads shaders only between turns of its event loop.
            sleep(Duration::ZERO).await;
            let is_compiling = studio.app.world().resource::<Shaders>().are_compiling();
            settled = if is_compiling { 0 } else { settled + 1 };
            if settled == FRAMES_TO_SETTLE {
                return Ok(studio);
            }
        }
        Err(Refusal::new(
            "the graphics driver could not compile the shaders",
        ))
    }

    /// Draws the moment `ticks` into the run, `elapsed` seconds after the last frame.
    pub async fn draw(
        &mut self,
        ticks: f64,
        elapsed: f32,
        progress: &Progress,
    ) -> Result<(), Refusal> {
        let tick = ticks.ceil();
        self.carry_out([Request::Seek(tick as u64)], progress)
            .await?;
        let blend = (1.0 - (tick - ticks)) as f32;
        self.app
            .insert_resource(Pose {
                blend,
                elapsed: Some(elapsed),
            })
            .update();
        Ok(())
    }

    /// Whether the run has come to its natural end.
    pub fn is_over(&self) -> bool {
        let world = self.app.world();
        world
            .resource::<Session>()
            .timeline
            .recording()
            .is_over(world)
    }

    /// Drives the session without drawing, until it has done as asked.
    async fn carry_out(
        &mut self,
        requests: impl IntoIterator<Item = Request>,
        progress: &Progress,
    ) -> Result<(), Refusal> {
        let world = self.app.world_mut();
        requests
            .into_iter()
            .for_each(|request| world.resource_mut::<Controls>().send(request));
        while !session::is_settled(world) {
            session::drive(world, Duration::ZERO);
            progress.advance(0)?;
            if world.contains_resource::<session::Loading>() {
                sleep(Duration::from_millis(5)).await;
            }
        }
        let problem = world
            .resource_mut::<Notices>()
            .0
            .drain(..)
            .find_map(|notice| match notice {
                Notice::Problem(text) => Some(Refusal::new(text)),
                _ => None,
            });
        problem.map_or(Ok(()), Err)
    }

    /// The last frame drawn. Bevy's `Screenshot` would take two more frames to deliver it.
    pub async fn picture(&self) -> Result<RgbaImage, Refusal> {
        let renderer = self.app.sub_app(RenderApp).world();
        let (device, queue) = (
            renderer.resource::<RenderDevice>(),
            renderer.resource::<RenderQueue>(),
        );
        let image = renderer
            .resource::<RenderAssets<GpuImage>>()
            .get(&self.image);
        let texture = &image.ok_or(Refusal::new("nothing was drawn"))?.texture;
        let row = texture.width() as usize * 4;
        let padded_row = RenderDevice::align_copy_bytes_per_row(row);
        let buffer = device.create_buffer(&BufferDescriptor {
            label: Some("picture"),
            size: padded_row as u64 * u64::from(texture.height()),
            usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout = TexelCopyBufferLayout {
            bytes_per_row: Some(padded_row as u32),
            ..default()
        };
        let mut commands = device.create_command_encoder(&default());
        let copy = TexelCopyBufferInfo {
            buffer: &buffer,
            layout,
        };
        commands.copy_texture_to_buffer(texture.as_image_copy(), copy, texture.size());
        queue.submit([commands.finish()]);
        let (sender, mapped) = mpsc::channel();
        buffer.map_async(MapMode::Read, .., move |outcome| _ = sender.send(outcome));
        loop {
            // WebGL cannot be waited for, only asked again later.
            device.poll(if IS_BROWSER {
                PollType::Poll
            } else {
                PollType::wait_indefinitely()
            })?;
            match mapped.try_recv() {
                Ok(outcome) => break outcome?,
                Err(_) => sleep(Duration::from_millis(1)).await,
            }
        }

        let bytes = buffer.get_mapped_range(..);
        let rows: Vec<_> = bytes
            .chunks(padded_row)
            .map(|padded| &padded[..row])
            .collect();
        RgbaImage::from_raw(texture.width(), texture.height(), rows.concat())
            .ok_or(Refusal::new("the picture came back short"))
    }

    pub async fn save_png(&self, path: &Path) -> Result<(), Refusal> {
        let mut png = Cursor::new(Vec::new());
        let picture = image::DynamicImage::from(self.picture().await?).into_rgb8();
        picture.write_to(&mut png, image::ImageFormat::Png)?;
        files::write(path, png.get_ref())
    }
}

fn hold_pose(pose: Res<Pose>, mut playhead: ResMut<Playhead>) {
    playhead.blend = pose.blend;
    playhead.jumped = pose.elapsed.is_none();
    playhead.elapsed = pose.elapsed.unwrap_or(0.0);
}
