//! The only code that knows PHP: arguments in, arrays and exceptions out.

mod call;
mod convert;
mod engine;
mod exceptions;
mod serialize;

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
    let (is_lenient, path) = (options.flag("lenient")?, Path::new(path));
    options.finish()?;
    let rows = call::catching_panics(|| crate::sync::preview::preview(kind, path, &dialect, limit));
    if !is_lenient {
        return convert::array(&rows?);
    }
    let outline = call::catching_panics(|| dialect.outline(path))?;
    let error = rows.as_ref().err().map(ToString::to_string);
    convert::array(&Lenient { outline, rows: rows.unwrap_or_default(), error })
}

/// A preview for mapping a file's columns, which is most needed when the file cannot yet be read.
#[derive(serde::Serialize)]
struct Lenient<O, R> {
    #[serde(flatten)]
    outline: O,
    #[serde(flatten)]
    rows: R,
    error: Option<String>,
}

#[php_module]
pub fn get_module(module: ModuleBuilder) -> ModuleBuilder {
    exceptions::register(module).class::<engine::Engine>().function(wrap_function!(preview))
}
