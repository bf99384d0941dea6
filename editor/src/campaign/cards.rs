//! What lies over the board between and during matches.

use bankshot_runtime::Outcome;
use egui::{
    Align, Align2, Area, Button, Color32, Context, Frame, Grid, Key, Layout, Panel, RichText, Ui,
};
use egui_phosphor::regular as icon;

use super::{Campaign, News, Phase};

use crate::draw::rgb;
use crate::widgets::{ACCENT, clock_time, counted, is_free_press, key_hints};

fn big(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).size(32.0).color(Color32::WHITE));
}

/// Enter presses the one that is `main`.
fn button(ui: &mut Ui, text: &str, main: bool) -> bool {
    let button = if main {
        Button::new(RichText::new(text).color(Color32::BLACK)).fill(ACCENT)
    } else {
        Button::new(text)
    };
    let response = ui.add_sized([200.0, 30.0], button);
    let hears = |key| main && is_free_press(ui, key);
    if hears(Key::ArrowDown) || hears(Key::ArrowUp) {
        response.request_focus();
    }
    response.clicked() || hears(Key::Enter)
}

impl Campaign {
    fn seats(&self) -> usize {
        self.options.seats().max(1 + usize::from(self.is_contest()))
    }

    fn standing(&self) -> String {
        if let Some(exhibit) = self.exhibit {
            if exhibit == super::Exhibit::Watch {
                "A stored winning run"
            } else {
                "A race against a stored winning run"
            }
            .to_owned()
        } else if self.is_contest() {
            let wins = self.rounds_won[..self.seats()].iter().map(u32::to_string);
            format!("Rounds won: {}", wins.collect::<Vec<_>>().join(" : "))
        } else {
            let running =
                if self.phase == Phase::Playing { super::points(self.game.tally()) } else { 0 };
            let (score, about) = (self.score() + running, &self.pack.about);
            let lives = if about.lives > 1 || about.extra_life_every > 0 {
                format!("Lives {}    ", self.lives)
            } else {
                String::new()
            };
            format!("{lives}Score {score}    High score {}", self.high_score.max(score))
        }
    }

