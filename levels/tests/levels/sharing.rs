//! Copies of a level share what they have in common, and nothing else.

use bankshot_levels::Grid;
use bankshot_levels::arena::{ArenaLevel, BoxKind, Driver, Piece, Tile, presets};
use glam::{IVec2, Vec2};
use proptest::prelude::proptest;

fn bot(x: f32) -> Piece {
    Piece::tank(Driver::Bot(&presets::NATIVE[0]), Vec2::new(x, 0.0), 0.0)
}

#[test]
fn a_kept_copy_costs_memory_in_proportion_to_the_edit() {
    let mut level = ArenaLevel::new(Grid::from_fn(IVec2::splat(256), |_| Tile::Wall));
    let ids: Vec<_> = (0..640).map(|x| level.add(bot(x as f32)).unwrap()).collect();
    let cost = |edit: &dyn Fn(&mut ArenaLevel)| {
        let mut copy = level.clone();
        allocation_counter::measure(|| edit(&mut copy)).bytes_current
    };
    assert_eq!(allocation_counter::measure(|| drop(level.clone())).bytes_total, 0);
    let one_tile = cost(&|it| it.tiles.set(IVec2::splat(100), Tile::Pit));
    let one_bot = cost(&|it| it.change(ids[300], |piece| piece.at.y = 1.0));
    let everything = cost(&|it| it.tiles.cells().for_each(|cell| it.tiles.set(cell, Tile::Pit)));
    assert!(
        one_tile < 3_000 && one_bot < 2_000 && everything < 140_000,
        "{one_tile} {one_bot} {everything}"
    );
}

proptest! {
    #![proptest_config(crate::seeded(20))]

    #[test]
    fn every_copy_keeps_its_own_pieces_in_order(edits in proptest::collection::vec((0..8_u8, 0..1_000_usize), 400)) {
        let (mut level, mut model, mut kept) = (ArenaLevel::new(Grid::blank(IVec2::ONE)), Vec::new(), Vec::new());
        for (step, (edit, pick)) in edits.into_iter().enumerate() {
            let (x, place) = (step as f32, pick % model.len().max(1));
            match (edit, model.get(place).copied()) {
                (0, Some((_, id, _))) => {
                    level.retain(|other, _| other != id);
                    model.remove(place);
                }
                (1, Some((_, id, _))) => {
                    level.change(id, |piece| piece.at.x = x);
                    model[place].2 = x;
                }
                _ => {
                    let list = pick % 3;
                    let player = Piece::tank(Driver::Player, Vec2::X * x, 0.0);
                    let piece = [player, bot(x), Piece::free_box(BoxKind::Wall, Vec2::X * x, Vec2::ONE, 0.0)][list].clone();
                    model.push((list, level.add(piece).unwrap(), x));
                    model.sort_by_key(|it| it.0);
                }
            }
            kept.push((level.clone(), model.clone()));
        }
        for (level, model) in kept {
            assert!(level.pieces().map(|(id, it)| (id, it.at.x)).eq(model.iter().map(|it| (it.1, it.2))));
        }
    }
}
