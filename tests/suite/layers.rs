//! The shape of the source: imports run one way, and none goes in a circle.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// Each may import those before it.
const LAYERS: [&str; 7] = [
    "algorithms",
    "platform",
    "lab",
    "shell",
    "demos",
    "cli",
    "site",
];

/// From the crate's root.
type Module = Vec<String>;

/// Each module's text, up to its tests.
fn sources(folder: &Path, module: &Module, found: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder)
        .unwrap()
        .flatten()
        .map(|entry| entry.path())
    {
        let name = path.file_stem().unwrap().display().to_string();
        let inner = [&module[..], std::slice::from_ref(&name)].concat();
        if path.is_dir() {
            sources(&path, &inner, found);
        } else if !["tests", "lib", "main"].contains(&&*name) {
            let text = fs::read_to_string(path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            found.insert(
                if name == "mod" { module.clone() } else { inner },
                code.to_owned(),
            );
        }
    }
}

/// Everything that a module names by a path from `crate` or `super`, with braces multiplied out.
fn imports(module: &Module, code: &str) -> Vec<Module> {
    let code: String = (code
        .lines()
        .filter(|line| !line.trim_start().starts_with("//")))
    .collect();
    let starts = ["crate::", "super::"]
        .into_iter()
        .flat_map(|root| code.match_indices(root));
    let mut found = Vec::new();
    for (start, _) in starts.filter(|(start, _)| !code[..*start].ends_with([':', '$'])) {
        let (mut path, mut outer) = (module.clone(), Vec::new());
        let is_name = |c: char| c.is_alphanumeric() || c == '_';
        for piece in code[start..].split_inclusive(|c| !is_name(c)) {
            let (name, mark) = piece.split_at(piece.trim_end_matches(|c| !is_name(c)).len());
            match name {
                "crate" => path.clear(),
                "super" => _ = path.pop(),
                "" | "self" => {}
                name => path.push(name.to_owned()),
            }
            match (mark, outer.last()) {
                (":", _) | (" " | "*", Some(_)) => {}
                ("{", _) if name.is_empty() => outer.push(path.clone()),
                (",", Some(prefix)) => found.push(std::mem::replace(&mut path, Vec::clone(prefix))),
                ("}", Some(_)) if outer.len() > 1 => _ = outer.pop(),
                _ => break,
            }
        }
        found.push(path);
    }
    found
}

/// Where two paths part, one folder's child imports another: this gives each of those pairs.
fn imports_between_siblings() -> BTreeMap<Module, BTreeSet<Module>> {
    let mut modules = BTreeMap::new();
    sources(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        &Vec::new(),
        &mut modules,
    );
    let mut edges: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (module, code) in &modules {
        for import in imports(module, code) {
            let shared = module
                .iter()
                .zip(&import)
                .take_while(|(a, b)| a == b)
                .count();
            if let Some((from, to)) = module.get(..=shared).zip(import.get(..=shared))
                && modules.contains_key(to)
            {
                edges.entry(from.to_vec()).or_default().insert(to.to_vec());
            }
        }
    }
    edges
}

#[test]
fn paths_are_read_out_of_nested_braces() {
    let module = ["lab", "scene"].map(String::from).to_vec();
    let found = imports(
        &module,
        "use crate::{a::{self, b}, c};\nfn f() { super::d::e(1, 2) }",
    );
    let found: Vec<_> = found.iter().map(|path| path.join(".")).collect();
    assert_eq!(found, ["a", "a.b", "c", "lab.d.e"]);
}

#[test]
fn a_layer_imports_only_those_below_it_and_no_demo_imports_another() {
    let edges = imports_between_siblings();
    let rank = |module: &Module| LAYERS.iter().position(|layer| module[..] == [*layer]);
    assert!(edges[&vec!["demos".to_owned()]].len() == 3);
    for (from, all) in &edges {
        for to in all {
            assert!(rank(to) <= rank(from), "{from:?} imports {to:?}");
            assert!(
                from.len() != 2 || from[0] != "demos",
                "{from:?} imports {to:?}"
            );
        }
    }
}

#[test]
fn algorithms_have_no_ecs_and_nothing_below_the_shell_has_egui() {
    let mut modules = BTreeMap::new();
    sources(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        &Vec::new(),
        &mut modules,
    );
    for (module, code) in modules {
        let barred: &[&str] = match &*module[0] {
            "algorithms" => &["egui", "bevy::prelude", "bevy::ecs", "bevy::{"],
            "lab" => &["egui"],
            _ => &[],
        };
        assert!(!barred.iter().any(|name| code.contains(name)), "{module:?}");
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut edges = imports_between_siblings();
    // Peel off whatever imports nothing that is left, or is imported by nothing that is.
    while let Some(end) = edges.keys().find(|&module| {
        !edges[module].iter().any(|to| edges.contains_key(to))
            || !edges.values().any(|all| all.contains(module))
    }) {
        edges.remove(&end.clone());
    }
    let left: Vec<_> = edges.keys().map(|module| module.join("/")).collect();
    assert_eq!(left, [""; 0]);
}
