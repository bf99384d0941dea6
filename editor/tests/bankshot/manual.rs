//! The manual agrees with the product.

use std::fs;
use std::path::{Path, PathBuf};

use bankshot_levels::arena::{Rules, TankSettings, presets};
use bankshot_levels::file::Opened;
use bankshot_levels::settings::{Overrides, Settings};
use bankshot_levels::{artillery, hover, invaders};

fn page(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs").join(name)
}

pub fn read(name: &str) -> String {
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
        format!("\n### {}\n\n{head}\n{}", group[0].group, rows.collect::<String>())
    });
    groups.collect()
}

fn preset_row<S: Settings>(name: &str, about: &str, settings: &S) -> String {
    let own = Overrides::between(&S::DEFAULT, settings);
    let own: Vec<_> =
        own.iter().map(|(it, value)| format!("{} {}", it.key, it.range.show(value))).collect();
    format!("| `{name}` | {about} | {} |\n", own.join(", "))
}

fn settings_reference() -> String {
    let presets = presets::bots().map(|it| preset_row(it.name, it.about, &it.settings));
    let kinds = invaders::KINDS.iter().map(|it| preset_row(it.name, it.about, &it.settings));
    format!(
        "# Settings\n\n\
         <!-- Generated from the declarations: UPDATE_DOCS=1 cargo test manual -->\n\n\
         ## Arena\n\nMatch settings go under `[rules]`. The rest go in a `[[player]]` or a `[[bot]]`, where they\n\
         override the preset. The defaults are the player's tank.\n{}{}\n### Presets\n\n\
         | preset | how it plays | where it differs from the defaults |\n|---|---|---|\n{}\n## Invaders\n\n\
         The march and the tanks go under `[rules]`, and the rest in an `[[invader]]`.\n{}{}\n### Kinds\n\n\
         | kind | how it plays | where it differs from the defaults |\n|---|---|---|\n{}",
        tables::<Rules>(),
        tables::<TankSettings>(),
        presets.collect::<String>(),
        tables::<invaders::Rules>(),
        tables::<invaders::InvaderSettings>(),
        kinds.collect::<String>(),
    )
}

fn artillery_reference() -> String {
    fn stock<S: artillery::Stocked>() -> String {
        let about = |it: &artillery::Stock<S>| {
            if it.shells.is_empty() {
                it.about.to_owned()
            } else {
                format!("{} Its shells: {}.", it.about, it.shells.join(", "))
            }
        };
        let rows: String =
            S::STOCK.iter().map(|it| preset_row(it.name, &about(it), &it.settings)).collect();
        format!(
            "{}\n### Built-in {}s\n\n| name | how it plays | where it differs from the defaults |\n|---|---|---|\n{rows}",
            tables::<S>(),
            S::SECTION
        )
    }
    let place = "Turns and the sky go under `[rules]`, a tank's settings in a `[[player]]`, `[[bot]]` or `[[preset]]`,\nand a shell's in a `[[shell]]`.";
    format!(
        "\n## Artillery\n\n{place}\n{}{}{}",
        tables::<artillery::Rules>(),
        stock::<artillery::TankSettings>(),
        stock::<artillery::ShellSettings>()
    )
}

fn hover_reference() -> String {
    let presets: String =
        hover::PRESETS.iter().map(|it| preset_row(it.name, it.about, &it.settings)).collect();
    let head = "| preset | how it plays | where it differs from the defaults |\n|---|---|---|";
    format!(
        "\n## Hover\n{}{}{}\n### Hover's presets\n\n{head}\n{presets}",
        tables::<hover::Rules>(),
        tables::<hover::BlockSettings>(),
        tables::<hover::TankSettings>()
    )
}

pub fn assert_current(name: &str, text: &str) {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(page(name), text).unwrap();
    }
    assert!(read(name) == text, "run UPDATE_DOCS=1 cargo test manual");
}

#[test]
fn the_settings_reference_is_current() {
    assert_current(
        "settings.md",
        &(settings_reference() + &artillery_reference() + &hover_reference()),
    );
}

#[test]
fn the_example_level_opens() {
    for page in ["level-format.md", "invaders.md", "artillery.md", "hover.md"].map(read) {
        let example = page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
        Opened::from_text(example).unwrap();
    }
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
