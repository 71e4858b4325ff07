//! Reading a command and its options from a JSON object.

use crate::base::locks::lock;
use crate::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use std::any::TypeId;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

/// The names of each command's options, by the type of its requests and its own name.
type OptionNames = BTreeMap<(TypeId, String), Arc<[String]>>;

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
    T: Serialize + DeserializeOwned + 'static,
{
    let options = || object.iter().filter(|(key, _)| *key != "command");
    let command = object.get("command").cloned().unwrap_or_default();
    let bare = Map::from_iter([("command".to_owned(), command)]);
    let known = option_names::<T>(&bare)?;
    if let Some((key, _)) = options().find(|(key, _)| !known.contains(key)) {
        let names = known.join(", ");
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

/// Every option has a default, so a request of only its `command` lists them all. The list is kept,
/// because making it takes as long as solving a small puzzle.
fn option_names<T>(bare: &Map<String, Value>) -> Result<Arc<[String]>>
where
    T: Serialize + DeserializeOwned + 'static,
{
    static KNOWN: Mutex<OptionNames> = Mutex::new(BTreeMap::new());

    let command = (TypeId::of::<T>(), bare["command"].to_string());
    if let Some(names) = lock(&KNOWN).get(&command) {
        return Ok(Arc::clone(names));
    }
    let defaults = T::deserialize(bare)
        .map_err(|cause| Error::input(format!("a request needs a known \"command\": {cause}")))?;
    let defaults = serde_json::to_value(defaults).unwrap_or_default();
    let keys = defaults.as_object().into_iter().flat_map(Map::keys);
    let names: Arc<[String]> = keys.filter(|key| *key != "command").cloned().collect();
    lock(&KNOWN).insert(command, Arc::clone(&names));
    Ok(names)
}
