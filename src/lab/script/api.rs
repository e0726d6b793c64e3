//! The declarations of what scripts can call. The engine, the reference, completion, the checks for
//! misspelt names and the debugger's view of a value are all made from them.

use std::any::TypeId;

use rhai::{Dynamic, EvalAltResult, FuncRegistration, Module, RhaiNativeFunc, Variant};

use super::{describing::described, lexer::is_word_part, picture::Picture};

/// What a declared function gives if it can fail. `Err("A sentence.".into())` stops the script there.
pub type Outcome<T> = Result<T, Box<EvalAltResult>>;

/// One line of the reference.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[doc(hidden)]
pub struct Entry {
    pub heading: &'static str,
    /// As it is written: `board.wins(column)`. Several have a semicolon between them.
    pub usage: &'static str,
    pub help: &'static str,
}

impl Entry {
    /// Each of its usages, with the name that it declares.
    pub fn names(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        (self.usage.split("; ")).map(|usage| (name_in(usage), usage))
    }
}

pub(super) fn name_in(usage: &str) -> &str {
    let called = usage.split('(').next().unwrap_or(usage);
    called.rsplit(|c| !is_word_part(c)).next().unwrap_or(called)
}

type Reader<T> = Box<dyn Fn(&Dynamic) -> Option<T>>;

/// A type of the demo's own, as the debugger shows it.
pub(super) struct Kind {
    pub id: TypeId,
    pub rust_name: &'static str,
    pub name: &'static str,
    pub text: Reader<String>,
    pub picture: Option<Reader<Picture>>,
    pub properties: Vec<(&'static str, Reader<Dynamic>)>,
}

/// Where a hook declares what its scripts see.
#[derive(Default)]
pub struct Api {
    pub(super) module: Module,
    pub(super) entries: Vec<Entry>,
    pub(super) kinds: Vec<Kind>,
    heading: &'static str,
}

impl Api {
    /// Starts a part of the reference.
    pub fn heading(&mut self, heading: &'static str) -> &mut Self {
        self.heading = heading;
        self
    }

    /// Lets scripts hold a `T`. Messages call it "a `name`", and `print` writes its `text`.
    pub fn kind<T: Variant + Clone>(
        &mut self,
        name: &'static str,
        text: fn(&T) -> String,
    ) -> &mut Self {
        self.module.set_custom_type::<T>(name);
        for printing in ["print", "debug", "to_string", "to_debug"] {
            self.undocumented(printing, move |value: &mut T| text(value));
        }
        self.kinds.push(Kind {
            id: TypeId::of::<T>(),
            rust_name: std::any::type_name::<T>(),
            name,
            text: reader(text),
            picture: None,
            properties: Vec::new(),
        });
        self
    }

    /// Has the debugger draw a [`kind`](Self::kind) as a board.
    #[doc(hidden)]
    pub fn picture<T: Variant + Clone>(&mut self, draw: fn(&T) -> Picture) -> &mut Self {
        self.kind_of::<T>().picture = Some(reader(draw));
        self
    }

    /// A fact about a [`kind`](Self::kind), such as `me.hunger`. It can be read with brackets or
    /// without, and the debugger lists it.
    pub fn property<T: Variant + Clone, R: Variant + Clone>(
        &mut self,
        usage: &'static str,
        help: &'static str,
        get: fn(&T) -> R,
    ) -> &mut Self {
        let name = name_in(usage);
        FuncRegistration::new_getter(name)
            .set_into_module(&mut self.module, move |value: &mut T| get(value));
        let read = reader(move |value| Dynamic::from(get(value)));
        self.kind_of::<T>().properties.push((name, read));
        self.function(usage, help, move |value: &mut T| get(value))
    }

    /// A function, or a method if its usage has a dot: `board.wins(column)` takes `&mut Board` and
    /// `i64`. Take a `Dynamic` and read it with [`number`] wherever 2 and 2.0 should both do.
    pub fn function<A: 'static, const N: usize, const X: bool, R, const F: bool>(
        &mut self,
        usage: &'static str,
        help: &'static str,
        function: impl RhaiNativeFunc<A, N, X, R, F> + 'static,
    ) -> &mut Self
    where
        R: Variant + Clone,
    {
        self.undocumented(name_in(usage), function)
            .document(usage, help)
    }

    /// An operator, or another form of a function that has its line in the reference already.
    pub fn undocumented<A: 'static, const N: usize, const X: bool, R, const F: bool>(
        &mut self,
        name: &str,
        function: impl RhaiNativeFunc<A, N, X, R, F> + 'static,
    ) -> &mut Self
    where
        R: Variant + Clone,
    {
        FuncRegistration::new(name).set_into_module(&mut self.module, function);
        self
    }

    /// A line of the reference. A script may call only what has one.
    pub fn document(&mut self, usage: &'static str, help: &'static str) -> &mut Self {
        if self.entries.iter().all(|entry| entry.usage != usage) {
            let heading = self.heading;
            self.entries.push(Entry {
                heading,
                usage,
                help,
            });
        }
        self
    }

    fn kind_of<T: 'static>(&mut self) -> &mut Kind {
        let found = (self.kinds.iter_mut()).find(|kind| kind.id == TypeId::of::<T>());
        found.expect("a kind is declared before its properties")
    }
}

fn reader<T: Variant + Clone, R>(read: impl Fn(&T) -> R + 'static) -> Reader<R> {
    Box::new(move |value| Some(read(&*value.read_lock::<T>()?)))
}

/// A finite number, whole or not.
pub fn number(value: &Dynamic) -> Result<f64, String> {
    match value.as_float().or(value.as_int().map(|it| it as f64)) {
        Ok(number) if number.is_finite() => Ok(number),
        Ok(_) => Err("This number is infinite or undefined. Was it divided by zero?".to_owned()),
        Err(_) => Err(format!("Expected a number, but got {}.", described(value))),
    }
}

/// A whole number, even if it is written as 3.0.
pub fn whole(value: &Dynamic) -> Result<i64, String> {
    let exact = value.as_float().ok().filter(|it| it.fract() == 0.0);
    (value.as_int().ok().or(exact.map(|it| it as i64)))
        .ok_or_else(|| format!("Expected a whole number, but got {}.", described(value)))
}
