//! Above the Why graph: replaying its chain without the latest edit, and what that shows.

use super::{
    Soccer,
    hindsight::{Chain, Hindsight, Verdict},
    sim::Match,
    words,
};
use crate::{
    lab::{experiment::compare::Pair, session::Session, setup::Changes, timeline::Timeline},
    shell::prelude::*,
};

const SEEDS: u64 = 20;
const MOST_SHIFTS: usize = 6;

pub(super) fn plugin(app: &mut App) {
    app.show::<Soccer>().resource::<Inquiry>().why(show);
}

#[derive(Resource, Default)]
struct Inquiry {
    /// The event, the seed and the undoing of the edit that the rest is about.
    subject: Option<(EventId, u64, Changes)>,
    task: Option<Task<Result<(Hindsight, Pair), Refusal>>>,
    result: Option<(Hindsight, Pair)>,
}

fn show(
    InMut(ui): InMut<Ui>,
    mut inquiry: ResMut<Inquiry>,
    mut controls: ResMut<Controls>,
    mut notices: ResMut<Notices>,
    now: Single<&Match>,
    session: Res<Session>,
    why: Res<Why>,
) {
    let Some((effect, back)) = why.shown.zip(session.undo.latest_edit()) else {
        ui.label(widgets::dim(
            "After an edit, you can replay this chain without it.",
        ));
        return;
    };
    let subject = Some((effect, session.timeline.scene().seed, back.clone()));
    if inquiry.subject != subject {
        *inquiry = Inquiry {
            subject,
            ..default()
        };
    }
    match finished(&mut inquiry.task) {
        Some(Ok(result)) => inquiry.result = Some(result),
        Some(Err(refusal)) => notices.problem(refusal),
        None => {}
    }

    let ask = [(
        "Without the edit",
        "Replay this chain as it would have gone without your last edit",
    )];
    let watch = [(
        "Watch it break",
        "Go to that moment in the run without the edit",
    )];
    if let Some((hindsight, pair)) = &inquiry.result {
        report(ui, hindsight);
        if let Some((link, _)) = &hindsight.broken
            && widgets::button_row(ui, &watch, None).is_some()
        {
            match Timeline::start(&pair.0[1]) {
                Ok((twin, _)) => {
                    controls.send(Request::Twin(Some(Box::new(twin))));
                    controls.send(Request::Pause);
                    controls.send(Request::Seek(link.tick.into()));
                    controls.send(Request::Flip);
                }
                Err(refusal) => notices.problem(refusal),
            }
        }
        side_effects(ui, hindsight);
    } else if let Some(task) = &inquiry.task {
        if widgets::progress(ui, "Replaying", task.progress()) {
            inquiry.task = None;
        }
    } else if session.is_twin_on_stage() != Some(true)
        && now.happening_of(effect).is_some()
        && widgets::button_row(ui, &ask, Some(0)).is_some()
        && let Some(chain) = Chain::behind(effect, &now, &session.timeline.history().events)
    {
        let pair = Pair::without_edit(&session.original(), back);
        inquiry.task = Some(Task::spawn(move |progress| {
            let pair = pair?;
            Ok((Hindsight::of(chain, &pair, SEEDS, progress)?, pair))
        }));
    }
}

fn report(ui: &mut Ui, hindsight: &Hindsight) {
    widgets::section(ui, "Without the edit");
    match &hindsight.verdict {
        Verdict::Impossible(link, earlier) => {
            ui.label(widgets::strong("Impossible before").color(theme::YELLOW));
            ui.label(format!(
                "At {}, {} From the same facts, the earlier tree says “{}”.",
                words::time(link.tick),
                words::sentence(link.deed),
                earlier.name()
            ));
        }
        Verdict::Occurred(pattern, seeds) => {
            ui.label(widgets::strong(format!(
                "Occurred in {seeds} of {} seeds",
                hindsight.seeds
            )));
            ui.label(words::pattern(pattern));
        }
    }
    let Some((link, role)) = &hindsight.broken else {
        ui.label("On this seed, every link still holds.");
        return;
    };
    ui.label(widgets::strong(format!(
        "The chain breaks at {}",
        words::time(link.tick)
    )));
    let instead = link.deed.actor().zip(*role);
    let instead = instead.map(|(by, role)| format!(" {by}'s role there is “{}”.", role.name()));
    ui.label(format!(
        "This does not happen: {}{}",
        words::sentence(link.deed),
        instead.unwrap_or_default()
    ));
}

fn side_effects(ui: &mut Ui, hindsight: &Hindsight) {
    widgets::section(ui, "What else changed");
    ui.label(widgets::dim(match hindsight.shifts.is_empty() {
        true => format!("No chain is clearly more or less common, over {SEEDS} seeds."),
        false => format!("Times a match, before → after, over {SEEDS} seeds."),
    }));
    for (is_more, mark, colour) in [(true, "▲", theme::GREEN), (false, "▼", theme::RED)] {
        let shifts = hindsight.shifts.iter();
        let shifts = shifts.filter(|shift| (shift.with > shift.without) == is_more);
        for shift in shifts.take(MOST_SHIFTS / 2) {
            ui.horizontal_wrapped(|ui| {
                let change = format!("{mark} {:.1} → {:.1}", shift.without, shift.with);
                ui.label(widgets::strong(change).color(colour));
                ui.label(words::pattern(&shift.pattern));
            });
        }
    }
}
