//! Reading a command and its options from a JSON object.

use crate::{Error, Result};
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Map, Value};

#[inline]
pub(crate) fn read_object(text: &str) -> Result<Map<String, Value>> {
    serde_json::from_str(text)
        .map_err(|cause| Error::input(format!("the request is no JSON object: {cause}")))
}

/// Reads an enum that is tagged by `command`, and refuses keys other than its options.
///
/// serde can do neither this nor name the faulty key through flattened structs.
pub(crate) fn read_command<T>(object: &Map<String, Value>) -> Result<T>
where
    T: Serialize + serde::de::DeserializeOwned,
{
    let options = || object.iter().filter(|(key, _)| *key != "command");
    let command = object.get("command").cloned().unwrap_or_default();
    let bare = Map::from_iter([("command".to_owned(), command)]);
    let defaults = T::deserialize(&bare)
        .map_err(|cause| Error::input(format!("a request needs a known \"command\": {cause}")))?;

    // Every option has a default, so the bare command lists them all.
    let known = serde_json::to_value(defaults).unwrap_or_default();
    if let Some((key, _)) = options().find(|(key, _)| known.get(key).is_none()) {
        let keys = known.as_object().into_iter().flat_map(Map::keys);
        let names = keys.filter(|key| *key != "command").join(", ");
        return Err(
            Error::input(format!("{} has no option \"{key}\"", bare["command"]))
                .with_hint(format!("its options are: {names}")),
        );
    }

    T::deserialize(object).map_err(|cause| {
        let is_faulty = |&(key, value): &(&String, &Value)| {
            let mut alone = bare.clone();
            alone.insert(key.clone(), value.clone());
            T::deserialize(&alone).is_err()
        };
        match options().find(is_faulty) {
            Some((key, _)) => Error::input(format!("option `{key}` is wrong: {cause}")),
            None => Error::input(format!("the request is wrong: {cause}")),
        }
    })
}
