//! Generates the list of languages and the list of message ids, so that naming a missing message is a compile error.

use fluent_syntax::{ast::Entry, parser};
use std::{collections::BTreeSet, env, error::Error, fs, path::PathBuf};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let is_web = env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32";
    if is_web {
        // A browser's usual megabyte of stack is too little for a ray tree, unless the code is optimised.
        println!("cargo::rustc-link-arg-bins=-zstack-size={}", 16 << 20);
    }

    // Cargo does not notice a new file in an embedded folder unless it is told to watch the folder.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rustc-check-cfg=cfg(embed_lessons)");
    if is_web || env::var("PROFILE")? == "release" {
        println!("cargo::rustc-cfg=embed_lessons");
        println!("cargo::rerun-if-changed=lessons");
        println!("cargo::rerun-if-changed=courses");
    }

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("languages.rs"), languages()?)?;
    fs::write(out.join("message_ids.rs"), message_ids()?)?;
    Ok(())
}

/// The Rust source of a constant with one language for each folder of messages.
fn languages() -> Result<String> {
    let mut codes = BTreeSet::new();
    for folder in fs::read_dir("assets/messages")? {
        codes.insert(folder?.file_name());
    }
    let languages: String = codes.iter().map(|code| format!("Language({code:?}),")).collect();
    Ok(format!("const LANGUAGES: [Language; {}] = [{languages}];", codes.len()))
}

/// The Rust source of a sorted slice of every `id` and `id.attribute` that the English messages define.
fn message_ids() -> Result<String> {
    let mut ids = BTreeSet::new();
    for file in fs::read_dir("assets/messages/en")? {
        let path = file?.path();
        let source = fs::read_to_string(&path)?;
        let resource =
            parser::parse(source.as_str()).map_err(|(_, errors)| format!("{}: {errors:?}", path.display()))?;
        for entry in resource.body {
            let Entry::Message(message) = entry else { continue };
            if message.value.is_some() {
                ids.insert(message.id.name.to_owned());
            }
            for attribute in &message.attributes {
                ids.insert(format!("{}.{}", message.id.name, attribute.id.name));
            }
        }
    }
    Ok(format!("&{:?}", Vec::from_iter(ids)))
}
