//! Drawing: what clicks, drags and keys do to circles and frames. Every edit can be undone.

use super::{Animation, AnimationSetup, Circle, Cursor, layout::Layout};
use crate::shell::prelude::*;

/// How near the pointer must be to a circle's handle, in points.
const HANDLE_REACH: f32 = 9.0;

pub(super) fn plugin(app: &mut App) {
    app.show::<Animation>()
        .resource::<Tool>()
        .on_input((point, use_keys).chain());
}

#[derive(Resource)]
pub(super) struct Tool {
    /// The size and ink of the next circle placed.
    pub pen: Circle,
    /// The frame and the place in it of the chosen circle.
    chosen: Option<(usize, usize)>,
    /// The chosen circle as a drag has left it. It becomes an edit when it is let go.
    pub dragged: Option<(Circle, Grip)>,
}

#[derive(Clone, Copy)]
pub(super) enum Grip {
    /// This far from its centre.
    Body(Vec2),
    Handle,
}

impl Default for Tool {
    fn default() -> Self {
        Self {
            pen: Circle {
                x: 0.0,
                y: 0.0,
                radius: 22.0,
                ink: default(),
            },
            chosen: None,
            dragged: None,
        }
    }
}

impl Tool {
    /// Deletes the circle at this place in the present frame.
    pub fn delete(&mut self, place: usize, controls: &mut Controls) {
        self.chosen = None;
        Edit::Delete(place).send(controls);
    }

    /// The chosen circle's place in the present frame.
    pub fn chosen(&self, setup: &AnimationSetup) -> Option<usize> {
        let (frame, place) = self.chosen?;
        (frame == setup.present() && place < setup.frames[frame].len()).then_some(place)
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Edit {
    Place(Circle),
    Change(usize, Circle),
    Delete(usize),
    GoTo(usize),
    Previous,
    /// After the last frame, this adds one.
    Next,
    Insert,
    Duplicate,
    Remove,
    Reset,
}

impl Edit {
    pub fn send(self, controls: &mut Controls) {
        controls.edit::<Animation>(move |setup| self.apply(setup));
    }

    fn apply(self, setup: &mut AnimationSetup) {
        let (mut present, frames) = (setup.present(), &mut setup.frames);
        match self {
            Self::Place(circle) => frames[present].push(circle),
            Self::Change(place, circle) => frames[present]
                .get_mut(place)
                .into_iter()
                .for_each(|old| *old = circle),
            Self::Delete(place) if place < frames[present].len() => {
                _ = frames[present].remove(place)
            }
            Self::Delete(_) => {}
            Self::GoTo(frame) => present = frame,
            Self::Previous => present = present.saturating_sub(1),
            Self::Next if present + 1 < frames.len() => present += 1,
            Self::Next if frames[present].is_empty() => {}
            Self::Next | Self::Insert | Self::Duplicate => {
                let copied = if let Self::Duplicate = self {
                    frames[present].clone()
                } else {
                    Vec::new()
                };
                present += 1;
                frames.insert(present, copied);
            }
            Self::Remove if frames.len() > 1 => _ = frames.remove(present),
            Self::Remove | Self::Reset => *frames = vec![Vec::new()],
        }
        setup.present = Cursor(present.min(frames.len() - 1));
    }
}

fn point(
    input: Res<StageInput>,
    mut tool: ResMut<Tool>,
    mut controls: ResMut<Controls>,
    setup: Res<AnimationSetup>,
    stage: Res<Stage>,
) {
    let Layout {
        drawing,
        thumbnails,
        ..
    } = Layout::new(&stage, &setup);
    let (frame, circles) = (setup.present(), &setup.frames[setup.present()]);
    let on_page = |point: Option<Vec2>| {
        point
            .filter(|&point| drawing.0.contains(point))
            .map(|point| drawing.on_page(point))
    };
    let under = |point: Vec2| {
        circles
            .iter()
            .rposition(|circle| circle.centre().distance(point) <= circle.radius)
    };

    if let Some(&(frame, _)) = thumbnails
        .iter()
        .find(|(_, pane)| input.click.is_some_and(|click| pane.0.contains(click)))
    {
        Edit::GoTo(frame).send(&mut controls);
    }
    if let Some(place) = on_page(input.right_click).and_then(under) {
        tool.delete(place, &mut controls);
    }
    if let Some(point) = on_page(input.press) {
        let is_at_handle = |circle: &Circle| {
            point.distance(circle.centre() + Vec2::X * circle.radius) * drawing.scale()
                < HANDLE_REACH
        };
        let handled = tool
            .chosen(&setup)
            .filter(|&place| is_at_handle(&circles[place]));
        let place = handled.or(under(point));
        let circle = place.map_or(tool.pen.placed(point, tool.pen.radius), |place| {
            circles[place]
        });
        tool.chosen = Some((frame, place.unwrap_or(circles.len())));
        tool.dragged = Some((
            circle,
            if handled.is_some() {
                Grip::Handle
            } else {
                Grip::Body(point - circle.centre())
            },
        ));
    }

    let Some((circle, grip)) = tool.dragged else {
        return;
    };
    let circle = match (
        input
            .held
            .or(input.release)
            .map(|point| drawing.on_page(point)),
        grip,
    ) {
        (Some(point), Grip::Body(offset)) => circle.placed(point - offset, circle.radius),
        (Some(point), Grip::Handle) => {
            circle.placed(circle.centre(), point.distance(circle.centre()))
        }
        (None, _) => circle,
    };
    tool.dragged = input.held.map(|_| (circle, grip));
    if input.held.is_none() {
        tool.pen = circle;
        tool.chosen(&setup)
            .map_or(Edit::Place(circle), |place| Edit::Change(place, circle))
            .send(&mut controls);
    }
}

fn use_keys(
    mut input: ResMut<StageInput>,
    mut tool: ResMut<Tool>,
    mut controls: ResMut<Controls>,
    setup: Res<AnimationSetup>,
) {
    let keys = [
        (Key::ArrowLeft, Edit::Previous),
        (Key::ArrowRight, Edit::Next),
        (Key::N, Edit::Insert),
        (Key::D, Edit::Duplicate),
    ];
    while let Some(edit) = input.take_any(&keys) {
        edit.send(&mut controls);
    }
    if let Some(place) = tool
        .chosen(&setup)
        .filter(|_| input.take(Key::Delete) || input.take(Key::Backspace))
    {
        tool.delete(place, &mut controls);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_are_added_after_the_present_one_and_one_always_remains() {
        let mut setup = AnimationSetup::default();
        let mut after = |edits: &[Edit]| {
            edits.iter().for_each(|edit| edit.apply(&mut setup));
            (
                setup.present(),
                setup.frames.iter().map(Vec::len).collect::<Vec<_>>(),
            )
        };
        let place = Edit::Place(Tool::default().pen);
        assert_eq!(
            after(&[Edit::Next, place, Edit::Duplicate, place, Edit::Next]),
            (2, vec![1, 2, 0])
        );
        assert_eq!(after(&[Edit::GoTo(0), Edit::Insert]), (1, vec![1, 0, 2, 0]));
        assert_eq!(
            after(&[Edit::Next, Edit::Delete(0), Edit::Next, Edit::Remove]),
            (2, vec![1, 0, 1])
        );
        assert_eq!(after(&[Edit::Remove; 5]), (0, vec![0]));
    }
}
