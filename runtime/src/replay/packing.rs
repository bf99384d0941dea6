//! Gzipped JSON: named fields outlive changes to our types, and the checksum shows any damage.

use std::io::{self, Read, Write as _};

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::Serialize;

/// Of what a level file holds. Half an hour of input that changes on every tick fits.
const MOST_IN_TEXT: u64 = 16 << 20;

/// For a level file.
pub fn to_text(value: &impl Serialize) -> io::Result<String> {
    pack(value, MOST_IN_TEXT).map(|it| BASE64_STANDARD.encode(it))
}

pub fn from_text<T: serde::de::DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_slice(&unpack(&BASE64_STANDARD.decode(text).ok()?[..], MOST_IN_TEXT).ok()?)
        .ok()
}

/// Both fail with [`io::ErrorKind::FileTooLarge`] if the JSON is over `most_bytes`.
pub fn pack(value: &impl Serialize, most_bytes: u64) -> io::Result<Vec<u8>> {
    let json = serde_json::to_vec(value)?;
    within(json.len(), most_bytes)?;
    let mut packed = GzEncoder::new(Vec::new(), Compression::default());
    packed.write_all(&json)?;
    packed.finish()
}

pub fn unpack(packed: impl Read, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut json = Vec::new();
    GzDecoder::new(packed).take(most_bytes + 1).read_to_end(&mut json)?;
    within(json.len(), most_bytes)?;
    Ok(json)
}

fn within(bytes: usize, most_bytes: u64) -> io::Result<()> {
    if bytes as u64 <= most_bytes {
        return Ok(());
    }
    let problem = format!("it is over the limit of {} MiB, unpacked", most_bytes >> 20);
    Err(io::Error::new(io::ErrorKind::FileTooLarge, problem))
}
