//! The manual agrees with the product.

use std::fs;
use std::path::{Path, PathBuf};

use bankshot_levels::arena::{Rules, TankSettings, presets};
use bankshot_levels::file::Opened;
use bankshot_levels::settings::{Overrides, Settings};

fn page(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs").join(name)
}

fn read(name: &str) -> String {
    fs::read_to_string(page(name)).unwrap().replace("\r\n", "\n")
}

fn tables<S: Settings>() -> String {
    let groups = S::ALL.chunk_by(|a, b| a.group == b.group).map(|group| {
        let rows = group.iter().map(|it| {
            let (range, default) = (it.range.describe(), it.range.show((it.get)(&S::DEFAULT)));
            let who = if it.bots_only { " Bots only." } else { "" };
            format!("| `{}` | {range} | {default} | {}{who} |\n", it.key, it.help)
        });
        let head = "| key | range | default | meaning |\n|---|---|---|---|";
        format!("\n## {}\n\n{head}\n{}", group[0].group, rows.collect::<String>())
    });
    groups.collect()
}

fn settings_reference() -> String {
    let presets = presets::BOTS.iter().map(|preset| {
        let own = Overrides::between(&TankSettings::DEFAULT, &preset.settings);
        let own: Vec<_> =
            own.iter().map(|(it, value)| format!("{} {}", it.key, it.range.show(value))).collect();
        format!("| `{}` | {} | {} |\n", preset.name, preset.about, own.join(", "))
    });
    format!(
        "# Arena settings\n\n\
         <!-- Generated from the declarations: UPDATE_DOCS=1 cargo test manual -->\n\n\
         Match settings go under `[rules]`. The rest go in a `[[player]]` or a `[[bot]]`, where they\n\
         override the preset. The defaults are the player's tank.\n{}{}\n## Presets\n\n\
         | preset | how it plays | where it differs from the defaults |\n|---|---|---|\n{}",
        tables::<Rules>(),
        tables::<TankSettings>(),
        presets.collect::<String>(),
    )
}

#[test]
fn the_settings_reference_is_current() {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(page("settings.md"), settings_reference()).unwrap();
    }
    assert!(read("settings.md") == settings_reference(), "run UPDATE_DOCS=1 cargo test manual");
}

#[test]
fn the_example_level_opens() {
    let page = read("level-format.md");
    let example = page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    Opened::from_text(example).unwrap();
}

#[test]
fn the_example_manifest_opens() {
    let (page, shell) = (read("packs.md"), crate::command_line::Shell::new());
    shell.write("pack.toml", page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap());
    for name in ["gate.toml", "yard.toml", "boss.toml"] {
        shell.write(name, crate::DUEL.replace("green", "foreman"));
    }
    assert_eq!(shell.json("info .")["levels"][2]["bots"][0]["preset"], "foreman");
}
