//! The only code that knows PHP: arguments in, arrays and exceptions out.

mod call;
mod convert;
mod engine;
mod exceptions;

use std::{collections::BTreeMap, path::Path};

use ext_php_rs::{boxed::ZBox, prelude::*, types::ZendHashTable};

use crate::{suppliers::Dialect, sync::licensees};

/// Reads a saved feed with the production parser and no database.
#[php_function]
#[php(name = "Supplyline\\preview")]
fn preview(kind: &str, path: &str, options: Option<&ZendHashTable>) -> PhpResult<ZBox<ZendHashTable>> {
    let mut options = convert::options(options)?;
    let limit = options.take("limit")?;
    if kind == "atf-list" {
        options.finish()?;
        return convert::array(&call::catching_panics(|| licensees::preview(Path::new(path), limit))?);
    }
    let mut settings = BTreeMap::new();
    for name in Dialect::SETTINGS {
        settings.insert(name, options.take::<String>(name)?);
    }
    let dialect = Dialect::new(|name| settings.get(name)?.as_deref())?;
    options.finish()?;
    convert::array(&call::catching_panics(|| {
        crate::sync::preview::preview(kind, Path::new(path), &dialect, limit)
    })?)
}

#[php_module]
pub fn get_module(module: ModuleBuilder) -> ModuleBuilder {
    exceptions::register(module).class::<engine::Engine>().function(wrap_function!(preview))
}
