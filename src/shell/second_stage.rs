//! A second run on show beside the first.
//!
//! A world holds one run, and a view dresses that. So the other is played by an app of its own,
//! which shares the window's graphics device and draws into a texture that egui shows as it is.

use std::sync::{Arc, OnceLock};

use bevy::{
    asset::uuid_handle,
    prelude::*,
    render::{
        Extract, RenderApp, RenderStartup, render_asset::RenderAssets, renderer::RenderInstance,
        settings::RenderCreation, texture::GpuImage,
    },
};
use bevy_egui::{
    EguiTextureHandle, EguiUserTextures,
    egui::{self, Ui},
};

use super::{
    capture::{Framing, Studio},
    frame::Frame,
    graphics::Quality,
    light_theme::Lighting,
    stage::Stage,
    theme,
    wake::Wake,
};
use crate::lab::{
    clock::Clock,
    registry::Entry,
    running::Running,
    session::{Playhead, Session},
    settings::Applies,
};

/// Stands for the other app's texture, in this one.
const PICTURE: Handle<Image> = uuid_handle!("8c1f0b7e-5d2a-4e69-b3c4-71a9e2d6f058");

/// Makes an app for pictures of a demo, on a renderer that is there already.
pub(super) type MakeApp = fn(&'static Entry, Quality, RenderCreation) -> App;

pub(super) fn plugin(make_app: MakeApp) -> impl Plugin {
    move |app: &mut App| {
        let instance = Arc::new(OnceLock::new());
        app.insert_resource(SecondStage {
            area: None,
            texture: None,
            instance: instance.clone(),
            make_app,
        })
        .insert_non_send(Other(None))
        .add_systems(Update, draw.after(Frame::Present));
        if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
            let lend = move |own: Res<RenderInstance>| _ = instance.set(own.clone());
            renderer
                .add_systems(RenderStartup, lend)
                .add_systems(ExtractSchedule, take_texture);
        }
    }
}

#[derive(Resource)]
struct SecondStage {
    /// Where it was shown in the last frame, if it was.
    area: Option<egui::Rect>,
    texture: Option<GpuImage>,
    instance: Arc<OnceLock<RenderInstance>>,
    make_app: MakeApp,
}

/// With the [`Playhead::run`] that it stands beside.
struct Other(Option<(Studio, u64)>);

/// Shows whichever of a run and its twin is not on the stage.
pub(super) fn show(world: &mut World, ui: &Ui, area: egui::Rect) {
    let id = world
        .resource_mut::<EguiUserTextures>()
        .add_image(EguiTextureHandle::Weak(PICTURE.id()));
    let mut second = world.resource_mut::<SecondStage>();
    let (before, is_drawn) = (second.area.replace(area), second.texture.is_some());
    let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
    match is_drawn {
        true => ui.painter().image(id, area, whole, egui::Color32::WHITE),
        false => ui.painter().rect_filled(area, 0.0, theme::BACKGROUND),
    };
    if before.is_none() && !is_drawn {
        world.resource_mut::<Wake>().now();
    }
}

fn renderer(world: &World) -> Option<RenderCreation> {
    fn own<R: Resource + Clone>(world: &World) -> Option<R> {
        world.get_resource().cloned()
    }
    let instance = world.resource::<SecondStage>().instance.get()?.clone();
    Some(RenderCreation::manual(
        own(world)?,
        own(world)?,
        own(world)?,
        own(world)?,
        instance,
    ))
}

fn draw(world: &mut World) {
    let area = world
        .resource_mut::<SecondStage>()
        .area
        .take()
        .filter(|area| area.size().min_elem() >= 4.0);
    let kept = world.non_send_mut::<Other>().0.take();
    let drawn = area.and_then(|area| follow(world, kept, area));
    world.resource_mut::<SecondStage>().texture = drawn
        .as_ref()
        .and_then(|(studio, _)| studio.settled_texture());
    world.non_send_mut::<Other>().0 = drawn;
}

fn follow(
    world: &mut World,
    kept: Option<(Studio, u64)>,
    area: egui::Rect,
) -> Option<(Studio, u64)> {
    let (session, playhead, stage) = (
        world.get_resource::<Session>()?,
        world.resource::<Playhead>(),
        world.resource::<Stage>(),
    );
    let (other, scale) = (session.other_timeline()?, stage.pixels_per_point);
    let framing = Framing {
        size: (Vec2::new(area.width(), area.height()) * scale)
            .round()
            .as_uvec2(),
        quality: *world.resource(),
        steering: stage.steering,
        legend: false,
        is_light: world.resource::<Lighting>().is_light,
        is_presented: false,
        is_asking: false,
    };
    let tick = world.resource::<Clock>().tick();
    let (mut studio, run) = match kept {
        Some((studio, run)) => (studio, Some(run)),
        None => {
            let app = (world.resource::<SecondStage>().make_app)(
                session.demo(),
                framing.quality,
                renderer(world)?,
            );
            (Studio::new(app, framing), None)
        }
    };
    if run != Some(playhead.run) {
        studio.load(&other.whole_scene(), tick);
    }
    let setup = &world.resource::<Running>().setup;
    studio.restyle(|own| {
        let mut looks = own.changes_to(setup);
        looks.retain(|path, value| {
            setup.effect(&[(path.clone(), value.clone())].into()) == Applies::View
        });
        looks
    });
    let (is_busy, run) = (studio.keep_up(framing, scale, tick, playhead), playhead.run);
    if is_busy {
        world.resource_mut::<Wake>().now();
    }
    Some((studio, run))
}

fn take_texture(second: Extract<Res<SecondStage>>, mut images: ResMut<RenderAssets<GpuImage>>) {
    match &second.texture {
        Some(texture) => _ = images.insert(PICTURE.id(), texture.clone()),
        None => _ = images.remove(PICTURE.id()),
    }
}
