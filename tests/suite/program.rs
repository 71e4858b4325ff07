//! Running the built program in a folder of its own.

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

pub struct Sandbox(TempDir);

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    #[track_caller]
    pub fn assert_prints(&self, text: &str) {
        assert!(self.out.contains(text), "no {text:?} in:\n{}", self.out);
    }

    #[track_caller]
    pub fn assert_says(&self, text: &str) {
        assert!(self.err.contains(text), "no {text:?} in:\n{}", self.err);
    }
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        std::fs::create_dir(sandbox.path("tmp")).unwrap();
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<String> = self
            .path(folder)
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// A shell command, in which `ziggusat` is the built program.
    pub fn command(&self, script: &str) -> Command {
        let programs = Path::new(env!("CARGO_BIN_EXE_ziggusat")).parent().unwrap();
        let mut command = Command::new("bash");
        command
            .args(["-c", script])
            .current_dir(self.0.path())
            .stdin(Stdio::null());
        command.env(
            "PATH",
            format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()),
        );
        command
            .env("ZIGGUSAT_CACHE", self.path("cache"))
            .env("TMPDIR", self.path("tmp"));
        command
    }

    pub fn run(&self, script: &str) -> Ran {
        let output = self.command(script).output().unwrap();
        let [out, err] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ran {
            code: output.status.code().unwrap_or(-1),
            out,
            err,
        }
    }

    #[track_caller]
    pub fn expect(&self, code: i32, script: &str) -> Ran {
        let ran = self.run(script);
        assert_eq!(ran.code, code, "{script}\n{}{}", ran.out, ran.err);
        ran
    }

    /// The records of `ziggusat ARGUMENTS --json`.
    #[track_caller]
    pub fn ask(&self, code: i32, arguments: &str) -> Vec<Value> {
        let ran = self.expect(code, &format!("ziggusat {arguments} --json"));
        ran.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

pub fn column(records: &[Value], key: &str) -> Value {
    records.iter().map(|record| record[key].clone()).collect()
}
