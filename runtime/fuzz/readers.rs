//! Feeds the reader that `READER` names, and plays whatever it accepts. `run` drives this.
#![no_main]

#[path = "../tests/runtime/exercise.rs"]
mod exercise;

use std::io::{Cursor, Write as _};
use std::sync::LazyLock;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").unwrap());
static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

/// A checksum would stop nearly every mutation, so an input that is not packed yet is packed here.
fn packed(bytes: &[u8]) -> Vec<u8> {
    match (READER.as_str(), bytes) {
        ("replay", [b'{', ..]) => {
            let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
            gzip.write_all(bytes).unwrap();
            gzip.finish().unwrap()
        }
        ("zip", _) if !bytes.starts_with(b"PK") => {
            let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
            let files = ["pack.toml", "a.toml", "b.toml"].into_iter();
            for (name, text) in files.zip(bytes.split(|it| *it == 0)) {
                zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
                zip.write_all(text).unwrap();
            }
            zip.finish().unwrap().into_inner()
        }
        _ => bytes.to_vec(),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = FOLDER.path().join("input").with_extension(&*READER);
    std::fs::write(&path, packed(bytes)).unwrap();
    exercise::file(&path);
});
