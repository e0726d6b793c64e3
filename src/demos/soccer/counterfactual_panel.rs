//! Above the Why graph: replaying its chain without the latest edit, and what that shows.

use super::counterfactual::Supposing;
use super::{
    Soccer,
    chain::{Break, Chain, Change},
    chronicle::Chronicle,
    counterfactual::{Counterfactual, SEEDS},
    narration,
};
use crate::{
    lab::{
        experiment::compare::Pair, journal::Event, scene::Scene, session::Session, setup::Changes,
        timeline::Timeline,
    },
    shell::prelude::*,
};

const MOST_SHIFTS: usize = 6;

pub(super) fn plugin(app: &mut App) {
    app.show::<Soccer>().resource::<Inquiry>().why(show);
}

#[derive(Resource, Default)]
struct Inquiry {
    /// The event, the seed and the undoing of the edit that the rest is about.
    subject: Option<(Event, u64, Changes)>,
    task: Option<Task<Result<Counterfactual, Refusal>>>,
    result: Option<Counterfactual>,
}

fn show(
    InMut(ui): InMut<Ui>,
    mut inquiry: ResMut<Inquiry>,
    mut controls: ResMut<Controls>,
    mut notices: ResMut<Notices>,
    now: Res<Chronicle>,
    session: Res<Session>,
    why: Res<Why>,
) {
    let own = session.own_timeline();
    let effect = why.shown.and_then(|id| own.history().events.get(id));
    let Some((effect, back)) = effect.zip(session.undo.latest_edit()) else {
        ui.label(widgets::dim(
            "After an edit, you can replay this chain without it.",
        ));
        return;
    };
    let subject = Some((effect.clone(), own.scene().seed, back.clone()));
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
        "Go to that moment in the replay. T flips back",
    )];
    if let Some(counterfactual) = &inquiry.result {
        report(ui, counterfactual);
        if let Some(broken) = &counterfactual.broken
            && widgets::button_row(ui, &watch, None).is_some()
            && let Err(refusal) = watch_it_break(broken, &mut controls)
        {
            notices.problem(refusal);
        }
        side_effects(ui, counterfactual);
    } else if let Some(task) = &inquiry.task {
        if widgets::progress(ui, "Replaying", task.progress()) {
            inquiry.task = None;
        }
    } else if session.is_twin_on_stage() != Some(true)
        && now.happening_of(effect.id).is_some()
        && widgets::button_row(ui, &ask, Some(0)).is_some()
        && let Some(chain) = Chain::behind(effect.id, &now, &own.history().events)
    {
        match Pair::without_edit(&session.original(), back) {
            Ok(pair) => inquiry.task = Some(Task::of(Supposing { chain, pair })),
            Err(refusal) => notices.problem(refusal),
        }
    }
}

fn watch_it_break(broken: &Break, controls: &mut Controls) -> Result<(), Refusal> {
    let when = narration::time(broken.tick);
    let title = match broken.change {
        Change::Decision { by, .. } => format!("{by} decides by the earlier tree at {when}"),
        Change::TakenBack => format!("the edit is taken back at {when}"),
    };
    let (twin, _) = Timeline::start(&Scene {
        title,
        ..broken.replay.clone()
    })?;
    controls.send(Request::Twin(Some(Box::new(twin))));
    controls.send(Request::Pause);
    controls.send(Request::Seek(broken.link.tick.into()));
    controls.send(Request::Flip);
    Ok(())
}

fn report(ui: &mut Ui, counterfactual: &Counterfactual) {
    widgets::section(ui, "Without the edit");
    if let Some(Break {
        change, tick, link, ..
    }) = &counterfactual.broken
    {
        let verdict = match counterfactual.was_impossible() {
            true => "Impossible before",
            false => "The edit is behind this one",
        };
        ui.label(widgets::strong(verdict).color(theme::YELLOW));
        let when = narration::time(*tick);
        ui.label(match change {
            Change::Decision { by, role, earlier } => format!(
                "At {when} the tree tells {by} “{}”. From the same facts, the earlier tree says “{}”.",
                role.name(),
                earlier.name()
            ),
            Change::TakenBack => format!("The match was replayed from {when} with the edit taken back."),
        });
        ui.label(widgets::strong(format!(
            "The chain breaks at {}",
            narration::time(link.tick)
        )));
        ui.label(format!(
            "With only that changed, this does not happen: {}",
            narration::sentence(link.deed)
        ));
    } else {
        ui.label(widgets::strong("The edit is not behind this one"));
        ui.label("No link goes missing when it is replayed from just before, without the edit.");
    }
    ui.label(widgets::dim(format!(
        "Without the edit, its like occurred in {} of {SEEDS} matches. {}",
        counterfactual.occurred,
        narration::pattern(&counterfactual.pattern)
    )));
}

fn side_effects(ui: &mut Ui, counterfactual: &Counterfactual) {
    widgets::section(ui, "What else changed");
    ui.label(widgets::dim(match counterfactual.shifts.is_empty() {
        true => format!("No chain is clearly more or less common, over {SEEDS} seeds."),
        false => format!("Times a match, before → after, over {SEEDS} seeds."),
    }));
    for (is_more, mark, colour) in [(true, "▲", theme::GREEN), (false, "▼", theme::RED)] {
        let shifts = counterfactual.shifts.iter();
        let shifts = shifts.filter(|shift| (shift.with > shift.without) == is_more);
        for shift in shifts.take(MOST_SHIFTS / 2) {
            ui.horizontal_wrapped(|ui| {
                let change = format!("{mark} {:.1} → {:.1}", shift.without, shift.with);
                ui.label(widgets::strong(change).color(colour));
                ui.label(narration::pattern(&shift.pattern));
            });
        }
    }
}
