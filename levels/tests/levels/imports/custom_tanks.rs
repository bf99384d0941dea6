use bankshot_levels::arena::{Aim, ArenaLevel, Movement, TankSettings, Weapon};
use bankshot_levels::{Content as _, Level};
use proptest::prelude::proptest;

use super::{
    assert_imports_or_says_where, assert_refused_cheaply, assert_survives_conversion, import,
    level, mutated, tanks,
};
use crate::seeded;

/// One tank in each of the three ways that it has been written.
const CURRENT: &str = r#"/*TANKSON v1.1*/{"obj_type":"tank", name = "Big \"Zap\"", color: [200,10,30,255], /* a comment */ "size":100, base_health:2.5,
"max_speed":0.5,"shoot_ai_type":"straight","target_enemy_sight_behavior":"flee","light_size":-Infinity,"description":"\&1;[",
"bullet":{"obj_type":"item_stack","item":{"cooldown":90,"bullet":{"bullet_type":"laser","damage":0.5,"bounces":0,"max_live_bullets":0}}},
"mine":{"item":{"mine":{"timer":400,"max_live_mines":3,"explosion":{"damage_radius":150,"damage":3}}}},
"spawned_tanks":[{"weight":2,"tank":{"obj_type":"tank_ref","tank":"mint"}},{"weight":1,"tank":{"name":"inner","max_speed":2}},],} // the end"#;
const OLDER: &str = r#"{"spawned_tanks":[{"weight":2,"tank":{"obj_type":"tank_ref","tank":"mint"}},{"weight":1,"tank":{"name":"inner","max_speed":2}}],
"name":"Big \"Zap\"","color_r":200.0,"color_g":10.0,"color_b":30.0,"size":100.0,"base_health":2.5,"max_speed":0.5,"cooldown_base":90,
"shoot_ai_type":"straight","target_enemy_sight_behavior":"flee","bullet":{"bullet_type":"laser","damage":0.5,"bounces":0,"max_live_bullets":0},
"mine":{"timer":400,"max_live_mines":3,"explosion":{"damage_radius":150,"damage":3}}}"#;
const LEGACY: &str = "[spawned_tanks=[2.0x<mint>, 1.0x[max_speed=2.0;name=inner]];sight_transform_tank=*;description=<5>a;]é[;emblem=§x;]§;music=[a.ogg, b.ogg];
name=Big \"Zap\";color_r=200.0;color_g=10.0;color_b=30.0;size=100.0;base_health=2.5;max_speed=0.5;shoot_ai_type=straight;target_enemy_sight_behavior=flee;
bullet=[Zap,icon.png,1,0,1,100,bullet,laser,none,3.125,0,0.5,0,90,10,1,false];mine=[Mine,icon.png,1,0,1,100,mine,400,50,150,3,3,50,30,true]]";

fn file(kind: &str, definitions: &[&str]) -> String {
    let lines: Vec<_> = definitions.iter().map(|it| it.replace('\n', "")).collect();
    format!("{{9,9||4-4-{kind}-0}}\ntanks\n{}", lines.join("\n"))
}

fn with(kind: &str, definitions: &[&str]) -> Level<ArenaLevel> {
    let pack = import("tanks", file(kind, definitions)).unwrap();
    assert_survives_conversion(&pack);
    level(&pack, 0)
}

fn settings(level: &Level<ArenaLevel>) -> TankSettings {
    level.content.tanks().next().unwrap().2.settings()
}

#[test]
fn each_syntax_gives_the_same_preset() {
    let [current, older, legacy] = [CURRENT, OLDER, LEGACY].map(|it| with("big \"zap\"", &[it]));
    assert_eq!([&older, &legacy], [&current; 2]);
    let (it, tank) = (settings(&current), current.content.tanks().next().unwrap().2);
    assert_eq!(
        (tank.preset_name(), tank.colour(), &current.import_notes[..]),
        ("crusades/big_\"zap\"", [200, 10, 30], &[][..])
    );
    assert_eq!(
        [it.hull_length, it.health, it.speed, it.damage, it.reload],
        [1.56, 2.5, 1.0, 0.5, 0.9]
    );
    assert_eq!([it.mine_fuse, it.blast_radius, it.blast_damage], [4.0, 3.0, 3.0]);
    assert_eq!((it.weapon, it.aim, it.movement), (Weapon::Beam, Aim::Direct, Movement::Flee));
    assert_eq!(
        [it.ricochets, it.live_shells, it.live_mines, it.spawn_limit, it.spawn_at_start],
        [0, 100, 3, 6, 4]
    );
    assert_eq!(tank.brood()[..2], ["crusades/mint"; 2]);
    assert_eq!(current.content.bot(tank.brood()[2]).unwrap().settings().speed, 4.0);
}

