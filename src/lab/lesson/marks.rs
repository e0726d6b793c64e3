//! Marking: each hand-in is replayed with that pupil's numbers.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    contents::{Lesson, LessonId},
    format::{LARGEST, PREFIX},
    hand_in::HandIn,
    shelf::Shelf,
};
use crate::{
    lab::{
        experiment::{all_cores, in_order},
        files,
        prediction::{Guess, Key},
        refusal::Refusal,
        table::Table,
        task::{Job, Progress},
        words::grouped,
    },
    platform::disk,
};

pub const NO_DEFENCE: &str = "This is no defence against cheating: the answers are worked out on each \
                              pupil's own device, and anyone can try again under any name.";
const MOST_HAND_INS: usize = 10_000;
/// How many levels of folders are looked through.
const DEPTH: u8 = 3;

/// What has been handed in, and the lessons that it answers.
#[derive(Default, Serialize, Deserialize)]
pub struct Marking {
    lessons: BTreeMap<LessonId, Lesson>,
    /// Each with where it was found.
    hand_ins: Vec<(HandIn, String)>,
    problems: Vec<Problem>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
}

/// An entry that could not be marked.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub place: String,
    /// Empty if none could be read.
    pub pupil: String,
    pub reason: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Marks {
    pub papers: Vec<Paper>,
    pub problems: Vec<Problem>,
}

/// One pupil's marks.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Paper {
    pub lesson: String,
    pub pupil: String,
    pub answers: Vec<Answer>,
    pub note: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Answer {
    pub given: Option<String>,
    pub expected: String,
    pub is_right: bool,
}

impl Marking {
    /// Takes in a file of codes, a lesson, or a folder of either. Nothing in it stops the rest.
    pub fn read(&mut self, path: &Path, shelf: &Shelf) {
        self.read_within(path, shelf, DEPTH);
    }

    fn read_within(&mut self, path: &Path, shelf: &Shelf, depth: u8) {
        if path.is_dir() && depth > 0 {
            let is_shown = |path: &PathBuf| {
                !path
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .starts_with('.')
            };
            for inner in disk::list(path).into_iter().filter(is_shown).sorted() {
                self.read_within(&inner, shelf, depth - 1);
            }
            return;
        }
        self.files.push(path.to_owned());
        let name = files::shown(path);
        match files::read_text(path, LARGEST) {
            Ok(text) => self.take(&text, &name, shelf),
            Err(refusal) => self.complain(
                &name,
                "",
                refusal.reason.trim_start_matches(&format!("{name}: ")),
            ),
        }
    }

    /// Codes, and links to lessons, may be anywhere in the text.
    pub fn take(&mut self, text: &str, name: &str, shelf: &Shelf) {
        if Lesson::is_text(text) {
            match Lesson::parse(text, name, shelf.demos()) {
                Ok(lesson) => _ = self.lessons.insert(lesson.id(), lesson),
                Err(refusal) => {
                    let reason = refusal.reason.trim_start_matches(&format!("{name}:"));
                    self.complain(name, "", &format!("line {reason}"));
                }
            }
            return;
        }
        let mut has_any = false;
        for (line, number) in text.lines().zip(1..) {
            let place = format!("{name}:{number}");
            for found in HandIn::among(line) {
                has_any = true;
                match found {
                    Ok(hand_in) => self.hand_ins.push((hand_in, place.clone())),
                    Err(pupil) => self.complain(
                        &place,
                        &pupil,
                        "this code was cut short or altered; ask for it again",
                    ),
                }
            }
            // A whole class's files carry the same link, so it is read only while it is wanted.
            let is_known = has_any
                && self
                    .hand_ins
                    .last()
                    .is_some_and(|(it, _)| self.lessons.contains_key(&it.lesson));
            if let Some((_, rest)) = line.split_once(&format!("#{PREFIX}")).filter(|_| !is_known) {
                let fragment = format!(
                    "{PREFIX}{}",
                    rest.split_whitespace().next().unwrap_or_default()
                );
                if let Ok(lesson) = Lesson::from_fragment(&fragment, shelf.demos()) {
                    self.lessons.insert(lesson.id(), lesson);
                    has_any = true;
                }
            }
        }
        if !has_any {
            self.complain(name, "", "it holds no homework code");
        }
    }

    /// Looks on the shelf for the lessons that came with no hand-in. Those that are there win.
    pub fn find_lessons(&mut self, shelf: &Shelf) -> Result<(), Refusal> {
        if self.hand_ins.len() > MOST_HAND_INS {
            let most = grouped(MOST_HAND_INS as u64);
            return Err(Refusal::new(format!(
                "at most {most} hand-ins can be marked at once"
            )));
        }
        for id in self.hand_ins.iter().map(|(it, _)| it.lesson).unique() {
            self.lessons
                .extend(shelf.homework(id).map(|lesson| (id, lesson)));
        }
        Ok(())
    }

    fn complain(&mut self, place: &str, pupil: &str, reason: &str) {
        self.problems.push(Problem::new(place, pupil, reason));
    }

