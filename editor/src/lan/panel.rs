//! Who is in a LAN game, how the network is doing, and what the host can do.

use bankshot_runtime::net::{Link, Member, Order, Roster, Sample};
use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;
use egui_plot::{Line, Plot};

use super::{Lan, Wish};
use crate::widgets::{ACCENT, accent, heading, icon_button, named};

fn guards_choices<C: bankshot_runtime::Playable>(_: &C) -> bool {
    C::REMOTE.guards_choices
}

impl Lan {
    pub(super) fn panel(&mut self, ui: &mut Ui, link: &Link) -> Option<Wish> {
        ui.add_space(8.0);
        ui.add(
            Label::new(
                RichText::new(bankshot_levels::with_game!(&self.level, it => &it.name))
                    .size(17.0)
                    .strong(),
            )
            .truncate(),
        );
        ui.weak(match &self.host {
            Some(host) if host.discovery.is_none() => format!(
                "You host on port {}. Searches cannot find you: their port is taken.",
                host.address.port()
            ),
            Some(host) => format!("You host on port {}.", host.address.port()),
            None => format!("Hosted at {}", self.client.host),
        });
        let contents = |ui: &mut Ui| {
            ui.add_enabled_ui(*link == Link::Joined, |ui| self.roster(ui, &self.client.roster()));
            self.network(ui);
            ui.add_space(10.0);
            self.buttons(ui)
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, contents).inner
    }

    fn roster(&self, ui: &mut Ui, roster: &Roster) {
        let person = |ui: &mut Ui, member: &Member| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some(host) = self.host.as_ref().filter(|_| member.number != roster.you)
                    && icon_button(ui, icon::X, &format!("Remove {}", member.name))
                        .on_hover_text("Remove")
                        .clicked()
                {
                    _ = host.orders.send(Order::Remove(member.number));
                }
                ui.weak(format!("{} ms", member.ping_milliseconds));
                let name = if member.number == roster.you {
                    RichText::new(format!("{} (you)", member.name)).color(accent(ui))
                } else {
                    RichText::new(&member.name)
                };
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(name).truncate())
                });
            });
        };
        heading(ui, "Seats");
        for (seat, team) in roster.teams.iter().enumerate() {
            ui.horizontal(|ui| {
                egui::color_picker::show_color(
                    ui,
                    crate::draw::rgb(bankshot_levels::arena::presets::SEAT_COLOURS[seat]),
                    egui::vec2(6.0, 14.0),
                );
                let has_sides = roster.teams.iter().any(|it| it != team);
                ui.weak(format!("{} {:.12}", seat + 1, if has_sides { team } else { "" }));
                match roster.members.iter().find(|it| it.seat == Some(seat)) {
                    Some(member) => person(ui, member),
                    None if named(
                        ui.small_button("Sit here"),
                        &format!("Take seat {}", seat + 1),
                    )
                    .clicked() =>
                    {
                        self.client.sit(Some(seat))
                    }
                    None => {}
                }
            });
        }
        heading(ui, "Watching");
        roster
            .members
            .iter()
            .filter(|it| it.seat.is_none())
            .for_each(|member| _ = ui.horizontal(|ui| person(ui, member)));
        if roster.my_seat().is_none() {
            ui.weak("Take a free seat, or wait for the next match.");
        } else if ui.small_button("Only watch").clicked() {
            self.client.sit(None);
        }
    }

    fn network(&self, ui: &mut Ui) {
        let samples = self.client.samples();
        let recent = &samples[samples.len().saturating_sub(20)..];
        type Measure = fn(&Sample) -> f32;
        let measures: [(&str, &str, f64, Measure); 2] = [
            ("Round trip", " ms", 20.0, |it| it.round_trip_milliseconds),
            ("Loss", "%", 10.0, |it| 100.0 * it.loss.min(1.0)),
        ];
        for (title, unit, least_top, measure) in measures {
            heading(
                ui,
                &format!(
                    "{title}: {:.0}{unit}",
                    recent.iter().map(measure).sum::<f32>() / recent.len().max(1) as f32 + 0.0
                ),
            );
            let points: Vec<_> = (0..)
                .zip(samples.iter().rev())
                .map(|(age, it)| [-f64::from(age) / 4.0, measure(it).into()])
                .collect();
            let plot = crate::workbench::plots::fixed(Plot::new(title))
                .height(64.0)
                .include_x(-60.0)
                .include_y(0.0)
                .include_y(least_top)
                .show_axes([false, true])
                .show_grid(false);
            plot.show(ui, |plot| plot.line(Line::new(title, points).color(ACCENT)));
        }
        if self.client.repairs() > 0 {
            ui.weak("Your match differed from the host's, and was repaired.");
        }
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<Wish> {
        let button = |ui: &mut Ui, label: &str, is_enabled| {
            ui.add_enabled(
                is_enabled,
                Button::new(label).min_size(egui::vec2(ui.available_width(), 24.0)),
            )
            .clicked()
        };
        if let Some(host) = &self.host {
            let has_mischief =
                bankshot_levels::with_game!(&self.level, it => guards_choices(&it.content));
            if has_mischief
                && ui
                    .checkbox(&mut self.allows_mischief, "Guests may nuke, reset and rebuild")
                    .changed()
            {
                _ = host.orders.send(Order::AllowMischief(self.allows_mischief));
            }
            for (label, order) in [
                ("Start this level again", Order::Restart),
                ("Go to the next level", Order::NextMatch),
            ] {
                if button(ui, label, true) {
                    _ = host.orders.send(order);
                }
            }
        }
        let this = button(ui, "Save this match's replay…", self.game.is_some())
            .then(|| self.game.as_ref().map(|it| it.replay()))
            .flatten();
        let last = button(ui, "Save the last match's replay…", self.previous.is_some())
            .then(|| self.previous.clone())
            .flatten();
        let saves = this.or(last).map(|it| self.saving = Some(it)).map(|()| Wish::SaveReplay);
        let options = button(ui, "Options", true).then_some(Wish::Options);
        let leaves =
            button(ui, if self.host.is_some() { "End the game" } else { "Leave the game" }, true)
                .then_some(Wish::Leave);
        saves.or(options).or(leaves)
    }
}
