//! Everything that can be put on a board.

use bankshot_levels::Symbol as _;
use bankshot_levels::arena::{ArenaLevel, BoxKind, Driver, Ground, Piece, Preset, Tile, presets};
use bankshot_levels::settings::sentence_case;
use glam::Vec2;

use super::Square;
use crate::edit::{Entry, Paint, Placed as _};

pub fn groups(level: &ArenaLevel) -> Vec<(&'static str, Vec<Entry<ArenaLevel>>)> {
    let of_piece = |piece: Piece, caption, help| Entry {
        name: piece.kind(),
        caption,
        help,
        paint: Paint::Piece(piece),
    };
    let tank = |driver| Piece::tank(driver, Vec2::ZERO, 0.0);
    let bots = |origin: Option<&'static str>| {
        let presets = presets::bots().filter(move |it| it.origin() == origin);
        presets.map(|it: &'static Preset| of_piece(tank(Driver::Bot(it)), it.label(), it.about))
    };
    let of_square = |name: &str, number: Option<u8>, help, square| {
        let (name, number) =
            (sentence_case(name), number.map(|it| format!(" {it}")).unwrap_or_default());
        let caption = name
            .trim_end_matches(" block")
            .trim_end_matches(" panel")
            .replace("Teleporter", "Port")
            + &number;
        Entry { name: name + &number, caption, help, paint: Paint::Cell(square) }
    };
    // The eyedropper takes any other strength or group that a level has.
    let tiles = Tile::ALL
        .iter()
        .filter(|it| !matches!(it, Tile::Floor | Tile::Brittle(3 | 5..)))
        .map(|&tile| {
            let hits = if let Tile::Brittle(hits) = tile { Some(hits) } else { None };
            of_square(tile.name(), hits, tile.help(), Square { tile, ..Square::default() })
        });
    let ground = Ground::ALL
        .iter()
        .filter(|it| !matches!(it, Ground::Plain | Ground::Teleporter(4..)))
        .map(|&ground| {
            let group = if let Ground::Teleporter(group) = ground { Some(group) } else { None };
            of_square(ground.name(), group, ground.help(), Square { ground, ..Square::default() })
        });
    let boxes = BoxKind::ALL.map(|kind| {
        let size = match kind {
            BoxKind::Switch => Vec2::splat(0.9),
            _ if kind.tile().is_some() => Vec2::new(3.0, 0.5),
            _ => Vec2::splat(2.0),
        };
        of_piece(
            Piece::free_box(kind, Vec2::ZERO, size, 0.0),
            sentence_case(kind.key()),
            kind.help(),
        )
    });
    let own = level.own_presets().map(|own| {
        let mut piece = tank(Driver::Bot(own.base));
        piece.as_tank_mut().into_iter().for_each(|tank| tank.own = Some(own.clone()));
        let caption = presets::label(&own.name);
        Entry {
            name: format!("Own {caption}"),
            ..of_piece(piece, caption, "A preset of this level or its pack.")
        }
    });
    let player = of_piece(tank(Driver::Player), "Player".to_owned(), presets::PLAYER.about);
    vec![
        ("Tiles", tiles.collect()),
        ("Tanks", std::iter::once(player).chain(own).chain(bots(None)).collect()),
        ("Ground", ground.collect()),
        ("Any size and angle", boxes.into()),
        ("Crusades tanks", bots(Some("crusades")).collect()),
        ("Rebirth tanks", bots(Some("rebirth")).collect()),
        ("Wanshot tanks", bots(Some("wanshot")).collect()),
    ]
}
