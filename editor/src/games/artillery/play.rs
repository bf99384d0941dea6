//! A match of Artillery on screen.

use bankshot_runtime::games::artillery::flight::Projectile;
use bankshot_runtime::games::artillery::{Artillery, Event, middle, pivot, power};
use bankshot_runtime::geometry::Aabb;
use bankshot_runtime::lab::Watched as _;
use bankshot_runtime::{Game as _, Input, Outcome, TICKS_PER_SECOND, Ticks, seconds};
use egui::{Color32, Ui};
use glam::Vec2;

use super::effects::{self, Effects};
use super::land::{self, Colours};
use super::{hud, overlays, sky, tank};
use crate::debug::{Focus, LegendEntry, Overlay};
use crate::draw::{Dash, INK, PLATE, Pen, Sketch, rgb, scatter, shade};
use crate::games::{Manner, Stage};
use crate::play::options::Action;
use crate::play::{Aiming, Stick};
use crate::sound::{Cue, Sound, Tune};
use crate::widgets::{GOOD, counted};

const KEYS: &[&str] = &["A", "D", "W", "S", "Space", "1", "2", "3", "Q"];

#[derive(Default)]
pub struct ArtilleryStage {
    effects: Effects,
    /// How far the view reaches beyond the map's top left and bottom right, at the last two ticks.
    overhang: [[Vec2; 2]; 2],
}

impl Stage<Artillery> for ArtilleryStage {
    const MEMORY: Ticks = effects::LIFE;
    const TRACE_MEMORY: Ticks = 1;
    const MANNER: Manner = Manner {
        level: "Battle",
        won: "Victory",
        lost: "Defeat",
        tune: Tune::Waltz,
        actions: &[
            (Action::Left, "Drive left"),
            (Action::Right, "Drive right"),
            (Action::Forward, "Raise the barrel"),
            (Action::Back, "Lower the barrel"),
            (Action::Fire, "Hold to fire"),
            (Action::First, "First shell"),
            (Action::Second, "Second shell"),
            (Action::Third, "Third shell"),
            (Action::Special, "Next shell"),
        ],
        keys: [KEYS; _],
        hints: &[
            (&[Action::Left, Action::Right], "drive"),
            (&[Action::Forward, Action::Back], "aim"),
            (&[Action::First, Action::Second, Action::Third], "choose a shell"),
            (&[Action::Fire], "hold for power"),
        ],
        takes_turns: true,
        pointer_keys: None,
    };

    fn observe(&mut self, game: &Artillery, (): &()) {
        self.effects.observe(game);
        let (size, old) = (game.terrain().size().as_vec2(), self.overhang[1]);
        // It leaps out ahead of a shell, and eases back.
        let mut new = old.map(|it| it * 0.93);
        for body in game.state().shells.iter().map(|it| it.body) {
            let ahead =
                Aabb::spanning(body.at, body.at + (body.at - body.previous) * 3.0).inflated(40.0);
            new = [new[0].max(-ahead.min), new[1].max((ahead.max - size).with_y(0.0))];
        }
        self.overhang = [old, new];
    }

    fn extent(&self, game: &Artillery, share: f32) -> Option<Aabb> {
        let [before, after] =
            [0, 1].map(|corner| self.overhang[0][corner].lerp(self.overhang[1][corner], share));
        Some(Aabb { min: -before, max: game.terrain().size().as_vec2() + after })
    }

    fn action(game: &Artillery) -> Option<Vec2> {
        game.state().shells.first().map(|it| it.body.at).or_else(|| game.place(game.active()?))
    }

