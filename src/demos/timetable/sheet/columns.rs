//! What a heading says that its column holds.

use itertools::Itertools;

use crate::algorithms::timetable::clock::Length;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Column {
    Week,
    Day,
    Date,
    EndDate,
    AllDay,
    Start,
    End,
    Length,
    Subject,
    Teacher,
    Code,
    Link,
}

/// Where a list has several of a column's headings, the earliest here is the one meant: “Class”
/// is the subject only if nothing else is.
const HEADINGS: [(Column, &str); 12] = [
    (
        Column::Week,
        "week weeks wk weekab weektype weeknumber weekno rota cycle",
    ),
    (
        Column::Day,
        "day weekday dayofweek dayoftheweek days dayname scheduleddays meetingdays jour tag wochentag día",
    ),
    (Column::Date, "startdate date datum fecha"),
    (Column::EndDate, "enddate"),
    (Column::AllDay, "alldayevent allday"),
    (
        Column::Start,
        "starttime start starts startsat begintime begin begins scheduledstarttime timefrom fromtime from time times timeslot meetingtime début beginn inicio heure zeit uhrzeit hora",
    ),
    (
        Column::End,
        "endtime end ends endsat finishtime finish finishes scheduledendtime timeto totime to until fin ende",
    ),
    (
        Column::Length,
        "minutes mins min length duration lessonlength hours hrs durée dauer",
    ),
    (
        Column::Subject,
        "subject subjectname subjects moduletitle modulename coursetitle coursename module course unit lessonname lesson classname activity event title session matière fach asignatura class topic summary name description",
    ),
    (
        Column::Teacher,
        "teacher teachername teachers tutor lecturer instructor instructors professor staff staffname faculty professeur enseignant lehrer profesor",
    ),
    (
        Column::Code,
        "code classcode meetingcode meetingid coursecode modulecode subjectcode",
    ),
    (
        Column::Link,
        "link url meetinglink meetingurl classlink zoomlink",
    ),
];

fn words(heading: &str) -> impl Iterator<Item = String> {
    let words = heading.split(|letter: char| !letter.is_alphabetic());
    let words = words.filter(|word| !word.is_empty());
    words.take(8).map(str::to_lowercase)
}

impl Column {
    /// With the heading's rank among those for the column; the least is the best.
    pub fn headed(heading: &str) -> Option<(Self, usize)> {
        let named = |name: String| {
            HEADINGS.iter().find_map(|(column, names)| {
                Some((*column, names.split(' ').position(|known| known == name)?))
            })
        };
        // A note in brackets, or a unit, does not change what the column is.
        let bare = heading
            .split(['(', '['])
            .next()
            .filter(|bare| !bare.is_empty())?;
        let is_unit = |word: &String| word == "in" || Length::unit(word).is_some();
        named(words(bare).join(""))
            .or_else(|| named(words(bare).filter(|word| !is_unit(word)).join("")))
    }
}

/// The minutes in the unit that a heading names.
pub fn unit(heading: &str) -> Option<u16> {
    words(heading).find_map(|word| Length::unit(&word))
}

/// Whether it heads the likes of module codes, which will do for subjects if there are no others.
pub fn names_a_course(heading: &str) -> bool {
    ["coursecode", "modulecode", "subjectcode"].contains(&&*words(heading).join(""))
}
