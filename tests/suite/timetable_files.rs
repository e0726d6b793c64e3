//! Timetables as people keep them: lists, grids and calendars.

use std::fs;

use glassbox::demos::{REGISTRY, timetable::TimetableSetup};
use itertools::Itertools;

use crate::support::glassbox;

/// The periods, as "Mon 09:00 50 Subject/Teacher", and the remarks; or the refusal.
fn import(extension: &str, bytes: impl AsRef<[u8]>) -> Result<(String, String), String> {
    let file = tempfile::NamedTempFile::with_suffix(format!(".{extension}")).unwrap();
    fs::write(&file, bytes).unwrap();
    let setup = (REGISTRY.get("timetable").unwrap().default_setup)();
    let imported = setup.imported(file.path()).unwrap();
    let imported = imported.map_err(|refusal| refusal.reason)?;
    let periods = &imported.setup.get::<TimetableSetup>().unwrap().periods;
    let periods = periods
        .iter()
        .sorted_by_key(|period| (period.day, period.start));
    let mut periods = periods.map(|period| {
        let day = &period.day.to_string()[..3];
        let what = format!("{}/{}", period.subject, period.teacher);
        format!(
            "{day} {} {} {}",
            period.start,
            period.minutes,
            what.trim_end_matches('/')
        )
        .trim()
        .to_owned()
    });
    Ok((periods.join("; "), imported.remarks.join(" ")))
}

#[track_caller]
fn assert_reads(text: &str, periods: &str, remarks: &[&str]) {
    let (read, said) = import("csv", text).unwrap_or_else(|reason| panic!("{text}\n{reason}"));
    assert_eq!(read, periods, "{text}");
    assert!(
        remarks.iter().all(|remark| said.contains(remark)),
        "{text}\n{said}"
    );
    assert_eq!(said.is_empty(), remarks.is_empty(), "{text}\n{said}");
}

#[track_caller]
fn assert_refused(text: &str, causes: &[&str]) {
    let reason = import("csv", text).expect_err(text);
    assert!(
        causes.iter().all(|cause| reason.contains(cause)),
        "{text}\n{reason}"
    );
}

#[test]
fn a_spreadsheets_habits_read_like_a_clean_list() {
    let periods = "Mon 09:00 60 Art; Mon 13:30 60 Maths, set 1";
    assert_reads(
        "day,start,subject\nMonday,09:00,Art\nMonday,13:30,\"Maths, set 1\"\n",
        periods,
        &[],
    );
    assert_reads(
        "day, start, subject\nMonday, 0900, Art\nMonday, 13h30, \"Maths, set 1\"",
        periods,
        &[],
    );
    assert_reads(
        "|day|start|subject|\n|-|-|-|\n|Mon|9|Art|\n|Mon|1:30 PM|Maths, set 1|",
        periods,
        &[],
    );
    assert_reads(
        "My week;;;\r\n\r\nSUBJECT ;Room; Start Time;Day\r\nArt;4;9am;mon\r\n;;;\r\nMaths, set 1;5;1.30pm-2.30pm;\r\nPrinted in May",
        periods,
        &["columns: “Room”", "“Printed in May”"],
    );
    assert_reads(
        "time,subject\nMonday\n9:00,Art\n13:30,\"Maths, set 1\"",
        periods,
        &[],
    );
    let tabs = import(
        "tsv",
        b"Day\tStart\tSubject\r\nWeds\t10:00\tTh\xe9\xe2tre fran\xe7ais\r\n",
    );
    assert_eq!(tabs.unwrap().0, "Wed 10:00 60 Théâtre français");
}

#[test]
fn the_best_heading_wins_and_the_others_are_named() {
    assert_reads(
        "ModuleCode,Day,StartTime\nPHY101,Tue,9:00",
        "Tue 09:00 60 PHY101",
        &[],
    );
    assert_reads(
        "Class,Day,Start,Lesson,Subject\n7C,Tue,9:00,1,Latin",
        "Tue 09:00 60 Latin",
        &["“Class”, “Lesson”"],
    );
    assert_reads("Day,Start,Class\nTue,9:00,Yoga", "Tue 09:00 60 Yoga", &[]);
    assert_reads(
        "Course Name,Lecturer(s),Day,From,To\nLogic,Dr Ash,Fri,10,12",
        "Fri 10:00 120 Logic/Dr Ash",
        &[],
    );
    assert_reads(
        "Day,Start,Thing\nTue,9:00,Yoga",
        "Tue 09:00 60",
        &["“Thing”", "No column is headed “subject”"],
    );
}

