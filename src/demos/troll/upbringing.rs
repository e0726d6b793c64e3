//! What taught the troll each of its opinions. It is only a record: the troll acts on `Opinions`.

use std::collections::VecDeque;

use crate::{algorithms::troll::Deed, lab::prelude::*};

/// Of each deed's lessons, this many of the latest are kept, and the rest only counted.
const KEPT: usize = 4;

/// What moved an opinion.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Teacher {
    Praise,
    Scolding,
    /// How the deed itself felt.
    Experience,
}

/// One change of an opinion.
#[derive(Debug, Clone, Copy)]
pub struct Lesson {
    pub deed: Deed,
    pub teacher: Teacher,
    /// What it then thought of the deed.
    pub opinion: f32,
    pub tick: u64,
    pub event: EventId,
}

/// The lessons about one deed.
#[derive(Debug, Clone, Default)]
pub struct Schooling {
    /// Newest first.
    pub latest: VecDeque<Lesson>,
    times: [u64; 3],
}

impl Schooling {
    pub fn times(&self, teacher: Teacher) -> u64 {
        self.times[teacher as usize]
    }
}

#[derive(Resource, Debug, Clone, Default)]
pub struct Upbringing {
    deeds: [Schooling; Deed::ALL.len()],
    /// The latest praise or scolding.
    pub verdict: Option<Lesson>,
}

impl Upbringing {
    pub fn record(&mut self, lesson: Lesson) {
        let schooling = &mut self.deeds[lesson.deed as usize];
        schooling.times[lesson.teacher as usize] += 1;
        schooling.latest.truncate(KEPT - 1);
        schooling.latest.push_front(lesson);
        if lesson.teacher != Teacher::Experience {
            self.verdict = Some(lesson);
        }
    }

    pub fn of(&self, deed: Deed) -> &Schooling {
        &self.deeds[deed as usize]
    }

    pub fn latest(&self, deed: Deed) -> Option<&Lesson> {
        self.of(deed).latest.front()
    }
}
