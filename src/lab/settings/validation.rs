//! Holds every number of a setup against its stated range.

use bevy::reflect::{PartialReflect, ReflectRef};

use super::{
    Number, Setting,
    field::{named_fields, number},
};
use crate::lab::{refusal::Refusal, ron_text::join, script::Script};

/// Refuses any number, however deep in lists and structs, that is out of range or not finite.
pub fn validate(setup: &dyn PartialReflect) -> Result<(), Refusal> {
    check(setup, None).map_err(|(path, reason)| Refusal::of(path, reason))
}

/// The error is the path from `value` down to the fault, and the reason.
fn check(value: &dyn PartialReflect, setting: Option<&Setting>) -> Result<(), (String, String)> {
    if let Some(Number { value, .. }) = number(value) {
        let is_outside = |setting: &&Setting| {
            (setting.range).is_some_and(|(least, most)| !(least..=most).contains(&value))
        };
        let reason = match setting.filter(is_outside).and_then(Setting::limits) {
            Some(limits) => format!("{value} is outside the range {limits}"),
            _ if !value.is_finite() => format!("{value} is not a finite number"),
            _ => return Ok(()),
        };
        return Err((String::new(), reason));
    }
    if let Some(script) = value.try_downcast_ref::<Script>() {
        return script.check_length().map_err(|why| (String::new(), why));
    }
    let under = |name: &dyn ToString, (path, reason): (String, String)| {
        (join(&name.to_string(), &path), reason)
    };
    let items: Vec<&dyn PartialReflect> = match value.reflect_ref() {
        ReflectRef::List(list) => list.iter().collect(),
        ReflectRef::Array(array) => array.iter().collect(),
        ReflectRef::Tuple(tuple) => tuple.iter_fields().collect(),
        ReflectRef::TupleStruct(tuple) => tuple.iter_fields().collect(),
        ReflectRef::Enum(variant) => {
            return variant
                .iter_fields()
                .try_for_each(|field| check(field.value(), setting));
        }
        _ => Vec::new(),
    };
    for (index, item) in items.into_iter().enumerate() {
        check(item, setting).map_err(|fault| under(&index, fault))?;
    }
    for (field, value) in named_fields(value) {
        let setting = field.get_attribute::<Setting>().or(setting);
        check(value, setting).map_err(|fault| under(&field.name(), fault))?;
    }
    Ok(())
}
