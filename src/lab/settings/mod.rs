//! Settings, stated once on a setup's fields and read back by reflection.
//!
//! Sliders, validation, `--set` and experiments all come from the same statement. The field's
//! doc comment is its help.

mod field;
mod validation;

use bevy::reflect::Reflect;

pub(super) use self::field::number;
pub use self::{
    field::{Choice, Field, Number, Value, fields},
    validation::validate,
};
use super::{script::Hook, words::figure};

/// The option of a choice that switches a script on.
pub const BY_SCRIPT: &str = "Script";

/// The unit of a setting that is a share.
pub const SHARE: &str = "(a share, so 0.01 is 1%)";

/// The attribute on a setting: `#[reflect(@Setting::new("Apex height").range(1.0, 12.0).unit("m"))]`.
#[derive(Reflect, Debug, Clone)]
#[reflect(opaque)]
pub struct Setting {
    /// The name beside its control.
    pub label: &'static str,
    /// Shown after its value.
    pub unit: &'static str,
    /// The least and the most that a number may be. A scene outside them is refused.
    pub range: Option<(f64, f64)>,
    /// Its slider is logarithmic.
    pub logarithmic: bool,
    /// What changing it does to the run.
    pub applies: Applies,
    /// For a path: the file name extensions that it takes.
    pub extensions: &'static [&'static str],
    /// Made by a person in the demo's own editor, so it has no control and is autosaved.
    pub authored: bool,
    /// The path of a choice, and those of its options with which this setting has any effect.
    pub when: Option<(&'static str, &'static [&'static str])>,
    /// The path of a file that takes this setting's place.
    pub unless: Option<&'static str>,
    /// For a script: what kind it is.
    pub hook: Option<&'static Hook>,
}

/// What changing a setting does to the run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Applies {
    /// Nothing: only the view reads it.
    View,
    /// It takes effect at the present tick, as an action.
    Live,
    /// The run starts again.
    Restart,
}

impl Setting {
    /// A setting that restarts the run.
    pub const fn new(label: &'static str) -> Self {
        Self {
            label,
            unit: "",
            range: None,
            logarithmic: false,
            applies: Applies::Restart,
            extensions: &[],
            authored: false,
            when: None,
            unless: None,
            hook: None,
        }
    }

    /// A board, a drawing or a tree. A field with no attribute counts as this too.
    pub const fn authored() -> Self {
        Self {
            authored: true,
            ..Self::new("")
        }
    }

    /// For a `Script`. `seat` is another field of the same struct: a choice, one of whose options
    /// is `Script`. Give both the same effect on a run, such as [`live`](Self::live).
    pub const fn script(hook: &'static Hook, seat: &'static str) -> Self {
        Self {
            hook: Some(hook),
            ..Self::authored().when(seat, &[BY_SCRIPT])
        }
    }

    /// Both ends are allowed. Every number needs one.
    pub const fn range(mut self, least: f64, most: f64) -> Self {
        self.range = Some((least, most));
        self
    }

    /// Gives it a unit, such as `"m/s"`.
    pub const fn unit(mut self, unit: &'static str) -> Self {
        self.unit = unit;
        self
    }

    /// A share from 0 to 1, which the window shows as a percentage.
    pub const fn share(self) -> Self {
        self.range(0.0, 1.0).unit(SHARE)
    }

    /// Gives each factor of ten the same length of slider.
    pub const fn logarithmic(mut self) -> Self {
        self.logarithmic = true;
        self
    }

    /// A change takes effect at the present tick, where otherwise the run starts again.
    pub const fn live(mut self) -> Self {
        self.applies = Applies::Live;
        self
    }

    /// Only the view reads it, so a change leaves the run alone.
    pub const fn view(mut self) -> Self {
        self.applies = Applies::View;
        self
    }

    /// Offers it only while the choice at `path` is one of `options`, and is itself on offer.
    pub const fn when(mut self, path: &'static str, options: &'static [&'static str]) -> Self {
        self.when = Some((path, options));
        self
    }

    /// Offers it only while the file setting at `path` names no file.
    pub const fn unless(mut self, path: &'static str) -> Self {
        self.unless = Some(path);
        self
    }

    /// For an `Option<PathBuf>`: the kinds of file that can be opened or dropped into it.
    pub const fn file(mut self, extensions: &'static [&'static str]) -> Self {
        self.extensions = extensions;
        self
    }

    /// Its range in words: "0.5 to 12 m".
    fn limits(&self) -> Option<String> {
        let (least, most) = self.range?;
        let limits = format!("{} to {} {}", figure(least), figure(most), self.unit);
        Some(limits.trim_end().to_owned())
    }
}

/// The attribute that starts a headed run of controls: `#[reflect(@Section::new("Shots"))]`.
/// On a field that is a struct, it also makes each of that struct's fields a setting.
#[derive(Reflect, Debug, Clone, Copy, Default)]
#[reflect(opaque)]
pub struct Section {
    /// The heading over its settings.
    pub title: &'static str,
    /// It starts closed, at the foot of the panel.
    pub folded: bool,
}

impl Section {
    /// An open section with this heading.
    pub const fn new(title: &'static str) -> Self {
        Self {
            title,
            folded: false,
        }
    }

    /// For settings that matter less: it goes to the foot of the panel, closed.
    pub const fn folded(title: &'static str) -> Self {
        Self {
            title,
            folded: true,
        }
    }
}
