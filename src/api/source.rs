//! Where the text of a request's puzzles, moves and formulas comes from.

use crate::base::outcome::Stoppable;
use crate::base::schema::Versioned;
use crate::host::compressed;
use crate::host::watched::Watched;
use crate::{Budget, Error, Result, npuzzle, towers};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use std::fmt;
use std::io::{Cursor, Read};
use std::sync::Arc;

pub(crate) type Stream = Box<dyn Read + Send>;

/// Text, or a stream that is opened when its turn comes.
///
/// In JSON it is a string that holds the text. Any other value, such as a puzzle's object, stands
/// for its own JSON.
#[derive(Clone)]
pub struct Source {
    content: SourceContent,
    name: Option<Arc<str>>,
    is_interactive: bool,
}

#[derive(Clone)]
enum SourceContent {
    Text(Arc<str>),
    Stream(Arc<dyn Fn() -> Result<Stream> + Send + Sync>),
}

impl Source {
    /// This text.
    pub fn text(text: &str) -> Self {
        Self::new(SourceContent::Text(text.into()))
    }

    /// Whatever `open` gives, unpacked if it is xz or gzip. A request that holds such a source
    /// cannot be serialized.
    pub fn stream(open: impl Fn() -> Result<Box<dyn Read + Send>> + Send + Sync + 'static) -> Self {
        Self::new(SourceContent::Stream(Arc::new(open)))
    }

    fn new(content: SourceContent) -> Self {
        Self {
            content,
            name: None,
            is_interactive: false,
        }
    }

    /// Gives the source a name, such as its file's, with which errors about it begin.
    #[must_use]
    pub fn named(mut self, name: &str) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Says whether the writer may wait for one answer before it sends the next puzzle, as at the
    /// other end of a pipe. Such a source is not read ahead.
    #[must_use]
    pub fn interactive(mut self, is_interactive: bool) -> Self {
        self.is_interactive = is_interactive;
        self
    }

    pub(crate) fn name(&self) -> Option<Arc<str>> {
        self.name.clone()
    }

    pub(super) fn is_interactive(&self) -> bool {
        self.is_interactive
    }

    pub(crate) fn open(&self) -> Result<Stream> {
        match &self.content {
            SourceContent::Text(text) => Ok(Box::new(Cursor::new(Arc::<[u8]>::from(text.clone())))),
            SourceContent::Stream(open) => match compressed::unpack(open()?) {
                Ok(stream) => Ok(Box::new(stream)),
                Err(cause) => {
                    let error = Error::environment(format!("cannot read: {cause}"));
                    Err(error.located(self.name.as_deref(), None))
                }
            },
        }
    }

    /// What `read` makes of the whole source. Its error is given the source's name.
    pub(crate) fn read<T>(&self, read: impl FnOnce(Stream) -> Result<T>) -> Result<T> {
        read(self.open()?).map_err(|error| error.located(self.name.as_deref(), None))
    }

    /// The same for a source that may be gigabytes long, which the budget can stop.
    pub(super) fn read_within<T>(
        &self,
        budget: &Budget,
        read: impl FnOnce(&mut dyn Read) -> Result<T>,
    ) -> Stoppable<T> {
        let mut stream = Watched::new(self.open()?, budget);
        let result = read(&mut stream);
        stream.stop()?;
        Ok(result.map_err(|error| error.located(self.name.as_deref(), None))?)
    }

    /// The source that an option must have been given.
    pub(super) fn required<'a>(source: &'a Option<Self>, option: &str) -> Result<&'a Self> {
        source.as_ref().ok_or_else(|| Error::missing_option(option))
    }

    fn from_value(value: &Value) -> Self {
        match value {
            Value::String(text) => Self::text(text),
            other => Self::text(&other.to_string()),
        }
    }
}

impl From<&towers::Puzzle> for Source {
    fn from(puzzle: &towers::Puzzle) -> Self {
        Self::text(&Versioned::new(puzzle, None).to_json())
    }
}

impl From<&npuzzle::Board> for Source {
    fn from(board: &npuzzle::Board) -> Self {
        Self::text(&Versioned::new(board, None).to_json())
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut source = f.debug_struct("Source");
        if let SourceContent::Text(text) = &self.content {
            source.field("text", text);
        }
        source.field("name", &self.name).finish_non_exhaustive()
    }
}

impl Serialize for Source {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.content {
            SourceContent::Text(text) => serializer.serialize_str(text),
            SourceContent::Stream(_) => Err(serde::ser::Error::custom("a stream has no JSON form")),
        }
    }
}

impl<'de> Deserialize<'de> for Source {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::from_value(&Value::deserialize(deserializer)?))
    }
}

/// Reads one source, or a list of texts and objects. Any other list is one puzzle's rows or tiles.
pub(super) fn one_or_many<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Source>, D::Error> {
    let is_whole_puzzle = |item: &Value| item.is_string() || item.is_object();
    Ok(match Value::deserialize(deserializer)? {
        Value::Null => Vec::new(),
        Value::Array(items) if items.is_empty() => {
            return Err(serde::de::Error::custom("the list holds no puzzle"));
        }
        Value::Array(items) if items.iter().all(is_whole_puzzle) => {
            items.iter().map(Source::from_value).collect()
        }
        one => vec![Source::from_value(&one)],
    })
}

/// Writes no sources as `null`, since an empty list is refused.
pub(super) fn null_if_none<S: Serializer>(
    sources: &[Source],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    if sources.is_empty() {
        serializer.serialize_none()
    } else {
        sources.serialize(serializer)
    }
}

/// The options of either puzzle's `decode`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct DecodeOptions {
    /// What `encode` wrote, with its comments.
    pub formula: Option<Source>,
    /// The solver's output or result file.
    pub answer: Option<Source>,
}
