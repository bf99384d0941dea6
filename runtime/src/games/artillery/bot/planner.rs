//! Weighs shots: for each place, shell, target and arc it flies the shell and scores what comes of it.
//! A score is in points of health.

use bankshot_levels::artillery::{ShellSettings, TankSettings, Target};
use glam::Vec2;

use super::arcs;
use crate::Ticks;
use crate::games::artillery::flight::{self, Air, Ending, Projectile, Range, Wind};
use crate::games::artillery::{Artillery, Dent, chassis, middle, pivot, power};

const MOST_TARGETS: usize = 3;
/// For each shell and target: at first, and when none of those would hit.
const ARCS: [usize; 2] = [5, 12];
/// With less earth than this under it, one shell could drop a tank.
const THIN_GROUND: f32 = 70.0;
/// It drives off nothing higher.
const LONGEST_DROP: f32 = 30.0;

#[derive(Clone, Debug)]
pub struct Decision {
    pub round: u32,
    /// Where it stood.
    pub start: Vec2,
    pub wind: Wind,
    /// Those that it has learnt from.
    pub misses: u32,
    /// The best candidate's, with its errors.
    pub aim: Vec2,
    pub charge: Ticks,
    /// The best first. Never empty.
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub from: Vec2,
    pub slot: usize,
    pub target: usize,
    pub aim: Vec2,
    pub charge: Ticks,
    /// The share of the wind that it allowed for.
    pub wind_read: f32,
    pub path: Vec<Vec2>,
    pub verdict: Verdict,
    pub score: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Hits(usize),
    /// It leaves that tank nothing to stand on.
    Drops(usize),
    Undermines(usize),
    Buries(usize),
    HarmsFriend(usize),
    Blocked,
    Lost,
}

impl Verdict {
    /// A stable name for scripts, and the tank that it concerns.
    pub fn parts(self) -> (&'static str, Option<usize>) {
        match self {
            Self::Hits(lane) => ("hits", Some(lane)),
            Self::Drops(lane) => ("drops", Some(lane)),
            Self::Undermines(lane) => ("undermines", Some(lane)),
            Self::Buries(lane) => ("buries", Some(lane)),
            Self::HarmsFriend(lane) => ("harms", Some(lane)),
            Self::Blocked => ("blocked", None),
            Self::Lost => ("lost", None),
        }
    }
}

struct Planner<'a> {
    game: &'a Artillery,
    lane: usize,
    settings: &'a TankSettings,
    favourite: Option<usize>,
}

/// The best first. `clumsiness` is the share of its errors that it still has against a target.
pub fn weigh(
    game: &Artillery,
    lane: usize,
    settings: &TankSettings,
    clumsiness: impl Fn(usize) -> f32,
) -> Vec<Candidate> {
    let (tanks, here) = (&game.state.tanks, game.state.tanks[lane].at);
    let mut enemies: Vec<_> = game.living().filter(|it| game.are_enemies(lane, *it)).collect();
    enemies.sort_by_key(|&enemy| {
        let rank = match settings.target {
            Target::Weakest => tanks[enemy].health,
            Target::Strongest => u32::MAX - tanks[enemy].health,
            Target::Attacker => (tanks[lane].attacker != Some(enemy)).into(),
            Target::Easiest | Target::Nearest => 0,
        };
        (rank, tanks[enemy].at.distance(here) as u32)
    });
    let planner = Planner {
        game,
        lane,
        settings,
        favourite: enemies.first().copied().filter(|_| settings.target != Target::Easiest),
    };
    let from = |place, arcs| {
        enemies
            .iter()
            .take(MOST_TARGETS)
            .flat_map(|it| planner.shots(place, *it, arcs, clumsiness(*it)))
            .collect::<Vec<_>>()
    };
    let mut candidates = from(here, ARCS[0]);
    let has_a_shot =
        candidates.iter().any(|it| matches!(it.verdict, Verdict::Hits(_) | Verdict::Drops(_)));
    if !has_a_shot {
        candidates = from(here, ARCS[1]);
    }
    if !has_a_shot || chassis::depth_under(&game.terrain, here, None) < THIN_GROUND {
        candidates.extend(
            [-1.0, 1.0]
                .into_iter()
                .filter_map(|way| planner.furthest(way))
                .flat_map(|place| from(place, ARCS[0])),
        );
    }
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    candidates
}

