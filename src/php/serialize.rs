//! Makes a PHP value straight from a Rust one, in the shape that JSON would give it.
//!
//! Going through `serde_json::Value` takes longer than reading the feed that the value came from.

use ext_php_rs::{
    boxed::ZBox,
    convert::IntoZval,
    types::{ZendHashTable, Zval},
};
use serde::{
    Serialize, Serializer,
    ser::{self, Error as _},
};
use serde_json::Error;

type Result<T> = std::result::Result<T, Error>;

pub fn zval(value: &(impl Serialize + ?Sized)) -> Result<Zval> {
    value.serialize(ToZval)
}

fn scalar(value: impl IntoZval) -> Result<Zval> {
    value.into_zval(false).map_err(Error::custom)
}

fn tagged(variant: &str, value: Zval) -> Result<Zval> {
    let mut table = ZendHashTable::new();
    table.insert(variant, value).map_err(Error::custom)?;
    scalar(table)
}

struct ToZval;

macro_rules! scalars {
    ($($method:ident: $from:ty => $to:ty),*) => {$(
        fn $method(self, value: $from) -> Result<Zval> {
            scalar(<$to>::from(value))
        }
    )*};
}

impl Serializer for ToZval {
    type Ok = Zval;
    type Error = Error;
    type SerializeSeq = Table;
    type SerializeTuple = Table;
    type SerializeTupleStruct = Table;
    type SerializeTupleVariant = Table;
    type SerializeMap = Table;
    type SerializeStruct = Table;
    type SerializeStructVariant = Table;

    scalars!(
        serialize_bool: bool => bool, serialize_char: char => String, serialize_str: &str => &str,
        serialize_i8: i8 => i64, serialize_i16: i16 => i64, serialize_i32: i32 => i64, serialize_i64: i64 => i64,
        serialize_u8: u8 => i64, serialize_u16: u16 => i64, serialize_u32: u32 => i64
    );

    #[expect(clippy::cast_precision_loss, reason = "as PHP does with an integer that overflows")]
    fn serialize_u64(self, value: u64) -> Result<Zval> {
        i64::try_from(value).map_or_else(|_| scalar(value as f64), scalar)
    }

    fn serialize_f32(self, value: f32) -> Result<Zval> {
        self.serialize_f64(value.into())
    }

    fn serialize_f64(self, value: f64) -> Result<Zval> {
        scalar(value.is_finite().then_some(value))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<Zval> {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Result<Zval> {
        scalar(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Zval> {
        zval(value)
    }

    fn serialize_unit(self) -> Result<Zval> {
        scalar(())
    }

    fn serialize_unit_struct(self, _: &str) -> Result<Zval> {
        scalar(())
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result<Zval> {
        scalar(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result<Zval> {
        zval(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Result<Zval> {
        tagged(variant, zval(value)?)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Table> {
        Ok(Table::new(length.unwrap_or(0), None))
    }

    fn serialize_tuple(self, length: usize) -> Result<Table> {
        Ok(Table::new(length, None))
    }

    fn serialize_tuple_struct(self, _: &str, length: usize) -> Result<Table> {
        Ok(Table::new(length, None))
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &'static str, length: usize) -> Result<Table> {
        Ok(Table::new(length, Some(variant)))
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Table> {
        Ok(Table::new(length.unwrap_or(0), None))
    }

    fn serialize_struct(self, _: &str, length: usize) -> Result<Table> {
        Ok(Table::new(length, None))
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        length: usize,
    ) -> Result<Table> {
        Ok(Table::new(length, Some(variant)))
    }
}

/// Every list, map and structure is a PHP array.
struct Table {
    array: ZBox<ZendHashTable>,
    /// Of the value that comes next.
    key: Zval,
    variant: Option<&'static str>,
}

impl Table {
    fn new(length: usize, variant: Option<&'static str>) -> Self {
        Self {
            array: ZendHashTable::with_capacity(length.try_into().unwrap_or(0)),
            key: Zval::new(),
            variant,
        }
    }

    fn finish(self) -> Result<Zval> {
        let array = scalar(self.array)?;
        match self.variant {
            Some(variant) => tagged(variant, array),
            None => Ok(array),
        }
    }
}

macro_rules! tables {
    ($($kind:ident::$method:ident($($key:ident)?) by $add:ident),*) => {$(
        impl ser::$kind for Table {
            type Ok = Zval;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Result<()> {
                self.array.$add($($key,)? zval(value)?).map_err(Error::custom)
            }

            fn end(self) -> Result<Zval> {
                self.finish()
            }
        }
    )*};
}

tables!(
    SerializeSeq::serialize_element() by push,
    SerializeTuple::serialize_element() by push,
    SerializeTupleStruct::serialize_field() by push,
    SerializeTupleVariant::serialize_field() by push,
    SerializeStruct::serialize_field(key) by insert,
    SerializeStructVariant::serialize_field(key) by insert
);

impl ser::SerializeMap for Table {
    type Ok = Zval;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        zval(key).map(|key| self.key = key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        match (self.key.zend_str(), self.key.long()) {
            (Some(name), _) => self.array.insert(name, zval(value)?),
            (_, Some(index)) => self.array.insert(index, zval(value)?),
            _ => return Err(Error::custom("a key is neither text nor a whole number")),
        }
        .map_err(Error::custom)
    }

    fn end(self) -> Result<Zval> {
        self.finish()
    }
}
