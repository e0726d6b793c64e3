//! The mistakes that can be found in a script without running it.

use std::{collections::BTreeSet, ptr};

use itertools::Itertools;
use rhai::{AST, ASTNode, Expr, FnCallExpr, Position, Stmt};

use super::{
    api::{Api, name_in},
    common::POWER,
    fault::Fault,
    hook::Hook,
    knobs::{self, FORM},
    lexer::{Kind, code_tokens, is_word_part},
    lists::TAKING_CLOSURES,
    wording::{suggestion, unknown_variable},
};
use crate::lab::words::count;

/// From one script.
const MOST_METRICS: usize = 8;
/// Rhai names closures with this, and calls the other to give one its variables.
pub(super) const CLOSURE: &str = "anon$";
const CURRY: &str = "curry";

/// The earliest mistake, if there is one.
pub(super) fn first_mistake(hook: &Hook, api: &Api, code: &str, ast: &AST) -> Option<Fault> {
    let names = Names::of(api, code, ast);
    let mut faults = Vec::new();
    ast.walk(&mut |path: &[ASTNode]| {
        faults.extend(names.check(path));
        faults.len() < 100
    });
    let faults = faults.into_iter().chain(declarations(code));
    faults
        .min_by_key(|fault| fault.line)
        .or_else(|| functions(hook, code, ast))
}

/// The names in each `metric("name", ..)`, which a run must know before any has a value.
pub(super) fn metric_names(code: &str) -> impl Iterator<Item = &str> {
    let calls = code_tokens(code).tuple_windows();
    let names = calls.filter(|(call, _, name)| call.text == "metric" && name.kind == Kind::Text);
    let names = names.map(|(.., name)| name.text.trim_matches(['"', '`']));
    names.unique().take(MOST_METRICS)
}

fn declarations(code: &str) -> Option<Fault> {
    let knobs = knobs::find(code);
    let metrics = metric_names(code).collect_vec();
    let mut depth = 0;
    code_tokens(code).tuple_windows().find_map(|(call, open, first)| {
        depth += i32::from(call.text == "{") - i32::from(call.text == "}");
        let is_knob = || depth == 0 && knobs.iter().any(|knob| knob.place.start == first.start);
        let is_metric = || {
            let name = first.text.trim_matches(['"', '`']);
            metrics.contains(&name) && name.len() <= 40 && !name.contains(['\\', '$'])
        };
        let message = match (call.text, open.text) {
            ("setting", "(") if !is_knob() => {
                format!("A setting stands outside every function, with plain numbers: `{FORM}`")
            }
            ("metric", "(") if !is_metric() => format!(
                "A metric's name is short and written out, as in `metric(\"depth\", 4)`. A script \
                 may have {MOST_METRICS}."
            ),
            _ => return None,
        };
        let line = call.line;
        Some(Fault { line, message })
    })
}

fn functions(hook: &Hook, code: &str, ast: &AST) -> Option<Fault> {
    let line_of = |name: &str| {
        let mut pairs = code_tokens(code).tuple_windows();
        let found = pairs.find(|(word, next)| word.text == "fn" && next.text == name);
        found.map_or(1, |(word, _)| word.line)
    };
    if let Some(taken) = (ast.iter_functions()).find(|it| TAKING_CLOSURES.contains(&it.name)) {
        return Some(Fault {
            line: line_of(taken.name),
            message: format!(
                "Lists have a `{}` already. Choose another name.",
                taken.name
            ),
        });
    }
    hook.functions.iter().find_map(|&(usage, _)| {
        let name = name_in(usage);
        let wanted = usage.matches(',').count() + usize::from(!usage.ends_with("()"));
        let is_it = |it: rhai::ScriptFnMetadata| it.name == name && it.params.len() == wanted;
        (!ast.iter_functions().any(is_it)).then(|| Fault {
            line: line_of(name),
            message: format!("The script needs this function: `fn {usage} {{ … }}`."),
        })
    })
}

struct Names<'a> {
    declared: BTreeSet<&'a str>,
    /// The script's own functions, each with its number of parameters.
    own: BTreeSet<(&'a str, usize)>,
    /// Its variables outside every function.
    constants: BTreeSet<&'a str>,
    /// What its closures take, and what they use from round them.
    captured: BTreeSet<&'a str>,
    /// Every variable and parameter, wherever it is.
    variables: BTreeSet<&'a str>,
}

