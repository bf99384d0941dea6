//! A bot's record in plain words, with the settings responsible.

use bankshot_levels::Symbol as _;
use bankshot_levels::arena::{Aim, AimsAt, Movement, TankSettings};

use bankshot_runtime::Ticks;
use bankshot_runtime::games::arena::trace::{BotRecord, Purpose, RayRecord, Trace, Verdict};
use bankshot_runtime::games::arena::{Arena, Errand, GunStatus, Tank, TankId};

use crate::debug::evidence::{Reason, Topic};
use crate::games::arena::play::rays::{self, RecentRays};
use crate::games::arena::play::words::time;
use crate::widgets::counted;

struct Explainer<'a> {
    arena: &'a Arena,
    bot: &'a BotRecord,
    settings: &'a TankSettings,
}

pub fn topics(arena: &Arena, trace: &Trace, recent: &RecentRays, tank: TankId) -> Vec<Topic> {
    let Some(bot) = trace.bot(tank) else {
        let text = match () {
            () if arena.world().tanks[tank].is_awaited() => "It has not arrived yet.",
            () if !arena.world().tanks[tank].is_alive() => {
                "It is destroyed. Pause and click its wreck to see who decided that."
            }
            () if tank < arena.roster().players() => "A person drives this tank.",
            () => "It has decided nothing yet. Step one tick.",
        };
        return Topic::none(text);
    };
    let explainer = Explainer { arena, bot, settings: &arena.roster()[tank].settings };
    let barrel = bot.barrel().map(|ray| (0, ray));
    let rays = barrel.into_iter().chain(recent.last_thought(tank, arena.world().tick));
    let weighed = rays.map(|(age, ray)| explainer.weighed(ray, age)).collect();
    vec![
        Topic { title: "Gun", verdict: explainer.gun(), weighed },
        Topic { title: "Driving", verdict: explainer.driving(), weighed: Vec::new() },
    ]
}

fn last_leg(ray: &RayRecord) -> String {
    let ordinals =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    format!("the {} leg", ordinals[ray.bends.len().clamp(1, ordinals.len()) - 1])
}

fn a(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e']) { "an" } else { "a" })
}

