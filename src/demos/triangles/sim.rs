//! The triangle, the question on it, and the marks so far.

use rand::seq::IndexedRandom;

use super::{Rules, Triangles, TrianglesAction, TrianglesSetup, TrianglesState};
use crate::{
    algorithms::triangles::{Measure, Question, Rule, Triangle},
    lab::{prediction::Key, prelude::*, words::figure},
};

const QUESTION: EventKind = EventKind::plain("question");
const RIGHT: EventKind = EventKind::plain("right");
const WRONG: EventKind = EventKind::notable("wrong");

pub(super) fn plugin(app: &mut App) {
    app.simulate::<Triangles>()
        .resource::<Quiz>()
        .on_start(start)
        .on_action(act)
        .metrics(measure)
        .prediction(predict)
        .narration(narrate)
        .summary(|quiz: Res<Quiz>| quiz.question.to_string());
}

#[derive(Debug, Clone, Copy, Default, Serialize)]
pub(super) struct Marks {
    pub asked: u32,
    pub right: u32,
    pub wrong: u32,
}

#[derive(Resource, Debug, Clone, Serialize)]
pub(super) struct Quiz {
    pub triangle: Triangle,
    pub question: Question,
    /// In the order of `Rule::ALL`.
    pub marks: [Marks; 3],
    asking: EventId,
}

impl Quiz {
    /// The next question after these marks. It depends only on the seed and its own number.
    fn after(
        mut marks: [Marks; 3],
        rules: Rules,
        streams: &Streams,
        journal: &mut Journal,
    ) -> Self {
        let number = marks.iter().map(|marks| u64::from(marks.asked)).sum();
        let random = &mut streams.fresh("question", number);
        let triangle = Triangle::random(random);
        let rule = rules
            .only()
            .unwrap_or_else(|| *Rule::ALL.choose(random).expect("there are three rules"));
        let question = Question::ask(&triangle, rule, random);
        marks[rule as usize].asked += 1;
        let asking = journal.note(QUESTION, question.to_string());
        Self {
            triangle,
            question,
            marks,
            asking,
        }
    }

    pub fn total(&self, count: impl Fn(&Marks) -> u32) -> u32 {
        self.marks.iter().map(count).sum()
    }
}

fn start(
    mut commands: Commands,
    setup: Res<TrianglesSetup>,
    streams: Res<Streams>,
    mut journal: ResMut<Journal>,
) -> Result<(), Refusal> {
    let quiz = Quiz::after(default(), setup.rules, &streams, &mut journal);
    commands.insert_resource(quiz);
    Ok(())
}

fn act(
    In(action): In<TrianglesAction>,
    mut quiz: ResMut<Quiz>,
    setup: Res<TrianglesSetup>,
    streams: Res<Streams>,
    mut journal: ResMut<Journal>,
    state: Res<State<TrianglesState>>,
    mut next: ResMut<NextState<TrianglesState>>,
) -> Result<(), Refusal> {
    let TrianglesAction::Check(typed) = action else {
        *quiz = Quiz::after(quiz.marks, setup.rules, &streams, &mut journal);
        next.set(TrianglesState::Asking);
        return Ok(());
    };
    if *state != TrianglesState::Asking {
        return Err(Refusal::new("That question has been answered."));
    }
    let is_right = quiz.question.mark(&typed, setup.tolerance / 100.0);
    let is_right = is_right.ok_or(Refusal::new(
        "That is not a number, so it has not been marked.",
    ))?;
    let Question {
        rule,
        wanted,
        answer,
        ..
    } = quiz.question;
    let marks = &mut quiz.marks[rule as usize];
    let (kind, state, count) = match is_right {
        true => (RIGHT, TrianglesState::Right, &mut marks.right),
        false => (WRONG, TrianglesState::Wrong, &mut marks.wrong),
    };
    *count += 1;
    let text = format!(
        "{} is {}: {wanted} = {}.",
        typed.trim(),
        kind.name,
        wanted.show(answer)
    );
    journal.note_because(kind, text, [quiz.asking]);
    next.set(state);
    Ok(())
}

fn predict(quiz: Res<Quiz>, setup: Res<TrianglesSetup>) -> Option<Prediction> {
    let question = &quiz.question;
    let unit = if let Measure::Angle(_) = question.wanted {
        "°"
    } else {
        ""
    };
    Some(Prediction {
        prompt: question.to_string(),
        key: Key::Number {
            value: question.answer,
            leeway: question.leeway(setup.tolerance / 100.0),
            allowance: format!("within {}%", figure(setup.tolerance)),
            unit: unit.to_owned(),
        },
        why: question.worked().join(", so "),
        ticks: 0,
    })
}

fn measure(mut out: ResMut<Readings>, quiz: Res<Quiz>) {
    out.put(
        Metric::new("questions", "Questions"),
        f64::from(quiz.total(|marks| marks.asked)),
    );
    out.put(
        Metric::new("right", "Right").outcome(),
        f64::from(quiz.total(|marks| marks.right)),
    );
    out.put(
        Metric::new("wrong", "Wrong").outcome(),
        f64::from(quiz.total(|marks| marks.wrong)),
    );
}

fn narrate(
    quiz: Res<Quiz>,
    setup: Res<TrianglesSetup>,
    state: Res<State<TrianglesState>>,
) -> String {
    let chosen = setup.rules.only();
    match (state.get(), quiz.question.rule) {
        (TrianglesState::Asking, rule) if chosen.is_some_and(|chosen| chosen != rule) => format!(
            "Answer this one or press Next. The questions after it need the {} rule.",
            format!("{:?}", setup.rules).to_lowercase()
        ),
        (TrianglesState::Asking, _) => format!(
            "Work from the figures shown. An answer within {}% is right.",
            figure(setup.tolerance)
        ),
        (_, Rule::Sine) => {
            "A side and its opposite angle were known, so this was one for the sine rule."
                .to_owned()
        }
        (_, Rule::Cosine) => {
            "Three sides and one angle were involved, so this was one for the cosine rule."
                .to_owned()
        }
        (_, Rule::Area) => {
            "The area, two sides and the angle between were involved: the area rule.".to_owned()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::input::Input;

    #[test]
    fn the_sine_scene_asks_for_an_obtuse_angle_where_its_page_says() {
        let mut runner = crate::demos::start("triangles/sine", None, &[]);
        for _ in 1..3 {
            runner.act(Input::action(&TrianglesAction::Next)).unwrap();
        }
        assert!(runner.summary().ends_with("which is obtuse."));
    }

    #[test]
    fn only_numbers_are_marked_and_only_once() {
        let mut runner = crate::demos::start("triangles/cosine", None, &[]);
        let answer = runner.world.resource::<Quiz>().question.answer.to_string();
        let check = |typed: &str| TrianglesAction::Check(typed.into());
        let actions = [
            check("no idea"),
            check(&answer),
            check(&answer),
            TrianglesAction::Next,
            check("1"),
        ];
        let taken = actions.map(|action| runner.act(Input::action(&action)).is_ok());
        assert_eq!(taken, [false, true, false, true, true]);
        let Marks {
            asked,
            right,
            wrong,
        } = runner.world.resource::<Quiz>().marks[Rule::Cosine as usize];
        assert_eq!((asked, right, wrong), (2, 1, 1));
    }
}
