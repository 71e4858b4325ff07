//! JSON records and exit codes.

use serde::Serialize;
use ziggusat::{Error, ErrorKind, Id, Stats};

/// The exit codes. A batch exits with its highest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Yes = 0,
    No = 1,
    Bad = 2,
    Unknown = 3,
    Bug = 4,
    Interrupted = 130,
}

impl From<&Error> for Exit {
    fn from(error: &Error) -> Self {
        if error.kind() == ErrorKind::SelfCheck {
            Self::Bug
        } else {
            Self::Bad
        }
    }
}

/// The version of the records.
pub const SCHEMA: u32 = 1;

/// One JSON object, written straight into the output's buffer.
pub struct Record<'a>(&'a mut Vec<u8>);

impl<'a> Record<'a> {
    pub fn write(out: &'a mut Vec<u8>, id: &Id, status: &str, fields: impl FnOnce(&mut Self)) {
        let mut record = Self(out);
        record.0.extend(b"{\"schema\":");
        record.value(&SCHEMA);
        match id {
            Id::Number(number) => record.field("id", number),
            other => record.field("id", &other.to_string()),
        };
        fields(record.field("status", status));
        record.0.extend(b"}\n");
    }

    pub fn field(&mut self, key: &str, value: &(impl Serialize + ?Sized)) -> &mut Self {
        [",\"", key, "\":"]
            .iter()
            .for_each(|part| self.0.extend(part.as_bytes()));
        self.value(value);
        self
    }

    pub fn optional(&mut self, key: &str, value: Option<impl Serialize>) -> &mut Self {
        match value {
            Some(value) => self.field(key, &value),
            None => self,
        }
    }

    /// Adds the fields of a puzzle's JSON object, after its schema.
    pub fn merge(&mut self, object: &str) -> &mut Self {
        let fields = object
            .find(',')
            .map_or("", |comma| &object[comma..object.len() - 1]);
        self.0.extend(fields.as_bytes());
        self
    }

    /// Adds what every record of a search carries.
    pub fn search(&mut self, stats: &Stats, seconds: f64) -> &mut Self {
        self.field("engine", stats.engine)
            .optional("solver", stats.solver.as_ref())
            .optional("encoding", stats.encoding);
        self.field("seconds", &rounded(seconds))
    }

    fn value(&mut self, value: &(impl Serialize + ?Sized)) {
        serde_json::to_writer(&mut *self.0, value).expect("a vector takes any plain value");
    }
}

/// Seconds to the microsecond.
pub fn rounded(seconds: f64) -> f64 {
    (seconds * 1e6).ceil() / 1e6
}

/// A cost, without a fraction if it is whole.
pub fn number(cost: f64) -> serde_json::Value {
    if cost.fract() == 0.0 {
        (cost as u64).into()
    } else {
        cost.into()
    }
}
