use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::{Error, Result};

/// Named arguments from a caller. Each reader takes its own, and a name that nobody takes is an error.
#[derive(Debug, Default)]
pub struct Options(pub Map<String, Value>);

impl Options {
    pub fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>> {
        let value = self.0.remove(name).unwrap_or_default();
        serde_json::from_value(value).map_err(|error| Error::Input(format!("{name}: {error}")))
    }

    /// Like [`Options::take`], but an error never quotes the value.
    pub fn take_secret<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>> {
        self.take(name).map_err(|_| Error::Input(format!("{name}: a value here is not text")))
    }

    /// Reads all that is left.
    pub fn parse<T: DeserializeOwned>(self) -> Result<T> {
        serde_path_to_error::deserialize(Value::Object(self.0))
            .map_err(|error| Error::Input(error.to_string()))
    }

    /// Reads the values, for an argument that is a list.
    pub fn into_list<T: DeserializeOwned>(self) -> Result<Vec<T>> {
        serde_path_to_error::deserialize(self.0.into_values().collect::<Value>())
            .map_err(|error| Error::Input(error.to_string()))
    }

    /// Refuses whatever is left.
    pub fn finish(self) -> Result<()> {
        self.0
            .keys()
            .next()
            .map_or(Ok(()), |name| Err(Error::Input(format!("there is no option \"{name}\""))))
    }

    pub fn flag(&mut self, name: &str) -> Result<bool> {
        Ok(self.take(name)?.unwrap_or(false))
    }

    /// `current` with these options laid over it. A null restores the default.
    pub fn applied_to<T: Serialize + DeserializeOwned>(self, current: &T) -> Result<T> {
        let mut merged = match serde_json::to_value(current) {
            Ok(Value::Object(current)) => current,
            _ => Map::new(),
        };
        merged.extend(self.0);
        merged.retain(|_, value| !value.is_null());
        Self(merged).parse()
    }
}
