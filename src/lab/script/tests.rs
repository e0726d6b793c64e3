//! The language and its limits, on a hook that takes a number and gives any text.

use std::thread;

use proptest::prelude::*;
use rand::SeedableRng;
use serde::{Deserialize, Serialize};

use super::{
    Call, Dynamic, Example, Fault, Hook, Question, compile, knobs, lexer,
    stepping::{self, Stride, Way},
    tracer::{Trace, Wanted},
};
use crate::lab::{
    random::Stream,
    task::{Job, Progress},
};

const HOOK: &Hook = &Hook {
    title: "a test",
    functions: &[("f(x)", "")],
    examples: &[Example { name: "", code: "" }],
    operations: 2_000_000,
    declare: |api| _ = api.vectors(),
};

#[derive(Clone, Serialize, Deserialize)]
struct Ask(i64);

impl Question for Ask {
    const HOOK: &Hook = HOOK;
    const FUNCTION: &str = "f";

    type Answer = String;

    fn title(&self) -> String {
        String::new()
    }

    fn arguments(&self) -> Vec<Dynamic> {
        vec![self.0.into()]
    }

    fn read(&self, value: &Dynamic) -> Result<String, String> {
        match value.is_unit() {
            true => Err("It gave nothing.".to_owned()),
            false => Ok(value.to_string()),
        }
    }
}

fn call(code: &str) -> Call<Ask> {
    Call::new(code, Ask(3), Stream::seed_from_u64(1))
}

/// On a stack as small as a browser's.
fn answer(code: &str) -> Result<String, Fault> {
    let call = call(code);
    let thread = thread::Builder::new().stack_size(1 << 20);
    let made = thread.spawn(move || call.make().answer).unwrap();
    made.join().unwrap()
}