impl Explainer<'_> {
    fn reason(&self, text: impl Into<String>, keys: &[&str]) -> Reason {
        Reason::about(text, self.settings, keys)
    }

    fn name(&self, tank: TankId) -> &str {
        &self.arena.roster()[tank].name
    }

    fn enemies(&self) -> impl Iterator<Item = &Tank> {
        let tanks = &self.arena.world().tanks;
        tanks.iter().filter(|other| other.is_alive() && other.team != tanks[self.bot.tank].team)
    }

    fn has_enemies(&self) -> bool {
        self.enemies().next().is_some()
    }

    fn target(&self) -> &str {
        self.bot.target.map_or("its target", |tank| self.name(tank))
    }

    /// The settings that stop it from planning one more bounce.
    fn bounce_limits(&self) -> &'static [&'static str] {
        match self.settings.aim_bounces.cmp(&self.settings.ricochets) {
            std::cmp::Ordering::Less => &["aim_bounces"],
            std::cmp::Ordering::Equal => &["aim_bounces", "ricochets"],
            std::cmp::Ordering::Greater => &["ricochets"],
        }
    }

    /// The settings that would let it find a way round something.
    fn ways_round(&self) -> Vec<&'static str> {
        let plans_no_bounce = self.settings.aim_bounces.min(self.settings.ricochets) == 0;
        let limits = if plans_no_bounce { self.bounce_limits() } else { &[] };
        let search: &[_] = match self.settings.aim {
            Aim::Bank if plans_no_bounce => &[],
            Aim::Bank => &["search_rate"],
            Aim::Sweep => &["aim", "sweep_arc"],
            Aim::Direct => &["aim"],
        };
        [search, limits].concat()
    }

    /// What a ray comes to, in lower case, and the settings responsible.
    fn outcome(&self, ray: &RayRecord) -> (String, Vec<&'static str>) {
        let leg = last_leg(ray);
        match ray.verdict {
            Verdict::Enemy(enemy) if ray.expected.is_some() => {
                let causes = [("lead", self.settings.lead), ("aim_error", self.settings.aim_error)];
                let causes =
                    causes.into_iter().filter(|(_, value)| *value > 0.0).map(|(key, _)| key);
                (format!("{leg} reaches where it expects {}", self.name(enemy)), causes.collect())
            }
            Verdict::Enemy(enemy) => (format!("{leg} reaches {}", self.name(enemy)), Vec::new()),
            Verdict::Friend(friend) if ray.margin.is_some() => {
                (format!("{leg} passes too close to {}", self.name(friend)), vec!["friend_margin"])
            }
            Verdict::Friend(friend) => {
                (format!("{leg} hits {}", self.name(friend)), self.ways_round())
            }
            Verdict::Itself if ray.margin.is_some() => {
                (format!("{leg} passes too close to itself"), vec!["friend_margin", "ricochets"])
            }
            Verdict::Itself => (format!("{leg} comes back and hits itself"), vec!["ricochets"]),
            Verdict::Mine => (format!("{leg} sets off a mine"), self.ways_round()),
            Verdict::Absorbed => {
                let block = ray
                    .bends
                    .last()
                    .and_then(|it| it.obstacle)
                    .map_or("block", |it| self.arena.terrain().kind(it).name());
                (format!("{} absorbs {leg}", a(block)), self.ways_round())
            }
            Verdict::OutOfRange => (format!("{leg} ends short of a target"), vec!["shell_range"]),
            Verdict::Shell => {
                ("it meets a shell that was on course for it".to_owned(), vec!["intercept_range"])
            }
            Verdict::OutOfRicochets => (
                format!("out of ricochets after {}", counted(ray.bends.len(), "leg")),
                self.bounce_limits().to_vec(),
            ),
        }
    }

    fn weighed(&self, ray: &RayRecord, age: Ticks) -> Reason {
        let purpose = match ray.purpose {
            Purpose::Barrel => "Barrel",
            Purpose::Direct => "Straight line",
            Purpose::Search => "Search",
            Purpose::Bank => "Bank shot",
        };
        let (outcome, keys) = self.outcome(ray);
        let legs = ray.points().zip(&ray.bends).map(|(from, bend)| {
            let end = match (bend.obstacle, ray.verdict) {
                (Some(obstacle), _) => a(self.arena.terrain().kind(obstacle).name()),
                (None, _) if ray.margin.is_some() => "the margin".to_owned(),
                (None, Verdict::Enemy(tank) | Verdict::Friend(tank)) => self.name(tank).to_owned(),
                (None, Verdict::Mine) => "a mine".to_owned(),
                (None, Verdict::Shell) => "a shell".to_owned(),
                (None, Verdict::OutOfRange) => "the end of its range".to_owned(),
                (None, _) => "itself".to_owned(),
            };
            format!("{:.1} tiles to {end}", from.distance(bend.at))
        });
        let when = if age == 0 {
            String::new()
        } else {
            format!(" (cast {} ago)", counted(age as usize, "tick"))
        };
        Reason {
            detail: legs.collect::<Vec<_>>().join(", then ") + &when,
            path: Some((ray.points().collect(), rays::pen(ray.verdict))),
            ..self.reason(format!("{purpose}: {outcome}"), &keys)
        }
    }

    fn gun(&self) -> Reason {
        let (settings, barrel) = (self.settings, self.bot.barrel());
        match self.bot.gun {
            GunStatus::Fired => {
                let (outcome, keys) = barrel.map(|ray| self.outcome(ray)).unwrap_or_default();
                self.reason(format!("Fired: {outcome}"), &keys)
            }
            GunStatus::NoGun => self.reason("It has no gun", &["live_shells"]),
            GunStatus::Charging(left) => self.reason(
                format!("It has a shot, and is charged in {}", time(left)),
                &["charge_time", "quickening"],
            ),
            GunStatus::Frozen(left) => {
                self.reason(format!("Frozen for another {}", time(left)), &["freeze_proof"])
            }
            GunStatus::Intercepting => self.reason(
                "Turning its turret to shoot down a shell",
                &["intercept_range", "turret_speed"],
            ),
            GunStatus::LastStand(left) => self.reason(
                format!("No friend is left to fight, so it blows up in {}", time(left)),
                &["last_stand"],
            ),
            GunStatus::NoTarget if settings.aims_at == AimsAt::Friends => {
                self.reason("No friend within sight needs its help", &["aims_at", "sight"])
            }
            GunStatus::NoTarget if self.enemies().any(|it| it.condition.is_hidden()) => {
                self.reason("Every enemy is hidden in a shrub, or out of sight", &["sight"])
            }
            GunStatus::NoTarget if !self.has_enemies() => self.reason("No enemy is left", &[]),
            GunStatus::NoTarget => self.reason("No enemy is within sight", &["sight"]),
            GunStatus::Asleep(left) => {
                self.reason(format!("Asleep for another {}", time(left)), &["wake_time"])
            }
            GunStatus::Reloading(left) => {
                let keys =
                    &["reload", "reload_spread"][..1 + usize::from(settings.reload_spread > 0.0)];
                self.reason(format!("Reloading for {}", time(left)), keys)
            }
            GunStatus::AtShellLimit => {
                self.reason("All its shells are in the air", &["live_shells"])
            }
            GunStatus::Turning => {
                self.reason("It has a shot, and is turning its turret to it", &["turret_speed"])
            }
            GunStatus::Reacting(left) => self
                .reason(format!("It has a shot, and reacts in {}", time(left)), &["reaction_time"]),
            GunStatus::NoShot => self.no_shot(barrel),
        }
    }

    fn no_shot(&self, barrel: Option<&RayRecord>) -> Reason {
        let (target, ways) = (self.target(), self.ways_round());
        match (barrel.map(|ray| (ray, ray.verdict)), self.settings.aim) {
            (Some((ray, Verdict::Friend(_) | Verdict::Itself | Verdict::Mine)), _) => {
                let (outcome, keys) = self.outcome(ray);
                self.reason(format!("Held fire: {outcome}"), &keys)
            }
            (Some((_, Verdict::Enemy(_))), _) => self.reason("No shot yet: its barrel happens to be on an enemy, but it has not planned that shot", &["aim"]),
            (Some((_, Verdict::OutOfRange)), _) => self.reason(format!("No shot: {target} is beyond its range, or its barrel is not there yet"), &["shell_range", "weapon"]),
            (_, Aim::Sweep) => self.reason(format!("No shot: it sweeps, and its barrel is not on {target}"), &ways),
            (_, Aim::Direct) => self.reason(format!("No shot: the straight line to {target} is blocked, and it tries no other"), &ways),
            (_, Aim::Bank) if ways != ["search_rate"] => self.reason(format!("No shot: the straight line to {target} is blocked, and it plans no bounce"), &ways),
            (_, Aim::Bank) => self.reason(format!("No shot: its search has found no way to {target} yet"), &[&ways, self.bounce_limits()].concat()),
        }
    }

    fn driving(&self) -> Reason {
        let (world, settings, target) = (self.arena.world(), self.settings, self.target());
        let range: &[_] = if settings.movement == Movement::KeepDistance {
            &["distance", "movement"]
        } else {
            &["movement"]
        };
        let mut reason = match self.bot.errand {
            Errand::Stand if settings.speed == 0.0 => {
                self.reason("Standing: it has no speed", &["speed"])
            }
            Errand::Stand => self.reason("Standing until its first plan", &[]),
            Errand::Wander if settings.movement == Movement::Wander => {
                self.reason("Wandering, as it always does", &["movement", "wander"])
            }
            Errand::Wander if !self.has_enemies() => {
                self.reason("Wandering: no enemy is left", &[])
            }
            Errand::Wander if self.bot.target.is_none() => {
                self.reason("Wandering: no enemy is within sight", &["sight"])
            }
            Errand::Wander if settings.movement == Movement::Flee => self.reason(
                "Wandering: it has no shot to flee from, or chose not to",
                &["movement", "pursuit"],
            ),
            Errand::Wander if settings.pursuit < 100.0 => self.reason(
                format!(
                    "Wandering: it chose not to pursue {target} on this move, or found no way there"
                ),
                &["pursuit", "pathfinding"],
            ),
            Errand::Wander => self
                .reason(format!("Wandering: it found no way closer to {target}"), &["pathfinding"]),
            Errand::Approach => self.reason(
                format!("Closing in: {target} was too far off, or it had no shot"),
                &[range, &["pursuit"]].concat(),
            ),
            Errand::Retreat if settings.movement == Movement::Flee => {
                self.reason(format!("Backing off: it flees while it has a shot at {target}"), range)
            }
            Errand::Retreat => self.reason(format!("Backing off: {target} came too close"), range),
            Errand::Circle => {
                self.reason(format!("Circling: {target} is at the distance that it wants"), range)
            }
            Errand::Dodge { shell } => {
                let owner = world
                    .shells
                    .iter()
                    .find(|it| it.id == shell)
                    .map(|it| format!(" from {}", self.name(it.owner)));
                self.reason(
                    format!(
                        "Dodging a shell{} that was on course for it",
                        owner.unwrap_or_default()
                    ),
                    &["dodge_range"],
                )
            }
            Errand::Flee { .. } => {
                self.reason("Fleeing: it was within the reach of a mine", &["avoid_mines"])
            }
            Errand::Unwedge { .. } => self.reason(
                "Unwedging: it has no room to turn, so it drives straight",
                &["hull_length", "hull_width"],
            ),
            Errand::BackOut { .. } => {
                self.reason("Backing out: its way is blocked, with no room to either side", &[])
            }
            Errand::Patrol => self
                .reason("Patrolling: on its way to the next stop of its route", &["alert_range"]),
            Errand::Guard => self.reason(
                "Guarding: it is at a stop of its route, or at its post",
                &["patrol_pause", "alert_range"],
            ),
            Errand::StepAside => self.reason("Giving way: something blocked it", &[]),
            Errand::BreakOut => self.reason("Breaking out: it has got nowhere for a while", &[]),
        };
        if let Some(goal) = self.bot.route.last() {
            let here = world.tanks[self.bot.tank].position();
            reason.detail = format!(
                "Bound for ({:.1}, {:.1}), {:.1} tiles off",
                goal.x,
                goal.y,
                goal.distance(here)
            );
            reason.path = Some((
                std::iter::once(here).chain(self.bot.route.iter().copied()).collect(),
                rays::ROUTE,
            ));
        }
        reason
    }
}
