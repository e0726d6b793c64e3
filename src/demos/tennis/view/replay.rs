//! The last point again, slowly. It is the run itself that is rewound, so any camera can watch.

use super::super::{Tennis, play::Play};
use crate::{lab::session::Session, shell::prelude::*};

const SLOWLY: f64 = 0.25;
/// Of what follows the call, in ticks.
const AFTERMATH: u64 = 30;

pub(super) fn plugin(app: &mut App) {
    app.show::<Tennis>().resource::<Replay>().on_draw(watch);
}

#[derive(Resource, Default)]
pub(super) struct Replay(Option<Showing>);

#[derive(Clone, Copy)]
struct Showing {
    ticks: (u64, u64),
    has_arrived: bool,
    /// What to go back to.
    run: u64,
    tick: u64,
    speed: f64,
    was_playing: bool,
}

impl Replay {
    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    /// The button that starts it, or ends it.
    pub fn button(&mut self, ui: &mut Ui, controls: &mut Controls, play: &Play, now: Now) {
        let text = if self.is_on() {
            "End the replay"
        } else {
            "Replay the last point slowly"
        };
        let is_possible = self.is_on() || play.recap.last_shown.is_some();
        let row = |ui: &mut Ui| widgets::button_row(ui, &[(text, "")], self.0.map(|_| 0));
        if ui.add_enabled_ui(is_possible, row).inner.is_none() {
            return;
        }
        match (self.0.take(), play.recap.last_shown) {
            (Some(showing), _) => showing.go_back(controls),
            (None, Some((first, last))) => {
                let (session, clock, playhead) = now;
                self.0 = Some(Showing {
                    ticks: (first, last + AFTERMATH),
                    has_arrived: false,
                    run: playhead.run,
                    tick: clock.tick(),
                    speed: session.transport.speed,
                    was_playing: playhead.playing,
                });
                controls.send(Request::Seek(first));
                controls.send(Request::Speed(SLOWLY));
                controls.send(Request::Play);
            }
            (None, None) => {}
        }
    }
}

pub(super) type Now<'a> = (&'a Session, &'a Clock, &'a Playhead);

impl Showing {
    fn go_back(self, controls: &mut Controls) {
        controls.send(Request::Speed(self.speed));
        controls.send(if self.was_playing {
            Request::Play
        } else {
            Request::Pause
        });
        controls.send(Request::Seek(self.tick));
    }
}

/// Goes back when the point is over. If the person goes elsewhere, it only puts the speed back.
fn watch(
    mut replay: ResMut<Replay>,
    (mut controls, mut stage): (ResMut<Controls>, ResMut<Stage>),
    (clock, playhead): (Res<Clock>, Res<Playhead>),
) {
    let Some(showing) = &mut replay.0 else { return };
    let ((first, last), now) = (showing.ticks, clock.tick());
    let is_inside = (first..last).contains(&now);
    showing.has_arrived |= is_inside && controls.is_empty();
    if showing.run != playhead.run || (showing.has_arrived && !is_inside && playhead.jumped) {
        controls.send(Request::Speed(showing.speed));
        replay.0 = None;
    } else if showing.has_arrived && now >= last {
        showing.go_back(&mut controls);
        replay.0 = None;
    } else {
        let at = stage.size() * Vec2::Y + Vec2::new(22.0, -70.0);
        (stage.screen_label(at, "Replay").size(20.0).bold().backed()).anchor(Align2::LEFT_BOTTOM);
    }
}
