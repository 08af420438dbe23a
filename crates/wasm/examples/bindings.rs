//! `bindings WASM FOLDER` writes the module, its JavaScript glue and the protocol's schema into a folder.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindings WASM FOLDER".into());
    };
    Bindgen::new()
        .input_path(wasm)
        .out_name("binding")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(fs::write(Path::new(folder).join("schema.json"), lanista::protocol::schema())?)
}