impl Planner<'_> {
    /// As far as it can safely drive one way, if that is worth calling a move.
    fn furthest(&self, way: f32) -> Option<Vec2> {
        let (terrain, turn, here) =
            (&self.game.terrain, &self.game.state.turn, self.game.state.tanks[self.lane].at);
        let time = self.game.ticks_left().saturating_sub(4 * super::FULL_CHARGE) as f32;
        let steps = ((self.settings.fuel * self.settings.roaming / 100.0 - turn.driven)
            / chassis::SPEED)
            .min(time);
        let step = |at: &Vec2| {
            let to = chassis::drive(terrain, *at, way * chassis::SPEED, self.settings.climb)?;
            Some(to.with_y(
                chassis::footing(terrain, to).filter(|it| it.rest < at.y + LONGEST_DROP)?.rest,
            ))
        };
        let is_safe = |at: &Vec2| {
            let is_firm = [-16, 16]
                .iter()
                .all(|aside| terrain.surface(at.x as i32 + aside, at.y as i32 - 20).is_some());
            is_firm
                && self
                    .game
                    .living()
                    .all(|it| it == self.lane || self.game.state.tanks[it].at.distance(*at) > 40.0)
        };
        let places = std::iter::successors(Some(here), step)
            .take(steps as usize)
            .skip(20)
            .step_by(8)
            .filter(is_safe);
        places
            .max_by_key(|at| chassis::depth_under(terrain, *at, None).min(THIN_GROUND) as u32)
            .filter(|_| turn.charge == 0)
    }

    fn shots(&self, from: Vec2, target: usize, count: usize, clumsiness: f32) -> Vec<Candidate> {
        let (game, mut targets, mut shots) = (self.game, self.game.targets(), Vec::new());
        targets[self.lane] = Some(middle(from));
        let (wind_read, real) =
            (1.0 - (1.0 - self.settings.wind_reading / 100.0) * clumsiness, game.range(&targets));
        let range = Range { air: Air { wind: real.air.wind * wind_read, ..real.air }, ..real };
        let (me, there) = (&game.state.tanks[self.lane], game.state.tanks[target].at);
        let can_be_dropped = self.settings.undermining > 0.0
            && chassis::depth_under(&game.terrain, there, None) < 3.0 * THIN_GROUND;
        let beneath = there + Vec2::new(14.0_f32.copysign(from.x - there.x), 26.0);
        for (slot, round) in
            game.racks[self.lane].iter().enumerate().filter(|(slot, _)| me.cooling[*slot] == 0)
        {
            let arcs = |goal: Vec2, most| {
                arcs::through(goal - pivot(from), range.air, round.settings.weight, most)
            };
            let mut aims = arcs(middle(there), count);
            // Out of range, it still throws as far as it can.
            aims.extend(aims.is_empty().then(|| {
                (
                    Vec2::new(0.82_f32.copysign(there.x - from.x), -0.57).normalize(),
                    super::FULL_CHARGE,
                )
            }));
            aims.extend(can_be_dropped.then(|| arcs(beneath, 2)).into_iter().flatten());
            for (aim, charge) in aims {
                let mut body =
                    Projectile::fired(range.terrain, self.lane, pivot(from), aim, power(charge));
                let (path, ending) = body.fly_out(&round.settings, &range);
                let (verdict, gain) = self.judge(&round.settings, body.at, ending, &targets);
                // A long flight gives every error time to grow.
                let sureness =
                    if gain > 0.0 { 1.0 / (1.0 + path.len() as f32 / 150.0) } else { 1.0 };
                let wait = (1.0 - self.settings.aggression / 100.0)
                    * 0.2
                    * round.settings.delay.saturating_sub(600) as f32;
                let waste = if round.settings.cooldown > 1 { 15.0 } else { 0.0 };
                // With no shot, getting nearer is worth any drive.
                let drive = if gain > 0.0 { (from.x - me.at.x).abs() / 20.0 } else { 0.0 };
                let footing =
                    (THIN_GROUND - chassis::depth_under(range.terrain, from, None)).max(0.0);
                let score = gain * sureness
                    - wait.min(gain.abs() / 2.0)
                    - waste
                    - footing
                    - drive
                    - body.at.distance(middle(there)) / 20.0;
                shots.push(Candidate {
                    from,
                    slot,
                    target,
                    aim,
                    charge,
                    wind_read,
                    path,
                    verdict,
                    score,
                });
            }
        }
        shots
    }

    /// What a blast does to every tank, and the part of that which matters most.
    fn judge(
        &self,
        shell: &ShellSettings,
        blast: Vec2,
        ending: Ending,
        targets: &[Option<Vec2>],
    ) -> (Verdict, f32) {
        if ending == Ending::Lost {
            return (Verdict::Lost, -20.0);
        }
        let (game, dent) = (self.game, Dent { at: blast, radius: shell.crater, builds: false });
        let (mut sum, mut main) = (0.0, (Verdict::Blocked, 0.0_f32));
        for (lane, at) in targets.iter().enumerate().filter_map(|(lane, at)| Some((lane, (*at)?))) {
            let (health, tracks) = (game.state.tanks[lane].health as f32, at - middle(Vec2::ZERO));
            let harm = flight::harm(shell, blast, at, ending == Ending::Tank(lane)) as f32
                * (1.0 + 0.15 * shell.fragments as f32);
            let is_near = (at.x - blast.x).abs() < shell.crater;
            let [before, after] = [None, Some(dent)].map(|it| {
                if is_near && !shell.builds {
                    chassis::depth_under(&game.terrain, tracks, it)
                } else {
                    1.0
                }
            });
            let (dug, is_enemy) = (
                health * (1.0 - after / before.max(1.0)).max(0.0),
                game.are_enemies(self.lane, lane),
            );
            let keenness = if is_enemy { self.settings.undermining / 100.0 } else { 1.0 };
            let effects = [
                (Verdict::Hits(lane), if harm >= health { 1.5 * health + 100.0 } else { harm }),
                if after == 0.0 {
                    (Verdict::Drops(lane), (1.5 * health + 100.0) * keenness)
                } else {
                    (Verdict::Undermines(lane), 0.6 * dug * keenness)
                },
                (
                    Verdict::Buries(lane),
                    if shell.builds && at.distance(blast) < shell.crater - 10.0 {
                        130.0
                    } else {
                        0.0
                    },
                ),
            ];
            let (verdict, worth) =
                effects.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or(effects[0]);
            let (verdict, worth) = match is_enemy {
                true => (
                    if harm > 0.0 && after > 0.0 { effects[0].0 } else { verdict },
                    worth * if self.favourite == Some(lane) { 1.6 } else { 1.0 },
                ),
                false => {
                    (Verdict::HarmsFriend(lane), -worth * (3.0 - self.settings.aggression / 50.0))
                }
            };
            sum += worth;
            main = if worth.abs() > main.1 { (verdict, worth.abs()) } else { main };
        }
        (main.0, sum)
    }
}
