//! Gives the engine its JavaScript. `wasm-bindgen-cli` does the same, and takes much longer to build.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wasm, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("Give a .wasm file, and the folder to write to.".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).web(true)?.omit_default_module_path(true).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
