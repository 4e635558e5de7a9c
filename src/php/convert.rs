//! PHP arrays to plain values, and back.

use ext_php_rs::{
    boxed::ZBox,
    prelude::*,
    types::{ZendHashTable, Zval},
};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::model::{Error, Options, Result, excerpt};

/// Deeper than any option, and a stop for an array that contains itself.
const MAX_DEPTH: u32 = 8;

/// PHP holds a repeated array or string once. Our copy holds every repeat, outside `memory_limit`.
const MAX_VALUES: usize = 1_000_000;
const MAX_BYTES: usize = 64 << 20;

const MAX_TEXT_BYTES: usize = 1 << 20;

pub fn options(array: Option<&ZendHashTable>) -> Result<Options> {
    let members = array.map(|array| Reader::default().members(array, 0)).transpose();
    Ok(Options(members.map_err(Error::Input)?.unwrap_or_default()))
}

pub fn array(value: &impl Serialize) -> PhpResult<ZBox<ZendHashTable>> {
    let zval = super::serialize::zval(value).map_err(|error| Error::Internal(error.to_string()))?;
    Ok(zval.array().map_or_else(ZendHashTable::new, ToOwned::to_owned))
}

/// Counts what has been copied of one argument. An error begins with the keys that lead to the fault.
#[derive(Default)]
struct Reader {
    values: usize,
    bytes: usize,
}

impl Reader {
    fn members(&mut self, array: &ZendHashTable, depth: u32) -> Result<Map<String, Value>, String> {
        let mut members = Map::new();
        self.each(array, depth, |key, value| drop(members.insert(key, value))).map(|()| members)
    }

    fn each(
        &mut self,
        array: &ZendHashTable,
        depth: u32,
        mut take: impl FnMut(String, Value),
    ) -> Result<(), String> {
        // As an `Iterator`, it panics at a key that is not UTF-8.
        let mut entries = array.iter();
        while let Some((key, zval)) = entries.next_zval() {
            let key = match key.long() {
                Some(index) => index.to_string(),
                None => self.text(key.str().ok_or("give keys in UTF-8")?)?,
            };
            let value = self
                .value(zval.dereference(), depth)
                .map_err(|fault| format!("{}: {fault}", excerpt(&key)))?;
            take(key, value);
        }
        Ok(())
    }

    fn value(&mut self, zval: &Zval, depth: u32) -> Result<Value, String> {
        self.values += 1;
        if self.values > MAX_VALUES {
            return Err(format!("give at most {MAX_VALUES} values in all"));
        }
        match (zval.array(), zval.str()) {
            (Some(_), _) if depth == MAX_DEPTH => {
                Err(format!("give arrays at most {MAX_DEPTH} deep, and none that contains itself"))
            }
            (Some(array), _) if is_list(array) => {
                let mut list = Vec::new();
                self.each(array, depth + 1, |_, value| list.push(value)).map(|()| list.into())
            }
            (Some(array), _) => self.members(array, depth + 1).map(Value::from),
            (_, Some(text)) => self.text(text).map(Value::from),
            _ => scalar(zval).ok_or("give UTF-8 text, a number, a boolean, null or an array of those".into()),
        }
    }

    fn text(&mut self, text: &str) -> Result<String, String> {
        self.bytes += text.len();
        if text.len() > MAX_TEXT_BYTES {
            Err(format!("give text of at most {} MB", MAX_TEXT_BYTES >> 20))
        } else if self.bytes > MAX_BYTES {
            Err(format!("give at most {} MB of text in all", MAX_BYTES >> 20))
        } else {
            Ok(text.into())
        }
    }
}

fn is_list(array: &ZendHashTable) -> bool {
    let mut entries = array.iter();
    std::iter::from_fn(|| entries.next_zval()).zip(0..).all(|((key, _), index)| key.long() == Some(index))
}

fn scalar(zval: &Zval) -> Option<Value> {
    zval.is_null()
        .then_some(Value::Null)
        .or_else(|| zval.bool().map(Value::from))
        .or_else(|| zval.long().map(Value::from))
        .or_else(|| zval.double().filter(|number| number.is_finite()).map(Value::from))
}
