//! From a script's text to something that can be called. Each thread keeps what it has compiled.

use std::{cell::RefCell, collections::BTreeMap, mem, rc::Rc, sync::Arc};

use rand::SeedableRng;
use rhai::{
    AST, CallFnOptions, Dynamic, Engine, EvalAltResult, Module, OptimizationLevel, Scope, Token,
    packages::{self, Package},
};

use super::{
    api::{Api, Entry},
    budget::{self, Breach},
    captures, checks,
    common::{self, POWER},
    context::{self, Context},
    fault::Fault,
    hook::Hook,
    lists,
    source::LONGEST,
    wording,
};
use crate::lab::{random::Stream, words::grouped};

/// More than a class has.
const KEPT: usize = 128;
/// For the lines outside every function, which run once.
const TOP_OPERATIONS: u64 = 200_000;

type Constants = Rc<RefCell<BTreeMap<String, Dynamic>>>;
type Attempt = Result<Rc<Compiled>, Fault>;

thread_local! {
    static LANGUAGES: RefCell<Vec<Rc<Language>>> = const { RefCell::new(Vec::new()) };
    /// The latest used is last.
    static COMPILED: RefCell<Vec<(&'static Hook, Arc<str>, Attempt)>> = const { RefCell::new(Vec::new()) };
}

/// All that one hook's scripts can call.
pub(super) struct Language {
    hook: &'static Hook,
    pub api: Api,
    modules: Vec<Rc<Module>>,
}

impl Language {
    fn of(hook: &'static Hook) -> Rc<Self> {
        LANGUAGES.with_borrow_mut(|known| {
            let found = known.iter().find(|it| it.hook == hook).cloned();
            found.unwrap_or_else(|| known.push_mut(Rc::new(Self::new(hook))).clone())
        })
    }

    fn new(hook: &'static Hook) -> Self {
        let mut api = Api::default();
        (hook.declare)(&mut api);
        common::declare(&mut api);
        lists::declare(&mut api);
        // None of these reaches a file, a clock or the system's mathematics.
        let mut standard = Module::new();
        packages::ArithmeticPackage::init(&mut standard);
        packages::LogicPackage::init(&mut standard);
        packages::BasicStringPackage::init(&mut standard);
        packages::MoreStringPackage::init(&mut standard);
        packages::BasicIteratorPackage::init(&mut standard);
        packages::BasicArrayPackage::init(&mut standard);
        packages::BasicMapPackage::init(&mut standard);
        // Or each call of a script would search them all again, one by one.
        standard.register_lazy_functions();
        let modules = [standard, mem::take(&mut api.module)].map(|mut module| {
            module.build_index();
            Rc::new(module)
        });
        let modules = modules.into();
        Self { hook, api, modules }
    }

    #[expect(
        deprecated,
        reason = "Rhai's mark for what may change in a later release"
    )]
    fn engine(&self, constants: Option<&Constants>) -> Engine {
        let mut engine = Engine::new_raw();
        for module in &self.modules {
            engine.register_global_module(module.clone());
        }
        budget::limit(&mut engine);
        for symbol in ["eval", "curry", "call", "Fn", "**="] {
            engine.disable_symbol(symbol);
        }
        engine
            // The debugger must see every line that was written. It is no slower.
            .set_optimization_level(OptimizationLevel::None)
            .on_progress(|_| (!context::may_go_on()).then_some(Dynamic::UNIT))
            .on_print(context::print)
            .on_parse_token(|token, _, _| match token {
                Token::PowerOf => Token::Custom(Box::new(POWER.into())),
                Token::Custom(name) => Token::Identifier(name),
                other => other,
            })
            .register_custom_operator(POWER, 190)
            .expect("its name is no keyword");
        // Rhai's functions see no variables but their own. Ours see those at the top too.
        if let Some(constants) = constants.cloned() {
            engine.on_var(move |name, place, context| {
                let is_local = place > 0 || context.scope().contains(name);
                Ok((!is_local)
                    .then(|| constants.borrow().get(name).cloned())
                    .flatten())
            });
        }
        engine
    }
}

pub(super) struct Compiled {
    pub language: Rc<Language>,
    pub engine: Engine,
    pub ast: AST,
    /// What the lines outside every function left.
    pub constants: Option<Constants>,
    /// What they printed.
    pub greeting: Vec<String>,
}

