//! A custom tank's properties as a [`Blueprint`]. Whatever is left out has its default.

use serde_json::Value;

use crate::arena::presets::crusades::{Aiming, Blueprint, Bullet};
use crate::arena::{Movement, Weapon};
use crate::error::quoted;

/// Properties that change play and have no counterpart here, each with its default. A switch is 0 or 1.
const TANK_LACKS: &[(&str, f32)] = &[
    ("targetable", 1.0),
    ("acceleration", 0.05),
    ("friction", 0.05),
    ("motion_change_chance", 0.01),
    ("turn_pause_time", 15.0),
    ("bush_hide_time", 350.0),
    ("stay_near_parent", 0.0),
    ("avoid_seek_open_spaces", 0.0),
    ("mine_avoid_sensitivity", 1.5),
    ("bullet_avoid_timer_base", 30.0),
    ("seek_chance", 0.001),
    ("stop_seeking_on_sight", 0.0),
    ("seek_timer_base", 200.0),
    ("strafe_direction_change_chance", 0.01),
    ("turret_idle_timer_base", 25.0),
    ("turret_idle_timer_random", 500.0),
    ("defensive_fire_urgency", 1.0),
    ("aim_ignore_destructible", 0.0),
    ("ignore_range", 0.0),
    ("cooldown_revert_time", 300.0),
    ("shot_round_count", 1.0),
    ("sight_transform_tank", 0.0),
    ("health_transform_tank", 0.0),
    ("transform_mimic", 0.0),
    ("suicide_speed_boost", 3.0),
];
const BULLET_LACKS: &[(&str, f32)] = &[
    ("recoil", 1.0),
    ("multishot_spread_angle", 0.0),
    ("accuracy_spread_angle", 0.0),
    ("knockback_bullet", 0.0),
    ("destroy_blocks", 0.0),
    ("collide_obstacles", 1.0),
    ("collide_bullets", 1.0),
    ("collide_mines", 1.0),
];
const MINE_LACKS: &[(&str, f32)] = &[("triggered_timer", 50.0), ("size", 30.0)];
const EXPLOSION_LACKS: &[(&str, f32)] = &[
    ("destroys_obstacles", 1.0),
    ("destroys_bullets", 1.0),
    ("tank_knockback", 0.0),
    ("bullet_knockback", 0.0),
    ("stun_time", 0.0),
];

/// A switch is 0 or 1, and so is whether an object is there.
fn number(object: &Value, key: &str, usual: f32) -> f32 {
    match &object[key] {
        Value::Number(number) => number.as_f64().map_or(usual, |it| it as f32),
        Value::Bool(on) => f32::from(*on),
        Value::Object(_) => 1.0,
        _ => usual,
    }
}

fn switch(object: &Value, key: &str, usual: bool) -> bool {
    number(object, key, usual.into()) != 0.0
}

fn word(object: &Value, key: &str, usual: &str) -> String {
    object[key].as_str().unwrap_or(usual).to_lowercase()
}

/// A tank's bullet or mine and the item that holds it. Newer files wrap both in a stack.
fn item<'a>(tank: &'a Value, key: &str) -> [&'a Value; 2] {
    let item = &tank[key]["item"];
    if item.is_object() { [&item[key], item] } else { [&tank[key], &tank[key]] }
}

pub fn colour(tank: &Value) -> [u8; 3] {
    let listed = |index: usize| tank["color"][index].as_f64().unwrap_or_default() as f32;
    std::array::from_fn(|index| {
        number(tank, ["color_r", "color_g", "color_b"][index], listed(index)) as u8
    })
}

fn bullet([bullet, item]: [&Value; 2], note: &mut impl FnMut(&str)) -> Bullet {
    let (usual, get) = (Bullet::DEFAULT, |key, usual| number(bullet, key, usual));
    let weapon = match word(bullet, "bullet_type", "bullet").as_str() {
        "bullet" => Weapon::Shell,
        "laser" => Weapon::Beam,
        "gas" => Weapon::Flame,
        "artillery" => Weapon::Lob,
        other => {
            note(&format!("its bullets of type {} became shells", quoted(other)));
            Weapon::Shell
        }
    };
    let bursts = switch(bullet, "explosion", false);
    Bullet {
        weapon,
        speed: get("speed", usual.speed),
        bounces: get("bounces", usual.bounces),
        live: get("max_live_bullets", usual.live),
        damage: get("damage", usual.damage),
        size: get("size", usual.size),
        count: get("shot_count", usual.count),
        cooldown: number(
            item,
            "cooldown",
            if item == bullet && weapon == Weapon::Flame { 0.0 } else { usual.cooldown },
        ),
        lifespan: get("lifespan", usual.lifespan),
        range: get("range", usual.range),
        homing: get("homing_sharpness", usual.homing),
        stun: get("stun", usual.stun),
        chain: get("chain_count", usual.chain),
        knockback: get("knockback_tank", usual.knockback),
        heavy: switch(bullet, "heavy", usual.heavy),
        freezing: switch(bullet, "freezing", usual.freezing),
        boosting: switch(bullet, "boosting", usual.boosting),
        explosion: f32::from(bursts)
            * number(&bullet["explosion"], "damage_radius", Blueprint::DEFAULT.blast_radius),
    }
}

fn aiming(tank: &Value, note: &mut impl FnMut(&str)) -> Aiming {
    match word(tank, "shoot_ai_type", "none").as_str() {
        "none" => Aiming::None,
        "wander" => Aiming::Wander,
        "straight" => Aiming::Straight,
        "reflect" | "alternate" | "homing" => Aiming::Reflect,
        other => {
            note(&format!(
                "in place of aiming as {}, it sweeps and fires when it would hit",
                quoted(other)
            ));
            Aiming::Wander
        }
    }
}