    fn mark(&self, hand_in: &HandIn, shared: &Keys, progress: &Progress) -> Result<Paper, Refusal> {
        let lesson = self.lessons.get(&hand_in.lesson).ok_or(Refusal::new(
            "its homework was not set here; add the lesson's file, or a text file with the homework's link",
        ))?;
        let luck = Some(hand_in.pupil.luck(hand_in.lesson));
        let key = |place| match shared.get(&(hand_in.lesson, place)) {
            Some(key) => key.clone(),
            None => key_of(lesson, place, luck, progress),
        };
        let keys: Vec<Key> = lesson.questions().map(key).try_collect()?;
        let answered = keys.get(..hand_in.guesses.len());
        if answered.map(|keys| keys.iter().fold(0, HandIn::hash_on)) != Some(hand_in.keys) {
            return Err(Refusal::new(
                "it answers other questions than this copy of the lesson asks",
            ));
        }
        let guesses = hand_in
            .guesses
            .iter()
            .copied()
            .chain(std::iter::repeat(Guess::Pass));
        let answer = |(key, guess): (&Key, Guess)| Answer {
            given: key.reading(guess),
            expected: key.answer(),
            is_right: key.accepts(guess),
        };
        Ok(Paper {
            lesson: lesson.name().to_owned(),
            pupil: hand_in.pupil.name().to_owned(),
            answers: keys.iter().zip(guesses).map(answer).collect(),
            note: String::new(),
        })
    }
}

/// Those that are the same for every pupil, by lesson and step.
type Keys = BTreeMap<(LessonId, usize), Result<Key, Refusal>>;

fn key_of(
    lesson: &Lesson,
    place: usize,
    luck: Option<u64>,
    progress: &Progress,
) -> Result<Key, Refusal> {
    let prediction = lesson.pose(place, luck, progress)?.prediction;
    Ok(prediction.expect("the step has a question").key)
}

impl Job for Marking {
    type Answer = Marks;
    type Error = Refusal;

    fn run(&self, progress: &Progress) -> Result<Marks, Refusal> {
        let hand_ins = (self.hand_ins.iter()).unique_by(|(it, _)| it.to_string());
        let hand_ins = hand_ins
            .sorted_by_key(|(it, _)| (it.lesson, it.pupil.name().to_lowercase()))
            .collect_vec();
        let mut shared = Keys::new();
        for (&id, lesson) in self
            .lessons
            .iter()
            .filter(|(id, _)| hand_ins.iter().any(|(it, _)| it.lesson == **id))
        {
            let places = lesson
                .questions()
                .filter(|&place| lesson.steps[place].own.is_empty());
            shared.extend(places.map(|place| {
                (
                    (id, place),
                    key_of(lesson, place, None, &progress.for_part()),
                )
            }));
        }
        let mut marks = Marks {
            papers: Vec::new(),
            problems: self.problems.clone(),
        };
        let who = |it: &HandIn| it.pupil.luck(it.lesson);
        let times = hand_ins.iter().map(|(it, _)| who(it)).counts();
        let mark = |index, progress: &Progress| {
            Ok((
                index,
                self.mark(&hand_ins[index as usize].0, &shared, progress),
            ))
        };
        in_order(
            hand_ins.len() as u64,
            all_cores(),
            progress,
            mark,
            |(index, marked)| {
                let (hand_in, place) = hand_ins[index as usize];
                match marked {
                    Ok(mut paper) => {
                        if times[&who(hand_in)] > 1 {
                            paper.note =
                                format!("One of {} under this name: {place}", times[&who(hand_in)]);
                        }
                        marks.papers.push(paper);
                    }
                    Err(refusal) => marks.problems.push(Problem::new(
                        place,
                        hand_in.pupil.name(),
                        &refusal.reason,
                    )),
                }
                Ok(())
            },
        )?;
        Ok(marks)
    }
}

impl Problem {
    fn new(place: &str, pupil: &str, reason: &str) -> Self {
        let [place, pupil, reason] = [place, pupil, reason].map(str::to_owned);
        Self {
            place,
            pupil,
            reason,
        }
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &*self.pupil {
            "" => write!(f, "{}: {}", self.place, self.reason),
            pupil => write!(f, "{}, {pupil}: {}", self.place, self.reason),
        }
    }
}

impl Paper {
    pub fn right(&self) -> usize {
        self.answers.iter().filter(|answer| answer.is_right).count()
    }
}

impl Marks {
    pub fn by_lesson(&self) -> impl Iterator<Item = &[Paper]> {
        (self.papers).chunk_by(|a, b| a.lesson == b.lesson && a.answers.len() == b.answers.len())
    }

    /// A row for each pupil, and for each entry that could not be marked.
    pub fn table(&self) -> Table {
        let questions = self
            .papers
            .iter()
            .map(|paper| paper.answers.len())
            .max()
            .unwrap_or(0);
        let numbered =
            |suffix: &'static str| (1..=questions).map(move |number| format!("Q{number}{suffix}"));
        let mut headings = ["pupil", "lesson", "marks", "out of"]
            .map(str::to_owned)
            .to_vec();
        headings.extend(
            numbered("")
                .chain(numbered(" given"))
                .chain(numbered(" right answer")),
        );
        let row = |paper: &Paper| {
            let each = |cell: fn(&Answer) -> String| {
                paper
                    .answers
                    .iter()
                    .map(cell)
                    .pad_using(questions, |_| String::new())
            };
            let mut row = vec![paper.pupil.clone(), paper.lesson.clone()];
            row.extend([paper.right(), paper.answers.len()].map(|count| count.to_string()));
            row.extend(each(|it| u8::from(it.is_right).to_string()));
            row.extend(each(|it| it.given.clone().unwrap_or_default()));
            row.extend(each(|it| it.expected.clone()).chain([paper.note.clone()]));
            row
        };
        let unmarked = |problem: &Problem| {
            let blanks = [problem.pupil.clone()]
                .into_iter()
                .pad_using(headings.len(), |_| String::new());
            blanks
                .chain([format!("{}: {}", problem.place, problem.reason)])
                .collect()
        };
        let rows = (self.papers.iter().map(row))
            .chain(self.problems.iter().map(unmarked))
            .collect();
        headings.push("note".to_owned());
        Table { headings, rows }
    }
}
