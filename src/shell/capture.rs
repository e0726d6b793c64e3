//! Pictures of the stage, drawn by the real renderer with no display.

use std::{io::Cursor, path::Path, sync::mpsc, time::Duration};

use bevy::{
    camera::{ImageRenderTarget, RenderTarget},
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
    light_theme::Lighting,
    stage::{Shaders, Stage, Steering},
    wake::Wake,
};
use crate::{
    algorithms::progress::Progress,
    lab::{
        clock::Clock,
        files,
        refusal::Refusal,
        running::Running,
        scene::{Moment, Scene},
        session::{self, Controls, Notice, Notices, Playhead, Request, Session},
        setup::{Changes, Setup},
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
    pub is_light: bool,
    /// As on the [`Stage`].
    pub is_presented: bool,
    pub is_asking: bool,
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
    /// Frames in a row that have had nothing to wait for.
    settled: u32,
    has_settled: bool,
}

#[derive(Resource)]
struct Target(ImageRenderTarget);

fn aim_cameras(cameras: Query<Entity, With<Camera>>, target: Res<Target>, mut commands: Commands) {
    for camera in &cameras {
        commands
            .entity(camera)
            .insert(RenderTarget::Image(target.0.clone()));
    }
}

impl Studio {
    /// With nothing open yet, in an app that was built for pictures at the framing's quality.
    pub(super) fn new(mut app: App, framing: Framing) -> Self {
        app.insert_resource(Pose {
            blend: 1.0,
            elapsed: None,
        })
        // Long enough for egui's own fades to end in one frame.
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            200,
        )))
        .add_systems(First, aim_cameras.run_if(resource_changed::<Target>))
        .add_systems(Update, hold_pose.after(Frame::Drive).before(Frame::Draw));
        let mut studio = Self {
            app,
            settled: 0,
            has_settled: false,
        };
        studio.frame(framing, 1.0);
        studio
    }

    /// `scale_factor` is in pixels for each point.
    fn frame(&mut self, framing: Framing, scale_factor: f32) {
        let world = self.app.world_mut();
        let before = world
            .get_resource::<Framing>()
            .zip(world.get_resource::<Target>());
        if before.is_none_or(|(old, target)| {
            (old.size, target.0.scale_factor) != (framing.size, scale_factor)
        }) {
            let mut image = Image::new_target_texture(
                framing.size.x,
                framing.size.y,
                TextureFormat::Rgba8UnormSrgb,
                None,
            );
            image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
            let handle = world.resource_mut::<Assets<Image>>().add(image);
            world.insert_resource(Target(ImageRenderTarget {
                handle,
                scale_factor,
            }));
            self.settled = 0;
        }
        world.insert_resource(framing);
        world.resource_mut::<Lighting>().is_light = framing.is_light;
        let mut stage = world.resource_mut::<Stage>();
        stage.steering = framing.steering;
        (stage.is_presented, stage.is_asking) = (framing.is_presented, framing.is_asking);
    }

    /// Asks for the scene, paused at `tick`.
    pub(super) fn load(&mut self, scene: &Scene, tick: u64) {
        let scene = Scene {
            moment: Some(Moment::at(tick)),
            ..scene.clone()
        };
        let mut controls = self.app.world_mut().resource_mut::<Controls>();
        controls.send(Request::Visit(scene));
        controls.send(Request::Pause);
        (self.settled, self.has_settled) = (0, false);
    }

    /// Changes how the run is seen, which is nobody's work and so is not kept.
    pub(super) fn restyle(&mut self, looks: impl FnOnce(&Setup) -> Changes) {
        let world = self.app.world_mut();
        if let Some(looks) = world
            .get_resource::<Running>()
            .map(|it| looks(&it.setup))
            .filter(|it| !it.is_empty())
        {
            _ = world.resource_scope(|world, mut session: Mut<Session>| {
                session.timeline.restyle(world, &looks)
            });
        }
    }

    /// Draws one frame, in step with a window's playhead. Gives whether it needs another.
    pub(super) fn keep_up(
        &mut self,
        framing: Framing,
        scale: f32,
        tick: u64,
        playhead: &Playhead,
    ) -> bool {
        self.frame(framing, scale);
        let world = self.app.world_mut();
        if world
            .get_resource::<Clock>()
            .is_some_and(|clock| clock.tick() != tick)
        {
            world.resource_mut::<Controls>().send(Request::Seek(tick));
        }
        world.insert_resource(Pose {
            blend: playhead.blend,
            elapsed: (self.has_settled && !playhead.jumped).then_some(playhead.elapsed),
        });
        self.update();
        let world = self.app.world_mut();
        world.resource_mut::<Notices>().0.clear();
        world.resource_mut::<Wake>().take_if_now() || self.settled < FRAMES_TO_SETTLE
    }

    fn update(&mut self) {
        self.app.update();
        let world = self.app.world();
        let is_waiting = world.resource::<Shaders>().are_compiling() || !session::is_settled(world);
        self.settled = if is_waiting {
            0
        } else {
            self.settled.saturating_add(1)
        };
        self.has_settled |= self.settled >= FRAMES_TO_SETTLE;
    }

    fn texture(&self) -> Option<&GpuImage> {
        let images = self
            .app
            .get_sub_app(RenderApp)?
            .world()
            .resource::<RenderAssets<GpuImage>>();
        images.get(&self.app.world().resource::<Target>().0.handle)
    }

    /// What it draws into, once that holds a whole picture of the scene.
    pub(super) fn settled_texture(&self) -> Option<GpuImage> {
        self.texture().filter(|_| self.has_settled).cloned()
    }

    /// Opens the scene at `tick`, and waits until it can be drawn.
    pub async fn open(
        app: App,
        scene: &Scene,
        tick: u64,
        framing: Framing,
        progress: &Progress,
    ) -> Result<Self, Refusal> {
        let mut studio = Self::new(app, framing);
        studio.load(scene, tick);
        studio.carry_out([], progress).await?;
        for _ in 0..MOST_FRAMES_TO_SETTLE {
            studio.update();
            // A browser loads shaders only between turns of its event loop.
            sleep(Duration::ZERO).await;
            if studio.has_settled {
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
        let texture = &self
            .texture()
            .ok_or(Refusal::new("nothing was drawn"))?
            .texture;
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

    pub async fn png(&self) -> Result<Vec<u8>, Refusal> {
        to_png(self.picture().await?)
    }

    pub async fn save_png(&self, path: &Path) -> Result<(), Refusal> {
        files::write(path, &self.png().await?)
    }
}

pub(super) fn to_png(picture: RgbaImage) -> Result<Vec<u8>, Refusal> {
    let mut png = Cursor::new(Vec::new());
    let picture = image::DynamicImage::from(picture).into_rgb8();
    picture.write_to(&mut png, image::ImageFormat::Png)?;
    Ok(png.into_inner())
}

fn hold_pose(pose: Res<Pose>, mut playhead: ResMut<Playhead>) {
    playhead.blend = pose.blend;
    playhead.jumped = pose.elapsed.is_none();
    playhead.elapsed = pose.elapsed.unwrap_or(0.0);
}