fn on_sight(tank: &Value, note: &mut impl FnMut(&str)) -> Movement {
    match word(tank, "target_enemy_sight_behavior", "approach").as_str() {
        _ if !switch(tank, "enable_looking_at_target_enemy", true) => Movement::Wander,
        "approach" => Movement::Chase,
        "flee" => Movement::Flee,
        "strafe" => Movement::Strafe,
        "keep_distance" => Movement::KeepDistance,
        other => {
            note(&format!("it does not wind about as {}", quoted(other)));
            if other == "backwind" { Movement::Flee } else { Movement::Strafe }
        }
    }
}

pub fn blueprint(tank: &Value, spawns: bool, note: &mut impl FnMut(&str)) -> Blueprint {
    let (usual, [mine, _], [shot, _]) =
        (Blueprint::DEFAULT, item(tank, "mine"), item(tank, "bullet"));
    let (get, is) = (|key, usual| number(tank, key, usual), |key, usual| switch(tank, key, usual));
    let (aiming, lays_mines) = (aiming(tank, note), is("enable_mine_laying", true));
    // We give a tank one kind of blast, so it is that of the first thing that it uses.
    let blasts = [
        (&shot["explosion"], switch(shot, "explosion", false)),
        (&mine["explosion"], lays_mines),
        (&tank["explode_on_destroy"], is("explode_on_destroy", false)),
        (&tank["suicide_explosion"], is("enable_suicide", false)),
    ];
    let mut used = blasts.into_iter().filter(|(_, is_used)| *is_used).map(|(blast, _)| blast);
    let blast = used.next().unwrap_or(&Value::Null);
    let figures = |blast| {
        [
            number(blast, "damage", usual.blast_damage),
            number(blast, "damage_radius", usual.blast_radius),
        ]
    };
    if used.any(|other| figures(other) != figures(blast)) {
        note("its explosions differ, and all became like the first of its shell's, mine's and own");
    }
    if aiming != Aiming::None
        && get("cooldown_base", usual.cooldown)
            .max(bullet(item(tank, "bullet"), &mut |_| ()).cooldown)
            < 5.0
    {
        note("it fires no more than 20 times a second");
    }
    let parts = [
        (tank, TANK_LACKS, true),
        (shot, BULLET_LACKS, aiming != Aiming::None),
        (mine, MINE_LACKS, lays_mines),
        (blast, EXPLOSION_LACKS, true),
    ];
    let mut lacking = Vec::new();
    for (object, keys, _) in parts.into_iter().filter(|(.., is_used)| *is_used) {
        lacking.extend(
            keys.iter()
                .filter(|(key, usual)| number(object, key, *usual) != *usual)
                .map(|(key, _)| *key),
        );
    }
    lacking.extend(
        (word(tank, "bullet_avoid_behavior", "intersect") != "intersect")
            .then_some("bullet_avoid_behavior"),
    );
    if spawns && get("spawn_chance", usual.spawn_chance) <= 0.0 {
        note("it replaces its young about every 10 minutes, and not never");
    }
    if !lacking.is_empty() {
        note(&format!("it lacks `{}`", lacking.join("`, `")));
    }

    Blueprint {
        size: get("size", usual.size),
        health: get("base_health", usual.health),
        invisible: is("invisible", usual.invisible),
        mandatory: is("mandatory_kill", usual.mandatory),
        resists_bullets: is("resist_bullets", usual.resists_bullets),
        resists_explosions: is("resist_explosions", usual.resists_explosions),
        resists_freezing: is("resist_freezing", usual.resists_freezing),
        explodes: is("explode_on_destroy", usual.explodes),
        speed: f32::from(is("enable_movement", true)) * get("max_speed", usual.speed),
        dodges: is("enable_bullet_avoidance", usual.dodges),
        avoids_mines: is("enable_mine_avoidance", usual.avoids_mines),
        pathfinds: is("enable_pathfinding", usual.pathfinds),
        on_sight: on_sight(tank, note),
        sight_distance: get("target_sight_distance", usual.sight_distance),
        aiming,
        turret: get("turret_aim_speed", usual.turret),
        idle_turret: get("turret_idle_speed", usual.idle_turret),
        inaccuracy: get("aim_accuracy_offset", usual.inaccuracy),
        leads: is("enable_predictive_firing", usual.leads),
        defends: is("enable_defensive_firing", usual.defends),
        cooldown: get("cooldown_base", usual.cooldown),
        cooldown_random: get("cooldown_random", usual.cooldown_random),
        speedup: get("cooldown_speedup", usual.speedup),
        charges: is("charge_up", usual.charges),
        bullet: bullet(item(tank, "bullet"), note),
        mines: f32::from(lays_mines) * number(mine, "max_live_mines", usual.mines),
        mine_wait: get("mine_timer_base", usual.mine_wait),
        mine_wait_random: get("mine_timer_random", usual.mine_wait_random),
        mine_fuse: number(mine, "timer", usual.mine_fuse),
        blast_radius: number(blast, "damage_radius", usual.blast_radius),
        blast_damage: number(blast, "damage", usual.blast_damage),
        spawn_most: f32::from(spawns) * get("spawned_max_count", 6.0),
        spawn_first: get("spawned_initial_count", usual.spawn_first),
        spawn_chance: get("spawn_chance", usual.spawn_chance),
        suicide: f32::from(is("enable_suicide", false))
            * (get("suicide_timer_base", 500.0) + get("suicide_timer_random", 250.0) / 2.0),
        coins: get("coin_value", usual.coins),
    }
}