#[test]
fn a_row_may_name_several_days() {
    for days in ["MWF", "Mon/Wed/Fri", "\"Mondays, Weds and Fri\""] {
        let periods = "Mon 09:00 60 Art; Wed 09:00 60 Art; Fri 09:00 60 Art";
        assert_reads(&format!("days,time,subject\n{days},9am,Art"), periods, &[]);
    }
    assert_reads(
        "day,time,subject\nSat-Sun,9am,Run\nTTh,8am,Row",
        "Tue 08:00 60 Row; Thu 08:00 60 Row; Sat 09:00 60 Run; Sun 09:00 60 Run",
        &[],
    );
    assert_reads(
        "Course,Days,Time,Start Date,End Date\nArt,MW,9am,1/4/27,5/6/27",
        "Mon 09:00 60 Art; Wed 09:00 60 Art",
        &["went by the days"],
    );
    assert_refused("day,time\nT,9am", &["row 2: “T” is not a day"]);
}

#[test]
fn a_length_takes_its_unit_from_its_cell_or_heading_or_is_refused() {
    for (heading, length, minutes) in [
        ("Length (min)", "5", 5),
        ("Duration in hours", "1.5", 90),
        ("Hours", "2", 120),
        ("Duration", "45.0", 45),
        ("Duration", "1:15", 75),
        ("Duration", "01:15:00", 75),
        ("Duration", "2 hrs 10 mins", 130),
        ("Duration", "1h30", 90),
    ] {
        let text = format!("Day,Start,{heading},Subject\nMon,9:00,{length},Art");
        assert_reads(&text, &format!("Mon 09:00 {minutes} Art"), &[]);
    }
    assert_refused(
        "Day,Start,Length\nMon,9:00,1\nMon,13:00,3",
        &["row 3: “3” could be hours or minutes", "Length (hours)"],
    );
}

#[test]
fn a_range_finds_its_half_of_the_day() {
    for (range, period) in [
        ("7-8pm", "19:00 60"),
        ("1:30–2:15 p.m.", "13:30 45"),
        ("11-12:30pm", "11:00 90"),
        ("12-1pm", "12:00 60"),
        ("9am-10pm", "09:00 780"),
        ("09:00-10pm", "09:00 780"),
        ("02:00-03:00 PM", "14:00 60"),
        ("12:40 to 1:25", "12:40 45"),
        ("6:30pm-7:45", "18:30 75"),
        ("11:30-noon", "11:30 30"),
        ("23:00-00:00", "23:00 60"),
        ("06:15-07:00", "06:15 45"),
    ] {
        assert_reads(
            &format!("day,time,subject\nMon,{range},A"),
            &format!("Mon {period} A"),
            &[],
        );
    }
    assert_refused("day,time\nMon,10:00-09:00", &["row 2: a period must last"]);
}

#[test]
fn an_afternoon_on_the_twelve_hour_clock_is_known_by_the_morning_before_it() {
    assert_reads(
        "day,start,subject\nTue,01:30,A\nWed,10:00,B\nWed,04:00,C\nWed,05:30,D\nWed,07:00,E",
        "Tue 13:30 60 A; Wed 10:00 60 B; Wed 16:00 60 C; Wed 17:30 60 D; Wed 19:00 60 E",
        &["“01:30” was read as 13:30"],
    );
    assert_reads(
        "day,start,subject\nTue,02:00,Watch\nTue,18:00,Row",
        "Tue 02:00 60 Watch; Tue 18:00 60 Row",
        &[],
    );
    for times in [
        "Tue,02:00",
        "Tue,1:30",
        "Mon,15:00\nTue,11:00\nTue,02:00",
        "Tue,10:00\nTue,06:00",
    ] {
        assert_refused(
            &format!("day,start\n{times}"),
            &["could be morning or afternoon"],
        );
    }
}

