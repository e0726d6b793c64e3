//! The tournament's table of results, and the list from which a game is opened.

use itertools::Itertools;

use super::{
    ConnectFour, ConnectFourAction, Seat,
    league::{ENTRANTS, League, Standings},
    narration,
};
use crate::{algorithms::games::tally::Tally, shell::prelude::*};

const COUNT: usize = ENTRANTS.len();
/// In points: the room for the names on the left, for the headings, and for the line underneath.
const NAMES: f32 = 106.0;
const HEADINGS: f32 = 48.0;
const FOOT: f32 = 26.0;
/// A smaller cell shows its interval only as a bar.
const ROOM_FOR_INTERVALS: Vec2 = Vec2::new(60.0, 50.0);

/// The row and column of the table whose games are listed.
#[derive(Resource)]
pub(super) struct Picked(usize, usize);

impl Default for Picked {
    fn default() -> Self {
        Self(COUNT - 3, COUNT - 2)
    }
}

/// The column after the last entrant's holds the totals.
fn cell(stage: &Stage, row: usize, column: usize) -> Rect {
    let room = stage.room();
    let corner = room.min + Vec2::new(NAMES, HEADINGS);
    let step = (room.max - Vec2::Y * FOOT - corner).max(Vec2::ONE)
        / Vec2::new(COUNT as f32 + 1.0, COUNT as f32);
    Rect::from_center_size(
        corner + (Vec2::new(column as f32, row as f32) + 0.5) * step,
        step,
    )
}

/// Where an entrant's name is.
pub(super) fn name_of(stage: &Stage, seat: Seat) -> Option<Vec2> {
    let row = ENTRANTS.iter().position(|&entrant| entrant == seat)?;
    Some((cell(stage, row, 0).center()).with_x(stage.room().min.x + NAMES / 2.0))
}

fn pair_at(stage: &Stage, point: Vec2) -> Option<(usize, usize)> {
    let mut pairs = (0..COUNT).cartesian_product(0..COUNT);
    pairs.find(|&(row, column)| row != column && cell(stage, row, column).contains(point))
}

impl Picked {
    /// Goes round the table's edges, and steps over the cells in which a player would meet itself.
    fn step(&mut self, (down, right): (isize, isize)) {
        let wrapped = |place: usize, by| (place + COUNT).wrapping_add_signed(by) % COUNT;
        *self = Self(wrapped(self.0, down), wrapped(self.1, right));
        if self.0 == self.1 {
            self.step((down, right));
        }
    }
}

pub(super) fn pick(mut input: ResMut<StageInput>, stage: Res<Stage>, mut picked: ResMut<Picked>) {
    while let Some(way) = input.take_arrow() {
        picked.step(way);
    }
    if let Some((row, column)) = input.click.and_then(|point| pair_at(&stage, point)) {
        *picked = Picked(row, column);
    }
}

pub(super) fn draw(
    mut stage: ResMut<Stage>,
    entrants: Standings,
    picked: Res<Picked>,
    input: Res<StageInput>,
) {
    stage.fit(Rect::new(0.0, 0.0, 1.0, 1.0));
    stage.legend(Swatch::Square(theme::of_share(1.0)), "over 50%");
    stage.legend(Swatch::Square(theme::of_share(0.0)), "under 50%");
    stage.legend(Swatch::Line(theme::TEXT), "95% confidence interval");
    let (entrants, room) = (entrants.iter().collect_vec(), stage.room());
    let title = "Points won by each row against each column, in %";
    stage
        .screen_label(room.min, title)
        .bold()
        .anchor(Align2::LEFT_TOP)
        .kept_whole();

    let heading = |stage: &mut Stage, column, text: String| {
        let top = cell(stage, 0, column);
        stage
            .screen_label(Vec2::new(top.center().x, top.min.y - 11.0), text)
            .colour(theme::DIM);
    };
    heading(&mut stage, COUNT, "All".to_owned());
    for (row, (entrant, results)) in entrants.iter().enumerate() {
        let (name, first) = (narration::name(entrant.0), cell(&stage, row, 0));
        let fits = first.width() >= 84.0;
        heading(
            &mut stage,
            row,
            if fits {
                name.clone()
            } else {
                (row + 1).to_string()
            },
        );
        let name = if fits {
            name
        } else {
            format!("{} {name}", row + 1)
        };
        stage
            .screen_label(first.center().with_x(room.min.x), name)
            .anchor(Align2::LEFT_CENTER);
        let tallies = results.0.iter().copied().chain([results.total()]);
        for (column, tally) in tallies.enumerate().filter(|&(column, _)| column != row) {
            let place = cell(&stage, row, column);
            draw_cell(&mut stage, place.inflate(-1.5), tally);
        }
    }

    let outline = cell(&stage, picked.0, picked.1);
    stage
        .screen
        .rect(outline.center(), outline.size(), theme::ACCENT)
        .rounded(6.0)
        .outline(2.5);
    let hovered = input.hover.and_then(|point| pair_at(&stage, point));
    let (row, column) = hovered.unwrap_or((picked.0, picked.1));
    let [one, other] = [row, column].map(|entrant| narration::name(ENTRANTS[entrant]));
    let (_, results) = entrants[row];
    let text = format!(
        "{one} against {other}: {}",
        narration::share(results.0[column])
    );
    let foot = Vec2::new(room.center().x, room.max.y - FOOT / 2.0);
    stage
        .screen_label(foot, text)
        .colour(theme::DIM)
        .kept_whole();
}

