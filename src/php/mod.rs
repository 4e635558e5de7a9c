//! The only code that knows PHP: arguments in, arrays and exceptions out.

mod call;
mod convert;
mod engine;
mod exceptions;

use std::path::Path;

use ext_php_rs::{boxed::ZBox, prelude::*, types::ZendHashTable};

/// Reads a saved feed with the production parser and no database.
#[php_function]
#[php(name = "Supplyline\\preview")]
fn preview(kind: &str, path: &str, options: Option<&ZendHashTable>) -> PhpResult<ZBox<ZendHashTable>> {
    let mut options = convert::options(options)?;
    let limit = options.take("limit")?;
    options.finish()?;
    convert::array(&call::catching_panics(|| crate::sync::preview::preview(kind, Path::new(path), limit))?)
}

#[php_module]
pub fn get_module(module: ModuleBuilder) -> ModuleBuilder {
    exceptions::register(module).class::<engine::Engine>().function(wrap_function!(preview))
}
