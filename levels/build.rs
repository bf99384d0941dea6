fn main() {
    // `include_dir!` does not notice by itself that a level was added.
    println!("cargo::rerun-if-changed=packs");
}