#[test]
fn two_weeks_are_never_merged() {
    for text in [
        "Day,Start,Subject,Week\nMon,9:00,Art,1\nTue,9:00,Latin,2",
        "Day,Start,Subject\nWeek A\nMon,9:00,Art\nWeek B\nTue,9:00,Latin",
        "Week A\nDay,Start,Subject\nMon,9:00,Art\nWeek B\nDay,Start,Subject\nTue,9:00,Latin",
        "Date,Start,Subject\n2027-03-01,9:00,Art\n2027-03-08,11:00,Latin",
        "Date,Start,Subject\n2027-03-01,9:00,Art\n2027-03-15,9:00,Art\n2027-03-29,9:00,Art",
        ",Mon,Tue,Mon,Tue\n9:00,Art,,,Latin",
        ",Mon,Tue\n9:00,Art,\n,Mon,Tue\n9:00,,Latin",
        ",Mon A,Tue A\n9:00,Art,\n,Mon B,Tue B\n10:00,,Latin",
        ",Mon,Tue\n9:00,Art (week 1),Latin (week 2)",
        ",Mon,,Tue,\n,A,B,A,B\n9:00,Art,,,Latin",
    ] {
        assert_refused(text, &["two weeks"]);
    }
    assert_reads(
        "Day,Start,Subject,Weeks\nMon,9:00,Art,1-12\nTue,9:00,Latin,2-11",
        "Mon 09:00 60 Art; Tue 09:00 60 Latin",
        &["“Weeks”"],
    );
}

#[test]
fn a_grid_may_run_either_way() {
    let rows = [
        ["Year 9, 2026-27", "", "", "", ""],
        ["Period", "Time", "Mon 1 March", "TUES", "Wed."],
        [
            "1",
            "8:50 - 9:40",
            "\"Latin\nMs Reed\nRoom 12\"",
            "",
            "Art (Mr Oak)",
        ],
        ["", "9:40 - 10:00", "BREAK", "", ""],
        [
            "2",
            "10:00 - 12:15",
            "-",
            "\"Religious\nStudies\nB12\"",
            "Art / Design",
        ],
        ["", "", "Lunch", "Lunch", "Lunch"],
        ["3", "1:15 - 2:05", "Free period", "Games 1:15-3:00", "Fr"],
    ];
    let quoted = |cell: &str| {
        if cell.contains(',') {
            format!("\"{cell}\"")
        } else {
            cell.to_owned()
        }
    };
    let across = rows.iter().map(|row| row.map(quoted).join(",")).join("\n");
    let down = (0..5)
        .map(|column| rows.iter().map(|row| quoted(row[column])).join(","))
        .join("\n");
    for text in [across, down] {
        assert_reads(
            &text,
            "Mon 08:50 50 Latin/Ms Reed; Tue 10:00 135 Religious Studies; Tue 13:15 105 Games; \
             Wed 08:50 50 Art/Mr Oak; Wed 10:00 135 Art / Design; Wed 13:15 50 Fr",
            &[
                "“Period”",
                "“Room 12”, “B12”",
                "“BREAK”",
                "“1:15” was read as 13:15",
            ],
        );
    }
}

#[test]
fn a_grids_times_and_teachers_are_found_wherever_they_are() {
    let periods = "Mon 09:00 45 Art/Oak; Tue 09:45 45 Latin/Reed";
    assert_reads(
        "Tue,Mon,Time\n,\"Art\nTeacher:\u{a0}Oak\",9:00-9:45\nLatin (Teacher: Reed),,9:45-10:30",
        periods,
        &[],
    );
    assert_reads(
        "9:00-9:45,9:45-10:30,Day\nArt,,Mon\n,Latin,Tue",
        "Mon 09:00 45 Art; Tue 09:45 45 Latin",
        &[],
    );
    assert_reads(
        "Time,Mon,Staff,Bring,Tue,Staff\n9 to 9:45,Art,Oak,Apron\n9:45-10:30,,,,Latin,Reed",
        periods,
        &["“Bring”"],
    );
    assert_reads(
        "Start,End,,Mon,Tue\n9:00,9:45,Subject,Art,\n,,Teacher,Oak,\n9:45,10:30,Subject,,Latin\n,,Teacher,,Reed",
        periods,
        &["“Subject”"],
    );
    assert_reads(
        ",Mon,,Tue,\n,Subject,Teacher,Subject,Teacher\nPeriod 1 - 9:00 - 9:45,Art,Oak,,\n\"2\n9:45\n10:30\",,,Latin,Reed",
        periods,
        &[],
    );
    assert_reads(
        "Day,P1 (9.00-9.45),P2 (9.45-10.30)\nlundi,Art,\n,Teacher: Oak,\nmardi,,Latin\n,,Teacher: Reed",
        periods,
        &[],
    );
    assert_reads(
        "Mon,Tue\n9:00-9:45 Art,\"Latin\n9:45-10:30\"",
        "Mon 09:00 45 Art; Tue 09:45 45 Latin",
        &[],
    );
    assert_reads(
        "Hour,Mon,Tue,Wed,Thu,Fri\n10,Art\n11,,Latin\n12,L,U,N,C,H\n1,,,Choir\n4,,,,Chess",
        "Mon 10:00 60 Art; Tue 11:00 60 Latin; Wed 13:00 60 Choir; Thu 16:00 60 Chess",
        &["until the next starts"],
    );
}