/// Each case is a script, the line to be blamed, and a part of what is said.
fn assert_faults(cases: &[(&str, u32, &str)]) {
    let wrong = cases
        .iter()
        .filter_map(|&(code, line, words)| match answer(code) {
            Err(fault) if fault.line == line && fault.message.contains(words) => None,
            other => Some(format!("{code}\n=> {other:?}, not line {line}: {words}\n")),
        });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

fn trace(code: &str, wanted: Wanted) -> Trace {
    call(code).trace(wanted, &Progress::default()).unwrap()
}

#[test]
fn scripts_have_the_language_that_the_reference_gives() {
    for (code, expected) in [
        ("const K = 4; fn g() { K } fn f(x) { x * g() }", "12"),
        (
            "let A = 2; fn g() { A + 1 } const B = g(); fn f(x) { B }",
            "3",
        ),
        (
            "let t = []; for i in 0..3 { t.push(i); } fn f(x) { t }",
            "[0, 1, 2]",
        ),
        (
            "const K = 1; fn f(x) { [1, 2, 5].filter(|n| n > K && n < x) }",
            "[2]",
        ),
        (
            "const K = 1; fn f(x) { let K = 7; [1].map(|n| n + K) }",
            "[8]",
        ),
        (
            "fn f(x) { let l = [2, 3, 1]; l.sort(|a, b| b - a); l }",
            "[3, 2, 1]",
        ),
        (
            "fn f(x) { let l = [2, 3, 1]; l.sort(); l.reduce(|s, n| s * 10 + n, 0) }",
            "123",
        ),
        (
            "fn f(x) { [max([1, 4.5]), min(2, x), [1, 2].sum(), abs(-2.5)] }",
            "[4.5, 2, 3, 2.5]",
        ),
        (
            "fn f(x) { [2 * x ** 2, pow(4, 0.5), sqrt(16), round(2.5)] }",
            "[18, 2.0, 4.0, 3]",
        ),
        (
            "fn f(x) { let v = vec(x, 4); v += v; (v / 2).length }",
            "5.0",
        ),
        (
            "fn f(x) { let n = 0; for i in range(x) { n += i; } `${n}!` }",
            "3!",
        ),
        (
            "fn f(x) { try { [].pop().y; [][1] } catch { return 9; } }",
            "9",
        ),
        ("const D = setting(1, 0, 2.0); fn f(x) { D / 2 }", "0.5"),
    ] {
        assert_eq!(answer(code).as_deref(), Ok(expected), "{code}");
    }
}

#[test]
fn every_name_in_the_reference_is_a_function() {
    let compiled = compile::compiled(HOOK, &"fn f(x) { x }".into()).unwrap();
    let names =
        (compiled.engine).collect_fn_metadata(None, |it| Some(it.metadata.name.clone()), true);
    for (name, usage) in compile::entries(HOOK).iter().flat_map(|it| it.names()) {
        assert!(
            name == "type_of" || names.iter().any(|it| it == name),
            "{usage}"
        );
    }
}

#[test]
fn runaway_scripts_stop_at_a_line_whatever_they_catch() {
    assert_faults(&[
        ("fn f(x) {\n loop { }\n}", 2, "2,000,000 operations"),
        (
            "fn f(x) {\n loop { try { loop { } } catch { } }\n}",
            2,
            "operations",
        ),
        (
            "fn f(x) {\n loop { [1].map(|n| { loop { } }); }\n}",
            2,
            "operations",
        ),
        (
            "fn f(x) {\n loop { [1, 2].map(|n| n); }\n}",
            2,
            "operations",
        ),
        ("fn f(x) { 1 }\nloop { }", 2, "operations"),
        (
            "fn f(x) {\n let s = \"a\";\n loop { s += s; }\n}",
            3,
            "20,000 bytes",
        ),
        (
            "fn f(x) {\n let s = \"a\";\n loop { try { [1].map(|n| s += s); } catch { } }\n}",
            3,
            "bytes",
        ),
        (
            "fn f(x) {\n let l = [1];\n loop { l += l; }\n}",
            3,
            "1,000 items",
        ),
        (
            "fn f(x) {\n let l = [];\n l.pad(9999999999, 0);\n}",
            3,
            "1,000 items",
        ),
        (
            "fn f(x) {\n let l = [1];\n loop { l = [l]; }\n}",
            3,
            "1,000 items",
        ),
        (
            "fn f(x) {\n let l = [1];\n loop { l[0] = l; }\n}",
            3,
            "1,000 items",
        ),
        (
            "fn f(x) {\n let m = #{};\n loop { m.a = m; }\n}",
            3,
            "500 keys",
        ),
        ("fn f(x) {\n 1 + f(x)\n}", 2, "too deep"),
        ("fn f(x) {\n try { f(x) } catch { f(x) }\n}", 2, "too deep"),
        (
            "fn f(x) {\n [1].map(|n| [1].map(|m| -(-(-(-f(x))))))\n}",
            2,
            "too deep",
        ),
        (
            "fn f(x) {\n let s = \"\"; s.pad(19000, 'a'); let m = #{};\n for i in 0..499 { m[s + i] = 0; } let a = m; let b = m; let c = m; 1\n}",
            3,
            "32 MB",
        ),
        (
            "fn f(x) {\n let l = []; l.pad(1000, 0);\n for i in 0..99 { remember(`${i}`, l); }\n}",
            3,
            "memory is full",
        ),
    ]);
}

#[test]
fn the_deepest_values_do_not_overflow_the_stack() {
    for wrap in ["v = [[v]];", "v = #{ a: v };", "v = [[#{ a: v }]];"] {
        for last in [
            "print(v); 1",
            "`${v}`",
            "v == v",
            "throw v",
            "mark(vec(0, 0), v); 1",
            "v",
        ] {
            let code = format!("fn f(x) {{ let v = 1; for i in 0..498 {{ {wrap} }}\n{last} }}");
            let line = answer(&code).err().map(|fault| fault.line);
            assert!(matches!(line, None | Some(2)), "{code}");
        }
    }
}

#[test]
fn a_closure_can_use_what_its_list_came_from() {
    for (body, expected) in [
        ("let a = [1, 2, 3];\n a.filter(|n| n < a.len()).len()", "2"),
        (
            "let m = #{ k: [5, 6] };\n if true { }\n m.k.map(|n| n + m.k[0]).sum()",
            "21",
        ),
        (
            "let a = [[1], [2]];\n a.pop().map(|n| n + x).len() + a.len()",
            "2",
        ),
    ] {
        let found = answer(&format!("fn f(x) {{ {body} }}"));
        assert_eq!(found.as_deref(), Ok(expected), "{body}");
    }
}

#[test]
fn scripts_reach_nothing_outside() {
    assert_faults(&[
        (
            "import \"secret\" as s;\nfn f(x) { 1 }",
            1,
            "nothing to import",
        ),
        ("fn f(x) {\n eval(\"1\") }", 2, "eval"),
        ("fn f(x) {\n timestamp() }", 2, "no function `timestamp`"),
        ("fn f(x) {\n sleep(100) }", 2, "no function `sleep`"),
        ("fn f(x) {\n Fn(\"f\") }", 2, "Fn"),
        (
            "fn f(x) {\n let g = || x; 1 }",
            2,
            "A closure goes straight",
        ),
        (
            "fn f(x) {\n [].reduce(|a, b| a, || x) }",
            2,
            "A closure goes straight",
        ),
        ("fn f(x) {\n #{ map: f } }", 2, "`f` is a function"),
        ("fn f(x) { 1 }\nfn map(g) { this = g }", 2, "another name"),
    ]);
}

#[test]
fn habits_from_python_get_a_hint() {
    assert_faults(&[
        ("def f(x):\n    return 1\n", 1, "starts with `fn`"),
        ("fn f(x):\n    return 1\n", 1, "in place of a colon"),
        (
            "fn f(x) {\n if x > 1 {\n  1\n } elif x > 0 {\n  2\n }\n}",
            4,
            "`else if`",
        ),
        (
            "fn f(x) {\n if x > 1:\n  return 1;\n}",
            2,
            "in place of a colon",
        ),
        ("fn f(x) {\n return True;\n}", 2, "small t"),
        ("fn f(x) {\n return None;\n}", 2, "`()`"),
        ("fn f(x) {\n if x > 1 and x < 5 { 1 }\n}", 2, "`&&`"),
        ("fn f(x) {\n if not x { 1 }\n}", 2, "`!`"),
        ("fn f(x) {\n # the middle\n 4\n}", 2, "`//`"),
        ("fn f(x) {\n print('hello');\n}", 2, "double quotation"),
        ("fn f(x) {\n best = 4;\n}", 2, "`let best"),
        (
            "fn f(x) {\n let l = [];\n l.append(1);\n}",
            3,
            "`list.push(item)`",
        ),
        (
            "fn f(x) {\n    if x > 1 {\n        return 1;\n    return 2;\n}\n",
            2,
            "no `}`",
        ),
        ("fn g() {\n    1\n\nfn f(x) {\n    2\n}\n", 1, "no `}`"),
        ("fn f(x) {\n let a = 1\n\n return a;\n}", 2, "`;`"),
    ]);
}

#[test]
fn other_mistakes_are_told_in_plain_words() {
    assert_faults(&[
        ("fn g(x) { 1 }", 1, "needs this function: `fn f(x)"),
        ("\nfn f() { 1 }", 2, "needs this function"),
        (
            "fn f(x) {\n if false { sqr(x) } }",
            2,
            "Did you mean `sqrt`?",
        ),
        (
            "fn f(x) {\n let best = 1;\n bset }",
            3,
            "Did you mean `best`?",
        ),
        (
            "fn g(a, b) { 1 }\nfn f(x) { g(x) }",
            2,
            "takes 2 arguments, but is given 1",
        ),
        (
            "fn f(x) {\n vec(1, 2).lenght }",
            2,
            "A vector has no `lenght`. Did you mean `length`?",
        ),
        (
            "fn f(x) {\n [1, 2][x] }",
            2,
            "at places 0 to 1, so there is none at 3",
        ),
        ("fn f(x) {\n x / 0 }", 2, "Division by zero"),
        (
            "fn f(x) {\n [1] * x }",
            2,
            "`*` does not work with a list and a whole number",
        ),
        (
            "fn f(x) {\n if x { 1 } }",
            2,
            "Expected true or false, but got a whole number",
        ),
        (
            "fn g() {\n pick([]) }\nfn f(x) {\n g() }",
            2,
            "nothing to pick",
        ),
        ("let n = 0;\nfn f(x) {\n n += 1; }", 3, "`remember`"),
        (
            "fn g() { 1 }\nfn f(x) {\n if x > 1 {\n  g(); return;\n }\n 1 }",
            4,
            "It gave nothing.",
        ),
        (
            "fn f(x) {\n let d = setting(1, 0, 2); d }",
            2,
            "outside every function",
        ),
        ("fn f(x) {\n 2 ** 3 ** 2 }", 2, "one power at a time"),
    ]);
}

#[test]
fn a_call_leaves_its_memory_prints_marks_and_metrics() {
    let mut call = call(
        "print(\"hello\");
         fn f(x) {
             let seen = recall(\"seen\", []) + [#{ at: vec(x, 1) }];
             remember(\"seen\", seen);
             for i in 0..99 { print(i); }
             mark(seen[0].at, 0.123456);
             metric(\"count\", seen.len());
             seen.len()
         }",
    );
    call.memory = call.make().effects.memory;
    let reply = call.make();
    assert_eq!(reply.answer.as_deref(), Ok("2"));
    assert_eq!(reply.greeting, ["hello"]);
    assert_eq!(reply.effects.prints[49..], ["49", "… and more."]);
    assert_eq!(reply.effects.marks[0].label, "0.1235");
    assert_eq!(reply.effects.metrics, [("count".to_owned(), 2.0)]);
}

#[test]
fn a_cancelled_call_has_no_answer() {
    let progress = Progress::default();
    progress.cancel();
    assert!(call("fn f(x) { loop { } }").run(&progress).is_err());
}

const RECURSIVE: &str = "fn f(x) {
    let sum = 0;
    for i in 1..=2 {
        sum += twice(i);
    }
    sum
}
fn twice(n) {
    if n > 1 { return 2 * n; }
    n + n
}";

#[test]
fn a_trace_has_each_line_with_its_variables_and_calls() {
    let steps = trace(RECURSIVE, Wanted::Steps).steps;
    let lines: Vec<_> = steps.iter().map(|it| (it.line, it.is_return)).collect();
    let returning = [(10, true), (9, true), (6, true)];
    let on = |lines: &[u16]| lines.iter().map(|&line| (line, false)).collect::<Vec<_>>();
    let expected = [
        on(&[1, 2, 3, 4, 8, 9, 10]),
        vec![returning[0]],
        on(&[4, 8, 9]),
        vec![returning[1], (6, false), returning[2]],
    ];
    assert_eq!(lines, expected.concat());

    let stride = |from, stride, way| stepping::stride(&steps, from, stride, way, &[9].into());
    assert_eq!(stride(3, Stride::Over, Way::On), Some(8));
    assert_eq!(stride(8, Stride::Over, Way::Back), Some(3));
    assert_eq!(stride(5, Stride::Out, Way::On), Some(8));
    assert_eq!(stride(5, Stride::Breakpoint, Way::On), Some(10));
    assert_eq!(stride(13, Stride::Breakpoint, Way::Back), Some(10));
    assert_eq!(stride(13, Stride::Into, Way::On), None);
    let methods = trace(
        "fn f(x) {\n let l = [1];\n l.push(x);\n l.pop();\n l[0] }",
        Wanted::Steps,
    );
    assert_eq!(
        methods.steps.iter().map(|it| it.line).collect::<Vec<_>>(),
        [1, 2, 3, 4, 5, 5]
    );

    let snapshots = trace(RECURSIVE, Wanted::Snapshots(8..12)).snapshots;
    let texts = |at: usize| {
        let variables = snapshots[at].variables.iter();
        (variables.map(|(name, it)| format!("{name}={}", it.text))).collect::<Vec<_>>()
    };
    assert_eq!(snapshots.len(), 4);
    assert_eq!(texts(0), ["x=3", "sum=2", "i=2"]);
    assert_eq!(texts(2), ["n=2"]);
    let calls = snapshots[2]
        .calls
        .iter()
        .map(|it| (&*it.call, it.line, it.step));
    assert_eq!(
        calls.collect::<Vec<_>>(),
        [("f(3)", 4, 8), ("twice(2)", 9, 10)]
    );
    assert_eq!(snapshots[3].returned.as_ref().unwrap().text, "4");
}

#[test]
fn a_setting_is_turned_in_the_text() {
    let code =
        "// How far.\nconst A = setting(2, 1, 5);\nconst B = setting(-0.5, -1, 1); // Lean.\n";
    let found = knobs::find(code);
    let facts: Vec<_> = found
        .iter()
        .map(|it| (&*it.help, it.value, it.whole))
        .collect();
    assert_eq!(facts, [("How far.", 2.0, true), ("Lean.", -0.5, false)]);
    assert_eq!(knobs::turn(code, "B", 1.0), Ok(code.replace("-0.5", "1.0")));
    for (name, value) in [("A", 2.5), ("A", 6.0), ("A", f64::NAN), ("C", 1.0)] {
        assert!(knobs::turn(code, name, value).is_err(), "{name} = {value}");
    }
}

proptest! {
    #[test]
    fn any_damage_to_a_script_gives_an_answer_or_a_line(
        cut in 0..RECURSIVE.len(),
        length in 0..12_usize,
        typed in "[ -~é“\n]{0,6}",
    ) {
        let rest = RECURSIVE.get(cut + length..).unwrap_or_default();
        let code = format!("{}{typed}{rest}", &RECURSIVE[..cut]);
        prop_assert_eq!(&lexer::tokens(&code).map(|it| it.text).collect::<String>(), &code);
        if let Err(fault) = call(&code).make().answer {
            prop_assert!((1..=code.lines().count().max(1) as u32).contains(&fault.line));
        }
    }
}