#[test]
fn what_is_left_out_has_its_default_and_the_last_of_a_name_wins() {
    let it = settings(&with("Brown", &["{name:\"brown\",size:75}", "[name=brown]"]));
    assert_eq!(
        (it.speed, it.hull_length, it.live_shells, it.live_mines, it.mine_interval),
        (3.0, 0.78, 0, 2, 40.0)
    );
}

#[test]
fn references_are_followed_and_rings_end() {
    let reference =
        |name: &str, to: &str| format!("{{obj_type:\"tank_ref\",name:\"{name}\",tank:\"{to}\"}}");
    let spawner = |name: &str, child: &str| format!("[name={name};spawned_tanks=[1x<{child}>]]");
    assert_eq!(
        tanks(&with("a", &[&reference("a", "b"), &reference("b", "Green")])),
        ["crusades/green 4.5 4.5 0 enemy"]
    );
    assert!(
        with("a", &[&reference("a", "b"), &reference("b", "a")]).import_notes[0]
            .contains("`a` are unknown")
    );
    let ring =
        with("a", &[&spawner("a", "b"), &spawner("b", "a"), &spawner("unused", "a")]).content;
    assert_eq!(
        ring.own_presets().map(|it| (&*it.name, &*it.spawns[0])).collect::<Vec<_>>(),
        [("crusades/a", "crusades/b"), ("crusades/b", "crusades/a")]
    );
    assert!(!ring.can_forget_preset("crusades/b"));

    let mut other = ArenaLevel::default();
    other.adopt(ring.tanks().next().unwrap().1.clone(), &ring).unwrap();
    assert_eq!(other.detached().own_presets().count(), 2, "a copy brings what it spawns");
}

#[test]
fn the_older_syntax_spawns_a_built_in_tank_even_if_its_name_is_taken() {
    let level = with(
        "mini",
        &["[name=mini;description=*big* one;base_health=5;spawned_tanks=[1.0x<mini>]]"],
    );
    let young =
        level.content.bot(level.content.tanks().next().unwrap().2.brood()[0]).unwrap().settings();
    assert_eq!((settings(&level).health, young.health, young.spawn_limit), (5.0, 0.25, 0));
}

#[test]
fn every_level_of_a_crusade_sees_every_custom_tank() {
    let pack = import("tanks", "tanks\n[0, 3][name=7;size=75]\n[]{name:\"8\"}\nlevels\n{9,9||1-1-brown-0}\n{9,9||1-1-7-0,3-3-8-0}").unwrap();
    assert_eq!([0, 1].map(|it| level(&pack, it).content.own_presets().count()), [0, 2]);
    assert_eq!(settings(&level(&pack, 1)).hull_width, 0.9);
}

#[test]
fn what_a_tank_loses_is_noted() {
    let level = with(
        "x",
        &[
            "{name:\"x\",max_speed:Infinity,transform_mimic:true,shoot_ai_type:\"sprinkler\",bullet:{bullet_type:\"air_strike\",explosion:{damage:0.25}}}",
        ],
    );
    let notes = level.import_notes.join("\n");
    for part in [
        "`speed` was limited to 10",
        "lacks `transform_mimic`",
        "`sprinkler`",
        "`air_strike` became shells",
        "its explosions differ",
    ] {
        assert!(notes.contains(part), "{part} in {notes}");
    }
}

#[test]
fn damage_is_placed_and_deep_nesting_is_refused_cheaply() {
    let error = import("tanks", file("x", &["{name:\"x\"}", "{name:\"y\" size:3}"])).unwrap_err();
    assert_eq!(
        (error.line, &*error.problem),
        (Some(4), "at character 11 of this custom tank, `}` is missing")
    );
    assert_refused_cheaply(
        "tanks",
        file("x", &[&"{a:[".repeat(100_000)]),
        "nested more than 48 deep",
    );
    assert_refused_cheaply(
        "tanks",
        file("x", &[&"[a_tank=".repeat(100_000)]),
        "nested more than 48 deep",
    );
    assert_refused_cheaply("tanks", file("x", &["[name=<999999999999>x]"]), "`;` is missing");
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_damaged_tank_imports_or_says_where(bytes in mutated(file("big \"zap\"", &[LEGACY, CURRENT]).into(), b"{}[]<>;:=,*x\"\\/-09e\xc2\xa7")) {
        assert_imports_or_says_where("tanks", &bytes);
    }
}
