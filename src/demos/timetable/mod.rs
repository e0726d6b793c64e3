//! Timetable: today's lessons, what is on now and next, and a code and link for each.

mod blocks;
mod form;
mod scheme;
mod sheet;
mod sim;
mod view;
mod week;

use jiff::{Timestamp, Zoned, fmt::temporal::Pieces};

use self::scheme::Scheme;
use crate::{
    algorithms::timetable::{Activity, Period, find_fault},
    lab::prelude::*,
};

/// In a week.
const MOST_PERIODS: usize = 1000;

pub struct Timetable;

impl Demo for Timetable {
    const INFO: Info = Info {
        title: "Timetable",
        line: "What is on now, and what is next",
        group: Group::Desk,
        length: Length::Timeless,
        keys: &[
            ("← and →", "Other days"),
            ("↓", "Back to today"),
            ("E", "Edit the day that is showing"),
        ],
        bundled: bundled!("timetable", ["sample", "empty"]),
    };
    const EXPORTS: &[Export] = &[Export {
        extension: "csv",
        about: "The timetable, for a spreadsheet",
        write: sheet::write,
    }];
    const IMPORT: Option<Import<TimetableSetup>> = Some(Import {
        extensions: sheet::EXTENSIONS,
        limit: sheet::LARGEST_FILE,
        read: |text, setup| {
            let mut remarks = Vec::new();
            setup.periods = sheet::read(text, &mut remarks)?;
            Ok(remarks)
        },
    });
    const RESUMES: bool = true;
    const IS_RANDOM: bool = false;
    const TOPICS: &str = "calendar, schedule, time zones, dates";
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = &[view::plugin];

    type Setup = TimetableSetup;
    type State = TimetableState;
    type Action = TimetableAction;

    fn check(setup: &TimetableSetup) -> Result<(), Refusal> {
        if setup.periods.len() > MOST_PERIODS {
            return Err(Refusal::of(
                "periods",
                format!("a week may have at most {MOST_PERIODS}"),
            ));
        }
        if !setup.pretend.is_empty() && setup.pretended(&Zoned::default()).is_none() {
            return Err(Refusal::of(
                "pretend",
                "expected a date and time such as 2027-01-04 10:30, or nothing",
            ));
        }
        find_fault(&setup.periods).map_or(Ok(()), |(place, fault)| {
            Err(Refusal::of(format!("periods.{place}"), fault))
        })
    }

    fn time_of_day(now: Zoned) -> Option<TimetableAction> {
        Some(TimetableAction::Now(now))
    }
}

#[derive(States, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub enum TimetableState {
    /// Not one period has been entered.
    #[default]
    Empty,
    Filled,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum TimetableAction {
    Now(#[serde(deserialize_with = "read_time")] Zoned),
}

/// A zone that this machine lacks, or has other rules for, gives way to the offset beside it.
fn read_time<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Zoned, D::Error> {
    let text = String::deserialize(deserializer)?;
    let by_offset = |error| {
        let offset = Pieces::parse(&text)?.to_numeric_offset().ok_or(error)?;
        Ok::<_, jiff::Error>(text.parse::<Timestamp>()?.to_zoned(offset.to_time_zone()))
    };
    (text.parse().or_else(by_offset)).map_err(serde::de::Error::custom)
}

#[derive(Resource, Reflect, Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TimetableSetup {
    /// The colours of the page.
    #[reflect(@Section::new("Colours"), @Setting::new("").view())]
    pub scheme: Scheme,
    /// A date and time such as 2027-01-04 10:30, to see the page as it would be then.
    #[reflect(@Section::folded("Clock"), @Setting::new("Pretend that it is").view())]
    pub pretend: String,
    /// The codes of the blocks that are not lessons.
    #[reflect(@Setting::authored())]
    pub codes: Codes,
    #[reflect(ignore)]
    pub periods: Vec<Period>,
}

#[derive(Reflect, Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Codes {
    pub before_school: String,
    pub breaks: String,
    pub lunch: String,
    pub after_school: String,
}

impl TimetableSetup {
    /// The time to show when it is really `now`, if another has been asked for.
    fn pretended(&self, now: &Zoned) -> Option<Zoned> {
        self.pretend
            .trim()
            .parse::<jiff::civil::DateTime>()
            .ok()?
            .to_zoned(now.time_zone().clone())
            .ok()
    }

    /// `None` for a block that has no code box.
    fn code(&self, activity: Activity) -> Option<&str> {
        match activity {
            Activity::Lesson(place) => Some(&self.periods[place].code),
            Activity::BeforeSchool => Some(&self.codes.before_school),
            Activity::Break => Some(&self.codes.breaks),
            Activity::Lunch => Some(&self.codes.lunch),
            Activity::AfterSchool => Some(&self.codes.after_school),
            Activity::Weekend | Activity::NothingEntered => None,
        }
    }

    fn set_code(&mut self, activity: Activity, code: String) {
        match activity {
            Activity::Lesson(place) if place < self.periods.len() => {
                self.periods[place].code = code
            }
            Activity::BeforeSchool => self.codes.before_school = code,
            Activity::Break => self.codes.breaks = code,
            Activity::Lunch => self.codes.lunch = code,
            Activity::AfterSchool => self.codes.after_school = code,
            Activity::Lesson(_) | Activity::Weekend | Activity::NothingEntered => {}
        }
    }

    fn name(&self, activity: Activity) -> &str {
        match activity {
            Activity::Lesson(place) if self.periods[place].subject.is_empty() => "A lesson",
            Activity::Lesson(place) => &self.periods[place].subject,
            Activity::BeforeSchool => "Before school",
            Activity::Break => "Break",
            Activity::Lunch => "Lunch",
            Activity::AfterSchool => "After school",
            Activity::Weekend => "The weekend",
            Activity::NothingEntered => "Nothing is entered for today",
        }
    }
}
