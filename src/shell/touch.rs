//! Turns fingers into egui's pointer, in bevy_egui's stead.
//!
//! Its own pointer clicks when a pinch ends, stays down when a touch is cancelled, and is gone in
//! the very frame of a tap. Here one finger taps or drags, a finger that rests hovers, and a second
//! finger takes the first one's press back.

use std::collections::{BTreeSet, VecDeque};

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiInput, EguiPreUpdateSet,
    egui::{self, Event, Pos2, TouchId, TouchPhase},
};

use super::wake::Wake;

/// How far a finger may stray and still be tapping or resting, in points.
const SLOP: f32 = 10.0;
/// How far apart the taps of a double tap may be, in points.
const DOUBLE_TAP_REACH: f32 = 24.0;
/// How long a finger rests before it hovers, in seconds.
const REST: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        translate
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

#[derive(Default)]
struct Fingers {
    down: BTreeSet<u64>,
    /// The finger that is the pointer, while it is the only one to have come down.
    first: Option<Finger>,
    /// egui was last told that there is no pointer.
    is_gone: bool,
    /// For egui, a frame at a time.
    frames: VecDeque<Vec<Event>>,
}

#[derive(Clone, Copy)]
struct Finger {
    at: Pos2,
    doing: Doing,
}

#[derive(Clone, Copy, PartialEq)]
enum Doing {
    /// Since this time.
    Pressing(f32),
    Hovering,
    Dragging,
}

fn translate(
    egui: Single<(&mut EguiInput, &mut EguiContext)>,
    time: Res<Time<Real>>,
    mut wake: ResMut<Wake>,
    mut fingers: Local<Fingers>,
) {
    let (mut input, mut context) = egui.into_inner();
    let is_touch = |event: &Event| matches!(event, Event::Touch { .. });
    let is_idle = fingers.down.is_empty() && fingers.frames.is_empty();
    let is_idle = is_idle && !input.events.iter().any(is_touch);
    context.get_mut().options_mut(|options| {
        options.input_options.max_click_dist = match is_idle {
            true => egui::InputOptions::default().max_click_dist,
            false => DOUBLE_TAP_REACH,
        }
    });
    if is_idle {
        let is_mouse = |event: &Event| matches!(event, Event::PointerMoved(_));
        fingers.is_gone &= !input.events.iter().any(is_mouse);
        return;
    }
    let now = time.startup().elapsed().as_secs_f32();
    for event in std::mem::take(&mut input.events) {
        match event {
            Event::Touch { id, phase, pos, .. } => fingers.follow(event, id, phase, pos, now),
            Event::PointerMoved(_) | Event::PointerButton { .. } | Event::PointerGone => {}
            other => input.events.push(other),
        }
    }
    fingers.notice_rest(now);
    (input.events).extend(fingers.frames.pop_front().into_iter().flatten());
    wake.now();
}

impl Fingers {
    fn follow(&mut self, touch: Event, id: TouchId, phase: TouchPhase, at: Pos2, now: f32) {
        // A drag's last movement would be lost in the frame that ends it.
        let is_dragging = self.first.is_some_and(|it| it.doing == Doing::Dragging);
        if is_dragging && phase != TouchPhase::Move && !self.frames.is_empty() {
            self.end_frame();
        }
        self.send(touch);
        match phase {
            TouchPhase::Start => {
                self.down.insert(id.0);
                self.land(at, now);
            }
            TouchPhase::Move => self.slide(at),
            TouchPhase::End | TouchPhase::Cancel => {
                self.down.remove(&id.0);
                self.lift(phase == TouchPhase::Cancel);
            }
        }
    }

    fn land(&mut self, at: Pos2, now: f32) {
        self.take_press_back();
        self.first = None;
        if self.down.len() > 1 {
            return;
        }
        self.send(Event::PointerMoved(at));
        // The leap from where the pointer was would count as a drag. And panels can be dragged only
        // from the frame after egui first hears of a touch screen.
        if !std::mem::take(&mut self.is_gone) {
            self.end_frame();
        }
        self.button(at, true);
        let doing = Doing::Pressing(now);
        self.first = Some(Finger { at, doing });
    }

    fn slide(&mut self, to: Pos2) {
        let Some(Finger { at, doing }) = self.first else {
            return;
        };
        if doing != Doing::Dragging {
            if at.distance(to) < SLOP {
                return;
            }
            if doing == Doing::Hovering {
                self.button(at, true);
            }
            // egui finds what was pressed by where the pointer is at the end of the frame.
            self.end_frame();
            self.rule_out_click(to);
        }
        self.send(Event::PointerMoved(to));
        let doing = Doing::Dragging;
        self.first = Some(Finger { at: to, doing });
    }

    fn lift(&mut self, is_cancelled: bool) {
        match self.first {
            // What it brought up stays to be read, now that the hand is out of the way.
            Some(finger) if finger.doing == Doing::Hovering => return self.first = None,
            Some(finger) if !is_cancelled => self.button(finger.at, false),
            _ => self.take_press_back(),
        }
        self.first = None;
        if self.down.is_empty() {
            self.end_frame();
            self.send(Event::PointerGone);
            self.is_gone = true;
            self.end_frame();
        }
    }

    fn notice_rest(&mut self, now: f32) {
        if let Some(Finger {
            at,
            doing: Doing::Pressing(since),
        }) = self.first
            && now - since > REST
        {
            self.take_press_back();
            let doing = Doing::Hovering;
            self.first = Some(Finger { at, doing });
        }
    }

    fn take_press_back(&mut self) {
        if let Some(finger) = self.first.filter(|it| it.doing != Doing::Hovering) {
            self.rule_out_click(finger.at);
            self.button(finger.at, false);
        }
    }

    /// egui has no event for this, but a pointer that has once been far away makes no click.
    fn rule_out_click(&mut self, at: Pos2) {
        let far = at + egui::Vec2::splat(2.0 * DOUBLE_TAP_REACH);
        self.send(Event::PointerMoved(far));
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        self.send(Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: default(),
        });
    }

    fn send(&mut self, event: Event) {
        match self.frames.back_mut() {
            Some(frame) => frame.push(event),
            None => self.frames.push_back(vec![event]),
        }
    }

    /// What is sent from now on goes to a later frame than what has been sent.
    fn end_frame(&mut self) {
        self.frames.push_back(Vec::new());
    }
}
