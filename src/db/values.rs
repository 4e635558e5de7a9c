//! How plain values go into statements and come back from rows.

use mysql_async::{FromValueError, Value, prelude::FromValue};
use rust_decimal::Decimal;

use super::{Param, Writer};
use crate::model::Money;

macro_rules! integer_params {
    ($($integer:ty),*) => {$(
        impl Param for $integer {
            fn write(&self, out: &mut Writer) {
                out.integer(*self);
            }
        }
    )*};
}

integer_params!(u32, u64, i64, usize);

impl Param for bool {
    fn write(&self, out: &mut Writer) {
        out.integer(u8::from(*self));
    }
}

impl Param for str {
    fn write(&self, out: &mut Writer) {
        out.text(self);
    }
}

impl Param for String {
    fn write(&self, out: &mut Writer) {
        out.text(self);
    }
}

impl Param for Money {
    fn write(&self, out: &mut Writer) {
        out.verbatim(self);
    }
}

impl FromValue for Money {
    type Intermediate = Self;
}

impl TryFrom<Value> for Money {
    type Error = FromValueError;

    fn try_from(stored: Value) -> Result<Self, FromValueError> {
        Decimal::from_value_opt(stored).map(Self::new)
    }
}

impl From<Money> for Value {
    fn from(money: Money) -> Self {
        money.amount().into()
    }
}

impl<T: Param + ?Sized> Param for &T {
    fn write(&self, out: &mut Writer) {
        (**self).write(out);
    }
}

impl<T: Param> Param for Option<T> {
    fn write(&self, out: &mut Writer) {
        match self {
            Some(value) => value.write(out),
            None => out.null(),
        }
    }
}

impl<T: Param> Param for Vec<T> {
    fn write(&self, out: &mut Writer) {
        self.as_slice().write(out);
    }
}
