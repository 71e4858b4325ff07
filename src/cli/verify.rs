//! `ziggusat verify`.

use super::exit::Exit;
use super::printer::Printer;
use super::session::Session;
use clap::Args;
use std::path::PathBuf;
use ziggusat::Result;
use ziggusat::api::Request;
use ziggusat::api::proofs::{ProofRequest, VerifyOptions};

#[derive(Args)]
pub struct VerifyFlags {
    /// The folder with NAME.cnf and NAME.drat or NAME.lrat for each proof
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl VerifyFlags {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let mut options = VerifyOptions::default();
        options.folder = Some(self.folder);
        options.shard = session.flags.shard;
        Printer::new(session).run(&Request::Proofs(ProofRequest::Verify(options)))
    }
}