#[test]
fn dates_give_their_days_or_are_called_ambiguous() {
    let periods = "Mon 09:00 50 Art; Tue 13:30 50 Latin";
    let list = |one, other| {
        format!(
            "Subject,Start Date,Start Time,End Time,All day event\nArt,{one},9:00:00 AM,9:50:00 AM,False\nLatin,{other},1:30 PM,2:20 PM,False"
        )
    };
    for (one, other) in [
        ("2027-03-15", "2027-03-16"),
        ("15/03/27", "16/03/27"),
        ("3/15/2027", "3/16/2027"),
        ("01.03.2027", "02.03.2027"),
        ("1st March 2027", "\"Tue, Mar 2, 2027\""),
    ] {
        assert_reads(&list(one, other), periods, &[]);
    }
    assert_reads(
        &list("03/01/2027", "03/02/2027"),
        periods,
        &["read as Monday 1 March"],
    );
    assert_refused(
        &list("03/01/2027", "03/01/2027"),
        &[
            "row 2: “03/01/2027” is ambiguous",
            "Sunday 3 January or Monday 1 March",
        ],
    );
    assert_reads(
        "Title,Start,End\nArt,2027-03-01 09:00,2027-03-01 09:50\nLatin,2027-03-02T13:30:00,2027-03-02T14:20:00",
        periods,
        &[],
    );
    let term = "\nArt,2027-03-08,9am,9:50am\nLatin,2027-03-09,1:30pm,2:20pm\nDentist,2027-03-18,9am,10am\nFair,2027-03-19,,,True";
    assert_reads(
        &(list("2027-03-01", "2027-03-02") + term),
        periods,
        &["only once: “Dentist”", "all day: “Fair”"],
    );
}

fn calendar(head: &str, events: &[&str]) -> String {
    let events = events
        .iter()
        .map(|event| format!("BEGIN:VEVENT\n{}\nEND:VEVENT\n", event.replace('|', "\n")));
    format!(
        "BEGIN:VCALENDAR\nVERSION:2.0\n{head}{}END:VCALENDAR\n",
        events.format("")
    )
    .replace('\n', "\r\n")
}

#[test]
fn a_calendar_gives_its_usual_week() {
    let text = calendar(
        "X-WR-TIMEZONE:America/Chicago\n",
        &[
            "SUMMARY:Wood\\, metal| work|DTSTART;TZID=America/Chicago:20270301T090000|DURATION:PT1H15M|RRULE:FREQ=WEEKLY;BYDAY=MO,TH;UNTIL=20270701T000000Z|ORGANIZER;CN=\"Oak\":mailto:oak@example.org|LOCATION:Shed|BEGIN:VALARM|TRIGGER:-PT5M|END:VALARM",
            "SUMMARY:Stars|DTSTART:20270303T020000Z|DTEND:20270303T030000Z|RRULE:FREQ=WEEKLY",
            "SUMMARY:Old|DTSTART:20260302T090000|DTEND:20260302T100000|RRULE:FREQ=WEEKLY;COUNT=5",
            "SUMMARY:Moved|RECURRENCE-ID:20270308T090000|DTSTART:20270308T140000|DTEND:20270308T150000",
            "SUMMARY:Fair|DTSTART;VALUE=DATE:20270305",
            "SUMMARY:Dentist|DTSTART:20270310T110000|DTEND:20270310T113000",
            "SUMMARY:Board|DTSTART:20270311T170000|DTEND:20270311T180000|RRULE:FREQ=MONTHLY",
            "SUMMARY:Off|STATUS:CANCELLED|DTSTART:20270312T090000|RRULE:FREQ=WEEKLY",
        ],
    );
    assert_reads(
        &text,
        "Mon 09:00 75 Wood, metalwork/Oak; Tue 20:00 60 Stars; Thu 09:00 75 Wood, metalwork/Oak",
        &[
            "America/Chicago",
            "“Location”",
            "“Old”",
            "“Moved”",
            "“Fair”",
            "“Dentist”",
            "“Board”",
            "“Off”",
        ],
    );
    let outlook = "SUMMARY:Art|DTSTART;TZID=\"Romance Standard Time\":20270302T100000|DTEND;TZID=\"Romance Standard Time\":20270302T104500";
    assert_eq!(
        import("ics", calendar("", &[outlook])).unwrap().0,
        "Tue 10:00 45 Art"
    );
    let fortnightly = format!("{outlook}|RRULE:FREQ=WEEKLY;INTERVAL=2");
    assert_refused(&calendar("", &[&fortnightly]), &["“Art”", "two weeks"]);
    assert_refused(
        &calendar("", &["SUMMARY:Art|DTSTART:soon"]),
        &["“Art”", "“soon” is not a time"],
    );
    assert_refused(&text[..text.len() / 2], &["calendar"]);
}

