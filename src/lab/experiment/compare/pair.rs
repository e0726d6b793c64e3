//! A scene and its twin, and what differs between them.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::lab::{
    input::{Input, Put, Timed},
    refusal::Refusal,
    scene::Scene,
    settings::{Applies, Field},
    setup::{Changes, Setup, overlap, touches},
    words::{figure, spaced},
};

/// The person's own scene, and then its twin.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Pair(pub [Scene; 2]);

impl Pair {
    /// The twin has the changes from tick 0, or from just after the actions of tick `from`.
    pub fn changed(scene: &Scene, changes: &Changes, from: u64) -> Result<Self, Refusal> {
        Ok(Self::new(scene, scene.clone().varied_from(from, changes)?))
    }

    /// The twin never had the latest edit, which `back` would undo.
    pub fn without_edit(scene: &Scene, back: &Changes) -> Result<Self, Refusal> {
        let mut edited = scene.setup.fields();
        edited.retain(|field| touches(back, &field.path));
        let is_edited = |path: &str| edited.iter().any(|field| overlap(&field.path, path));
        let is_edit = |changes: &Changes| changes.keys().any(|path| is_edited(path));
        let values = |setup: &Setup| -> Changes {
            let value = |field: &Field| Some((field.path.clone(), setup.value(&field.path)?));
            edited.iter().filter_map(value).collect()
        };
        let earlier = values(&scene.setup_at(u64::MAX).with(back)?);
        let were_so = scene
            .setups(is_edit)
            .positions(|(_, setup)| values(&setup) == earlier);
        let Some(kept) = were_so.last() else {
            // The run has started again since, with the edit in its setup.
            return Self::changed(scene, &earlier, 0);
        };
        let mut twin = scene.clone();
        let edits = twin
            .actions
            .iter_mut()
            .filter_map(|action| match &mut action.input {
                Input::Set(changes) if is_edit(changes) => Some(changes),
                _ => None,
            });
        edits
            .skip(kept)
            .for_each(|changes| changes.retain(|path, _| !is_edited(path)));
        twin.actions
            .retain(|action| action.input != Input::Set(Changes::new()));
        Ok(Self::new(scene, twin))
    }

    /// The twin never had the latest drag of a number.
    pub fn without_put(scene: &Scene) -> Option<Self> {
        let (last, Put { id, path, .. }) = scene.puts().next_back()?;
        let is_of_it = |action: &Timed| matches!(&action.input, Input::Put(put) if (&put.id, &put.path) == (id, path));
        let drag = scene.actions[..=last]
            .iter()
            .rev()
            .take_while(|it| is_of_it(it));
        let mut twin = scene.clone();
        twin.actions.drain(last + 1 - drag.count()..=last);
        Some(Self::new(scene, twin))
    }

    fn new(scene: &Scene, twin: Scene) -> Self {
        Self([scene.clone(), twin].map(|scene| Scene {
            moment: None,
            ..scene
        }))
    }

    /// Before this tick the two are one run.
    pub fn fork(&self) -> u64 {
        let [own, twin] = &self.0;
        if own.setup.effect(&own.setup.changes_to(&twin.setup)) != Applies::View {
            return 0;
        }
        let shared = self.shared_actions();
        let next = self.0.iter().filter_map(|scene| scene.actions.get(shared));
        next.map(|action| action.tick).min().unwrap_or(0)
    }

    /// The settings, other than looks, that are not the same throughout both.
    fn differences(&self) -> Vec<Field> {
        let [own, twin] = &self.0;
        let at_start = own.setup.changes_to(&twin.setup);
        let shared = self.shared_actions();
        let changes_of = |field: &Field| {
            self.0.each_ref().map(|scene| {
                let sets =
                    scene.actions[shared..]
                        .iter()
                        .filter_map(|action| match &action.input {
                            Input::Set(changes) => {
                                Some(changes.iter().map(|change| (action.tick, change)))
                            }
                            Input::Do(_) | Input::Put(_) => None,
                        });
                sets.flatten()
                    .filter(|(_, (path, _))| overlap(path, &field.path))
                    .collect_vec()
            })
        };
        let mut fields = own.setup.fields();
        fields.retain(|field| {
            let [own, twin] = changes_of(field);
            field.setting.applies != Applies::View
                && (touches(&at_start, &field.path) || own != twin)
        });
        fields
    }

    /// Those settings as each side has them: "Apex height = 2.4 m, then 4 m". Authored work is only
    /// named.
    pub fn describe(&self) -> [String; 2] {
        let [own, twin] = &self.0;
        if let Some((_, Put { path, value, .. })) = own.puts().next_back()
            && own.puts().count() != twin.puts().count()
        {
            return [
                format!("{path} set to {}", figure(*value)),
                format!("{path} left alone"),
            ];
        }
        let (fields, fork) = (self.differences(), self.fork());
        self.0.each_ref().map(|scene| {
            fields
                .iter()
                .map(|field| story(scene, field, fork))
                .join("; ")
        })
    }

    /// Says which run each is, and what was changed. `name` puts a tick into words.
    pub fn captions(&self, is_of_edit: bool, name: impl Fn(u64) -> String) -> [String; 2] {
        let [own, twin] = self.describe();
        let when = |word| match self.fork() {
            0 => String::new(),
            tick => format!(" {word} {}", name(tick)),
        };
        match is_of_edit {
            true => [
                format!("Your run, with your edit{}: {own}", when("at")),
                format!("The twin, without your edit: {twin}"),
            ],
            false => [
                format!("Your run, without the change: {own}"),
                format!("The twin, with the change{}: {twin}", when("from")),
            ],
        }
    }

    fn shared_actions(&self) -> usize {
        let [own, twin] = &self.0;
        own.actions
            .iter()
            .zip(&twin.actions)
            .take_while(|(a, b)| a == b)
            .count()
    }
}

/// A setting's name, its value from tick `from`, and its last value if that is another.
fn story(scene: &Scene, field: &Field, from: u64) -> String {
    if field.setting.authored {
        return spaced(&field.path.replace('.', "_"));
    }
    let (mut first, mut last) = (String::new(), String::new());
    for (tick, setup) in scene.setups(|changes| touches(changes, &field.path)) {
        let then = setup.fields().into_iter().find(|it| it.path == field.path);
        last = then.map(|field| field.reading()).unwrap_or_default();
        if tick <= from {
            first.clone_from(&last);
        }
    }
    format!(
        "{} = {}",
        field.name(),
        [first, last].iter().dedup().join(", then ")
    )
}
