//! The answer on a scale from 0 to 100%, with its interval, Bayes' answer and the guess.

use super::{
    sim::{Findings, percent},
    working,
};
use crate::shell::prelude::*;

/// In points: the room that it takes above the pens, and the most that a marker's label needs.
pub(super) const HEIGHT: f32 = 84.0;
const LABEL_WIDTH: f32 = 130.0;

pub(super) fn draw(mut stage: ResMut<Stage>, findings: Findings) {
    let room = working::room_left(&stage, &findings);
    let at = |share: f64| room.min + Vec2::new(4.0 + (room.width() - 8.0) * share as f32, 36.0);
    let Some((share, (low, high))) = findings.ill_given_positive() else {
        if findings.study.runs > 0 {
            let label = stage.screen_label(at(0.5), "Nobody has been flagged.");
            label.size(19.0).bold();
        }
        return;
    };
    stage.screen.line(at(0.0), at(share), 10.0, theme::RED);
    stage.screen.line(at(share), at(1.0), 10.0, theme::ACCENT);
    stage.screen.line(at(low), at(high), 4.0, theme::TEXT);
    stage.legend(Swatch::Line(theme::TEXT), "95% interval");
    let headline = format!("{} of those flagged are ill", percent(share));
    stage
        .screen_label(at(0.0) - Vec2::Y * 12.0, headline)
        .anchor(Align2::LEFT_BOTTOM)
        .size(19.0)
        .bold();

    let bayes = findings.setup.screening().ill_given_positive();
    let guess = findings.study.guess;
    let markers = [
        (bayes, "Bayes", theme::GREEN),
        (guess, "Your guess", theme::YELLOW),
    ];
    let markers = markers
        .into_iter()
        .filter_map(|(share, name, colour)| Some((share?, name, colour)));
    let mut markers: Vec<_> = markers.collect();
    markers.sort_by(|one, other| one.0.total_cmp(&other.0));
    // Stalks lengthen away from the side that the labels are on, so that none crosses a label.
    let is_left = markers
        .iter()
        .all(|&(share, ..)| at(share).x - LABEL_WIDTH >= room.min.x);
    if !is_left {
        markers.reverse();
    }
    for ((share, name, colour), drop) in markers.into_iter().zip([17.0, 34.0]) {
        let (top, foot) = (at(share), at(share) + Vec2::Y * drop);
        let (anchor, side) = match is_left || top.x + LABEL_WIDTH > room.max.x {
            true => (Align2::RIGHT_CENTER, -6.0),
            false => (Align2::LEFT_CENTER, 6.0),
        };
        stage
            .screen
            .line(top - Vec2::Y * 8.0, foot + Vec2::Y * 5.0, 2.0, colour);
        stage
            .screen_label(foot + Vec2::X * side, format!("{name}: {}", percent(share)))
            .anchor(anchor)
            .colour(colour);
    }
}
