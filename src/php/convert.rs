//! PHP arrays to plain values, and back.

use ext_php_rs::{
    boxed::ZBox,
    prelude::*,
    types::{ZendHashTable, Zval},
};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::model::{Error, Options, Result};

/// Deeper than any option, and a stop for an array that contains itself.
const MAX_DEPTH: u32 = 8;

pub fn options(array: Option<&ZendHashTable>) -> Result<Options> {
    array.map(|array| members(array, 0).map(Options)).transpose().map(Option::unwrap_or_default)
}

pub fn array(value: &impl Serialize) -> PhpResult<ZBox<ZendHashTable>> {
    Ok(table(plain(value)?)?)
}

/// As [`array`], one element at a time, so that a long list is never held twice over.
pub fn list(values: &[impl Serialize]) -> PhpResult<ZBox<ZendHashTable>> {
    let mut list = ZendHashTable::with_capacity(u32::try_from(values.len()).unwrap_or(0));
    for value in values {
        list.push(zval(plain(value)?)?)?;
    }
    Ok(list)
}

fn plain(value: &impl Serialize) -> Result<Value> {
    serde_json::to_value(value).map_err(|error| Error::Internal(error.to_string()))
}

fn members(array: &ZendHashTable, depth: u32) -> Result<Map<String, Value>> {
    let member = |(key, zval): (ext_php_rs::types::ArrayKey, &Zval)| {
        let unusable = || {
            Error::Input(format!("{key}: give UTF-8 text, a number, a boolean, null or an array of those"))
        };
        Ok((key.to_string(), value(zval.dereference(), depth)?.ok_or_else(unusable)?))
    };
    array.iter().map(member).collect()
}

fn value(zval: &Zval, depth: u32) -> Result<Option<Value>> {
    if let Some(array) = zval.array().filter(|_| depth < MAX_DEPTH) {
        let members = members(array, depth + 1)?;
        return Ok(Some(if array.has_sequential_keys() {
            members.into_values().collect()
        } else {
            members.into()
        }));
    }
    Ok(zval
        .is_null()
        .then_some(Value::Null)
        .or_else(|| zval.bool().map(Value::from))
        .or_else(|| zval.long().map(Value::from))
        .or_else(|| zval.double().filter(|number| number.is_finite()).map(Value::from))
        .or_else(|| zval.str().map(Value::from)))
}

fn table(value: Value) -> ext_php_rs::error::Result<ZBox<ZendHashTable>> {
    let mut table = ZendHashTable::new();
    match value {
        Value::Array(values) => values.into_iter().try_for_each(|value| table.push(zval(value)?))?,
        Value::Object(members) => {
            members.into_iter().try_for_each(|(key, value)| table.insert(key.as_str(), zval(value)?))?;
        }
        _ => {}
    }
    Ok(table)
}

fn zval(value: Value) -> ext_php_rs::error::Result<Zval> {
    let mut zval = Zval::new();
    match value {
        Value::Null => zval.set_null(),
        Value::Bool(flag) => zval.set_bool(flag),
        Value::Number(number) => match number.as_i64() {
            Some(integer) => zval.set_long(integer),
            None => zval.set_double(number.as_f64().unwrap_or_default()),
        },
        Value::String(text) => zval.set_string(&text, false)?,
        Value::Array(_) | Value::Object(_) => zval.set_hashtable(table(value)?),
    }
    Ok(zval)
}
