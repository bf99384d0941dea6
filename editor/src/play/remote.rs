//! A match that a host plays, and this window follows.

use std::time::{Duration, Instant};

use bankshot_runtime::Ticks;
use bankshot_runtime::lab::Watched as _;
use bankshot_runtime::net::Client;
use egui::Ui;

use super::playtest::record;
use super::{AnyPlaytest as _, Playtest};
use crate::app::Viewing;
use crate::draw::{PLATE, Sketch};
use crate::games::{Presented, Stage as _};

/// Catching up with the host may take this much of a frame.
const CATCH_UP: Duration = Duration::from_millis(12);
/// Further behind than this, it leaps to the present.
const MOST_BEHIND: Ticks = 30;

#[derive(Default)]
pub struct Remote {
    /// With none, this player watches.
    pub seat: Option<usize>,
    /// Of the other players, by seat.
    names: Vec<(usize, String)>,
}

impl<C: Presented> Playtest<C> {
    /// Sends this player's buttons, and shows whatever the host has played.
    pub(super) fn follow_host(&mut self, ui: &mut Ui, viewing: &mut Viewing, client: &Client) {
        let (roster, seconds) = (client.roster(), ui.input(|input| input.unstable_dt).min(0.2));
        let mut remote = self.remote.take().unwrap_or_default();
        remote.seat = roster.my_seat().filter(|seat| *seat < self.showing.game.seat_teams().len());
        remote.names = roster
            .members
            .into_iter()
            .filter(|it| it.number != roster.you)
            .filter_map(|it| Some((it.seat.filter(|seat| *seat < self.lanes.len())?, it.name)))
            .collect();
        self.clock.paused = false;
        self.read_controls(ui.ctx(), viewing, 1);
        let ticks = self.clock.advance(seconds);
        for _ in 0..ticks {
            client.press(
                remote
                    .seat
                    .map(|seat| {
                        C::Stage::input(
                            &self.showing.game,
                            seat,
                            self.controls.stick(0, &self.seats),
                        )
                    })
                    .unwrap_or_default(),
            );
            self.controls.spend();
        }
        let start = Instant::now();
        // Someone who has just joined has nothing to see until they have caught up.
        let budget = CATCH_UP * if client.is_catching_up() { 8 } else { 1 };
        while start.elapsed() < budget {
            let mut hosts_digest = None;
            if self.run.recorded() == self.run.ticks() {
                let Some(frame) = client.take_frame() else { break };
                self.run.push(&frame.inputs());
                hosts_digest = Some(frame.digest);
            }
            record(&mut self.run);
            if hosts_digest.is_some_and(|it| self.run.log().digest(self.run.ticks()) != Some(it)) {
                client.repair();
            }
        }
        let behind = self.run.recorded() - self.now();
        if behind > MOST_BEHIND {
            self.showing.seek(&self.run, self.run.recorded());
        } else {
            // One tick in hand rides out the jitter, and any more would only be delay.
            for _ in 0..behind.min(ticks).max(behind.saturating_sub(1)) {
                self.showing.advance(&self.run);
                self.sounds.extend(C::Stage::sounds(&self.showing.game));
            }
        }
        self.remote = Some(remote);
        self.paint(ui, viewing);
        ui.ctx().request_repaint();
    }

    pub(super) fn name_the_players(&self, sketch: &mut Sketch) {
        let Some(remote) = &self.remote else { return };
        let others = remote.names.iter().map(|(seat, name)| (*seat, name.as_str()));
        for (seat, name) in remote
            .seat
            .filter(|_| !remote.names.is_empty())
            .map(|it| (it, "You"))
            .into_iter()
            .chain(others)
        {
            let below = glam::Vec2::Y * (0.6 * C::TANK_LENGTH + sketch.points(10.0));
            self.showing.game.place(seat).inspect(|at| sketch.label(*at + below, PLATE, name));
        }
    }
}
