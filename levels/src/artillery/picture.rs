//! Terrain from a PNG file.

use std::path::Path;

use glam::IVec2;

use super::{Soil, Terrain};
use crate::{LevelError, limits};

impl Terrain {
    /// Transparent is air, and so is white in a picture with no transparency. Pure red is rock, and the
    /// rest is earth.
    pub fn from_png(path: &Path) -> Result<Self, LevelError> {
        let unreadable = |cause: &dyn std::fmt::Display| {
            LevelError::new(
                format!("cannot read it as a PNG: {cause}"),
                "Save the picture as a PNG file.",
            )
            .in_file(path)
        };
        let file = std::fs::File::open(path).map_err(|error| unreadable(&error))?;
        let mut decoder = png::Decoder::new(std::io::BufReader::new(file));
        decoder.set_transformations(
            png::Transformations::normalize_to_color8() | png::Transformations::ALPHA,
        );
        let mut reader = decoder.read_info().map_err(|error| unreadable(&error))?;
        let ((width, height), most) = (reader.info().size(), limits::TERRAIN);
        if width > most.x as u32 || height > most.y as u32 {
            let problem = format!(
                "the picture is {width} x {height} pixels, and the limit is {} x {}",
                most.x, most.y
            );
            return Err(LevelError::new(problem, "Scale it down.").in_file(path));
        }
        // The decoder panics on these.
        if reader.info().palette.as_ref().is_some_and(|it| it.len() % 3 != 0 || it.len() > 3 * 256)
        {
            return Err(unreadable(&"its palette is damaged"));
        }
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut bytes).map_err(|error| unreadable(&error))?;
        let samples = frame.color_type.samples();
        let is_opaque = bytes.chunks(samples).all(|pixel| pixel[samples - 1] >= 128);
        Ok(Self::from_fn(IVec2::new(frame.width as i32, frame.height as i32), |at| {
            match &bytes[at.y as usize * frame.line_size + at.x as usize * samples..][..samples] {
                [.., 0..128] => Soil::Air,
                [230..=255, _] | [230..=255, 230..=255, 230..=255, _] if is_opaque => Soil::Air,
                [230..=255, 0..25, 0..25, _] => Soil::Rock,
                _ => Soil::Earth,
            }
        }))
    }
}
