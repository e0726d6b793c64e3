//! Follows a call line by line.
//!
//! A search can take millions of steps, so a trace has either the line of every step or all that
//! can be seen at a few.

use std::{cell::RefCell, mem, ops::Range, ptr, rc::Rc};

use foldhash::HashSet;
use itertools::Itertools;
use rhai::{
    ASTNode, Dynamic, Engine, EvalContext, Expr, Position, Stmt,
    debugger::{DebuggerCommand, DebuggerEvent},
};
use serde::{Deserialize, Serialize};

use super::{checks::CLOSURE, compile::Compiled, context, heap, shown::Shown};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wanted {
    /// Only where it ended.
    Ending,
    Steps,
    /// Snapshots of these steps.
    Snapshots(Range<usize>),
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Trace {
    pub steps: Vec<Step>,
    pub snapshots: Vec<Snapshot>,
    pub ending: Ending,
}

/// A line that is about to run, or the return of a function.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub line: u16,
    /// Greater within a call.
    pub depth: u8,
    pub is_return: bool,
}

/// The last line that ran, and the last of the function that was called first.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Ending {
    pub last: u16,
    pub outermost: u16,
}

impl Default for Ending {
    fn default() -> Self {
        let (last, outermost) = (1, 1);
        Self { last, outermost }
    }
}

/// All that can be seen at one step.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Snapshot {
    pub variables: Vec<(String, Shown)>,
    /// Those outside every function.
    pub constants: Vec<(String, Shown)>,
    pub memory: Vec<(String, Shown)>,
    /// The outermost first.
    pub calls: Vec<Frame>,
    pub returned: Option<Shown>,
    /// So far in this call.
    pub prints: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Frame {
    /// With its arguments.
    pub call: String,
    /// The step that it has got to.
    pub step: usize,
    pub line: u16,
}

/// How far a function that has not yet returned has got.
#[derive(Clone, Copy, Default)]
struct Place {
    step: usize,
    line: u16,
    /// Statements further along the line belong to the same step, unless this is `None`.
    column: Option<usize>,
    /// Rhai tells of a statement that ends in square brackets twice.
    awaits_echo: bool,
}

pub(super) struct Recorder {
    compiled: Rc<Compiled>,
    functions: Vec<String>,
    /// Rhai tells of a statement that is only an expression as it does of any other expression.
    statements: HashSet<*const Expr>,
    wanted: Wanted,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    trace: Trace,
    count: usize,
    /// By depth. A list's method that calls a closure has a depth, and no place.
    places: Vec<Option<Place>>,
}

impl Recorder {
    pub fn attach(engine: &mut Engine, compiled: &Rc<Compiled>, wanted: Wanted) -> Rc<Self> {
        let functions = compiled.ast.iter_functions().map(|it| it.name.to_owned());
        let mut statements = HashSet::default();
        compiled.ast.walk(&mut |path: &[ASTNode]| {
            if let Some(ASTNode::Stmt(Stmt::Expr(expression))) = path.last() {
                statements.insert(ptr::from_ref(&**expression));
            }
            true
        });
        let recorder = Rc::new(Self {
            compiled: compiled.clone(),
            functions: functions.collect(),
            statements,
            wanted,
            state: RefCell::default(),
        });
        let own = recorder.clone();
        engine.register_debugger(
            |_, debugger| debugger,
            move |context, event, node, _, _| {
                Ok(heap::uncounted(|| own.hear(&context, event, node)))
            },
        );
        recorder
    }

    pub fn take_trace(&self) -> Trace {
        mem::take(&mut self.state.borrow_mut().trace)
    }

