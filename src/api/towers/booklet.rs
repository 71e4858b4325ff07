//! The booklet of `convert`: all the puzzles and then their answers, as PDF or as SVG pages.

use super::input::Input;
use super::shown::{solve_to_show, title_of, warn_about_puzzle, warn_of_unprinted_play};
use crate::api::context::Context;
use crate::api::destination::Destination;
use crate::api::document::Document;
use crate::api::reply::Reply;
use crate::base::locks::{into_inner, lock};
use crate::towers::{Panel, Puzzle, Sheet};
use crate::{Error, Result};
use itertools::Itertools;
use std::path::Path;
use std::sync::Mutex;

/// What a PDF in a folder is called, without its extension.
const PDF_NAME: &str = "booklet";
/// How many of the characters that a PDF lacks are named.
const MOST_CHARACTERS_NAMED: usize = 20;

/// The puzzles, numbered in order and with their answers. There is a booklet only if every puzzle
/// can be in it; the records say why one cannot.
pub(super) fn panels(input: &Input, context: &Context<'_, '_>) -> Result<Option<Vec<Panel>>> {
    let panels = Mutex::new(Vec::new());
    let is_free_of_errors = input.batch()?.serial().run(context, &|puzzle, reply| {
        let panel = panel(puzzle, reply)?;
        lock(&panels).push(panel);
        Ok(())
    });
    if !is_free_of_errors || context.budget.is_interrupted() {
        return Ok(None);
    }
    let panels = into_inner(panels);
    let mut numbered = Vec::new();
    for (panel, number) in panels.into_iter().zip(1..) {
        let Some(panel) = panel else {
            return Ok(None);
        };
        numbered.push(panel.with_number(number));
    }
    Ok(Some(numbered))
}

/// The puzzle with its answer, and its level if it has one. A stopped search is answered here.
fn panel(puzzle: Puzzle, reply: &mut Reply<'_, '_>) -> Result<Option<Panel>> {
    warn_of_unprinted_play(&puzzle, reply);
    let Some(shown) = solve_to_show(&puzzle, reply)? else {
        return Ok(None);
    };
    let has_level = shown.is_unique && !puzzle.has_constraints();
    let title = title_of(reply).unwrap_or_default();
    let mut panel = Panel::new(title, puzzle).with_solution(&shown.solution)?;
    if has_level {
        match panel.grade(&reply.budget)? {
            Ok(level) => panel = panel.with_level(level),
            Err(stop) => {
                warn_about_puzzle(reply, &format!("has no level: grading stopped ({stop})"));
            }
        }
    }
    Ok(Some(panel))
}

pub(super) fn deliver_pdf(
    sheet: &Sheet,
    destination: Destination<'_>,
    reply: &mut Reply<'_, '_>,
) -> Result<()> {
    let pdf = sheet.pdf();
    let missing = &pdf.missing_characters;
    if !missing.is_empty() {
        let named = missing.iter().take(MOST_CHARACTERS_NAMED);
        let mut list = named.map(|character| format!("{character:?}")).join(" ");
        if missing.len() > MOST_CHARACTERS_NAMED {
            list += " and more";
        }
        reply.warn(format!(
            "the PDF's fonts lack {list}, so ? is printed instead; \
             option `to=sheet` can show any character"
        ));
    }
    destination.deliver_as(PDF_NAME, Document::pdf(pdf.bytes), reply)
}

/// A file for each page, or without a folder one tall picture.
pub(super) fn deliver_svg(
    sheet: &Sheet,
    destination: Destination<'_>,
    reply: &mut Reply<'_, '_>,
) -> Result<()> {
    let Some(folder) = destination.folder else {
        return destination.deliver(Document::svg(sheet.svg()), reply);
    };
    let mut number = 1;
    for page in sheet.pages() {
        destination.deliver_as(&page_name(number), Document::svg(page), reply)?;
        number += 1;
    }
    remove_earlier_pages(folder, number, reply)
}

fn page_name(number: usize) -> String {
    format!("page-{number:02}")
}

/// Removes the pages of a longer sheet from this number on, which would be printed with the new
/// ones. A file of such a name that is no page of ours stays.
fn remove_earlier_pages(folder: &Path, first: usize, reply: &mut Reply<'_, '_>) -> Result<()> {
    for number in first.. {
        let path = folder.join(format!("{}.svg", page_name(number)));
        if !path.is_file() {
            break;
        }
        let bytes = std::fs::read(&path).map_err(|cause| Error::file("read", &path, cause))?;
        if Sheet::is_page(&bytes) {
            std::fs::remove_file(&path).map_err(|cause| Error::file("delete", &path, cause))?;
            reply.warn(format!(
                "removed {}, a page of an earlier sheet",
                path.display()
            ));
        } else {
            reply.warn(format!("{} is no page of this sheet", path.display()));
        }
    }
    Ok(())
}
