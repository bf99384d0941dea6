//! Artillery's terrain and files.

use bankshot_levels::artillery::{ArtilleryLevel, Landform, Soil, Terrain};
use bankshot_levels::{AnyLevel, Level, LevelError, text};
use glam::IVec2;
use proptest::prelude::*;

fn read(body: &str) -> Result<ArtilleryLevel, LevelError> {
    let AnyLevel::Artillery(level) = text::read(body)?.0 else { panic!() };
    Ok(level.content)
}

fn with_columns(columns: &str) -> Result<ArtilleryLevel, LevelError> {
    read(&format!("format = 1\ngame = 'artillery'\n[terrain]\ncolumns = '''\n{columns}\n'''"))
}

fn saved(level: &ArtilleryLevel) -> String {
    text::write(&Level::untitled(level.clone()), None).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: proptest::test_runner::RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn runs_agree_with_an_array_of_pixels_and_survive_a_save(changes in prop::collection::vec((-1..7, -5..35, -5..35, 0..3_usize), 0..40)) {
        let (size, mut pixels) = (IVec2::new(6, 30), [[Soil::Air; 30]; 6]);
        let (mut level, source) = (with_columns("6x 30a").unwrap(), text::read(&saved(&with_columns("6x 30a").unwrap())).unwrap().1);
        for (x, from, to, soil) in changes {
            let soil = [Soil::Air, Soil::Earth, Soil::Rock][soil];
            level.terrain.change(x, from..to, |_| soil);
            (from.max(0)..to.min(30)).filter(|_| (0..6).contains(&x)).for_each(|y| pixels[x as usize][y as usize] = soil);
        }
        prop_assert_eq!(&level.terrain, &Terrain::from_fn(size, |at| pixels[at.x as usize][at.y as usize]));
        prop_assert_eq!(level.terrain.get(IVec2::new(3, 17)), Some(pixels[3][17]));
        prop_assert_eq!(level.terrain.resized(size + 9).resized(size), level.terrain.clone());
        prop_assert_eq!(read(&text::write(&Level::untitled(level.clone()), Some(&source)).unwrap()).unwrap(), level);
    }
}

#[test]
fn columns_may_be_typed_loosely_and_a_fault_names_its_line() {
    assert_eq!(
        with_columns("  2 X 3 A4e\r\n\r\n1a 2a 4E ").unwrap(),
        with_columns("3x 3a 4e").unwrap()
    );
    for (columns, cause) in [
        ("5a\n4a", "4 pixels high"),
        ("5a\n5q", "`5q`"),
        ("5a\n2400x 5a", "limit"),
        ("5a\n2000000000a 2000000000a", "limit"),
        ("5a\n5a 0e", "`0e`"),
        ("5a\n3x", "0 pixels"),
    ] {
        let error = with_columns(columns).unwrap_err();
        assert!(error.problem.contains(cause) && error.line == Some(6), "{error}");
    }
    assert_eq!(
        with_columns("2400x 1300r").unwrap().terrain.size(),
        bankshot_levels::limits::TERRAIN
    );
}

#[test]
fn each_landform_follows_its_seed_and_makes_a_small_file() {
    for landform in Landform::ALL {
        let [a, again, b] = [1, 1, 2].map(|seed| landform.generate(IVec2::new(1_200, 650), seed));
        assert!(
            a == again
                && a != b
                && (2_000..40_000).contains(&saved(&ArtilleryLevel::of(a.clone())).len())
        );
    }
}

#[test]
fn a_level_defines_its_own_types_and_removing_one_leaves_a_file_that_opens() {
    let text = "format=1\ngame='artillery'\nterrain={columns='9a'}\nshell=[{name='Big One', base='bomb', damage=9}]\npreset=[{name='boss', base='sapper', shells=['big-one']}]\nbot=[{preset='Boss', at=[1, 1]}]";
    let mut level = read(text).unwrap();
    assert_eq!(
        (level.shells().named("big_one").settings().splash, read(&saved(&level)).unwrap()),
        (110.0, level.clone())
    );
    assert!(read(&text.replace("big-one", "big-on")).unwrap_err().remedy.contains("big_one"));
    level.remove_shell("big_one");
    assert_eq!(read(&saved(&level)).unwrap().tanks().values().next().unwrap().shells(), ["bomb"]);
    level.remove_preset("boss");
    assert_eq!(
        read(&saved(&level)).unwrap().tanks().values().next().unwrap().preset.name,
        "sapper"
    );
}

#[test]
fn a_picture_becomes_terrain_by_its_transparency_or_else_its_white() {
    let folder = tempfile::tempdir().unwrap();
    let import = |colour, width: u32, bytes: &[u8]| {
        let path = folder.path().join("a.png");
        let mut encoder = png::Encoder::new(std::fs::File::create(&path).unwrap(), width, 1);
        encoder.set_color(colour);
        encoder.write_header().unwrap().write_image_data(bytes).unwrap();
        Terrain::from_png(&path)
            .map(|it| (0..3).map(|x| it.get(IVec2::new(x, 0)).unwrap()).collect::<Vec<_>>())
    };
    assert_eq!(
        import(png::ColorType::Rgba, 3, &[9, 9, 9, 0, 255, 255, 255, 255, 255, 0, 0, 255]).unwrap(),
        [Soil::Air, Soil::Earth, Soil::Rock]
    );
    assert_eq!(
        import(png::ColorType::Grayscale, 3, &[255, 0, 128]).unwrap(),
        [Soil::Air, Soil::Earth, Soil::Earth]
    );
    assert!(
        import(png::ColorType::Grayscale, 2_401, &[0; 2_401])
            .unwrap_err()
            .problem
            .contains("limit")
    );
}

#[test]
fn joined_runs_are_what_a_flood_pixel_by_pixel_reaches() {
    use std::collections::BTreeSet;
    let terrain = Landform::Caverns.generate(IVec2::new(400, 260), 3);
    for start in [[5, 5], [200, 200], [120, 150], [399, 259]] {
        let (soil, mut reached, mut open) =
            (terrain.get(start.into()), BTreeSet::new(), vec![start]);
        while let Some([x, y]) = open.pop() {
            if terrain.get(IVec2::new(x, y)) == soil && reached.insert([x, y]) {
                open.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
            }
        }
        let runs = terrain.joined(start.into()).into_iter();
        assert!(runs.flat_map(|(x, span)| span.map(move |y| [x, y])).eq(reached));
    }
}