#[test]
fn what_cannot_be_read_is_named() {
    for (text, cause) in [
        ("day,start\r\nMon,9:00\r\n\r\nMon,soon\r\n", "row 4: “soon”"),
        ("day,start\nMon,9:00\nMon,9:30\n", "row 3: it overlaps"),
        (
            "day,start,subject\nMon,9:00,Maths, set 1\n",
            "row 2: it has more cells",
        ),
        (
            "day,start,subject\nMon,9:00,\"Art\nTue,9:00,Latin\n",
            "row 2: a quotation mark",
        ),
        ("when,what\nMon,Art\n", "no row has the headings"),
        ("", "the file is empty"),
        ("day,start\n", "no periods"),
        (
            "Time,Thu,Time,Fri\n9:00,Art,8:30,Latin",
            "a second set of times",
        ),
        (
            "Class,Day,9:00\n7A,Mon,Art\n7B,Mon,Latin\n7A,Tue,Art",
            "Monday comes twice",
        ),
        ("Period,Mon,Tue\n1,Art,Latin\n2,Latin,Art", "no times"),
        (",Mon,Tue\n9:00,Art\n9:75,Latin", "row 3, column 1: “9:75”"),
        (
            "Mon,9:00-10:00,Art\nMon,10:00-11:00,Latin\nTue,9:00-10:00,Art",
            "head the columns",
        ),
    ] {
        assert_refused(text, &[cause]);
    }
}

#[test]
fn an_export_suits_excel_holds_no_formula_and_imports_unchanged() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] =
        ["a.csv", "b.csv"].map(|name| folder.path().join(name).display().to_string());
    let periods = r#"periods=[(day: Monday, start: "02:00", minutes: 5, subject: "=SUM(A1), \"é\"", code: "007"), (day: Monday, start: "12:00", subject: "Lunch"), (day: Sunday, start: "03:00")]"#;
    glassbox(
        &[
            "run",
            "timetable/empty",
            "--set",
            periods,
            "--export",
            &first,
        ],
        "",
    );
    let ran = glassbox(
        &["run", "timetable", "--import", &first, "--export", &second],
        "",
    );
    assert_eq!((ran.status, &*ran.errors), (Some(0), ""));
    let [first, second] = [first, second].map(|path| fs::read_to_string(path).unwrap());
    assert!(
        first.starts_with("\u{feff}day,start,") && first.contains("Monday,02:00,5,\"'=SUM(A1)"),
        "{first}"
    );
    assert_eq!(first, second);
}

#[test]
fn the_command_line_puts_remarks_on_standard_error() {
    let file = tempfile::NamedTempFile::with_suffix(".csv").unwrap();
    fs::write(&file, "day,start,subject,Building\nMon,9:00,Art,North").unwrap();
    let ran = glassbox(
        &[
            "run",
            "timetable",
            "--json",
            "--import",
            file.path().to_str().unwrap(),
        ],
        "",
    );
    assert_eq!(ran.json()[0]["metrics"]["periods"], 1.0);
    assert!(
        ran.status == Some(0)
            && ran
                .errors
                .contains("Passed over these columns: “Building”.")
    );
}