    fn draw(&self, sketch: &mut Sketch, game: &Artillery, share: f32) {
        let (state, colours, size) =
            (game.state(), Colours::of(game.rules().scenery), game.terrain().size().as_vec2());
        let (seen, time) = (
            sketch.view.visible().inflated(sketch.points(12.0)),
            seconds(state.tick) + share / TICKS_PER_SECOND as f32,
        );
        sky::backdrop(sketch, seen, size, colours, time);
        land::draw(sketch, game.terrain(), game.designed_terrain(), colours);
        for [at, _] in state.trail.iter().step_by(2) {
            sketch.disc(
                *at,
                sketch.points(1.4),
                Color32::from_white_alpha(if state.shells.is_empty() { 90 } else { 190 }),
            );
        }
        (0..state.tanks.len()).for_each(|lane| draw_tank(sketch, game, lane, share));
        for shell in &state.shells {
            let (at, radius) =
                (shell.body.previous.lerp(shell.body.at, share), game.settings_of(shell).radius);
            let colour = rgb(game.rack(shell.owner)[shell.slot].colour);
            sketch.disc(at, radius.max(sketch.points(4.0)), INK);
            sketch.disc(at, radius.max(sketch.points(4.0)) - 1.3, colour);
            sketch.disc(at - radius * 0.3, radius * 0.3, shade(colour, 0.7));
        }
        self.effects.draw(sketch, game, share, colours);
        sky::sea(sketch, seen, size, colours, time);
        sky::weather(sketch, seen, game.range(&[]).air, time);
    }

    fn draw_overlay(
        &self,
        sketch: &mut Sketch,
        overlay: Overlay,
        game: &Artillery,
        (): &(),
        focus: &Focus,
    ) {
        match overlay {
            Overlay::Rays => overlays::trajectories(sketch, game, focus),
            Overlay::Sat => overlays::contacts(sketch, game, focus),
        }
    }

    fn legend(overlay: Overlay) -> &'static [LegendEntry] {
        if overlay == Overlay::Rays { overlays::TRAJECTORIES } else { overlays::CONTACTS }
    }

    fn input(_: &Artillery, _: usize, stick: Stick) -> Input {
        let aim = if let Aiming::Along(direction) = stick.aim { direction } else { Vec2::ZERO };
        Input {
            drive: -stick.axes.y,
            turn: stick.axes.x,
            aim,
            fire: stick.holds_fire,
            special: stick.special,
            choice: stick.choice,
            strafe: 0.0,
        }
    }

    fn sounds(game: &Artillery) -> impl Iterator<Item = Sound> {
        let pan = |at: Vec2| (at.x / game.terrain().size().x as f32 * 1.6 - 0.8).clamp(-1.0, 1.0);
        let events = game.state().events.iter().filter_map(move |event| {
            Some(match *event {
                Event::TurnBegan { lane } if lane < game.players() => (Cue::Signal, 0.0),
                Event::TurnBegan { .. } => return None,
                Event::TimedOut { .. } => (Cue::Stomp, 0.0),
                Event::WindChanged => (Cue::Missile, 0.0),
                Event::Fired { lane, .. } => (Cue::Shot, pan(game.state().tanks[lane].at)),
                Event::Bounced { at, .. } => (Cue::Ricochet, pan(at)),
                Event::Blast(dent) => (
                    if dent.builds || dent.radius < 25.0 { Cue::Crumble } else { Cue::Blast },
                    pan(dent.at),
                ),
                Event::Hurt { at, .. } => (Cue::Hit, pan(at)),
                Event::Destroyed { at, fell, .. } => {
                    (if fell { Cue::Drip } else { Cue::Wreck }, pan(at))
                }
            })
        });
        let counts_down = game.acting().is_some()
            && game.ticks_left() <= 5 * TICKS_PER_SECOND
            && game.ticks_left().is_multiple_of(TICKS_PER_SECOND);
        events.chain(counts_down.then_some((Cue::Mine, 0.0)))
    }

    fn shake(&self, game: &Artillery, share: f32) -> Vec2 {
        self.effects.shake(game, share)
    }

    /// With the power that is charged, or else the last.
    fn draw_aim_guides(sketch: &mut Sketch, game: &Artillery) {
        let Some(lane) = game.acting().filter(|lane| *lane < game.players()) else { return };
        let (tank, charge, targets) =
            (&game.state().tanks[lane], game.state().turn.charge, game.targets());
        let power = if charge > 0 { power(charge) } else { tank.last_power.unwrap_or(50.0) };
        let mut shell = Projectile::fired(game.terrain(), lane, pivot(tank.at), tank.aim(), power);
        let (path, _) = shell.fly_out(&game.rack(lane)[tank.slot].settings, &game.range(&targets));
        path.into_iter().for_each(|at| sketch.disc(at, sketch.points(1.5), PLATE));
    }

    fn goal(game: &Artillery) -> String {
        format!(
            "Outlast {}",
            counted(game.living().filter(|lane| game.are_enemies(0, *lane)).count(), "enemy tank")
        )
    }

    fn player(game: &Artillery, seat: usize, _: f32) -> Option<Vec2> {
        (seat < game.players()).then(|| game.place(seat))?
    }

    fn hud(ui: &mut Ui, game: &Artillery) {
        hud::queue(ui, game);
    }

    fn dashboard(ui: &mut Ui, game: &Artillery) {
        hud::dashboard(ui, game);
    }

    fn result(game: &Artillery) -> String {
        match game.members().name_of(&game.last_team()) {
            Some(winner) => format!("{winner} wins"),
            None if game.outcome() == Outcome::Lost => Self::MANNER.lost.to_owned(),
            None => "A draw".to_owned(),
        }
    }
}

