//! Lua values as plain data, for a script's `state` and its timers' arguments.

use std::collections::HashMap;

use glam::Vec3;
use mlua::{Error, FromLua, IntoLua, Lua, Result, Table, Value};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::Handle;
use super::values::Point;
use crate::EntityId;

/// What a value is reckoned to take, beside any text.
const VALUE_BYTES: usize = 16;

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Plain {
    Nil,
    Boolean(bool),
    Number(f64),
    /// An index into the graph's texts.
    Text(usize),
    Vector(Vec3),
    Entity(EntityId),
    /// An index into the graph's tables.
    Table(usize),
}

/// Some values, and every table that they lead to. It is flat, so tables may be shared, or nest to any depth, or
/// contain themselves.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Graph {
    roots: Vec<Plain>,
    tables: Vec<Vec<(Plain, Plain)>>,
    /// Each once, as Lua keeps them.
    texts: Vec<ByteBuf>,
}

struct Capture {
    /// In the order that they were met.
    tables: Vec<Table>,
    texts: Vec<ByteBuf>,
    /// The index of each table and text, by its address.
    places: HashMap<usize, usize>,
    bytes_left: usize,
    left_out: Option<&'static str>,
}

impl Graph {
    /// Also gives the type of something that is not plain, and so is left out, if there is any.
    pub(super) fn capture(values: Vec<Value>, max_bytes: usize) -> Result<(Self, Option<&'static str>)> {
        let (tables, texts, places) = Default::default();
        let mut capture = Capture { tables, texts, places, bytes_left: max_bytes, left_out: None };
        let roots = values.iter().map(|value| capture.plain(value.clone())).collect::<Result<_>>()?;
        let mut tables = Vec::new();
        while let Some(table) = capture.tables.get(tables.len()).cloned() {
            let mut pairs = Vec::new();
            table.for_each(|key: Value, value: Value| {
                pairs.push((capture.plain(key)?, capture.plain(value)?));
                Ok(())
            })?;
            pairs.retain(|pair| !matches!(pair, (Plain::Nil, _) | (_, Plain::Nil)));
            tables.push(pairs);
        }
        Ok((Self { roots, tables, texts: capture.texts }, capture.left_out))
    }

    /// The values again. The first table's contents go into `first`, if that is given.
    pub(super) fn revive(&self, lua: &Lua, mut first: Option<Table>) -> Result<Vec<Value>> {
        // They are kept in a table, as Rust can hold only so many of Lua's values at once.
        let tables = lua.create_table_with_capacity(self.tables.len(), 0)?;
        let texts = lua.create_table_with_capacity(self.texts.len(), 0)?;
        self.texts.iter().try_for_each(|text| texts.raw_push(lua.create_string(text)?))?;
        for pairs in &self.tables {
            // With just the room that it needs: one that grew to its size might not fit where the old one did.
            let is_listed = |(place, (key, _)): &(u32, &(Plain, Plain))| matches!(key, Plain::Number(it) if *it == f64::from(*place));
            let listed = (1..).zip(pairs).take_while(is_listed).count();
            let sized = || lua.create_table_with_capacity(listed, pairs.len() - listed);
            tables.raw_push(first.take().map_or_else(sized, Ok)?)?;
        }
        let value = |plain: &Plain| match *plain {
            Plain::Nil => Ok(Value::Nil),
            Plain::Boolean(truth) => Ok(Value::Boolean(truth)),
            Plain::Number(number) => Ok(Value::Number(number)),
            Plain::Text(index) => texts.raw_get(index.saturating_add(1)),
            Plain::Vector(vector) => Point(vector).into_lua(lua),
            Plain::Entity(id) => Handle(id).into_lua(lua),
            Plain::Table(index) => tables.raw_get(index.saturating_add(1)),
        };
        for (index, pairs) in self.tables.iter().enumerate() {
            let table = Table::from_lua(value(&Plain::Table(index))?, lua)?;
            pairs.iter().try_for_each(|(key, item)| table.raw_set(value(key)?, value(item)?))?;
        }
        self.roots.iter().map(value).collect()
    }
}

impl Capture {
    fn plain(&mut self, value: Value) -> Result<Plain> {
        let new_text = value.as_string().filter(|text| !self.places.contains_key(&text.to_pointer().addr()));
        let bytes = VALUE_BYTES + new_text.map_or(0, |text| text.as_bytes().len());
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or_else(|| Error::runtime("it is too large"))?;
        Ok(match value {
            Value::Nil => Plain::Nil,
            Value::Boolean(truth) => Plain::Boolean(truth),
            Value::Integer(number) => Plain::Number(number as f64),
            Value::Number(number) => Plain::Number(number),
            Value::String(text) => Plain::Text(*self.places.entry(text.to_pointer().addr()).or_insert_with(|| {
                self.texts.push(text.as_bytes().to_vec().into());
                self.texts.len() - 1
            })),
            Value::Vector(vector) => Plain::Vector(Vec3::new(vector.x(), vector.y(), vector.z())),
            Value::LightUserData(data) => Plain::Entity(Handle::from(data).0),
            Value::Table(table) => Plain::Table(*self.places.entry(table.to_pointer().addr()).or_insert_with(|| {
                self.tables.push(table);
                self.tables.len() - 1
            })),
            other => {
                self.left_out = Some(other.type_name());
                Plain::Nil
            }
        })
    }
}