impl Compiled {
    fn new(hook: &'static Hook, code: &str) -> Result<Self, Fault> {
        if code.len() > LONGEST {
            let message = format!(
                "A script may have at most {} bytes.",
                grouped(LONGEST as u64)
            );
            return Err(Fault { line: 1, message });
        }
        let language = Language::of(hook);
        let ast = language.engine(None).compile(captures::with_copies(code));
        let ast = ast.map_err(|error| wording::of_syntax(code, &error))?;
        if let Some(fault) = checks::first_mistake(hook, &language.api, code, &ast) {
            return Err(fault);
        }
        let (constants, greeting) = match ast.statements() {
            [] => (None, Vec::new()),
            _ => run_top(&language, &ast).map(|(constants, prints)| (Some(constants), prints))?,
        };
        Ok(Self {
            engine: language.engine(constants.as_ref()),
            language,
            ast,
            constants,
            greeting,
        })
    }

    /// Like its own, for a debugger to be put in.
    pub fn spare_engine(&self) -> Engine {
        self.language.engine(self.constants.as_ref())
    }

    pub fn call(
        &self,
        engine: &Engine,
        function: &str,
        arguments: Vec<Dynamic>,
    ) -> Result<Dynamic, Box<EvalAltResult>> {
        let options = CallFnOptions::new().eval_ast(false);
        engine.call_fn_with_options(options, &mut Scope::new(), &self.ast, function, arguments)
    }
}

/// A statement at a time, so that each can call functions that use those before it, and a breach
/// of a budget has a line.
fn run_top(language: &Language, ast: &AST) -> Result<(Constants, Vec<String>), Fault> {
    let constants = Constants::default();
    let engine = language.engine(Some(&constants));
    let mut scope = Scope::new();
    let run = || {
        ast.statements().iter().try_for_each(|statement| {
            let part = AST::new([statement.clone()], ast.shared_lib().clone());
            let outcome = engine.run_ast_with_scope(&mut scope, &part);
            outcome.map_err(|error| (statement.position(), error))?;
            if let rhai::Stmt::Var(parts, ..) = statement
                && let Some(value) = scope.get(&parts.0.name)
            {
                let name = parts.0.name.to_string();
                constants.borrow_mut().insert(name, value.flatten_clone());
            }
            Ok(())
        })
    };
    let context = Context {
        effects: Default::default(),
        random: Stream::seed_from_u64(0),
        progress: None,
    };
    let ((outcome, _, breach), effects) =
        context::within(context, || budget::metered(TOP_OPERATIONS, run));
    if let Err((statement, error)) = outcome {
        let (position, message) = explain(&error, breach, &language.api);
        return Err(Fault::at(position.unwrap_or(statement), message));
    }
    // Later statements may have filled in a list that an earlier one made.
    for (name, value) in constants.borrow_mut().iter_mut() {
        *value = scope
            .get(name)
            .map(Dynamic::flatten_clone)
            .unwrap_or_default();
    }
    Ok((constants, effects.prints))
}

pub(super) fn explain(
    error: &EvalAltResult,
    breach: Option<Breach>,
    api: &Api,
) -> (Option<rhai::Position>, String) {
    match breach {
        Some(breach) => (None, breach.message()),
        None => wording::of_running(error, api),
    }
}

pub(super) fn compiled(hook: &'static Hook, code: &Arc<str>) -> Attempt {
    COMPILED.with_borrow_mut(|kept| {
        let found = (kept.iter()).rposition(|(its_hook, its_code, _)| {
            (Arc::ptr_eq(its_code, code) || its_code == code) && *its_hook == hook
        });
        let attempt = match found {
            Some(place) => kept.remove(place).2,
            None => Compiled::new(hook, code).map(Rc::new),
        };
        if kept.len() == KEPT {
            _ = kept.remove(0);
        }
        kept.push((hook, code.clone(), attempt.clone()));
        attempt
    })
}

/// The first mistake that would keep the script from running at all.
pub fn check(hook: &'static Hook, code: &str) -> Result<(), Fault> {
    Compiled::new(hook, code).map(drop)
}

/// What the hook's scripts can use: its own declarations, and then what every script has.
pub fn entries(hook: &'static Hook) -> Vec<Entry> {
    Language::of(hook).api.entries.clone()
}
