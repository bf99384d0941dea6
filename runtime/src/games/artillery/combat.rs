//! Shells fly and explode, and tanks fall.

use bankshot_levels::artillery::ShellSettings;
use glam::Vec2;

use super::flight::{self, Ending, Projectile};
use super::ground::{self, Dent};
use super::world::{Event, Shell, middle};
use super::{Artillery, chassis};
use crate::geometry::direction;

/// Of a bomblet's launch, in pixels a tick.
const SCATTER: f32 = 4.5;
/// The most that a hull turns in a tick to follow the ground: about 6 degrees.
const TILTING: Vec2 = Vec2::new(0.995, 0.0998);

impl Artillery {
    pub fn settings_of(&self, shell: &Shell) -> ShellSettings {
        let whole = self.racks[shell.owner][shell.slot].settings;
        let fragment = ShellSettings {
            damage: whole.damage / 2,
            crater: whole.crater / 2.0,
            radius: whole.radius / 2.0 + 1.0,
            fragments: 0,
            bounces: 0,
            burrow: 0.0,
            ..whole
        };
        if shell.is_fragment { fragment } else { whole }
    }

    pub(super) fn fly(&mut self) {
        for mut shell in std::mem::take(&mut self.state.shells) {
            let (settings, targets, bounces) =
                (self.settings_of(&shell), self.targets(), shell.body.bounces);
            let ending = shell.body.advance(&settings, &self.range(&targets));
            let at = shell.body.at;
            if !shell.is_fragment {
                self.state.trail.push([at, shell.body.drift]);
            }
            if shell.body.bounces > bounces {
                self.state.events.push(Event::Bounced { lane: shell.owner, shot: shell.id, at });
            }
            match ending {
                Some(Ending::Tank(lane)) => self.note_contact(
                    at,
                    (at - middle(self.state.tanks[lane].at)).normalize_or_zero(),
                    &settings,
                ),
                _ if ending == Some(Ending::Ground) || shell.body.bounces > bounces => self
                    .note_contact(
                        at,
                        ground::normal(&self.terrain, at, settings.radius),
                        &settings,
                    ),
                _ => {}
            }
            match ending {
                Some(Ending::Lost) => {}
                Some(ending) => self.explode(shell, &settings, ending),
                None => {
                    if shell.body.is_digging {
                        self.dent(Dent { at, radius: settings.radius + 2.0, builds: false });
                    }
                    self.state.shells.push(shell);
                }
            }
        }
    }

    fn note_contact(&mut self, at: Vec2, normal: Vec2, settings: &ShellSettings) {
        self.state.contacts.push([at - normal * settings.radius, normal]);
    }

    fn explode(&mut self, shell: Shell, settings: &ShellSettings, ending: Ending) {
        let dent = Dent { at: shell.body.at, radius: settings.crater, builds: settings.builds };
        self.state.events.push(Event::Blast(dent));
        self.dent(dent);
        for (lane, at) in
            self.targets().into_iter().enumerate().filter_map(|(lane, at)| Some((lane, at?)))
        {
            let damage = flight::harm(settings, dent.at, at, ending == Ending::Tank(lane));
            if damage > 0 {
                self.hurt(lane, shell, damage);
            }
        }
        let start = dent.at - Vec2::Y * if dent.builds { dent.radius + 10.0 } else { 0.0 };
        let inside = if let Ending::Tank(lane) = ending { Some(lane) } else { None };
        for index in 0..settings.fragments {
            let launch =
                direction(270.0 + 80.0 * ((index as f32 + 0.5) / settings.fragments as f32 - 0.5))
                    * SCATTER;
            self.state.shells.push(Shell {
                is_fragment: true,
                body: Projectile::new(start, launch, inside),
                ..shell
            });
        }
    }

    pub(super) fn dent(&mut self, dent: Dent) {
        if dent.radius > 0.0 {
            dent.make(&mut self.terrain);
            self.state.dents.push(dent);
            for tank in self
                .state
                .tanks
                .iter_mut()
                .filter(|it| (it.at.x - dent.at.x).abs() < dent.radius + 2.0 * chassis::RADIUS)
            {
                tank.footing = chassis::footing(&self.terrain, tank.at);
            }
        }
    }

    fn hurt(&mut self, lane: usize, Shell { owner: by, id: shot, .. }: Shell, damage: u32) {
        let is_enemy = self.are_enemies(lane, by);
        let is_first = is_enemy && std::mem::replace(&mut self.state.last_hit, shot) != shot;
        let tank = &mut self.state.tanks[lane];
        tank.attacker = is_enemy.then_some(by).or(tank.attacker);
        self.state.events.push(Event::Hurt {
            lane,
            by,
            shot,
            damage,
            at: middle(tank.at),
            is_first,
        });
        tank.health = tank.health.saturating_sub(damage * u32::from(!self.options.immortal));
        if !tank.is_alive() {
            self.destroy(lane, by, false);
        }
    }

    fn destroy(&mut self, lane: usize, by: usize, fell: bool) {
        let (state, member) = (&mut self.state, &self.members[lane]);
        state.tanks[lane].health = 0;
        let shot = if fell && state.turn.charge == 0 { 0 } else { state.shots };
        state.events.push(Event::Destroyed {
            lane,
            by,
            shot,
            at: middle(state.tanks[lane].at),
            fell,
        });
        self.members.score(&mut state.tally, [by, lane], member.settings.health.div_ceil(100));
    }

    /// Wrecks fall too.
    pub(super) fn fall(&mut self) {
        let bottom = self.terrain.size().y as f32 + 30.0;
        for lane in 0..self.members.len() {
            let tank = &mut self.state.tanks[lane];
            if tank.at.y <= bottom {
                tank.at.y =
                    tank.footing.map_or(f32::MAX, |it| it.rest).min(tank.at.y + chassis::FALL);
            }
            if let Some(footing) = tank.footing.filter(|_| tank.is_resting()) {
                tank.slope = crate::geometry::turn_towards(tank.slope, footing.slope(), TILTING);
            }
            if tank.at.y > bottom && tank.is_alive() {
                self.destroy(
                    lane,
                    self.active().filter(|_| self.state.round > 0).unwrap_or(lane),
                    true,
                );
            }
        }
    }
}