    pub(super) fn status_bar(&self, ui: &mut Ui) {
        Panel::bottom("campaign").show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.strong(format!("{} {}", self.manner().level, self.index + 1));
                ui.strong(self.standing());
                ui.add_space(20.0);
                key_hints(
                    ui,
                    self.game
                        .legends()
                        .into_iter()
                        .take(1)
                        .flatten()
                        .chain([["Esc", "pause"].map(str::to_owned)]),
                );
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add(egui::Label::new(self.level().name()).truncate())
                });
            });
        });
    }

    pub(super) fn card(&mut self, ctx: &Context, waits: bool) -> Option<News> {
        let pauses = !waits
            && ctx.input(|input| input.key_pressed(Key::Escape) || input.key_pressed(Key::P));
        match self.phase {
            Phase::Banner if pauses => (self.enter(Phase::Playing), self.game.interrupt()).0,
            Phase::Playing => self.game.clock_mut().paused ^= pauses,
            _ => {}
        }
        if self.is_under_way() {
            return None;
        }
        let frame = Frame::new()
            .fill(Color32::from_rgba_unmultiplied(0x1b, 0x1c, 0x20, 236))
            .corner_radius(10)
            .inner_margin(22);
        let (anchor, offset) = if self.phase == Phase::Aftermath {
            (Align2::CENTER_TOP, 60.0)
        } else {
            (Align2::CENTER_CENTER, 0.0)
        };
        let area = Area::new(egui::Id::new(("card", format!("{:?}", self.phase))))
            .anchor(anchor, [0.0, offset])
            .enabled(!waits || self.phase == Phase::Banner);
        let content = |ui: &mut Ui| {
            crate::widgets::on_dark(ui);
            ui.set_width(if self.seats() > 1 && self.phase == Phase::Banner {
                560.0
            } else {
                400.0
            });
            ui.spacing_mut().item_spacing.y = 7.0;
            ui.vertical_centered(|ui| match self.phase {
                Phase::Banner => (self.banner(ui), None).1,
                Phase::Aftermath => (self.verdict(ui), None).1,
                Phase::Playing => self.pause_menu(ui),
                Phase::Results { finished } => self.results(ui, finished),
            })
        };
        area.show(ctx, |ui| frame.show(ui, content).inner.inner).inner
    }

    fn banner(&self, ui: &mut Ui) {
        let noun = if self.is_contest() { "Round" } else { self.manner().level }.to_uppercase();
        ui.label(
            RichText::new(format!("{noun} {}", self.index + 1))
                .size(14.0)
                .extra_letter_spacing(2.0)
                .color(ACCENT),
        );
        big(ui, self.level().name());
        ui.label(RichText::new(self.game.goal()).size(17.0));
        if !self.briefing().is_empty() {
            ui.label(RichText::new(self.briefing()).size(14.0).italics());
        }
        ui.weak(self.standing());
        for (index, legend) in
            self.game.legends().into_iter().enumerate().filter(|_| self.seats() > 1)
        {
            ui.horizontal(|ui| {
                ui.colored_label(ACCENT, format!("Player {}", index + 1));
                key_hints(ui, legend);
            });
        }
    }

    fn verdict(&self, ui: &mut Ui) {
        let winners: Vec<_> =
            self.game.winners().iter().map(|seat| format!("Player {}", seat + 1)).collect();
        match (self.is_contest(), self.game.outcome()) {
            (true, Outcome::Lost) if winners.is_empty() => big(ui, "Round to the bots"),
            (true, _) if winners.is_empty() => big(ui, "A draw"),
            (true, _) => big(ui, format!("Round to {}", winners.join(" and "))),
            (_, Outcome::Won) => {
                big(ui, self.manner().won);
                let bonus = if self.has_bonus() { ". An extra life!" } else { "" };
                ui.label(format!(
                    "in {}{bonus}",
                    clock_time(self.game.decided_at().unwrap_or_default())
                ));
            }
            _ => big(ui, self.manner().lost),
        }
        ui.weak(self.standing());
    }

    fn pause_menu(&mut self, ui: &mut Ui) -> Option<News> {
        big(ui, "Paused");
        ui.label(format!("{}. {}", self.game.goal(), self.briefing()));
        self.game.clock_mut().paused = !button(ui, "Resume", true);
        let (options, quit) = (button(ui, "Options", false), button(ui, "Leave the game", false));
        options.then_some(News::Options).or(quit.then_some(News::Quit))
    }

    fn results(&mut self, ui: &mut Ui, finished: bool) -> Option<News> {
        big(ui, if finished { "Pack complete" } else { "Game over" });
        ui.weak(match self.index + usize::from(finished) - self.first {
            0 => self.pack.about.name.clone(),
            cleared => format!("{}: {} cleared", self.pack.about.name, counted(cleared, "level")),
        });
        if self.rounds_won.iter().any(|wins| *wins > 0) {
            for (seat, wins) in self.rounds_won[..self.seats()].iter().enumerate() {
                let is_best = self.rounds_won.iter().all(|other| other <= wins);
                let text = format!(
                    "{} Player {} won {}",
                    if is_best { icon::TROPHY } else { "" },
                    seat + 1,
                    counted(*wins as usize, "round")
                );
                ui.label(RichText::new(text).size(17.0));
            }
        }
        if !self.tally.is_empty() {
            egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| self.kills_by_kind(ui));
            ui.label(RichText::new(format!("Score {}", self.score())).size(22.0).color(ACCENT));
        }
        // Not at once, or a key that was meant for the match would skip the results.
        if button(ui, "Play again", self.seconds > 1.0) {
            self.play_again();
        }
        button(ui, "Leave the game", false).then_some(News::Quit)
    }

    fn kills_by_kind(&self, ui: &mut Ui) {
        let mut kinds: Vec<_> = self.tally.iter().collect();
        kinds.sort_by_key(|(_, kills)| kills.points / kills.count.max(1));
        ui.horizontal(|ui| {
            ui.add_space(50.0);
            Grid::new("kills").min_col_width(96.0).max_col_width(140.0).show(ui, |ui| {
                for (name, kills) in kinds {
                    ui.horizontal(|ui| {
                        egui::color_picker::show_color(
                            ui,
                            rgb(kills.colour),
                            egui::vec2(18.0, 13.0),
                        );
                        ui.add(egui::Label::new(name).truncate());
                    });
                    ui.label(format!("{} destroyed", kills.count));
                    ui.label(counted(kills.points as usize, "point"));
                    ui.end_row();
                }
            });
        });
    }
}