impl<'a> Names<'a> {
    fn of(api: &'a Api, code: &'a str, ast: &'a AST) -> Self {
        let declared = api.entries.iter().flat_map(|entry| entry.names());
        let (closures, own): (Vec<_>, _) =
            (ast.iter_functions()).partition(|it| it.name.starts_with(CLOSURE));
        let constants = ast
            .statements()
            .iter()
            .filter_map(|statement| match statement {
                Stmt::Var(parts, ..) => Some(&*parts.0.name),
                _ => None,
            });
        let pairs = code_tokens(code).tuple_windows();
        let variables = pairs.filter(|(word, _)| matches!(word.text, "let" | "const" | "for"));
        let parameters = own.iter().flat_map(|it| it.params.clone());
        Self {
            declared: declared.map(|(name, _)| name).collect(),
            constants: constants.collect(),
            captured: closures.into_iter().flat_map(|it| it.params).collect(),
            variables: variables
                .map(|(_, name)| name.text)
                .chain(parameters)
                .collect(),
            own: own.iter().map(|it| (it.name, it.params.len())).collect(),
        }
    }

    fn check(&self, path: &[ASTNode]) -> Option<Fault> {
        let (position, message) = match *path.last()? {
            ASTNode::Stmt(Stmt::FnCall(call, at)) | ASTNode::Expr(Expr::FnCall(call, at)) => {
                (*at, self.check_call(call, false)?)
            }
            ASTNode::Expr(Expr::MethodCall(call, at)) => (*at, self.check_call(call, true)?),
            ASTNode::Expr(Expr::Variable(parts, _, at)) if parts.0.is_none() => {
                (*at, self.check_variable(&parts.1)?)
            }
            ASTNode::Expr(Expr::DynamicConstant(value, at)) if value.is_fnptr() => {
                return stray_closure(path, *at);
            }
            _ => return None,
        };
        Some(Fault::at(position, message))
    }

    fn check_call(&self, call: &FnCallExpr, is_method: bool) -> Option<String> {
        let (name, given) = (&*call.name, call.args.len());
        let is_power = |it: &Expr| matches!(it, Expr::FnCall(it, _) if it.name == POWER);
        if name == POWER && call.args.first().is_some_and(is_power) {
            return Some("Work out one power at a time, with a variable for the first.".to_owned());
        }
        if call.capture_parent_scope {
            return Some(format!("Call `{name}` without the `!`."));
        }
        let is_operator = !name.starts_with(is_word_part);
        if is_operator || name == CURRY || self.declared.contains(name) {
            return None;
        }
        match self.own.iter().find(|&&(own, _)| own == name) {
            _ if self.own.contains(&(name, given)) => None,
            Some(_) if is_method => Some(format!(
                "`{name}` is your own function, so all that it takes goes in its brackets."
            )),
            Some(&(_, wanted)) => Some(format!(
                "`{name}` takes {}, but is given {given}.",
                count(wanted as u64, "argument", "arguments")
            )),
            None => {
                let known = (self.own.iter().map(|&(name, _)| name)).chain(self.declared.clone());
                let advice = suggestion(name, known);
                Some(format!("There is no function `{name}`.{advice}"))
            }
        }
    }

    /// For a name that is not a variable of the function that it is in.
    fn check_variable(&self, name: &str) -> Option<String> {
        let is_function = self.own.iter().any(|&(own, _)| own == name);
        match (is_function, self.captured.contains(name)) {
            _ if self.constants.contains(name) => None,
            (true, true) => Some(format!(
                "`{name}` names a function, so give the variable in this closure another name."
            )),
            (true, false) => Some(format!("`{name}` is a function. Call it: `{name}(…)`.")),
            (false, true) => None,
            (false, false) => {
                let others = self.variables.iter().copied().filter(|&it| it != name);
                Some(unknown_variable(name, others))
            }
        }
    }
}

/// `path` ends at a closure, which must be the first argument of a list's method.
fn stray_closure(path: &[ASTNode], position: Position) -> Option<Fault> {
    let path = match path {
        // One that uses variables from round it is wrapped in a block that gives it them.
        [outer @ .., _, ASTNode::Expr(Expr::FnCall(call, _)), _] if call.name == CURRY => outer,
        _ => path,
    };
    let is_taken = matches!(
        path,
        [.., ASTNode::Expr(Expr::MethodCall(call, _)), ASTNode::Expr(closure)]
            if TAKING_CLOSURES.contains(&&*call.name) && ptr::eq(&call.args[0], *closure)
    );
    let methods = TAKING_CLOSURES.iter().format(", ");
    let message = format!(
        "A closure goes straight into one of a list's methods ({methods}). Anywhere else, write \
         a function with `fn`."
    );
    (!is_taken).then(|| Fault::at(position, message))
}
