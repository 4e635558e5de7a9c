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
    let zval = super::serialize::zval(value).map_err(|error| Error::Internal(error.to_string()))?;
    Ok(zval.array().map_or_else(ZendHashTable::new, ToOwned::to_owned))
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
