//! A 3D scene of flat-shaded faces, filled row by row against a depth buffer.
//!
//! It is done on the CPU, so it needs no GPU and looks the same in a test as in the window. A scene is a
//! few thousand faces, and the ground is a backdrop that is worked out along each row.

use std::ops::Range;
use std::sync::{LazyLock, Mutex};

use egui::{Color32, ColorImage};
use glam::{Vec2, Vec3};

use super::Lens;

const BAND: usize = 16;
const MOST_THREADS: usize = 4;
/// Asked once, since the answer comes from files on Linux.
static THREADS: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS));

/// One row of the picture, for the backdrop to fill.
pub struct Row<'a> {
    pub colours: &'a mut [Color32],
    /// One over the depth, and 0 for the sky.
    pub nearness: &'a mut [f32],
    /// Shadows fall only where this is set.
    pub is_ground: &'a mut [bool],
    /// Through its first pixel, and from one pixel to the next.
    pub ray: [Vec3; 2],
}

struct Outline {
    corners: [Vec2; 5],
    count: usize,
    rows: Range<usize>,
}

struct Face {
    outline: Outline,
    /// Its nearness is this times (x, y, 1).
    plane: Vec3,
    colour: Color32,
}

/// A soft disc of light or smoke.
struct Glow {
    centre: Vec2,
    radius: f32,
    nearness: f32,
    colour: Color32,
}

pub struct Diorama {
    pub lens: Lens,
    faces: Vec<Face>,
    shadows: Vec<Outline>,
    glows: Vec<Glow>,
}

/// The pixels whose middles lie between two places.
fn pixels(from: f32, to: f32, most: f32) -> Range<usize> {
    (from + 0.5).clamp(0.0, most) as usize..(to + 0.5).clamp(0.0, most) as usize
}

impl Outline {
    /// Of three or four corners. `None` if it is out of the picture.
    fn of(lens: Lens, corners: &[Vec3]) -> Option<Self> {
        let (mut all, mut count, mut min, mut max) = ([Vec2::ZERO; 5], 0, Vec2::MAX, Vec2::MIN);
        for (place, pixel) in all.iter_mut().zip(lens.outline(corners)) {
            (*place, count, min, max) = (pixel, count + 1, min.min(pixel), max.max(pixel));
        }
        let rows = pixels(min.y, max.y, lens.size.y);
        (!rows.is_empty() && !pixels(min.x, max.x, lens.size.x).is_empty()).then_some(Self {
            corners: all,
            count,
            rows,
        })
    }

    fn span(&self, row: usize, width: usize) -> Range<usize> {
        let (y, mut last, mut left, mut right) =
            (row as f32 + 0.5, self.corners[self.count - 1], f32::MAX, f32::MIN);
        for &corner in &self.corners[..self.count] {
            if (corner.y < y) != (last.y < y) {
                let x = last.x + (corner.x - last.x) * (y - last.y) / (corner.y - last.y);
                (left, right) = (left.min(x), right.max(x));
            }
            last = corner;
        }
        pixels(left.min(right), right, width as f32)
    }
}

/// `over` is premultiplied, and counts for `share` out of 256.
#[inline]
pub fn blend(under: Color32, over: Color32, share: u32) -> Color32 {
    let kept = 256 - ((u32::from(over.a()) * share) >> 8);
    let channel = |index: usize| {
        ((u32::from(under[index]) * kept + u32::from(over[index]) * share) >> 8).min(255) as u8
    };
    Color32::from_rgb(channel(0), channel(1), channel(2))
}

impl Diorama {
    pub fn new(lens: Lens) -> Self {
        Self { lens, faces: Vec::new(), shadows: Vec::new(), glows: Vec::new() }
    }

    /// Three or four corners in a plane. It is seen only from the side that `normal` points to.
    pub fn face(&mut self, corners: &[Vec3], normal: Vec3, colour: impl FnOnce() -> Color32) {
        let (lens, distance) = (self.lens, normal.dot(corners[0] - self.lens.eye));
        if let Some(outline) = (distance < -1e-4).then(|| Outline::of(lens, corners)).flatten() {
            let [origin, across, down] = [Vec2::ZERO, Vec2::X * 1e3, Vec2::Y * 1e3]
                .map(|it| normal.dot(lens.ray(it + 0.5)) / distance);
            self.faces.push(Face {
                outline,
                plane: Vec3::new((across - origin) / 1e3, (down - origin) / 1e3, origin),
                colour: colour(),
            });
        }
    }

    /// Three or four corners on the ground.
    pub fn shadow(&mut self, corners: &[Vec3]) {
        self.shadows.extend(Outline::of(self.lens, corners));
    }

