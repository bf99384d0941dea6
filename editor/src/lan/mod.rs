//! LAN play in the window. A host's own window joins its game like any other.

mod doorway;
mod panel;

pub use doorway::{Doorway, Entry};

use std::io;
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs as _};

use bankshot_levels::{LevelError, with_game};
use bankshot_runtime::net::{self, AnyTable, Client, Hello, Host, HostOptions, Link, Order};
use egui::{CentralPanel, Frame, Key, Panel, RichText, Ui};
use serde::{Deserialize, Serialize};

use crate::app::Viewing;
use crate::play::{AnyMatch, Playtest, SaveReplay};
use crate::widgets::key_hints;

/// The settings file holds these, so their names never change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Network {
    pub name: String,
    /// Where a host listens, and where a search is sent.
    pub listen_on: String,
    pub search: String,
    pub discovery_port: u16,
    pub game_port: u16,
    pub player_port: u16,
}

impl Default for Network {
    fn default() -> Self {
        let [name, listen_on, search] = ["Player", "0.0.0.0", "255.255.255.255"].map(str::to_owned);
        Self {
            name,
            listen_on,
            search,
            discovery_port: net::DISCOVERY_PORT,
            game_port: net::GAME_PORT,
            player_port: net::PLAYER_PORT,
        }
    }
}

/// An address or a name, with `port` unless it has its own.
fn resolve(typed: &str, port: u16) -> Result<SocketAddr, LevelError> {
    let found = typed.trim().to_socket_addrs().or_else(|_| (typed.trim(), port).to_socket_addrs());
    found.ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6)).ok_or_else(|| {
        LevelError::new(
            format!("`{}` is not an address", typed.trim()),
            "Write one like 192.168.1.5, or 192.168.1.5:11501.",
        )
    })
}

pub fn not_hosted(address: SocketAddr, error: &io::Error) -> LevelError {
    LevelError::new(
        format!("cannot listen on {address}: {error}"),
        "Give an address of this machine, and a port that is free.",
    )
}

/// What a game asks of the app.
pub enum Wish {
    Leave,
    Options,
    SaveReplay,
}

pub struct Lan {
    pub client: Client,
    pub host: Option<Host>,
    pub game: Option<Box<dyn AnyMatch>>,
    pub level: bankshot_levels::AnyLevel,
    /// The match before this one, and the one that is being saved.
    previous: Option<(u32, SaveReplay)>,
    pub saving: Option<SaveReplay>,
    round: u32,
    allows_mischief: bool,
    is_introduced: bool,
    shows_panel: bool,
}

impl Lan {
    pub fn join(
        address: SocketAddr,
        network: &Network,
        passphrase: &str,
        only_watches: bool,
    ) -> Result<Self, LevelError> {
        let hello = Hello {
            name: network.name.clone(),
            version: Some(net::VERSION.to_owned()),
            passphrase: passphrase.to_owned(),
            only_watches,
        };
        let client = Client::join(address, hello, network.player_port).map_err(|error| {
            LevelError::new(
                format!("cannot reach {address}: {error}"),
                "Check the address and your network.",
            )
        })?;
        let (host, game, level, previous, saving, round, allows_mischief, is_introduced) =
            Default::default();
        Ok(Self {
            client,
            host,
            game,
            level,
            previous,
            saving,
            round,
            allows_mischief,
            is_introduced,
            shows_panel: true,
        })
    }

    /// `levels` are played in turn, from `first`, after any match that is `running`.
    pub fn host(
        network: &Network,
        passphrase: &str,
        (levels, first, running): (
            Vec<bankshot_levels::AnyLevel>,
            usize,
            Option<Box<dyn AnyTable>>,
        ),
        seed: u64,
    ) -> Result<Self, LevelError> {
        let (address, name) =
            (resolve(&network.listen_on, network.game_port)?, network.name.clone());
        let options = HostOptions {
            address,
            discovery_port: network.discovery_port,
            name,
            passphrase: passphrase.to_owned(),
            allows_mischief: false,
            levels,
            first,
            seed,
            most_matches: None,
            most_ticks: None,
        };
        let host = Host::start(options, running).map_err(|error| not_hosted(address, &error))?;
        let own = if host.address.ip().is_unspecified() {
            SocketAddr::new(Ipv4Addr::LOCALHOST.into(), host.address.port())
        } else {
            host.address
        };
        Ok(Self { host: Some(host), ..Self::join(own, network, passphrase, false)? })
    }

    fn take_up_any_new_match(&mut self) -> Result<(), LevelError> {
        let Some(start) = self.client.take_start() else { return Ok(()) };
        self.level = start.open_level()?;
        let game: Box<dyn AnyMatch> = with_game!(&self.level, level => {
            let mut playtest = Playtest::new(level.clone(), start.open_script(level)?);
            playtest.advises = false;
            Box::new(playtest)
        });
        if let Some(old) = self.game.replace(game).filter(|_| start.round != self.round) {
            self.previous = Some((self.round, old.replay()));
        }
        self.round = start.round;
        Ok(())
    }

    pub fn ui(&mut self, ui: &mut Ui, viewing: &mut Viewing) -> Option<Wish> {
        if let Err(error) = self.take_up_any_new_match() {
            self.client.give_up(&error.to_string());
        }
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
            self.game.iter_mut().for_each(|game| game.follow(ui, viewing, &self.client));
            let news = match (&link, &self.game) {
                (Link::Ended(why), _) => why.clone(),
                (_, None) => "Joining…".to_owned(),
                (_, Some(game)) if game.outcome() != bankshot_runtime::Outcome::Running => format!(
                    "{}. The next match starts in a moment.",
                    game.result().trim_end_matches('.')
                ),
                _ if self.client.backlog() > 120 => "Catching up…".to_owned(),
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