    fn hear(&self, context: &EvalContext, event: DebuggerEvent, node: ASTNode) -> DebuggerCommand {
        let calls = context.debugger().map_or(&[][..], |it| it.call_stack());
        let state = &mut *self.state.borrow_mut();
        let depth = calls.len();
        let is_own = || {
            (calls.last()).is_some_and(|it| self.functions.iter().any(|own| *own == *it.fn_name))
        };
        let returned = match (event, node) {
            (DebuggerEvent::FunctionExitWithValue(value), _) if is_own() => Some(value),
            (DebuggerEvent::Start | DebuggerEvent::Step, node)
                if self
                    .start_of(node, depth, state)
                    .is_some_and(|it| state.arrive(depth, it, node)) =>
            {
                None
            }
            _ => return DebuggerCommand::StepInto,
        };
        let line = state
            .places
            .get(depth)
            .copied()
            .flatten()
            .unwrap_or_default()
            .line;
        if returned.is_some() && line > 0 {
            state.places[depth] = Some(Place {
                step: state.count,
                line,
                ..Place::default()
            });
        }
        if line > 0 {
            if !matches!(node, ASTNode::Stmt(Stmt::Noop(_))) {
                state.trace.ending.last = line;
            }
            if depth <= 1 {
                state.trace.ending.outermost = line;
            }
            match &self.wanted {
                Wanted::Steps => state.trace.steps.push(Step {
                    line,
                    depth: depth as u8,
                    is_return: returned.is_some(),
                }),
                Wanted::Snapshots(steps) if steps.contains(&state.count) => {
                    let snapshot = self.snapshot(context, &state.places, returned);
                    state.trace.snapshots.push(snapshot);
                }
                Wanted::Snapshots(steps) if state.count >= steps.end => context::finish_early(),
                _ => {}
            }
            state.count += 1;
        }
        if returned.is_some() {
            state.places.truncate(depth);
        }
        DebuggerCommand::StepInto
    }

    /// Where a statement or a function starts, if that is what `node` is.
    fn start_of(&self, node: ASTNode, depth: usize, state: &State) -> Option<Position> {
        match node {
            ASTNode::Stmt(Stmt::Noop(start)) => (state.places.len() <= depth).then_some(*start),
            ASTNode::Stmt(Stmt::Share(_) | Stmt::Block(_)) => None,
            ASTNode::Stmt(statement) => Some(statement.position()),
            ASTNode::Expr(it) if self.statements.contains(&ptr::from_ref(it)) => {
                Some(it.start_position())
            }
            _ => None,
        }
    }

    fn snapshot(
        &self,
        context: &EvalContext,
        places: &[Option<Place>],
        returned: Option<&Dynamic>,
    ) -> Snapshot {
        let show = |value: &Dynamic| Shown::of(value, &self.compiled.language.api);
        let named = |name: &str, value: &Dynamic| (name.to_owned(), show(value));
        // The latest hides any earlier one of the same name.
        let scope = context.scope().iter_raw().collect_vec();
        let scope = scope.into_iter().rev().unique_by(|&(name, ..)| name);
        let mut variables = scope.map(|(name, _, it)| named(name, it)).collect_vec();
        variables.reverse();
        let constants = self.compiled.constants.iter().flat_map(|constants| {
            (constants.borrow().iter().map(|(name, it)| named(name, it))).collect_vec()
        });
        let calls = context.debugger().map_or(&[][..], |it| it.call_stack());
        let calls = calls.iter().zip(&places[1..]).filter_map(|(call, place)| {
            let Place { step, line, .. } = (*place)?;
            let arguments = call
                .args
                .iter()
                .map(|it| Shown::briefly(it, &self.compiled.language.api))
                .join(", ");
            let call = match call.fn_name.starts_with(CLOSURE) {
                true => "a closure".to_owned(),
                false => format!("{}({arguments})", call.fn_name),
            };
            Some(Frame { call, step, line })
        });
        let (memory, prints) =
            context::with(|it| (it.effects.memory.clone(), it.effects.prints.clone()));
        Snapshot {
            variables,
            constants: constants.collect(),
            memory: memory
                .all()
                .take(64)
                .map(|(name, it)| named(name, &it))
                .collect(),
            calls: calls.collect(),
            returned: returned.map(show),
            prints,
        }
    }
}

impl State {
    /// Notes that a statement is about to run, and gives whether that is a new step.
    fn arrive(&mut self, depth: usize, position: Position, node: ASTNode) -> bool {
        let (Some(line), Some(column)) = (position.line(), position.position()) else {
            return false;
        };
        self.places.resize(depth + 1, None);
        let is_indexing = matches!(node, ASTNode::Expr(Expr::Index(..)));
        if let Some(place) = self.places[depth]
            .as_mut()
            .filter(|it| it.awaits_echo && is_indexing)
        {
            place.awaits_echo = false;
            return false;
        }
        let is_loop = matches!(
            node,
            ASTNode::Stmt(Stmt::For(..) | Stmt::While(..) | Stmt::Do(..))
        );
        let line = line as u16;
        let same = self.places[depth]
            .filter(|it| it.line == line && it.column.is_some_and(|before| before < column));
        self.places[depth] = Some(Place {
            step: same.map_or(self.count, |it| it.step),
            line,
            column: (!is_loop).then_some(column),
            awaits_echo: is_indexing,
        });
        same.is_none()
    }
}
