use ext_php_rs::{prelude::*, zend::ce};

use crate::model::Error;

#[php_class]
#[php(name = "Supplyline\\Exception", extends(ce = ce::exception, stub = "\\Exception"))]
#[derive(Default)]
pub struct Exception;

#[php_class]
#[php(name = "Supplyline\\InputException", extends(Exception))]
#[derive(Default)]
struct InputException;

#[php_class]
#[php(name = "Supplyline\\DatabaseException", extends(Exception))]
#[derive(Default)]
struct DatabaseException;

#[php_class]
#[php(name = "Supplyline\\BusyException", extends(Exception))]
#[derive(Default)]
struct BusyException;

#[php_class]
#[php(name = "Supplyline\\SupplierException", extends(Exception))]
#[derive(Default)]
struct SupplierException;

pub fn register(module: ModuleBuilder) -> ModuleBuilder {
    module
        .class::<Exception>()
        .class::<InputException>()
        .class::<DatabaseException>()
        .class::<BusyException>()
        .class::<SupplierException>()
}

impl From<Error> for PhpException {
    fn from(error: Error) -> Self {
        let message = error.to_string().replace('\0', " ");
        match error {
            Error::Input(_) => Self::from_class::<InputException>(message),
            Error::Database(_) => Self::from_class::<DatabaseException>(message),
            Error::Busy(_) => Self::from_class::<BusyException>(message),
            Error::BadFeed(_)
            | Error::Unreachable(_)
            | Error::Supplier(_)
            | Error::Login(_)
            | Error::Throttled { .. } => Self::from_class::<SupplierException>(message),
            Error::Internal(_) => Self::from_class::<Exception>(message),
        }
    }
}
