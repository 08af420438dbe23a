//! `bindings WASM FOLDER NAME` writes the module, its JavaScript glue of that name and the protocol's schema into a folder.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder, name] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindings WASM FOLDER NAME".into());
    };
    Bindgen::new()
        .input_path(wasm)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(fs::write(Path::new(folder).join("schema.json"), lanista::protocol::schema())?)
}
