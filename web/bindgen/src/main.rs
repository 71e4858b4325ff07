//! `bindgen ENGINE.wasm FOLDER` writes the engine and its JavaScript bindings into the folder.
//!
//! It does the work of the `wasm-bindgen` command. That must be of the very version that the engine
//! was compiled with, and here the lock file sees to it.

use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [engine, folder] = &arguments[..] else {
        return Err("usage: bindgen ENGINE.wasm FOLDER".into());
    };
    Bindgen::new()
        .input_path(engine)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