fn draw_tank(sketch: &mut Sketch, game: &Artillery, lane: usize, share: f32) {
    let (it, member, time) =
        (&game.state().tanks[lane], &game.members()[lane], game.tick() as f32 + share);
    let (at, point) = (it.previous.lerp(it.at, share), sketch.points(1.0));
    let colour = if it.is_alive() { rgb(member.colour) } else { Color32::from_gray(70) };
    if it.at.y > game.terrain().size().y as f32 + 20.0 {
        return;
    }
    tank::draw(
        sketch,
        tank::Figure {
            at,
            slope: it.slope,
            aim: it.is_alive().then(|| it.aim()),
            hull: member.settings.hull,
            colour,
        },
    );
    if !it.is_alive() {
        for puff in 0..4 {
            let age = (time / 110.0 + puff as f32 / 4.0).fract();
            sketch.disc(
                middle(at) + Vec2::new(14.0 * scatter(puff, 0) - 4.0, -40.0) * age,
                3.0 + 7.0 * age,
                Color32::from_gray(60).gamma_multiply(0.4 * (1.0 - age)),
            );
        }
        return;
    }
    let bar = Aabb::spanning(at + Vec2::new(-18.0, -44.0), at + Vec2::new(18.0, -40.0));
    let left = (it.health as f32 / member.settings.health as f32).min(1.0);
    sketch.block(bar.inflated(1.0), INK);
    sketch.block(
        Aabb { max: bar.max.with_x(bar.min.x + 36.0 * left), ..bar },
        crate::draw::ALARM.lerp_to_gamma(GOOD, (left * 1.6).min(1.0)),
    );
    let team = if member.team_name.is_empty() {
        String::new()
    } else {
        format!(" ({})", member.team_name)
    };
    let tag = at - Vec2::Y * (46.0 + 9.0 * point);
    sketch.label(tag, PLATE, format!("{}{team}  {}", member.name, it.health));
    if game.acting() == Some(lane) {
        let tip = tag - Vec2::Y * (13.0 + 2.0 * (time / 8.0).sin()) * point;
        for (grown, colour) in [(2.0, INK), (0.0, crate::widgets::ACCENT)] {
            sketch.polygon(
                [
                    (0.0, grown),
                    (-7.0 - grown, -10.0 - grown / 2.0),
                    (7.0 + grown, -10.0 - grown / 2.0),
                ]
                .map(|it| tip + Vec2::from(it) * point),
                colour,
            );
        }
        sketch.line(
            pivot(at) + it.aim() * 26.0,
            pivot(at) + it.aim() * 70.0,
            Pen::new(INK, 1.5).with(Dash::Dotted),
        );
    }
}
