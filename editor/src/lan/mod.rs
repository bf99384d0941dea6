//! LAN play in the window. A host's own window joins its game like any other.

mod connection;
mod doorway;
mod panel;

pub use connection::{Connection, Network, Programme, not_hosted};
pub use doorway::{Doorway, Entry};

use std::task::Poll;

use bankshot_levels::{AnyLevel, LevelError, with_game};
use bankshot_runtime::Outcome;
use bankshot_runtime::net::{Client, Host, Link, Order, Start};
use egui::{CentralPanel, Context, Frame, Key, Panel, RichText, Ui};

use crate::app::Viewing;
use crate::background::Pending;
use crate::play::{AnyMatch, Film, Playtest};
use crate::widgets::key_hints;

/// What a game asks of the app.
pub enum Wish {
    Leave,
    Options,
    SaveReplay,
}

/// A host's match, read and all but ready to show: its number, its level, and the rest of the work.
type Arrival = (u32, AnyLevel, Box<dyn FnOnce() -> Box<dyn AnyMatch> + Send>);

pub struct Lan {
    pub client: Client,
    pub host: Option<Host>,
    pub game: Option<Box<dyn AnyMatch>>,
    pub level: AnyLevel,
    arriving: Option<Pending<Result<Arrival, LevelError>>>,
    /// The match before this one, and the one that is being saved.
    previous: Option<Film>,
    pub saving: Option<Film>,
    round: u32,
    allows_mischief: bool,
    is_introduced: bool,
    shows_panel: bool,
}

fn read(start: &Start) -> Result<Arrival, LevelError> {
    let any = start.open_level()?;
    with_game!(any.clone(), level => {
        let script = start.open_script()?;
        Ok((start.round, any, Box::new(|| {
            let mut playtest = Playtest::new(level, script);
            playtest.advises = false;
            Box::new(playtest)
        })))
    })
}

impl Lan {
    pub fn new(Connection { client, host }: Connection) -> Self {
        let (game, level, arriving, previous, saving, round, allows_mischief, is_introduced) =
            Default::default();
        Self {
            client,
            host,
            game,
            level,
            arriving,
            previous,
            saving,
            round,
            allows_mischief,
            is_introduced,
            shows_panel: true,
        }
    }

    fn take_up_any_new_match(&mut self, ctx: &Context) {
        if let Some(start) = self.client.take_start() {
            self.arriving = Some(Pending::start(ctx, move || read(&start)));
        }
        let Some(Poll::Ready(arrival)) = self.arriving.as_ref().map(Pending::poll_briefly) else {
            return;
        };
        self.arriving = None;
        match arrival {
            Some(Ok((round, level, game))) => {
                let old = self.game.replace(game()).filter(|_| round != self.round);
                self.previous = old.map(|it| it.replay()).or(self.previous.take());
                (self.round, self.level) = (round, level);
            }
            Some(Err(error)) => self.client.give_up(&error.to_string()),
            None => self.client.give_up("The host's match cannot be read."),
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, viewing: &mut Viewing) -> Option<Wish> {
        self.take_up_any_new_match(ui.ctx());
        if let Some(host) = &self.host {
            host.news.try_iter().count();
            if let Some(id) =
                self.client.id().filter(|_| !std::mem::replace(&mut self.is_introduced, true))
            {
                _ = host.orders.send(Order::Trust(id));
            }
        }
        let link = self.client.link();
        self.shows_panel ^= ui.input(|input| input.key_pressed(Key::Escape));
        Panel::bottom("lan hints").show(ui, |ui| {
            let legend = self
                .game
                .as_ref()
                .and_then(|it| it.legends().into_iter().next())
                .unwrap_or_default();
            ui.horizontal(|ui| {
                key_hints(
                    ui,
                    legend.into_iter().chain([["Esc", "players and network"].map(str::to_owned)]),
                )
            });
        });
        let panel = Panel::right("lan").resizable(false).exact_size(270.0);
        let wish = (self.shows_panel || link != Link::Joined)
            .then(|| panel.show(ui, |ui| self.panel(ui, &link)).inner)
            .flatten();
        CentralPanel::default().frame(Frame::NONE.fill(crate::draw::TABLE)).show(ui, |ui| {
            let top = ui.max_rect().center_top() + egui::vec2(0.0, 70.0);
            let mut game = self.game.as_mut().filter(|_| self.arriving.is_none());
            game.iter_mut().for_each(|game| game.follow(ui, viewing, &self.client));
            let news = match (&link, game) {
                (Link::Ended(why), _) => why.clone(),
                (_, None) => "Joining…".to_owned(),
                (_, Some(game)) if game.outcome() != Outcome::Running => format!(
                    "{}. The next match starts in a moment.",
                    game.result().trim_end_matches('.')
                ),
                _ if self.client.is_catching_up() => "Catching up…".to_owned(),
                _ => return,
            };
            let card = egui::Area::new("lan news".into())
                .pivot(egui::Align2::CENTER_TOP)
                .fixed_pos(top)
                .interactable(false);
            card.show(ui.ctx(), |ui| {
                Frame::popup(ui.style()).inner_margin(14).show(ui, |ui| {
                    ui.add(egui::Label::new(RichText::new(news).size(20.0)).extend())
                })
            });
        });
        ui.ctx().request_repaint_after_secs(0.05);
        wish
    }
}
