//! `ziggusat bench family`.

use super::exit::Exit;
use super::flags::one_of;
use super::printer::Printer;
use super::session::Session;
use clap::Args;
use std::ops::ControlFlow;
use std::path::PathBuf;
use ziggusat::Result;
use ziggusat::api::Table;
use ziggusat::lab::{self, Family, FamilyAnswer, FamilyOptions, LabRecord, LabRequest};

#[derive(Args)]
pub struct FamilyFlags {
    /// The family
    #[arg(value_parser = one_of(Family::ALL))]
    name: Option<Family>,
    /// Describe the families, and write nothing
    #[arg(long)]
    list: bool,
    /// How hard the formulas are [default: 1]
    #[arg(long, value_name = "K")]
    scale: Option<usize>,
    /// The same seed gives the same formulas [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Where the formulas, their description and manifest.jsonl go; it may hold others already
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
}

impl FamilyFlags {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let request = LabRequest::Family(self.options());
        let mut printer = Printer::new(session);
        let mut families = Table::new(&["name", "scales", "idea"], 3);
        let mut exit = Exit::Yes;
        lab::run(&request, &session.budget, |record| {
            let LabRecord::Family(record) = record else {
                unreachable!("a request for a family gives records of families");
            };
            session.count_result();
            if matches!(record.answer, FamilyAnswer::Unknown { .. }) {
                exit = Exit::Unknown;
            }
            match &record.answer {
                _ if printer.is_json => printer.print_json(&record),
                FamilyAnswer::Listed {
                    name,
                    max_scale,
                    summary,
                    ..
                } => {
                    let scales = format!("1 to {max_scale}");
                    families.push(vec![name.to_string(), scales, summary.to_string()]);
                }
                FamilyAnswer::Written { path, .. } => {
                    session.output.line(&path.display().to_string());
                }
                FamilyAnswer::Unknown { reason, .. } => {
                    session.output.line(&format!("unknown ({reason})"));
                }
                _ => printer.print_json(&record),
            }
            ControlFlow::Continue(())
        })?;
        let has_families = families.rows().len() > 1;
        if has_families {
            session.output.line(&families.to_string());
        }
        Ok(exit)
    }

    fn options(self) -> FamilyOptions {
        let mut options = FamilyOptions::default();
        options.name = self.name;
        options.list = self.list;
        options.scale = self.scale;
        options.seed = self.seed;
        options.out_dir = self.out_dir;
        options
    }
}
