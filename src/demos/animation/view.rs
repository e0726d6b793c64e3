//! Draws the page being drawn on, the page that plays, and the thumbnails.

use super::{
    Animation, AnimationSetup, Circle,
    editor::Tool,
    layout::{Layout, Pane},
    sim::{Playback, PlayingCircle, Spare},
};
use crate::shell::prelude::*;

pub(super) const PAPER: Color32 = theme::CARD;
/// How many earlier frames show through, and how much of the one after it each keeps.
const GHOSTS: usize = 6;
const FADE: f32 = 0.6;

pub(super) fn plugin(app: &mut App) {
    app.show::<Animation>().on_draw(draw).locate(locate);
}

fn locate(entity: EntityRef, world: &World) -> Option<Vec2> {
    let position = entity
        .get::<Position<Vec2>>()
        .filter(|_| !entity.contains::<Spare>())?;
    Some(
        Layout::new(world.resource(), world.resource())
            .playing
            .on_screen(position.0),
    )
}

fn paper(stage: &mut Stage, pane: Pane) {
    stage
        .screen
        .rect(pane.0.center(), pane.0.size(), PAPER)
        .rounded(6.0);
}

fn disc(stage: &mut Stage, pane: Pane, circle: &Circle, colour: Color32) {
    stage.screen.disc(
        pane.on_screen(circle.centre()),
        circle.radius * pane.scale(),
        colour,
    );
}

fn solid(stage: &mut Stage, pane: Pane, circles: &[Circle]) {
    circles
        .iter()
        .for_each(|circle| disc(stage, pane, circle, circle.ink.into()));
}

fn draw(
    mut stage: ResMut<Stage>,
    setup: Res<AnimationSetup>,
    tool: Res<Tool>,
    playback: Res<Playback>,
    showing: InOrder<(&PlayingCircle, &Position<Vec2>), Without<Spare>>,
) {
    let (stage, present) = (&mut *stage, setup.present());
    let Layout {
        drawing,
        playing,
        thumbnails,
        ..
    } = Layout::new(stage, &setup);
    for (pane, title, frame) in [
        (drawing, "Draw", present),
        (playing, "Play", playback.frame),
    ] {
        paper(stage, pane);
        let title = format!("{title} · {}/{}", frame + 1, setup.frames.len());
        stage
            .screen_label(pane.0.min - Vec2::Y * 6.0, title)
            .anchor(Align2::LEFT_BOTTOM)
            .bold();
    }
    if setup.frames.iter().all(Vec::is_empty) && tool.dragged.is_none() {
        let label = stage.screen_label(drawing.0.center(), "Click to place a circle");
        label.colour(theme::DIM);
    }
    draw_present(stage, drawing, &setup, &tool);
    for (circle, position) in showing.iter() {
        let (centre, radius) = (
            playing.on_screen(position.0),
            circle.radius * playing.scale(),
        );
        stage.screen.disc(centre, radius, circle.ink.into());
    }

    for (frame, pane) in thumbnails {
        paper(stage, pane);
        solid(stage, pane, &setup.frames[frame]);
        if frame == present {
            stage
                .screen
                .rect(pane.0.center(), pane.0.size(), theme::TEXT)
                .rounded(6.0)
                .outline(2.0);
        }
        let (mark, colour) = if frame == playback.frame {
            ("▸ ", theme::TEXT)
        } else {
            ("", theme::DIM)
        };
        stage
            .screen_label(
                Vec2::new(pane.0.center().x, pane.0.max.y + 11.0),
                format!("{mark}{}", frame + 1),
            )
            .colour(colour);
    }
    stage.legend(Swatch::Disc(theme::ACCENT), "the very first circle");
    stage.legend(
        Swatch::Disc(PAPER.lerp_to_gamma(theme::DIM, 0.4)),
        "faint: earlier frames",
    );
    stage.legend(Swatch::Ring(theme::TEXT), "chosen");
}

fn draw_present(stage: &mut Stage, pane: Pane, setup: &AnimationSetup, tool: &Tool) {
    let present = setup.present();
    for age in (1..=GHOSTS.min(present)).rev() {
        for circle in &setup.frames[present - age] {
            disc(
                stage,
                pane,
                circle,
                PAPER.lerp_to_gamma(circle.ink.into(), 0.7 * ops::powf(FADE, age as f32)),
            );
        }
    }
    if let Some(first) = setup.frames[..present].iter().flatten().next() {
        disc(stage, pane, first, theme::ACCENT);
    }

    let mut circles = setup.frames[present].clone();
    let mut chosen = tool.chosen(setup);
    if let Some((dragged, _)) = tool.dragged {
        match chosen {
            Some(place) => circles[place] = dragged,
            None => {
                chosen = Some(circles.len());
                circles.push(dragged);
            }
        }
    }
    solid(stage, pane, &circles);
    if let Some(circle) = chosen.map(|place| circles[place]) {
        let (centre, radius) = (
            pane.on_screen(circle.centre()),
            circle.radius * pane.scale(),
        );
        stage
            .screen
            .disc(centre, radius + 2.0, theme::TEXT)
            .outline(2.0);
        stage
            .screen
            .rect(centre + Vec2::X * radius, Vec2::splat(9.0), theme::TEXT)
            .rounded(2.0);
    }
}
