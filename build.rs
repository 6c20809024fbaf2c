//! Lists the languages, and the messages' ids so that one that does not exist cannot compile.

use fluent_syntax::{ast::Entry, parser};
use std::{collections::BTreeSet, env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    // Lessons and messages are compiled in as whole folders, so a new file must trigger a rebuild.
    println!("cargo::rerun-if-changed=lessons");
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=courses");
    // A browser's usual megabyte of stack is too little for a ray tree, unless it is optimised.
    if env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32" {
        println!("cargo::rustc-link-arg-bins=-zstack-size={}", 16 << 20);
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);

    let mut codes = BTreeSet::new();
    for folder in fs::read_dir("assets/messages")? {
        codes.insert(folder?.file_name());
    }
    let languages = String::from_iter(codes.iter().map(|code| format!("Language({code:?}),")));
    fs::write(out.join("languages.rs"), format!("const LANGUAGES: [Language; {}] = [{languages}];", codes.len()))?;

    let mut ids = BTreeSet::new();
    for file in fs::read_dir("assets/messages/en")? {
        let path = file?.path();
        let source = fs::read_to_string(&path)?;
        let resource =
            parser::parse(source.as_str()).map_err(|(_, errors)| format!("{}: {errors:?}", path.display()))?;
        for entry in resource.body {
            let Entry::Message(message) = entry else { continue };
            ids.extend(message.value.map(|_| message.id.name.to_owned()));
            ids.extend(message.attributes.iter().map(|attribute| format!("{}.{}", message.id.name, attribute.id.name)));
        }
    }
    Ok(fs::write(out.join("message_ids.rs"), format!("&{:?}", Vec::from_iter(ids)))?)
}
