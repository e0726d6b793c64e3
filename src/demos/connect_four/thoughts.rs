//! Draws what a computer player is thinking: its tallies by column and by pairing.

use super::{
    ConnectFour, ConnectFourSetup, ConnectFourState, Seat,
    layout::{Aim, Layout, colour, draw_disc},
    league::League,
    narration,
    play::{Mind, Play, Thought},
};
use crate::{
    algorithms::games::{Game, Outcome, Side, connect_four::Simple, tally::Tally},
    lab::turns::TurnBased,
    lab::words::signed,
    shell::prelude::*,
};

/// From the foot of a bar to its top.
pub(super) const RESULTS: [(Color32, &str); 3] = [
    (theme::GREEN, "wins (foot)"),
    (theme::DIM, "draws"),
    (theme::RED, "losses (top)"),
];

/// In points.
const ROOM_FOR_SCORES: f32 = 44.0;
const ROOM_FOR_COLOUR: f32 = 170.0;

/// Fills `bar` with a tally's wins, draws and losses.
fn draw_bar(batch: &mut Batch, bar: Rect, tally: Tally) {
    let mut foot = bar.max.y;
    for (games, (colour, _)) in [tally.wins, tally.draws, tally.losses]
        .into_iter()
        .zip(RESULTS)
    {
        let height = bar.height() * games as f32 / tally.games().max(1) as f32;
        if games > 0 {
            batch.rect(
                Vec2::new(bar.center().x, foot - height / 2.0),
                Vec2::new(bar.width(), height),
                colour,
            );
        }
        foot -= height;
    }
}

pub(super) fn draw_tallies(
    mut stage: ResMut<Stage>,
    layout: Res<Layout>,
    mind: Res<Mind>,
    setup: Res<ConnectFourSetup>,
) {
    let Some(thought) = &mind.thought else {
        return;
    };
    let (tallies, strip) = (thought.tallies(), layout.tallies);
    let chosen = thought.decision.as_ref().map(|decision| decision.column);
    // A bar is full when its column has had an even share of all the games to come.
    let even_share = setup.effort_of(thought.side).games / tallies.iter().count().max(1) as u32;
    let most = tallies
        .iter()
        .map(|(_, tally)| tally.games())
        .fold(even_share, u32::max);
    for (column, tally) in tallies.iter() {
        let height = (strip.height() - 22.0).max(1.0) * tally.games() as f32 / most as f32;
        let (x, half) = (layout.column_x(column), layout.cell * 0.3);
        let bar = Rect::new(x - half, strip.max.y - height, x + half, strip.max.y);
        draw_bar(&mut stage.screen, bar, tally);
        // The plinth says whose wins and losses they are.
        let plinth = bar.center().with_y(bar.max.y + 3.0);
        stage
            .screen
            .rect(plinth, bar.size().with_y(3.0), colour(thought.side));
        let is_chosen = chosen == Some(column);
        if is_chosen {
            stage
                .screen
                .rect(
                    bar.center() + Vec2::Y * 2.0,
                    bar.size() + Vec2::new(8.0, 12.0),
                    theme::TEXT,
                )
                .rounded(3.0)
                .outline(2.0);
        }
        if layout.cell >= ROOM_FOR_SCORES || Some(column) == chosen.or(tallies.best()) {
            let label = stage.screen_label(Vec2::new(x, bar.min.y - 13.0), signed(tally.score()));
            match is_chosen {
                true => label.bold(),
                false => label.colour(theme::DIM),
            };
        }
    }
}

