//! One call of a script. It is plain data, so it can be made again at any time, on any thread.

use std::sync::Arc;

use rhai::{Dynamic, Engine, Position};
use serde::{Deserialize, Serialize};

use super::{
    budget::{self, Breach},
    compile::{self, Compiled},
    context::{self, Context, Effects},
    fault::Fault,
    hook::{Hook, Question},
    memory::Memory,
    tracer::{self, Recorder, Trace, Wanted},
};
use crate::lab::{
    random::Stream,
    task::{Cancelled, Job, Progress},
};

/// A budget that is spent in a few milliseconds.
const QUICK: u64 = 200_000;

#[derive(Clone, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Call<Q> {
    pub code: Arc<str>,
    pub question: Q,
    pub memory: Memory,
    pub random: Stream,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Reply<A> {
    pub answer: Result<A, Fault>,
    pub operations: u64,
    pub(super) effects: Effects,
    /// What the lines outside every function printed.
    pub(super) greeting: Vec<String>,
}

/// A [`Call`] without its question's type, so that all this is compiled once.
struct Plain<'a> {
    hook: &'static Hook,
    function: &'static str,
    arguments: &'a dyn Fn() -> Vec<Dynamic>,
    code: &'a Arc<str>,
    memory: &'a Memory,
    random: &'a Stream,
    progress: Option<&'a Progress>,
}

struct Made {
    value: Result<Dynamic, (Option<Position>, String)>,
    operations: u64,
    effects: Effects,
}

impl Plain<'_> {
    fn make(&self, compiled: &Compiled, engine: &Engine) -> Result<Made, Cancelled> {
        let context = Context {
            effects: Effects::with(self.memory.clone()),
            random: self.random.clone(),
            progress: self.progress.cloned(),
        };
        let arguments = (self.arguments)();
        let call = || compiled.call(engine, self.function, arguments);
        let ((value, operations, breach), effects) =
            context::within(context, || budget::metered(self.hook.operations, call));
        let value = match (value, breach) {
            (_, Some(Breach::Cancelled)) => return Err(Cancelled),
            (Ok(value), None) => Ok(value.flatten()),
            (Ok(_), Some(breach)) => Err((None, breach.message())),
            (Err(error), _) => Err(compile::explain(&error, breach, &compiled.language.api)),
        };
        Ok(Made {
            value,
            operations,
            effects,
        })
    }

    fn trace(&self, wanted: Wanted) -> Result<Trace, Cancelled> {
        let Ok(compiled) = compile::compiled(self.hook, self.code) else {
            return Ok(Trace::default());
        };
        let mut engine = compiled.spare_engine();
        let recorder = Recorder::attach(&mut engine, &compiled, wanted);
        self.make(&compiled, &engine)?;
        Ok(recorder.take_trace())
    }

    fn reply(
        &self,
        read: &mut dyn FnMut(&Dynamic) -> Result<(), String>,
    ) -> Result<Reply<()>, Cancelled> {
        let compiled = match compile::compiled(self.hook, self.code) {
            Ok(compiled) => compiled,
            Err(fault) => {
                return Ok(Reply {
                    answer: Err(fault),
                    operations: 0,
                    effects: Effects::with(self.memory.clone()),
                    greeting: Vec::new(),
                });
            }
        };
        let made = self.make(&compiled, &compiled.engine)?;
        let has_returned = made.value.is_ok();
        let value = (made.value).and_then(|value| read(&value).map_err(|why| (None, why)));
        let answer = match value {
            Ok(()) => Ok(()),
            Err((Some(position), message)) => Err(Fault::at(position, message)),
            // Only a second call, with the tracer on, can say where it had got to.
            Err((None, message)) => {
                let tracer::Ending { last, outermost } = self.trace(Wanted::Ending)?.ending;
                let line = if has_returned { outermost } else { last }.into();
                Err(Fault { line, message })
            }
        };
        Ok(Reply {
            answer,
            operations: made.operations,
            effects: made.effects,
            greeting: compiled.greeting.clone(),
        })
    }
}

impl<Q: Question> Call<Q> {
    pub(super) const IS_QUICK: bool = Q::HOOK.operations <= QUICK;

    /// With an empty memory.
    pub fn new(code: impl Into<Arc<str>>, question: Q, random: Stream) -> Self {
        Self {
            code: code.into(),
            question,
            memory: Memory::default(),
            random,
        }
    }

    fn plainly<T>(&self, progress: Option<&Progress>, work: impl FnOnce(Plain) -> T) -> T {
        work(Plain {
            hook: Q::HOOK,
            function: Q::FUNCTION,
            arguments: &|| self.question.arguments(),
            code: &self.code,
            memory: &self.memory,
            random: &self.random,
            progress,
        })
    }

    fn reply(&self, progress: Option<&Progress>) -> Result<Reply<Q::Answer>, Cancelled> {
        let mut answer = None;
        let mut read = |value: &Dynamic| self.question.read(value).map(|it| answer = Some(it));
        let reply = self.plainly(progress, |call| call.reply(&mut read))?;
        Ok(Reply {
            answer: reply.answer.map(|()| answer.expect("it has been read")),
            operations: reply.operations,
            effects: reply.effects,
            greeting: reply.greeting,
        })
    }

    /// Here and now.
    pub fn make(&self) -> Reply<Q::Answer> {
        self.reply(None).expect("nothing can cancel this call")
    }

    pub(super) fn trace(&self, wanted: Wanted, progress: &Progress) -> Result<Trace, Cancelled> {
        self.plainly(Some(progress), |call| call.trace(wanted))
    }
}

impl<Q: Question> Job for Call<Q> {
    type Answer = Reply<Q::Answer>;
    type Error = Cancelled;

    fn run(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        self.reply(Some(progress))
    }

    fn is_quick(&self) -> bool {
        Self::IS_QUICK
    }
}
