//! The lessons, and the time as the run was last told it.

use jiff::Zoned;

use super::{Timetable, TimetableAction, TimetableSetup, TimetableState};
use crate::{
    algorithms::timetable::{Activity, Block, Period, blocks_from, present_and_next},
    lab::prelude::*,
};

const BELL: EventKind = EventKind::notable("bell");

pub(super) fn plugin(app: &mut App) {
    app.simulate::<Timetable>()
        .resource::<Lessons>()
        // The time of day is no part of the timetable, so it stays out of the digest.
        .derived::<Told>()
        .on_start(start)
        .on_action(tell_time)
        .metrics(measure)
        .narration(|told: Res<Told>, setup: Res<TimetableSetup>| report(&told, &setup).join(" "))
        .summary(|told: Res<Told>, setup: Res<TimetableSetup>| report(&told, &setup).join("\n"));
}

/// The week's periods as the run began with them, which is what tells two runs apart.
#[derive(Resource, Debug, Clone, Serialize)]
struct Lessons(Vec<Period>);

#[derive(Resource, Clone, Default)]
pub(super) struct Told(pub Option<Zoned>);

fn start(
    mut commands: Commands,
    setup: Res<TimetableSetup>,
    mut next: ResMut<NextState<TimetableState>>,
) -> Result<(), Refusal> {
    commands.insert_resource(Told::default());
    commands.insert_resource(Lessons(setup.periods.clone()));
    if !setup.periods.is_empty() {
        next.set(TimetableState::Filled);
    }
    Ok(())
}

fn tell_time(
    In(TimetableAction::Now(now)): In<TimetableAction>,
    mut told: ResMut<Told>,
    setup: Res<TimetableSetup>,
    mut journal: ResMut<Journal>,
) -> Result<(), Refusal> {
    let block = |time: &Zoned| blocks_from(&setup.periods, time).next();
    if let Some(begun) =
        block(&now).filter(|begun| told.0.as_ref().and_then(block).as_ref() != Some(begun))
    {
        journal.note(
            BELL,
            format!("{}: {}.", now.strftime("%H:%M"), setup.name(begun.activity)),
        );
    }
    told.0 = Some(now);
    Ok(())
}

fn measure(mut out: ResMut<Readings>, lessons: Res<Lessons>) {
    let minutes: u32 = lessons
        .0
        .iter()
        .map(|lesson| u32::from(lesson.minutes))
        .sum();
    out.put(
        Metric::new("periods", "Periods in the week")
            .outcome()
            .headline(),
        lessons.0.len() as f64,
    );
    out.put(
        Metric::new("hours", "Hours in the week")
            .outcome()
            .headline(),
        f64::from(minutes) / 60.0,
    );
}

/// When a block is, as seen from `now`.
pub(super) fn timing(block: &Block, now: &Zoned) -> String {
    let minutes = (now.duration_until(&block.start).as_secs().max(0) as u64).div_ceil(60);
    match block.activity {
        Activity::AfterSchool | Activity::Weekend | Activity::NothingEntered if minutes == 0 => {
            "for the rest of the day".to_owned()
        }
        _ if minutes == 0 => format!("until {}", block.end.strftime("%H:%M")),
        _ if block.start.date() != now.date() => block.start.strftime("on %A at %H:%M").to_string(),
        _ if minutes < 60 => format!("at {}, in {minutes} min", block.start.strftime("%H:%M")),
        _ => format!(
            "at {}, in {} h {} min",
            block.start.strftime("%H:%M"),
            minutes / 60,
            minutes % 60
        ),
    }
}

/// A sentence on the present block, and one on the next.
fn report(told: &Told, setup: &TimetableSetup) -> Vec<String> {
    let now = told
        .0
        .as_ref()
        .map(|now| setup.pretended(now).unwrap_or_else(|| now.clone()));
    let Some(((present, next), now)) = now
        .as_ref()
        .and_then(|now| present_and_next(&setup.periods, now).zip(Some(now)))
    else {
        return vec![format!(
            "The week has {}.",
            count(setup.periods.len() as u64, "period", "periods")
        )];
    };
    let sentence = |label: &str, block: Block| {
        let mut parts = vec![setup.name(block.activity).to_owned()];
        if let Activity::Lesson(place) = block.activity {
            let Period { teacher, code, .. } = &setup.periods[place];
            parts.extend((!teacher.is_empty()).then(|| format!("with {teacher}")));
            parts.extend((!code.is_empty()).then(|| format!("code {code}")));
        }
        if !matches!(block.activity, Activity::Weekend | Activity::NothingEntered) {
            parts.push(timing(&block, now));
        }
        format!("{label}: {}.", parts.join(", "))
    };
    vec![
        sentence("Now", present),
        next.map_or("Next: nothing.".to_owned(), |next| sentence("Next", next)),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::input::Input;

    #[test]
    fn the_summary_follows_the_clock_that_it_is_given() {
        let mut runner = crate::demos::start("timetable/sample", None, &[]);
        let mut at = |time: &str| {
            runner
                .act(Input::action(&TimetableAction::Now(
                    format!("{time}+00:00[+00:00]").parse().unwrap(),
                )))
                .unwrap();
            runner.summary()
        };
        assert_eq!(
            at("2027-01-04T12:00"),
            "Now: History, with Teacher C, code his-310, until 12:20.\nNext: Lunch, at 12:20, in 20 min."
        );
        assert_eq!(
            at("2027-01-02T12:00"),
            "Now: The weekend.\nNext: Maths, with Teacher A, code mat-104, on Monday at 09:00."
        );
    }
}
