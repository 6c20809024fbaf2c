//! Lessons and messages are compiled in as whole folders, so a new file must trigger a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=lessons");
    println!("cargo::rerun-if-changed=assets");
}
