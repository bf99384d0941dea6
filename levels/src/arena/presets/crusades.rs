//! The tanks of Tanks: The Crusades. Built-in and custom ones are both [`Blueprint`]s, in that game's
//! units: a tile is 50, and time goes in hundredths of a second.

use self::Aiming::{Reflect, Straight, Wander};
use super::{Preset, rounded};
use crate::arena::Movement::{Chase, Flee, KeepDistance, Strafe};
use crate::arena::{Aim, AimsAt, Movement, TankSettings, Weapon};
use crate::settings::Settings as _;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aiming {
    None,
    Wander,
    Straight,
    Reflect,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bullet {
    pub weapon: Weapon,
    pub speed: f32,
    pub bounces: f32,
    /// 0 is no limit.
    pub live: f32,
    pub damage: f32,
    pub size: f32,
    pub count: f32,
    /// The least wait between shots.
    pub cooldown: f32,
    pub lifespan: f32,
    pub range: f32,
    pub homing: f32,
    pub stun: f32,
    pub chain: f32,
    pub knockback: f32,
    pub heavy: bool,
    pub freezing: bool,
    pub boosting: bool,
    /// The radius of its explosion.
    pub explosion: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Blueprint {
    pub size: f32,
    pub health: f32,
    pub invisible: bool,
    pub mandatory: bool,
    pub resists_bullets: bool,
    pub resists_explosions: bool,
    pub resists_freezing: bool,
    pub explodes: bool,
    pub speed: f32,
    pub dodges: bool,
    pub avoids_mines: bool,
    pub pathfinds: bool,
    pub on_sight: Movement,
    pub sight_distance: f32,
    pub aiming: Aiming,
    pub turret: f32,
    pub idle_turret: f32,
    pub inaccuracy: f32,
    pub leads: bool,
    pub defends: bool,
    pub cooldown: f32,
    pub cooldown_random: f32,
    pub speedup: f32,
    pub charges: bool,
    pub bullet: Bullet,
    pub mines: f32,
    pub mine_wait: f32,
    pub mine_wait_random: f32,
    pub mine_fuse: f32,
    pub blast_radius: f32,
    pub blast_damage: f32,
    pub spawn_most: f32,
    pub spawn_first: f32,
    pub spawn_chance: f32,
    /// How long its last stand takes, or 0.
    pub suicide: f32,
    pub coins: f32,
}

impl Bullet {
    pub const DEFAULT: Self = Self {
        weapon: Weapon::Shell,
        speed: 3.125,
        bounces: 1.0,
        live: 5.0,
        damage: 1.0,
        size: 10.0,
        count: 1.0,
        cooldown: 20.0,
        lifespan: 0.0,
        range: 0.0,
        homing: 0.0,
        stun: 0.0,
        chain: 0.0,
        knockback: 0.0,
        heavy: false,
        freezing: false,
        boosting: false,
        explosion: 0.0,
    };
}

impl Blueprint {
    pub const DEFAULT: Self = Self {
        size: 50.0,
        health: 1.0,
        invisible: false,
        mandatory: true,
        resists_bullets: false,
        resists_explosions: false,
        resists_freezing: false,
        explodes: false,
        speed: 1.5,
        dodges: true,
        avoids_mines: true,
        pathfinds: false,
        on_sight: Chase,
        sight_distance: 300.0,
        aiming: Aiming::None,
        turret: 0.03,
        idle_turret: 0.005,
        inaccuracy: 0.2,
        leads: true,
        defends: false,
        cooldown: 60.0,
        cooldown_random: 20.0,
        speedup: 0.0,
        charges: false,
        bullet: Bullet::DEFAULT,
        mines: 2.0,
        mine_wait: 2000.0,
        mine_wait_random: 4000.0,
        mine_fuse: 1000.0,
        blast_radius: 112.5,
        blast_damage: 2.0,
        spawn_most: 0.0,
        spawn_first: 4.0,
        spawn_chance: 0.003,
        suicide: 0.0,
        coins: 0.0,
    };

    /// A custom tank's may be out of range.
    pub const fn settings(&self) -> TankSettings {
        const TILE: f32 = 50.0;
        const SECOND: f32 = 100.0;
        /// A stream, which has no wait at all, fires this often.
        const LEAST_RELOAD: f32 = 5.0;
        const fn switched(on: bool, value: f32) -> f32 {
            if on { value } else { 0.0 }
        }
        let (ours, bullet, scale) = (TankSettings::DEFAULT, &self.bullet, self.size / TILE);
        let wait = self.cooldown.max(bullet.cooldown).max(LEAST_RELOAD) / SECOND;
        let drifts = matches!(self.aiming, Wander);
        let lasts = bullet.lifespan * bullet.speed;
        let range = if bullet.range > 0.0 && (lasts == 0.0 || bullet.range < lasts) {
            bullet.range
        } else {
            lasts
        };
        let helps = bullet.damage < 0.0 || (bullet.boosting && bullet.damage == 0.0);
        TankSettings {
            health: self.health,
            hull_length: rounded(ours.hull_length * scale, 3),
            hull_width: rounded(ours.hull_width * scale, 3),
            invisible: self.invisible,
            shell_proof: self.resists_bullets,
            blast_proof: self.resists_explosions,
            freeze_proof: self.resists_freezing,
            speed: self.speed * (SECOND / TILE),
            turn_rate: 360.0,
            movement: self.on_sight,
            distance: self.sight_distance / TILE,
            pursuit: if matches!(self.on_sight, Chase) { 60.0 } else { 90.0 },
            pathfinding: self.pathfinds,
            dodge_range: switched(self.dodges, ours.dodge_range),
            avoid_mines: self.avoids_mines,
            intercept_range: switched(self.defends, 5.0),
            aims_at: if helps { AimsAt::Friends } else { AimsAt::Enemies },
            aim: match self.aiming {
                Wander => Aim::Sweep,
                Aiming::None | Straight => Aim::Direct,
                Reflect => Aim::Bank,
            },
            turret_speed: rounded(
                (if drifts { self.idle_turret } else { self.turret } * SECOND).to_degrees(),
                0,
            ),
            sweep_arc: 180.0,
            aim_bounces: bullet.bounces as u32,
            search_rate: 10.0 * bullet.bounces.clamp(1.0, 3.0),
            lead: switched(self.leads, 100.0),
            aim_error: rounded((self.inaccuracy / 4.0).to_degrees(), 1),
            reaction_time: 0.1,
            friend_margin: 0.3,
            weapon: bullet.weapon,
            shell_speed: bullet.speed * (SECOND / TILE),
            shell_size: rounded(ours.shell_size * bullet.size / 10.0, 3),
            shell_range: range / TILE,
            ricochets: bullet.bounces as u32,
            barrels: bullet.count as u32,
            burst_radius: bullet.explosion / TILE,
            live_shells: match self.aiming {
                Aiming::None => 0,
                _ if bullet.live == 0.0 => 100,
                _ => bullet.live as u32,
            },
            reload: switched(!self.charges, wait),
            reload_spread: self.cooldown_random / SECOND,
            charge_time: switched(self.charges, wait),
            quickening: self.speedup * 100.0,
            stun: 0.0,
            damage: bullet.damage,
            heavy: bullet.heavy,
            homing: rounded(bullet.homing * 1_000.0, 0),
            hit_stun: bullet.stun / SECOND,
            hit_freeze: switched(bullet.freezing, 2.0),
            hit_boost: switched(bullet.boosting, 3.0),
            knockback: rounded(bullet.knockback * 40.0, 2),
            chain: bullet.chain as u32,
            live_mines: self.mines as u32,
            mine_interval: (self.mine_wait + self.mine_wait_random / 2.0) / SECOND,
            mine_fuse: self.mine_fuse / SECOND,
            blast_radius: self.blast_radius / TILE,
            blast_damage: self.blast_damage,
            spawn_limit: self.spawn_most as u32,
            spawn_at_start: switched(self.spawn_most > 0.0, self.spawn_first) as u32,
            spawn_interval: rounded(1.0 / (self.spawn_chance * SECOND).max(1.0 / 600.0), 1),
            explodes: self.explodes,
            last_stand: self.suicide / SECOND,
            must_destroy: self.mandatory,
            score: self.coins as u32,
            ..ours
        }
    }
}

/// The player's tank.
pub(crate) const PLAYER: TankSettings = TankSettings {
    speed: 3.0,
    shell_speed: 6.25,
    reload: 0.2,
    live_mines: 2,
    blast_radius: 2.25,
    blast_damage: 2.0,
    ..TankSettings::DEFAULT
};

const SHELL: Bullet = Bullet::DEFAULT;
const ONE: Bullet = Bullet { live: 1.0, ..SHELL };
const FAST: Bullet = Bullet { speed: 6.25, bounces: 0.0, ..SHELL };
const LASER: Bullet = Bullet { weapon: Weapon::Beam, bounces: 0.0, ..ONE };
const GAS: Bullet = Bullet {
    weapon: Weapon::Flame,
    bounces: 0.0,
    live: 0.0,
    cooldown: 0.0,
    lifespan: 100.0,
    size: 25.0,
    ..SHELL
};
/// The usual time of a last stand.
const SUICIDE: f32 = 625.0;

/// What most of a built-in tank comes to. It ignores whom it sees, and leads its target.
const fn tank(
    speed: f32,
    aiming: Aiming,
    [cooldown, cooldown_random]: [f32; 2],
    bullet: Bullet,
    turret: f32,
    coins: f32,
) -> Blueprint {
    Blueprint {
        speed,
        aiming,
        cooldown,
        cooldown_random,
        bullet,
        turret,
        coins,
        mines: 0.0,
        on_sight: Movement::Wander,
        ..Blueprint::DEFAULT
    }
}

const fn preset(
    name: &'static str,
    colour: u32,
    about: &'static str,
    blueprint: Blueprint,
) -> Preset {
    Preset::new(name, colour, about, blueprint.settings())
}

#[rustfmt::skip]
pub(super) static ALL: [Preset; 27] = [
    preset("crusades/dummy", 0x8c6b4a, "A target: it never drives or fires.",
        tank(0.0, Aiming::None, [60.0, 20.0], SHELL, 0.03, 0.0)),
    preset("crusades/brown", 0xa06a2c, "Stands still while its turret drifts.",
        tank(0.0, Wander, [120.0, 60.0], ONE, 0.03, 1.0)),
    preset("crusades/gray", 0x8a8a8a, "Drives slowly while its turret drifts.",
        tank(0.75, Wander, [120.0, 60.0], ONE, 0.03, 2.0)),
    preset("crusades/mint", 0x5cc9a7, "Drives slowly, fires one fast shell straight, and shoots yours down.",
        Blueprint { leads: false, defends: true, ..tank(0.75, Straight, [240.0, 60.0], Bullet { live: 1.0, ..FAST }, 0.02, 3.0) }),
    preset("crusades/yellow", 0xe3d24a, "Lays many mines and looks for bank shots.",
        Blueprint { on_sight: Chase, mines: 4.0, mine_wait: 100.0, mine_wait_random: 300.0, ..tank(1.5, Reflect, [120.0, 100.0], ONE, 0.03, 3.0) }),
    preset("crusades/magenta", 0xcc3fae, "Approaches, leads its target and looks for bank shots.",
        Blueprint { on_sight: Chase, ..tank(1.0, Reflect, [40.0, 20.0], Bullet { live: 3.0, ..SHELL }, 0.03, 4.0) }),
    preset("crusades/red", 0xc22a22, "Stands still and charges a beam, faster with each shot.",
        Blueprint { leads: false, charges: true, speedup: 0.25, ..tank(0.0, Straight, [100.0, 20.0], LASER, 0.02, 6.0) }),
    preset("crusades/green", 0x6fbf2e, "Stands still and banks fast shells off two walls.",
        Blueprint { defends: true, ..tank(0.0, Reflect, [80.0, 20.0], Bullet { bounces: 2.0, live: 4.0, ..FAST }, 0.03, 8.0) }),
    preset("crusades/purple", 0x7a45c2, "Finds a way to its target and fires rapidly.",
        Blueprint { on_sight: Chase, defends: true, pathfinds: true, mines: 2.0, ..tank(1.5, Reflect, [20.0, 40.0], SHELL, 0.03, 7.0) }),
    preset("crusades/blue", 0x2447c9, "Stands still. Its weak beam stuns, and jumps from tank to tank.",
        Blueprint { leads: false, ..tank(0.0, Straight, [200.0, 0.0], Bullet { damage: 0.125, stun: 100.0, chain: 3.0, ..LASER }, 0.02, 4.0) }),
    preset("crusades/white", 0xf7f7f7, "Invisible, and finds a way to its target.",
        Blueprint { on_sight: Chase, defends: true, pathfinds: true, mines: 2.0, invisible: true, ..tank(1.0, Reflect, [60.0, 20.0], SHELL, 0.045, 6.0) }),
    preset("crusades/cyan", 0x8fe6ee, "Its weak shells freeze you where you stand.",
        Blueprint { leads: false, ..tank(0.75, Straight, [240.0, 60.0], Bullet { bounces: 0.0, damage: 0.25, freezing: true, ..ONE }, 0.01, 4.0) }),
    preset("crusades/orange", 0xe8761c, "Hunts you down with a short jet of flame.",
        Blueprint { on_sight: Chase, leads: false, pathfinds: true, ..tank(1.0, Straight, [0.0, 0.0], Bullet { damage: 0.2, ..GAS }, 0.01, 5.0) }),
    preset("crusades/maroon", 0x7c1f30, "Its heavy shell ploughs through others and bounces three times.",
        Blueprint { on_sight: Chase, leads: false, pathfinds: true, ..tank(0.75, Reflect, [480.0, 120.0], Bullet { bounces: 3.0, size: 25.0, heavy: true, ..ONE }, 0.02, 4.0) }),
    preset("crusades/mustard", 0xb5a41c, "Stands still and lobs shells over walls.",
        tank(0.0, Straight, [200.0, 100.0], Bullet { weapon: Weapon::Lob, bounces: 0.0, size: 25.0, ..SHELL }, 0.02, 4.0)),
    preset("crusades/medic", 0xcfeed6, "Heals its friends. When they are gone, it rushes you and blows up.",
        Blueprint { on_sight: Chase, leads: false, pathfinds: true, suicide: SUICIDE, ..tank(0.75, Straight, [0.0, 0.0], Bullet { damage: -0.01, cooldown: 0.0, ..LASER }, 0.02, 4.0) }),
    preset("crusades/orangered", 0xf04a14, "Its shells explode, and so does it. Blasts do it no harm.",
        Blueprint { on_sight: Chase, leads: false, defends: true, pathfinds: true, explodes: true, resists_explosions: true,
            ..tank(0.75, Straight, [160.0, 40.0], Bullet { bounces: 0.0, live: 2.0, explosion: 112.5, ..SHELL }, 0.02, 4.0) }),
    preset("crusades/gold", 0xf2b414, "Speeds its friends up. When they are gone, it rushes you and blows up.",
        Blueprint { on_sight: KeepDistance, defends: true, pathfinds: true, suicide: SUICIDE, ..tank(1.5, Straight, [40.0, 0.0], Bullet { damage: 0.0, boosting: true, ..FAST }, 0.04, 4.0) }),
    preset("crusades/darkgreen", 0x3f6b2c, "Runs from you behind a hail of small, weak shells.",
        Blueprint { on_sight: Flee, mines: 2.0, ..tank(1.5, Straight, [5.0, 0.0], Bullet { live: 8.0, damage: 0.125, size: 5.0, cooldown: 5.0, ..FAST }, 0.03, 8.0) }),
    preset("crusades/black", 0x1c1c1c, "Strafes its target at speed and fires fast shells.",
        Blueprint { on_sight: Strafe, defends: true, pathfinds: true, mines: 2.0, ..tank(2.0, Straight, [75.0, 0.0], FAST, 0.06, 9.0) }),
    preset("crusades/mimic", 0x6c7580, "Finds a way to its target and fires now and then.",
        Blueprint { on_sight: Chase, pathfinds: true, mines: 2.0, ..tank(1.5, Reflect, [200.0, 400.0], SHELL, 0.03, 6.0) }),
    preset("crusades/lightblue", 0xb4cdf2, "Strafes, and blows you about with a harmless jet of air.",
        Blueprint { on_sight: Strafe, leads: false, ..tank(1.0, Straight, [0.0, 0.0], Bullet { speed: 6.25, damage: 0.0, knockback: 0.1, ..GAS }, 0.01, 4.0) }),
    Preset { spawns: &["crusades/mini"], ..preset("crusades/pink", 0xf58c94, "Stands still, banks fast shells and sends out minis.",
        Blueprint { spawn_most: 6.0, ..tank(0.0, Reflect, [120.0, 60.0], Bullet { bounces: 2.0, live: 2.0, ..FAST }, 0.02, 10.0) }) },
    preset("crusades/mini", 0xf7a6ad, "Half the size, with a quarter of the health and the bite.",
        Blueprint { on_sight: Chase, leads: false, size: 25.0, health: 0.25, ..tank(1.5, Straight, [120.0, 60.0], Bullet { bounces: 0.0, damage: 0.25, ..ONE }, 0.02, 0.0) }),
    preset("crusades/salmon", 0xf08a70, "Backs away while its fast shells home in on you.",
        Blueprint { on_sight: Flee, leads: false, pathfinds: true, mines: 2.0, ..tank(1.25, Reflect, [150.0, 50.0], Bullet { live: 3.0, homing: 0.18, ..FAST }, 0.06, 9.0) }),
    preset("crusades/lightpink", 0xf9cbd6, "Approaches with a quick turret, and shoots your shells down.",
        Blueprint { on_sight: Chase, defends: true, mines: 2.0, ..tank(1.0, Reflect, [120.0, 60.0], SHELL, 0.06, 9.0) }),
    Preset { spawns: &["crusades/brown", "crusades/gray", "crusades/mint", "crusades/yellow", "crusades/magenta"],
        ..preset("crusades/boss", 0xe0252b, "Three times the size. Takes five hits, fires heavy shells and sends out tanks.",
        Blueprint { on_sight: Chase, size: 150.0, health: 5.0, spawn_most: 6.0,
            ..tank(0.0, Reflect, [100.0, 200.0], Bullet { bounces: 3.0, live: 4.0, size: 25.0, heavy: true, ..SHELL }, 0.03, 25.0) }) },
];
