//! Wanshot's `level.json`: a list of stages, or one. Positions are top left corners, in pixels.

use glam::Vec2;
use serde::Deserialize;

use super::{Budget, Draft, Imported};
use crate::arena::presets::wanshot::{FIRST_NUMBER, HULL, PLAYER, TILE};
use crate::arena::{ArenaLevel, Tile, presets};
use crate::pack::About;
use crate::{Level, LevelError, limits};

const BOARD: Vec2 = Vec2::new(26.0, 20.0);
const WHAT: &str = "a Wanshot level";

#[derive(Deserialize)]
struct Stage {
    player: Thing,
    #[serde(default)]
    enemies: Vec<Thing>,
    #[serde(default)]
    blocks: Vec<Thing>,
    #[serde(default)]
    pits: Vec<Thing>,
}

#[derive(Deserialize)]
struct Thing {
    x: f64,
    y: f64,
    #[serde(default)]
    angle: f64,
    /// A block's `kind`, or a tank's `content`.
    #[serde(default)]
    kind: Option<f32>,
    #[serde(default)]
    content: Option<f32>,
}

impl Thing {
    /// In tiles, of a point this many pixels from its corner.
    fn point(&self, offset: Vec2) -> Vec2 {
        let tiles = (glam::dvec2(self.x, self.y) + offset.as_dvec2()) / f64::from(TILE);
        ((tiles * 1e4).round() / 1e4).as_vec2()
    }

    fn pose(&self) -> (Vec2, f32) {
        let degrees = (self.angle % std::f64::consts::TAU).to_degrees();
        (self.point(Vec2::from(HULL) / 2.0), ((degrees * 100.0).round() / 100.0) as f32)
    }
}

pub fn read(bytes: &[u8], about: About) -> Result<Imported, LevelError> {
    let text = super::text(bytes)?;
    let is_lone = !text.trim_start().starts_with('[');
    let stages: Vec<Stage> =
        if is_lone { vec![super::json(text, WHAT)?] } else { super::json(text, WHAT)? };
    super::check_level_count(stages.len())?;
    let mut budget = Budget::default();
    let levels = (1..).zip(&stages).map(|(number, stage)| {
        level(stage, &format!("Stage {number}"), &mut budget)
            .map_err(|error| error.within(format_args!("stage {number}")))
    });
    // That game has no lives to run out of.
    Ok(Imported {
        about: About { lives: limits::LIVES, ..about },
        levels: levels.collect::<Result<_, _>>()?,
        is_lone,
    })
}

fn level(stage: &Stage, name: &str, budget: &mut Budget) -> Result<Level<ArenaLevel>, LevelError> {
    let mut draft = Draft::new(BOARD, budget)?;
    for block in &stage.blocks {
        match block.kind {
            Some(1.0) => draft.block(block.point(Vec2::ZERO), Tile::Wall)?,
            Some(2.0) => draft.block(block.point(Vec2::ZERO), Tile::Loose)?,
            _ => draft.notes.add("Blocks of an unknown kind were left out"),
        }
    }
    stage.pits.iter().try_for_each(|pit| draft.block(pit.point(Vec2::ZERO), Tile::Pit))?;
    draft.player(&PLAYER, stage.player.pose(), None)?;
    let all = presets::of("wanshot").collect::<Vec<_>>();
    for enemy in &stage.enemies {
        match (FIRST_NUMBER..).zip(&all).find(|(number, _)| enemy.content == Some(*number as f32)) {
            Some((_, preset)) => draft.bot(preset.name, preset, enemy.pose(), None)?,
            None => draft.notes.add("Tanks of an unknown type were left out, as that game does"),
        }
    }
    Ok(draft.finish(name, ""))
}