    pub fn glow(&mut self, centre: Vec3, radius: f32, colour: Color32) {
        // It stands a little in front, so that what it sits on does not cut it in half.
        let glow = |(centre, depth): (Vec2, f32)| Glow {
            centre,
            radius: (radius * self.lens.focal / depth).max(1.2),
            nearness: 1.0 / (depth - 0.6 * radius).max(0.1),
            colour,
        };
        self.glows.extend(self.lens.project(centre).map(glow));
    }

    pub fn render(mut self, backdrop: impl Fn(Row<'_>) + Sync) -> ColorImage {
        self.glows.sort_by(|a, b| a.nearness.total_cmp(&b.nearness));
        let [width, height] = self.lens.size.to_array().map(|it| it as usize);
        let mut image = ColorImage::filled([width, height], Color32::BLACK);
        // Threads of its own, since the lab may be keeping the shared pool busy.
        let bands = Mutex::new(image.pixels.chunks_mut(BAND * width).enumerate());
        let work = || {
            let (mut nearness, mut is_ground) =
                (vec![0.0; BAND * width], vec![false; BAND * width]);
            while let Some((index, colours)) = bands.lock().ok().and_then(|mut it| it.next()) {
                self.band(index * BAND, colours, &mut nearness, &mut is_ground, &backdrop);
            }
        };
        std::thread::scope(|scope| {
            (1..*THREADS).for_each(|_| _ = scope.spawn(work));
            work();
        });
        image
    }

    fn band(
        &self,
        top: usize,
        colours: &mut [Color32],
        nearness: &mut [f32],
        is_ground: &mut [bool],
        backdrop: &impl Fn(Row<'_>),
    ) {
        let width = self.lens.size.x as usize;
        let bottom = top + colours.len() / width;
        let within = |rows: &Range<usize>| rows.start.max(top)..rows.end.min(bottom);
        let places = |row: usize, span: &Range<usize>| {
            (row - top) * width + span.start..(row - top) * width + span.end
        };
        for row in top..bottom {
            let ([first, last], all) = (
                [0.5, 0.5 + width as f32].map(|x| self.lens.ray(Vec2::new(x, row as f32 + 0.5))),
                places(row, &(0..width)),
            );
            backdrop(Row {
                colours: &mut colours[all.clone()],
                nearness: &mut nearness[all.clone()],
                is_ground: &mut is_ground[all],
                ray: [first, (last - first) / width as f32],
            });
        }
        for (shadow, row) in
            self.shadows.iter().flat_map(|it| within(&it.rows).map(move |row| (it, row)))
        {
            let span = places(row, &shadow.span(row, width));
            for (colour, is_lit) in colours[span.clone()].iter_mut().zip(&mut is_ground[span]) {
                *colour = if std::mem::take(is_lit) {
                    blend(*colour, Color32::from_rgba_premultiplied(4, 2, 12, 110), 256)
                } else {
                    *colour
                };
            }
        }
        for (face, row) in
            self.faces.iter().flat_map(|it| within(&it.outline.rows).map(move |row| (it, row)))
        {
            let span = face.outline.span(row, width);
            let (first, span) =
                (face.plane.dot(Vec3::new(span.start as f32, row as f32, 1.0)), places(row, &span));
            for ((colour, nearest), step) in
                colours[span.clone()].iter_mut().zip(&mut nearness[span]).zip(0..i32::MAX)
            {
                let near = first + face.plane.x * step as f32;
                (*colour, *nearest) =
                    if near > *nearest { (face.colour, near) } else { (*colour, *nearest) };
            }
        }
        for glow in &self.glows {
            for row in within(&pixels(
                glow.centre.y - glow.radius,
                glow.centre.y + glow.radius,
                self.lens.size.y,
            )) {
                let (down, inverse) =
                    (row as f32 + 0.5 - glow.centre.y, 1.0 / (glow.radius * glow.radius));
                let reach = (glow.radius * glow.radius - down * down).max(0.0).sqrt();
                let span = pixels(glow.centre.x - reach, glow.centre.x + reach, width as f32);
                let (left, span) = (span.start as f32 + 0.5 - glow.centre.x, places(row, &span));
                for ((colour, nearest), step) in
                    colours[span.clone()].iter_mut().zip(&nearness[span]).zip(0..i32::MAX)
                {
                    let across = left + step as f32;
                    let share = ((1.0 - (across * across + down * down) * inverse) * 400.0)
                        .clamp(0.0, 256.0);
                    *colour = blend(
                        *colour,
                        glow.colour,
                        if glow.nearness > *nearest { share as u32 } else { 0 },
                    );
                }
            }
        }
    }
}