pub(super) fn draw_players(
    mut stage: ResMut<Stage>,
    layout: Res<Layout>,
    mind: Res<Mind>,
    play: Res<Play>,
    league: Res<League>,
    setup: Res<ConnectFourSetup>,
    state: Res<State<ConnectFourState>>,
    scripts: Res<Scripts>,
) {
    for (side, seat) in Side::BOTH.into_iter().zip(league.seats(&setup)) {
        let card = layout.players[side as usize];
        let thought = mind.thought.as_ref().filter(|thought| thought.side == side);
        let decision = thought.and_then(|thought| thought.decision.as_ref());
        let is_to_move = play.game.to_move() == side;
        let (status, is_lit) = match (play.game.outcome(), decision, state.get()) {
            (Some(Outcome::Won(winner)), ..) if winner == side => ("Wins".to_owned(), true),
            (Some(Outcome::Won(_)), ..) => ("Loses".to_owned(), false),
            (Some(Outcome::Drawn), ..) => ("Draws".to_owned(), false),
            _ if seat == Seat::Script && !scripts.is_running(ConnectFour::SEATS[side as usize]) => {
                ("Has stopped".to_owned(), is_to_move)
            }
            (_, Some(decision), _) => (narration::decided_by(&decision.reason), is_to_move),
            _ if !is_to_move => ("Waits".to_owned(), false),
            (.., ConnectFourState::Waiting) => ("Your move".to_owned(), true),
            (.., ConnectFourState::Thinking) => ("Thinking…".to_owned(), true),
            _ => ("To move".to_owned(), true),
        };
        stage
            .screen
            .rect(card.center(), card.size(), theme::PANEL)
            .rounded(8.0);
        if is_lit {
            stage
                .screen
                .rect(card.center(), card.size(), colour(side))
                .rounded(8.0)
                .outline(1.5);
        }
        draw_disc(
            &mut stage.screen,
            card.min + Vec2::new(18.0, 14.0),
            8.0,
            side,
        );
        stage
            .screen_label(card.min + Vec2::new(32.0, 14.0), setup.name_of(side, seat))
            .bold()
            .anchor(Align2::LEFT_CENTER);
        if card.width() >= ROOM_FOR_COLOUR {
            let at = Vec2::new(card.max.x - 10.0, card.min.y + 14.0);
            stage
                .screen_label(at, narration::colour_name(side))
                .colour(colour(side))
                .anchor(Align2::RIGHT_CENTER);
        }
        stage
            .screen_label(card.min + Vec2::new(10.0, 33.0), status)
            .colour(theme::DIM)
            .anchor(Align2::LEFT_CENTER);
    }
}

/// For the column under the pointer, or else the best one.
pub(super) fn draw_pairings(
    mut stage: ResMut<Stage>,
    layout: Res<Layout>,
    mind: Res<Mind>,
    aim: Res<Aim>,
) {
    const NAMES: f32 = 104.0;
    const HEADINGS: f32 = 66.0;
    let Some(Thought {
        side,
        survey: Some(survey),
        ..
    }) = &mind.thought
    else {
        return;
    };
    let tallies = survey.by_column();
    let pointed = aim.column.filter(|&column| tallies.of(column).games() > 0);
    let Some(column) = pointed.or(tallies.best()) else {
        return;
    };
    let corner = layout.pairings.min;
    let grid = corner + Vec2::new(NAMES, HEADINGS);
    let step = (layout.pairings.max - grid) / 5.0;
    let step = Vec2::new(step.x, step.y.min(step.x.max(28.0)));
    if step.min_element() < 15.0 {
        return;
    }
    let title = format!("Column {}, by pairing", column + 1);
    stage
        .screen_label(corner, title)
        .bold()
        .anchor(Align2::LEFT_TOP);
    let [own, other] = [*side, side.other()].map(narration::colour_name);
    let key = format!("{own} plays as ↓, {other} as →");
    stage
        .screen_label(corner + Vec2::Y * 20.0, key)
        .colour(theme::DIM)
        .anchor(Align2::LEFT_TOP);
    let middle = |own: Simple, other: Simple| {
        grid + (Vec2::new(f32::from(other as u8), f32::from(own as u8)) + 0.5) * step
    };
    // A row's letter also heads the column of the same player.
    for (letter, rule) in ('A'..).zip(Simple::ALL) {
        let (name, at) = (narration::name(rule), middle(rule, rule));
        stage
            .screen_label(at.with_y(grid.y - 10.0), letter)
            .colour(theme::DIM);
        stage
            .screen_label(at.with_x(corner.x), format!("{letter}  {name}"))
            .colour(theme::DIM)
            .anchor(Align2::LEFT_CENTER);
    }
    for (pairing, tallies) in &survey.by_pairing {
        let bar = Rect::from_center_size(middle(pairing.own, pairing.other), step - 5.0);
        let tally = tallies.of(column);
        // A pairing that plays only one game gets a thin bar, as it counts for little.
        let width = if tally.games() == 1 { 4.0 } else { bar.width() };
        stage.screen.rect(bar.center(), bar.size(), theme::PANEL);
        draw_bar(
            &mut stage.screen,
            Rect::from_center_size(bar.center(), bar.size().with_x(width)),
            tally,
        );
    }
}
