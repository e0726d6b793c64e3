//! Bevy's camera for the stage, which follows the stage's lens.

use bevy::{
    camera::{CameraOutputMode, Viewport},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::cluster::GlobalClusterSettings,
    prelude::*,
    render::view::NoIndirectDrawing,
};

use super::Stage;
use crate::shell::{frame::Frame, graphics::Quality, light_theme::Lighting, theme};

/// Cameras draw in this order.
pub enum CameraOrder {
    Stage,
    Panels,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreStartup, spawn)
        .add_systems(Update, aim.in_set(Frame::Present));
}

impl Quality {
    pub(in crate::shell) fn multisampling(self) -> Msaa {
        match self {
            Self::Full => Msaa::Sample4,
            Self::Light => Msaa::Off,
        }
    }
}

#[derive(Component)]
struct StageCamera;

fn spawn(
    mut commands: Commands,
    quality: Res<Quality>,
    clusters: Option<ResMut<GlobalClusterSettings>>,
) {
    commands.spawn((
        StageCamera,
        Camera3d::default(),
        Camera {
            order: CameraOrder::Stage as isize,
            // The panels' camera shares this picture and sends it to the window.
            output_mode: CameraOutputMode::Skip,
            ..default()
        },
        quality.multisampling(),
        Tonemapping::None,
        DebandDither::Disabled,
        NoIndirectDrawing,
    ));
    // The stage has no point lights, and sorting none of them on the GPU still costs a pass.
    if let Some(mut clusters) = clusters {
        clusters.gpu_clustering = None;
    }
}

fn aim(
    stage: Res<Stage>,
    lighting: Res<Lighting>,
    camera: Single<(&mut Camera, &mut Transform, &mut Projection), With<StageCamera>>,
) {
    let (mut camera, mut pose, mut projection) = camera.into_inner();
    // Panels and the menu have no fill of their own: clearing is far cheaper than egui's shader.
    let page = if stage.area.is_empty() {
        theme::BACKGROUND
    } else {
        theme::PANEL
    };
    camera.clear_color = theme::bevy_colour(lighting.of(page)).into();
    *pose = stage.lens.pose;
    *projection = stage.lens.projection(stage.size());
    let Some(target) = camera
        .physical_target_size()
        .filter(|size| size.min_element() > 0)
    else {
        return;
    };
    let pixels = |point: Vec2| (point * stage.pixels_per_point).round().as_uvec2();
    let corner = pixels(stage.area.min).min(target - 1);
    camera.viewport = Some(Viewport {
        physical_position: corner,
        physical_size: pixels(stage.area.max).clamp(corner + 1, target) - corner,
        ..default()
    });
}
