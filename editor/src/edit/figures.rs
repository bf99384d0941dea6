//! The cells that make up a dab, a line, a rectangle, an ellipse and a flooded region.

use glam::{IVec2, Vec2};

/// Every cell from one corner to the other, row after row.
pub fn block(a: IVec2, b: IVec2) -> impl Iterator<Item = IVec2> {
    let (min, max) = (a.min(b), a.max(b));
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec2::new(x, y)))
}

/// A square brush.
pub fn dab(at: IVec2, width: i32) -> impl Iterator<Item = IVec2> {
    block(at - (width - 1) / 2, at + width / 2)
}

/// Leaves no gap, since a fast drag leaps over some cells.
pub fn line(from: IVec2, to: IVec2, width: i32) -> impl Iterator<Item = IVec2> {
    let steps = (to - from).abs().max_element().max(1);
    let along =
        move |step: i32| from + (((to - from) * step).as_vec2() / steps as f32).round().as_ivec2();
    (0..=steps).flat_map(move |step| dab(along(step), width))
}

/// A line from a round brush, column by column.
pub fn capsule(from: IVec2, to: IVec2, width: i32) -> impl Iterator<Item = IVec2> {
    let (radius, way, [min, max]) = (
        width as f32 / 2.0,
        (to - from).as_vec2(),
        [from.min(to) - width / 2, from.max(to) + width / 2],
    );
    let is_inside = move |cell: &IVec2| {
        let offset = (*cell - from).as_vec2();
        offset.distance_squared(
            way * (offset.dot(way) / way.length_squared().max(1.0)).clamp(0.0, 1.0),
        ) <= radius * radius
    };
    (min.x..=max.x).flat_map(move |x| {
        // From where the line crosses the column, up and then down.
        let crossing = from.y
            + if way.x == 0.0 {
                0
            } else {
                (way.y * ((x - from.x) as f32 / way.x).clamp(0.0, 1.0)).round() as i32
            };
        let cell = move |y| IVec2::new(x, y);
        (min.y..crossing)
            .rev()
            .map(cell)
            .take_while(is_inside)
            .chain((crossing..=max.y).map(cell).take_while(is_inside))
    })
}

/// With no `rim`, it is filled.
pub fn rectangle(a: IVec2, b: IVec2, rim: Option<i32>) -> impl Iterator<Item = IVec2> {
    let depth = move |cell: IVec2| (cell - a.min(b)).min(a.max(b) - cell).min_element();
    block(a, b).filter(move |cell| rim.is_none_or(|rim| depth(*cell) < rim))
}

pub fn ellipse(a: IVec2, b: IVec2, rim: Option<i32>) -> impl Iterator<Item = IVec2> {
    let (centre, radii) = ((a + b).as_vec2() / 2.0, (a - b).abs().as_vec2() / 2.0 + 0.4);
    // A thin one must still reach the ends of its box.
    let spine = (a - b).as_vec2().abs() % 2.0 / 2.0;
    let is_inside = move |cell: IVec2| {
        let offset = (cell.as_vec2() - centre).abs();
        (offset / radii).length_squared() <= 1.0
            || (offset.cmple(spine).any() && offset.cmplt(radii).all())
    };
    let is_near_edge = move |cell: IVec2, rim: i32| {
        let reach = (Vec2::splat(rim as f32) * std::f32::consts::FRAC_1_SQRT_2).as_ivec2();
        let around = [IVec2::X * rim, IVec2::Y * rim, reach, reach.perp()];
        !around.into_iter().all(|step| is_inside(cell + step) && is_inside(cell - step))
    };
    block(a, b)
        .filter(move |&cell| is_inside(cell) && rim.is_none_or(|rim| is_near_edge(cell, rim)))
}

/// The cells between two corners that are `alike` and joined to `start` by their sides, row after row.
pub fn flood(start: IVec2, [min, max]: [IVec2; 2], alike: impl Fn(IVec2) -> bool) -> Vec<IVec2> {
    let size = max - min + 1;
    let index = |cell: IVec2| ((cell.y - min.y) * size.x + cell.x - min.x) as usize;
    let mut is_in = vec![false; size.element_product() as usize];
    // Stretches of rows that lie beside what has been taken: the row, and its first and last column.
    let mut open = vec![(start.y, start.x, start.x)];
    while let Some((y, mut x, last)) = open.pop() {
        let mut takes = |x| {
            let cell = IVec2::new(x, y);
            let is_new = cell == cell.clamp(min, max) && !is_in[index(cell)] && alike(cell);
            is_new.then(|| is_in[index(cell)] = true).is_some()
        };
        while x <= last {
            if takes(x) {
                let left = x - (1..).take_while(|step| takes(x - step)).count() as i32;
                x += (1..).take_while(|step| takes(x + step)).count() as i32;
                open.extend([(y - 1, left, x), (y + 1, left, x)]);
            }
            x += 1;
        }
    }
    block(min, max).filter(|cell| is_in[index(*cell)]).collect()
}
