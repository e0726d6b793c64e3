//! Lessons: moments of any demos, with words and questions, to present or to set as homework.
//!
//! No answer is stored. Each comes from the simulation, so it is right for any seed or setting.

mod asking;
mod contents;
mod format;
mod hand_in;
mod marks;
mod shelf;

pub use self::{
    asking::{Pose, Posed},
    contents::{Ask, Beside, Lesson, LessonId, MOST_STEPS, SEED, Step},
    hand_in::{HandIn, Pupil},
    marks::{Marking, Marks, NO_DEFENCE, Paper},
    shelf::{BUNDLED, Shelf, is_lesson_link},
};
