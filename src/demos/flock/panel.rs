//! What the side panel says of evolution, and the cards and charts over the stage.

use super::{
    Flock, FlockSetup, Viewpoint,
    birds::{Bird, Genome},
    charts,
    evolution::{Population, urge_name},
    lineage::Lineage,
    test_flight,
    watch::Watch,
};
use crate::{
    algorithms::flock::{TICK, Urge},
    shell::{frame::Output, prelude::*},
};

/// The least room in which all five genes are charted side by side, and in which any is, in points.
const FIVE_ABREAST: f32 = 820.0;
const LEAST_HEIGHT: f32 = 130.0;

pub(super) fn plugin(app: &mut App) {
    app.show::<Flock>()
        .resource::<ChosenGene>()
        .on_input(use_keys)
        .details(details)
        .overlay(overlay);
}

/// The one that is charted where there is room for only one.
#[derive(Resource)]
struct ChosenGene(Urge);

impl Default for ChosenGene {
    fn default() -> Self {
        Self(Urge::Ground)
    }
}

fn switch_view(controls: &mut Controls) {
    controls.edit::<Flock>(|setup| {
        setup.camera = match setup.camera {
            Viewpoint::Sky => Viewpoint::Evolution,
            Viewpoint::Evolution => Viewpoint::Sky,
        }
    });
}

fn use_keys(mut input: ResMut<StageInput>, mut controls: ResMut<Controls>) {
    if input.take(Key::V) {
        switch_view(&mut controls);
    }
}

fn details(
    InMut(ui): InMut<Ui>,
    population: Res<Population>,
    lineage: Res<Lineage>,
    mut chosen: ResMut<ChosenGene>,
) {
    widgets::section(ui, "Lifespan by generation");
    charts::lifespans(ui, &population);
    widgets::section(ui, "A gene's spread over time");
    charts::chosen_spread(ui, &lineage, &mut chosen.0, widgets::PLOT_HEIGHT + 20.0);
    ui.label(widgets::dim(charts::KEY));
}

fn overlay(
    InMut(ui): InMut<Ui>,
    birds: InOrder<(&Bird, &Genome)>,
    (setup, lineage, watch): (Res<FlockSetup>, Res<Lineage>, Res<Watch>),
    (stage, output): (Res<Stage>, Res<Output>),
    (mut controls, mut chosen): (ResMut<Controls>, ResMut<ChosenGene>),
) {
    let is_sky = setup.camera == Viewpoint::Sky;
    let followed = watch.followed().filter(|_| is_sky);
    if let Some((id, (bird, genome))) = followed.and_then(|id| Some((id, birds.get(id)?))) {
        return bird_card(ui, &stage, id, bird, genome);
    }
    let mut top = widgets::page(ui, Rect::new(12.0, 10.0, stage.size().x - 12.0, 38.0));
    top.horizontal(|ui| {
        let (text, help) = match is_sky {
            true => ("See how they have evolved", "The founders beside the present flock (V)"),
            false => ("‹ Back to the sky", "The whole flock (V)"),
        };
        let button = |ui: &mut Ui| widgets::with_help(ui.button(text), help).clicked();
        if *output != Output::Picture && widgets::card(ui, egui::Frame::NONE, button).inner {
            switch_view(&mut controls);
        }
        if !is_sky {
            ui.label(match stage.size().x < FIVE_ABREAST {
                true => "The same test flight for each",
                false => "A test flight: each bird crosses the same hills alone, with only its genes to keep it up.",
            });
        }
    });
    let room = test_flight::arrange(stage.size()).1;
    if !is_sky && room.height() > LEAST_HEIGHT {
        let mut page = widgets::page(ui, room);
        page.spacing_mut().item_spacing.y = 4.0;
        genes(&mut page, &lineage, &mut chosen.0, room.size());
    }
}

fn genes(ui: &mut Ui, lineage: &Lineage, chosen: &mut Urge, room: Vec2) {
    if room.x < FIVE_ABREAST {
        charts::chosen_spread(ui, lineage, chosen, room.y - 70.0);
        ui.label(widgets::dim(charts::KEY));
        return;
    }
    ui.columns(Urge::ALL.len(), |columns| {
        for (ui, urge) in columns.iter_mut().zip(Urge::ALL) {
            ui.vertical_centered(|ui| ui.label(charts::heading(lineage, urge)));
            charts::spread(ui, lineage, urge, room.y - 46.0);
        }
    });
    ui.vertical_centered(|ui| ui.label(widgets::dim(charts::KEY)));
}

/// A column in the corner or, on a narrow stage, a strip that keeps clear of the middle.
fn bird_card(ui: &mut Ui, stage: &Stage, id: Id, bird: &Bird, genome: &Genome) {
    let width = if stage.is_narrow() {
        stage.size().x - 32.0
    } else {
        170.0
    };
    widgets::corner_card(ui, width, |ui| {
        let age = bird.age as f32 * TICK;
        ui.label(widgets::strong(format!(
            "Bird {}, aged {age:.0} s",
            id.index()
        )));
        let genes = |ui: &mut Ui| {
            for (urge, gene) in Urge::ALL.into_iter().zip(genome.genes().0) {
                let text = widgets::strong(format!("{} {gene:.2}", urge_name(urge)));
                ui.add(egui::Label::new(text.color(theme::DATA[urge as usize])).extend());
            }
        };
        match stage.is_narrow() {
            true => ui.horizontal_wrapped(genes),
            false => ui.vertical(genes),
        };
    });
}
