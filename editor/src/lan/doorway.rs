//! The two ways in: the form for hosting, and the lobby.

use std::net::SocketAddr;

use bankshot_levels::LevelError;
use bankshot_levels::settings::sentence_case;
use bankshot_runtime::net::{Found, Lobby, NAME_CHARS, PASSPHRASE_CHARS, VERSION};
use egui::{Button, CollapsingHeader, Context, DragValue, Grid, Modal, ScrollArea, TextEdit, Ui};
use egui_phosphor::regular as icon;

use super::Network;
use crate::widgets::{dialog_frame, field, heading, is_free_press, named};

pub struct Doorway {
    /// What would be hosted. With none, this is the lobby.
    hosts: Option<String>,
    /// With what it searches.
    lobby: Option<((String, u16), Result<Lobby, String>)>,
    address: String,
    pub passphrase: String,
    pub only_watches: bool,
    pub error: Option<LevelError>,
    /// The key that opened it must not answer it.
    was_shown: bool,
}

pub enum Entry {
    Host,
    /// An address or a name.
    Join(String),
    Cancel,
}

impl Doorway {
    pub fn new(hosts: Option<String>) -> Self {
        let (lobby, address, passphrase, only_watches, error, was_shown) = Default::default();
        Self { hosts, lobby, address, passphrase, only_watches, error, was_shown }
    }

    pub fn show(&mut self, ctx: &Context, network: &mut Network) -> Option<Entry> {
        let was_shown = std::mem::replace(&mut self.was_shown, true);
        let frame = dialog_frame(ctx);
        let modal = Modal::new("doorway".into()).frame(frame).show(ctx, |ui| {
            ui.set_width(if self.hosts.is_some() { 420.0 } else { 620.0 });
            ui.heading(if self.hosts.is_some() { "Host a LAN game" } else { "Join a LAN game" });
            self.hosts
                .as_ref()
                .map(|what| ui.label(format!("Anyone on your network can join “{what}”.")));
            ui.add_space(6.0);
            field(ui, "Your name", "What the others see.", |ui| {
                ui.add(TextEdit::singleline(&mut network.name).char_limit(NAME_CHARS))
            });
            field(
                ui,
                "Passphrase",
                "It travels unencrypted, so use one that guards nothing else.",
                |ui| {
                    ui.add(
                        TextEdit::singleline(&mut self.passphrase)
                            .char_limit(PASSPHRASE_CHARS)
                            .hint_text("None"),
                    )
                },
            );
            let joins = self.hosts.is_none().then(|| self.lobby(ui, network)).flatten();
            CollapsingHeader::new("Addresses and ports")
                .show_unindented(ui, |ui| ports(ui, network));
            self.error.as_ref().map(|error| {
                ui.colored_label(ui.visuals().error_fg_color, sentence_case(&error.to_string()))
            });
            ui.add_space(8.0);
            let buttons = |ui: &mut Ui| {
                let enter = was_shown && is_free_press(ui, egui::Key::Enter);
                let hosts = (self.hosts.is_some()
                    && (ui.button("Start hosting").clicked() || enter))
                    .then_some(Entry::Host);
                hosts.or(ui.button("Cancel").clicked().then_some(Entry::Cancel))
            };
            ui.horizontal(buttons).inner.or(joins)
        });
        if modal.should_close() { Some(Entry::Cancel) } else { modal.inner }
    }

    fn lobby(&mut self, ui: &mut Ui, network: &Network) -> Option<Entry> {
        ui.checkbox(&mut self.only_watches, "Only watch");
        let wanted = (network.search.clone(), network.discovery_port);
        // Half an address must not be searched while it is typed.
        if self.lobby.as_ref().is_none_or(|(old, _)| {
            *old != wanted && !ui.ctx().text_edit_focused() && !ui.input(|it| it.pointer.any_down())
        }) {
            let lobby = wanted
                .0
                .trim()
                .parse()
                .map_err(|_| format!("`{}` is not an IP address", wanted.0))
                .and_then(|ip| {
                    Lobby::search(SocketAddr::new(ip, wanted.1)).map_err(|it| it.to_string())
                });
            self.lobby = Some((wanted, lobby));
        }
        ui.ctx().request_repaint_after_secs(0.2);
        heading(ui, "Hosts");
        let list =
            |ui: &mut Ui| match self.lobby.as_ref().map(|(_, it)| it.as_ref().map(Lobby::found))? {
                Ok(found) if found.is_empty() => {
                    (ui.weak("Searching. No host has answered yet."), None).1
                }
                Ok(found) => {
                    Grid::new("hosts")
                        .striped(true)
                        .spacing([18.0, 4.0])
                        .show(ui, |ui| hosts(ui, &found))
                        .inner
                }
                Err(why) => {
                    (
                        ui.weak(format!(
                            "The search cannot be sent: {why}. You can still join by address."
                        )),
                        None,
                    )
                        .1
                }
            };
        let listed =
            ScrollArea::vertical().max_height(150.0).auto_shrink(false).show(ui, list).inner;
        let mut is_typed = false;
        field(ui, "Address", "For a host that the search does not find.", |ui| {
            let edit = ui.add(
                TextEdit::singleline(&mut self.address)
                    .hint_text("Like 192.168.1.5")
                    .desired_width(200.0),
            );
            is_typed = ui
                .add_enabled(!self.address.trim().is_empty(), Button::new("Join by address"))
                .clicked()
                || (edit.lost_focus() && ui.input(|it| it.key_pressed(egui::Key::Enter)));
            edit
        });
        listed.map(|it| it.to_string()).or(is_typed.then(|| self.address.clone())).map(Entry::Join)
    }
}

fn hosts(ui: &mut Ui, found: &[Found]) -> Option<SocketAddr> {
    let mut chosen = None;
    for title in ["Host", "Game", "Level", "Players", "Ping"] {
        ui.weak(title);
    }
    ui.end_row();
    for Found { address, advert, ping, .. } in found {
        ui.label(format!("{} {}", advert.host, if advert.is_locked { icon::LOCK } else { "" }))
            .on_hover_text(address.to_string());
        for cell in [
            sentence_case(&advert.game),
            advert.level.clone(),
            format!("{} of {}", advert.players, advert.seats),
            format!("{} ms", ping.as_millis()),
        ] {
            ui.label(cell);
        }
        if advert.version != VERSION {
            ui.weak(format!("Needs version {}", advert.version));
        } else if named(ui.button("Join"), &format!("Join {}", advert.host)).clicked() {
            chosen = Some(*address);
        }
        ui.end_row();
    }
    chosen
}

fn ports(ui: &mut Ui, network: &mut Network) {
    field(ui, "Listen on", "As a host. 0.0.0.0 is every network of this machine.", |ui| {
        ui.text_edit_singleline(&mut network.listen_on)
    });
    field(ui, "Search", "Where the lobby's search is sent.", |ui| {
        ui.text_edit_singleline(&mut network.search)
    });
    for (label, help, port) in [
        ("Discovery port", "Where hosts hear a search.", &mut network.discovery_port),
        ("Game port", "Where hosts hear players, over UDP and TCP.", &mut network.game_port),
        ("Player port", "Where you hear the host, if it is free.", &mut network.player_port),
    ] {
        field(ui, label, help, |ui| ui.add(DragValue::new(port).speed(0.1)));
    }
}