fn draw_cell(stage: &mut Stage, place: Rect, tally: Tally) {
    stage
        .screen
        .rect(
            place.center(),
            place.size(),
            theme::of_share(tally.share() as f32),
        )
        .rounded(5.0);
    if tally.games() == 0 {
        return;
    }
    let (low, high) = tally.share_interval();
    let along = |share: f64| {
        Vec2::new(
            (place.min.x + 5.0).lerp(place.max.x - 5.0, share as f32),
            place.max.y - 6.0,
        )
    };
    stage
        .screen
        .line(along(0.0), along(1.0), 2.5, theme::BACKGROUND);
    stage.screen.line(along(low), along(high), 2.5, theme::TEXT);
    let mut at = place.center() - Vec2::Y * 3.0;
    if (place.size() + 3.0).cmpge(ROOM_FOR_INTERVALS).all() {
        stage.screen_label(
            at + Vec2::Y * 8.0,
            [low, high].map(narration::percent).join("–"),
        );
        at.y -= 8.0;
    }
    stage
        .screen_label(at, narration::percent(tally.share()))
        .bold();
}

/// A button for each game between the picked pair.
pub(super) fn list_games(ui: &mut Ui, league: &League, picked: &Picked, controls: &mut Controls) {
    let [one, other] = [picked.0, picked.1].map(|entrant| narration::name(ENTRANTS[entrant]));
    ui.label(widgets::strong(format!("{one} against {other}")));
    ui.label(widgets::dim(format!(
        "How {one} did in each game. Click one to watch it, or a cell of the table for another pair."
    )));
    let games = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
        ui.spacing_mut().button_padding.x = 2.0;
        for (index, record, side) in league.tournament.meetings(picked.0 as u8, picked.1 as u8) {
            let (result, colour) = match record.outcome.value_for(side) {
                1 => ("Won", theme::GREEN),
                0 => ("Drew", theme::TEXT),
                _ => ("Lost", theme::RED),
            };
            let button = egui::Button::new(widgets::strong(result).color(colour));
            let button = button
                .selected(league.opened == Some(index))
                .min_size(egui::vec2(46.0, 26.0));
            let help = |ui: &mut Ui| {
                let colour = narration::colour_name(side);
                ui.label(format!(
                    "Game {}: {one} is {colour}, {} moves",
                    index + 1,
                    record.moves.len()
                ));
            };
            if ui.add(button).on_hover_ui(help).clicked() {
                controls.act::<ConnectFour>(ConnectFourAction::Open(index + 1));
                controls.send(Request::Play);
            }
        }
    };
    egui::ScrollArea::vertical()
        .max_height(130.0)
        .show(ui, |ui| ui.horizontal_wrapped(games));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arrows_never_pick_a_player_against_itself() {
        let mut picked = Picked(0, 1);
        let reached = [(0, -1), (1, 0), (-1, 0), (-1, 0)].map(|way| {
            picked.step(way);
            (picked.0, picked.1)
        });
        assert_eq!(reached, [(0, 7), (1, 7), (0, 7), (6, 7)]);
    }
}
