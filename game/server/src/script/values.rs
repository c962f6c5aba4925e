//! The game's types as a script sees them. Each checks what it is given, so the functions behind them need not.

use glam::Vec3;
use mlua::{Error, FromLua, IntoLua, LightUserData, Lua, Result, Value, Vector};
use sconce_shared::GridVec;
use slotmap::{Key, KeyData};

use crate::EntityId;

const MAX_TEXT_BYTES: usize = 1024;
const MAX_NUMBER: f64 = 1e9;

/// An entity. It is its id and nothing else, so handles compare equal, index tables and cost no memory.
#[derive(Clone, Copy)]
pub(crate) struct Handle(pub EntityId);

/// A vector within the bounds of the world.
pub(super) struct Point(pub Vec3);

/// A number that is not huge.
pub(super) struct Number(pub f32);

/// A string of modest length, or a number as one.
#[derive(Default)]
pub(super) struct Text(pub String);

fn expected(what: &str, found: &Value) -> Error {
    Error::FromLuaConversionError { from: found.type_name(), to: what.into(), message: None }
}

impl From<LightUserData> for Handle {
    fn from(data: LightUserData) -> Self {
        Self(KeyData::from_ffi(data.0.addr() as u64).into())
    }
}

impl IntoLua for Handle {
    fn into_lua(self, _: &Lua) -> Result<Value> {
        const { assert!(usize::BITS >= u64::BITS, "a handle must hold a whole id") };
        Ok(Value::LightUserData(LightUserData(std::ptr::without_provenance_mut(self.0.data().as_ffi() as usize))))
    }
}

impl FromLua for Handle {
    fn from_lua(value: Value, _: &Lua) -> Result<Self> {
        match value {
            Value::LightUserData(data) => Ok(data.into()),
            other => Err(expected("an entity (call its methods with `:`)", &other)),
        }
    }
}

impl IntoLua for Point {
    fn into_lua(self, _: &Lua) -> Result<Value> {
        Ok(Value::Vector(Vector::new(self.0.x, self.0.y, self.0.z)))
    }
}

impl FromLua for Point {
    fn from_lua(value: Value, _: &Lua) -> Result<Self> {
        let Value::Vector(vector) = value else {
            return Err(expected("a vector, from vector.create(x, y, z)", &value));
        };
        let point = Vec3::new(vector.x(), vector.y(), vector.z());
        let is_within = point.abs().cmple(Vec3::splat(GridVec::LIMIT as f32)).all();
        is_within.then_some(Self(point)).ok_or_else(|| Error::runtime(format!("{point} is out of range")))
    }
}

impl FromLua for Number {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let number = lua.coerce_number(value.clone())?.ok_or_else(|| expected("a number", &value))?;
        let is_within = number.abs() <= MAX_NUMBER;
        is_within.then_some(Self(number as f32)).ok_or_else(|| Error::runtime(format!("{number:e} is out of range")))
    }
}

impl FromLua for Text {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let text = lua.coerce_string(value.clone())?.ok_or_else(|| expected("a string", &value))?;
        if text.as_bytes().len() > MAX_TEXT_BYTES {
            return Err(Error::runtime(format!("this string is longer than {MAX_TEXT_BYTES} bytes")));
        }
        Ok(Self(text.to_string_lossy()))
    }
}
