//! The table of fields that follows from their declaration, and any group of them as text.

use super::spelling::Spelling;
use super::{Scene, packing};
use crate::error::{Error, Result};
use crate::text::unknown;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    /// In a link, an attribute, a fence, a flag and a seat.
    pub name: &'static str,
    /// In JSON.
    pub key: &'static str,
    pub spelling: Spelling,
    pub help: &'static str,
}

/// Declares a struct, and lists its fields with their spellings. `as` gives a field another name outside JSON,
/// and `is` gives it another everywhere.
macro_rules! fields {
    ($(#[$outer:meta])* pub struct $group:ident {$(
        $(#[doc = $doc:literal])* $(#[serde($($serde:tt)*)])?
        $field:ident $(as $name:literal)? $(is $key:literal)?: $type:ty => $spelling:ident $(($inner:expr))?,
    )*}) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        $(#[$outer])*
        #[non_exhaustive]
        pub struct $group {$(
            $(#[doc = $doc])* $(#[serde($($serde)*)])? $(#[serde(rename = $key)])?
            pub $field: $type,
        )*}

        impl Group for $group {
            const FIELDS: &'static [Field] = &[$(Field {
                name: [$($name,)? $($key,)? stringify!($field)][0],
                key: [$($key,)? stringify!($field)][0],
                spelling: Spelling::$spelling $(($inner))?,
                help: concat!($($doc),*),
            }),*];
        }
    };
}

/// The same for a struct whose every field may be missing.
macro_rules! settings {
    ($(#[$outer:meta])* pub struct $group:ident {$(
        $(#[doc = $doc:literal])* $field:ident $(as $name:literal)? $(is $key:literal)?: $type:ty => $spelling:ident,
    )*}) => {
        fields! {
            $(#[$outer])*
            #[derive(Default)]
            #[serde(default)]
            pub struct $group {$(
                $(#[doc = $doc])* #[serde(skip_serializing_if = "Option::is_none")]
                $field $(as $name)? $(is $key)?: Option<$type> => $spelling,
            )*}
        }
    };
}
pub(super) use {fields, settings};

/// A scene, or one of its parts.
pub trait Group: Serialize + DeserializeOwned {
    const FIELDS: &'static [Field];

    /// Each field that says something, by its name and as text.
    fn fields(&self) -> Vec<(&'static str, String)> {
        written(Self::FIELDS, &object(self))
    }

    /// The names of those that are set, even to a value that a link leaves out.
    fn given(&self) -> Vec<&'static str> {
        let object = object(self);
        let is_set = |name: &&str| object.get(&name.replace('-', "_")).is_some_and(|value| !value.is_null());
        names(Self::FIELDS).into_iter().filter(is_set).collect()
    }

    /// The same with these fields in place of its own. An empty text takes a field away.
    fn with<'a>(&self, fields: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self> {
        let mut object = object(self);
        for (name, text) in fields {
            let Some((group, field)) = locate(Self::FIELDS, name) else {
                return Err(Error::new(unknown("field", name, &names(Self::FIELDS))));
            };
            put(&mut object, group, field, field.read(text)?);
        }
        typed(object)
    }
}

pub(super) type Object = Map<String, Value>;

pub(super) fn object<T: Serialize + ?Sized>(group: &T) -> Object {
    match serde_json::to_value(group) {
        Ok(Value::Object(object)) => object,
        _ => Object::new(),
    }
}

pub(super) fn typed<T: DeserializeOwned>(object: Object) -> Result<T> {
    serde_json::from_value(object.into())
        .map_err(|error| Error::new(format!("Cannot read the scene: {error}.")))
}

/// The key of the group that a field lies in, if any, and the field.
pub(super) type Place = (Option<&'static str>, &'static Field);

/// Every field that has a text of its own, in a link's order.
pub(super) fn places(fields: &'static [Field]) -> Vec<Place> {
    let spread = |field: &'static Field| match field.spelling {
        Spelling::Version => Vec::new(),
        Spelling::Group(inner) => inner.iter().map(|member| (Some(field.key), member)).collect(),
        _ => vec![(None, field)],
    };
    fields.iter().flat_map(spread).collect()
}

fn names(fields: &'static [Field]) -> Vec<&'static str> {
    places(fields).iter().map(|place| place.1.name).collect()
}

pub(super) fn locate(fields: &'static [Field], name: &str) -> Option<Place> {
    places(fields).into_iter().find(|place| place.1.name == name)
}

pub(super) fn get<'a>(object: &'a Object, group: Option<&str>, field: &Field) -> Option<&'a Value> {
    group.map_or(object.get(field.key), |group| object.get(group)?.get(field.key))
}

pub(super) fn put(object: &mut Object, group: Option<&str>, field: &Field, value: Option<Value>) {
    let members = match group {
        Some(group) => object.entry(group).or_insert_with(|| Object::new().into()).as_object_mut(),
        None => Some(object),
    };
    match (members, value) {
        (Some(members), Some(value)) => drop(members.insert(field.key.into(), value)),
        (Some(members), None) => drop(members.shift_remove(field.key)),
        (None, _) => {}
    }
}

pub(super) fn written(fields: &'static [Field], object: &Object) -> Vec<(&'static str, String)> {
    let text = |(group, field): Place| {
        let value = get(object, group, field).filter(|value| !field.is_usual(group, value))?;
        Some((field.name, field.spelling.write(value)))
    };
    places(fields).into_iter().filter_map(text).collect()
}

impl Scene {
    /// The fields of a link or an element, in which a long game's moves are packed.
    #[doc(hidden)]
    pub fn attributes(&self) -> Vec<(&'static str, String)> {
        self.fields().into_iter().map(packing::packed).collect()
    }

    /// Every name that an attribute may have, with the group of its field.
    #[doc(hidden)]
    pub fn attribute_names() -> Vec<(&'static str, Option<&'static str>)> {
        let declared = places(Self::FIELDS).into_iter().map(|(group, field)| (field.name, group));
        declared.chain([(packing::PACKED, None)]).collect()
    }
}
