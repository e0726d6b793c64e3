//! The stage: the part of the window that Bevy's renderer draws for the open demo.
//!
//! A view describes each frame afresh on the [`Stage`]: where the camera is, then marks, labels
//! and a legend. Solid things are entities with a [`Prop`] and a surface.

mod aiming;
mod batch;
mod camera;
mod captions;
pub mod cells;
mod input;
mod lens;
mod marks_pass;
mod model;
mod specks;
mod surface;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Color32;

pub use self::{
    aiming::{Orbit, Steering},
    batch::{Batch, Mark, Spot},
    captions::Label,
    input::StageInput,
    lens::Lens,
    marks_pass::Shaders,
    model::Model,
    specks::LARGEST_SPECK,
    surface::{Finish, Prop, Solid, Surface, Surfaces},
};
pub(super) use self::{
    camera::CameraOrder,
    captions::{show_labels, show_legend},
};
use super::{frame::Frame, graphics::Quality, theme, widgets::Swatch};

const USUAL_SIZE: Vec2 = Vec2::new(928.0, 580.0);

pub(super) fn plugin(app: &mut App) {
    let quality = *app.world().resource::<Quality>();
    app.insert_resource(Stage::new(quality))
        .init_resource::<StageInput>()
        .add_plugins((
            aiming::plugin,
            camera::plugin,
            surface::plugin,
            marks_pass::plugin,
        ))
        .add_systems(Update, wipe.after(Frame::Drive).before(Frame::Draw));
}

/// What is on the stage this frame.
///
/// The world has y up. The screen is in points from the stage's top left corner, with y down.
#[derive(Resource)]
pub struct Stage {
    /// Marks in the world, hidden by surfaces in front of them. Later ones cover earlier ones.
    pub world: Batch,
    /// Marks on the screen, over everything in the world.
    pub screen: Batch,
    /// The colour behind everything.
    pub backdrop: Color32,
    /// How the person has moved an orbiting or zoomable camera.
    pub steering: Steering,
    /// The part of the screen that the legend must leave clear, if it is to be shown at all.
    pub subject: Option<Rect>,
    /// A question is open, so the view must leave out whatever gives its answer away.
    pub is_asking: bool,
    /// A lesson or a round of predictions is showing it, so the view must ask nothing of its own.
    pub is_presented: bool,
    /// Its colours are to be turned into the light theme's.
    pub(super) is_light: bool,
    offers: Vec<(String, Rect)>,
    /// What the demo's own cards, and then the legend, covered in the last frame.
    pub(super) cards: Vec<Rect>,
    kept: Vec<Arc<Batch>>,
    specks: Vec<specks::Corner>,
    labels: Vec<Label>,
    legend: Vec<(Swatch, String)>,
    /// The height of the strip that the legend takes from a flat stage, in points.
    legend_height: f32,
    lens: Lens,
    /// A 3D view has only part of the stage.
    is_shared: bool,
    /// Where the stage is in the window, in points.
    pub(super) area: Rect,
    pub(super) pixels_per_point: f32,
    quality: Quality,
}

impl Stage {
    fn new(quality: Quality) -> Self {
        Self {
            world: Batch::default(),
            screen: Batch::default(),
            backdrop: theme::BACKGROUND,
            steering: Steering::default(),
            subject: None,
            is_asking: false,
            is_presented: false,
            is_light: false,
            offers: Vec::new(),
            cards: Vec::new(),
            kept: Vec::new(),
            specks: Vec::new(),
            labels: Vec::new(),
            legend: Vec::new(),
            legend_height: 0.0,
            lens: Lens::default(),
            is_shared: false,
            area: Rect::default(),
            pixels_per_point: 1.0,
            quality,
        }
    }

    /// In points.
    pub fn size(&self) -> Vec2 {
        // A view draws once before the first layout, and needs a size that makes sense.
        if self.area.is_empty() {
            USUAL_SIZE
        } else {
            self.area.size().max(Vec2::ONE)
        }
    }

    /// Whether it is as narrow as an upright phone's, with no room for two things side by side.
    pub fn is_narrow(&self) -> bool {
        self.size().x < 480.0
    }

    /// The part of the screen that a flat picture can have: inside a margin, above the legend.
    pub fn room(&self) -> Rect {
        let margin = Vec2::splat((self.size().min_element() * 0.04).min(24.0));
        let corner = self.size() - margin - Vec2::Y * self.legend_height;
        Rect::from_corners(margin, corner.max(margin + 1.0))
    }

    /// The parts of the screen that are hidden by the legend and other cards.
    pub fn cards(&self) -> &[Rect] {
        &self.cards
    }

    /// Draws marks that were made earlier, under those of `world`. However many there are, they
    /// are sent to the renderer only once.
    pub fn show(&mut self, batch: &Arc<Batch>) {
        self.kept.push(batch.clone());
    }

    /// Text centred on a point of the world. Aim the camera first.
    pub fn label(&mut self, at: impl Spot, text: impl Into<String>) -> &mut Label {
        let at = self.project(at).unwrap_or(Vec2::NAN);
        self.screen_label(at, text)
    }

    /// Text centred on a point of the screen.
    pub fn screen_label(&mut self, at: Vec2, text: impl Into<String>) -> &mut Label {
        self.labels.push_mut(Label::new(at, text.into()))
    }

    /// Says what a colour or a shape means.
    pub fn legend(&mut self, swatch: Swatch, meaning: impl Into<String>) {
        self.legend.push((swatch, meaning.into()));
    }

    /// Like [`legend`](Self::legend), for what may be drawn many times.
    pub fn legend_once(&mut self, swatch: Swatch, meaning: &str) {
        if self.legend.iter().all(|(_, known)| known != meaning) {
            self.legend(swatch, meaning);
        }
    }

    /// Lets a click on this part of the screen stand for the option of a prediction that has this name.
    pub fn offer(&mut self, option: String, area: Rect) {
        self.offers.push((option, area));
    }

    /// Likewise for the unit square round a point of a flat world.
    pub fn offer_cell(&mut self, option: String, centre: Vec2) {
        let middle = self.project(centre).unwrap_or_default();
        self.offer(
            option,
            Rect::from_center_size(middle, Vec2::splat(self.scale())),
        );
    }

    pub(super) fn offers(&self) -> &[(String, Rect)] {
        &self.offers
    }

    /// A dark patch on level ground, for the quality that has no real shadows.
    pub fn blob_shadow(&mut self, at: Vec3, radius: f32) {
        if self.quality == Quality::Light {
            self.world
                .ground_disc(at, radius, Color32::from_black_alpha(110));
        }
    }
}

fn wipe(mut stage: ResMut<Stage>) {
    stage.world.clear();
    stage.screen.clear();
    stage.kept.clear();
    stage.specks.clear();
    stage.labels.clear();
    stage.legend.clear();
    stage.offers.clear();
    stage.backdrop = theme::BACKGROUND;
    stage.lens = Lens::default();
    stage.is_shared = false;
    stage.subject = None;
}
