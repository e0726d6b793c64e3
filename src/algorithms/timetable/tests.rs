//! The edges of periods, of days and of summer time, on a clock that the tests set.

use jiff::{civil::DateTime, tz::TimeZone};

use super::{Activity::*, *};

fn period(day: Day, start: &str) -> Period {
    Period::blank(day, start.parse().unwrap(), 60)
}

fn week() -> Vec<Period> {
    let monday = ["13:15", "9:00", "10:00", "11:15"].map(|start| period(Day::Monday, start));
    monday
        .into_iter()
        .chain([period(Day::Friday, "23:00")])
        .collect()
}

/// In Britain, where the clocks go forward on 28 March 2027 and back on 31 October.
fn at(time: &str) -> Zoned {
    time.parse::<DateTime>()
        .unwrap()
        .to_zoned(TimeZone::posix("GMT0BST,M3.5.0/1,M10.5.0").unwrap())
        .unwrap()
}

#[test]
fn each_block_starts_on_its_first_second_and_ends_before_the_next() {
    for (time, present, next) in [
        ("2027-01-03T23:59:59", Weekend, Lesson(1)),
        ("2027-01-04T00:00:00", BeforeSchool, Lesson(1)),
        ("2027-01-04T08:59:59", BeforeSchool, Lesson(1)),
        ("2027-01-04T09:00:00", Lesson(1), Lesson(2)),
        ("2027-01-04T10:00:00", Lesson(2), Break),
        ("2027-01-04T12:14:59", Lesson(3), Lunch),
        ("2027-01-04T12:15:00", Lunch, Lesson(0)),
        ("2027-01-04T14:14:59", Lesson(0), AfterSchool),
        ("2027-01-04T14:15:00", AfterSchool, Lesson(4)),
        ("2027-01-05T00:00:00", NothingEntered, Lesson(4)),
        ("2027-01-08T23:59:59", Lesson(4), Lesson(1)),
        ("2027-01-09T00:00:00", Weekend, Lesson(1)),
    ] {
        let (now, then) = present_and_next(&week(), &at(time)).unwrap();
        assert_eq!(
            (now.activity, then.unwrap().activity),
            (present, next),
            "{time}"
        );
    }
    assert_eq!(
        present_and_next(&[], &at("2027-01-04T09:00")).unwrap().1,
        None
    );
}

#[test]
fn lessons_keep_to_the_wall_clock_across_a_change_to_summer_time() {
    for (saturday, hours) in [
        ("2027-03-20T09:00", 48),
        ("2027-03-27T09:00", 47),
        ("2027-10-30T09:00", 49),
    ] {
        let now = at(saturday);
        let monday = present_and_next(&week(), &now).unwrap().1.unwrap();
        assert_eq!(
            (
                monday.start.hour(),
                now.duration_until(&monday.start).as_hours()
            ),
            (9, hours)
        );
    }
}

#[test]
fn times_are_read_as_people_write_them_or_refused() {
    for text in [
        "9:00", "9.00", "9am", "9 AM", "9 a.m.", "09:00:00", "9", "9:00 am",
    ] {
        assert_eq!(text.parse(), Ok(ClockTime(540)), "{text}");
    }
    assert_eq!(
        ["12am", "12pm", "1.30pm", "01:30"].map(|text| text.parse::<ClockTime>().unwrap().0),
        [0, 720, 810, 90]
    );
    assert!(matches!(
        "1:30".parse::<ClockTime>(),
        Err(BadPeriod::HalfOfDay(_))
    ));
    for text in ["", "9.3", "25:00", "13pm", "9:60", "noonish"] {
        assert!(
            matches!(text.parse::<ClockTime>(), Err(BadPeriod::Time(_))),
            "{text}"
        );
    }
}

#[test]
fn overlaps_and_links_that_are_not_for_the_web_are_faults() {
    assert_eq!(find_fault(&week()), None);
    let clash = [week(), vec![period(Day::Monday, "12:14")]].concat();
    assert!(matches!(
        find_fault(&clash),
        Some((5, BadPeriod::Overlap(..)))
    ));
    for (link, is_allowed) in [
        ("https://example.org/a", true),
        ("file:///notes.txt", false),
        ("javascript:void(0)", false),
        ("example.org", false),
    ] {
        assert_eq!(
            find_fault(&[Period {
                link: link.into(),
                ..period(Day::Monday, "9am")
            }])
            .is_none(),
            is_allowed
        );
    }
}
