//! Into and out of a LAN game.

use bankshot_levels::pack::Pack;
use bankshot_levels::{AnyLevel, LevelError};
use egui::Ui;

use super::errand::Waiting;
use super::prompts::Prompt;
use super::{App, Screen};
use crate::lan::{Connection, Doorway, Entry, Lan, Programme, Wish};

type Levels = Box<dyn FnOnce() -> Result<Vec<AnyLevel>, LevelError> + Send>;

impl App {
    /// The name of what is at hand, a way to its levels, and which of them comes first.
    fn to_host(&self) -> (String, Levels, usize) {
        let levels_of = |pack: Pack| pack.levels.iter().map(|it| it.opened.level.clone()).collect();
        let of_pack = |pack: Pack, first| -> (_, Levels, _) {
            (pack.about.name.clone(), Box::new(move || Ok(levels_of(pack))), first)
        };
        match (
            &self.campaign,
            self.screen,
            &self.pack,
            self.home.as_ref().and_then(|it| it.chosen()),
        ) {
            (Some(it), ..) => of_pack((*it.pack).clone(), it.index % it.pack.levels.len()),
            (_, Screen::Home, _, Some(entry)) => {
                let origin = entry.origin.clone();
                (entry.title(), Box::new(move || origin.open().map(levels_of)), 0)
            }
            (_, Screen::Pack, Some(desk), _) => of_pack(desk.pack().clone(), 0),
            _ => of_pack(Pack::of_level(self.workspace.document().opened()), 0),
        }
    }

    pub(super) fn offer_to_host(&mut self) {
        self.doorway = Some(Doorway::new(Some(self.to_host().0)));
    }

    pub(super) fn show_doorway(&mut self) {
        let Some(mut doorway) = self.doorway.take() else { return };
        let entry = doorway.show(&self.ctx, &mut self.preferences.network);
        let (network, passphrase) = (self.preferences.network.clone(), doorway.passphrase.clone());
        let (seed, only_watches) = (self.host.seed, doorway.only_watches);
        let connect: Box<dyn FnOnce() -> Result<Connection, LevelError> + Send> = match entry {
            None => return self.doorway = Some(doorway),
            Some(Entry::Cancel) => return,
            Some(Entry::Join(address)) => {
                Box::new(move || Connection::join(&address, &network, &passphrase, only_watches))
            }
            Some(Entry::Host) => {
                let ((_, levels, first), campaign) = (self.to_host(), self.campaign.as_ref());
                let running = campaign
                    .map_or_else(|| self.workspace.playtest()?.table(), |it| it.game.table());
                Box::new(move || {
                    let programme = Programme {
                        levels: levels()?,
                        first,
                        running: running.map(|it| it()),
                        seed,
                    };
                    Connection::host(&network, &passphrase, programme)
                })
            }
        };
        self.send_out(
            Waiting::Cancellable("Connecting…"),
            |_| connect(),
            |app, connection| match connection {
                Ok(connection) => {
                    app.end_campaign();
                    app.lan = Some(Lan::new(connection));
                }
                Err(error) => {
                    doorway.error = Some(error);
                    app.doorway = Some(doorway);
                }
            },
        );
    }

    pub(super) fn lan_screen(&mut self, ui: &mut Ui) {
        match self.lan.as_mut().and_then(|lan| lan.ui(ui, &mut self.viewing)) {
            Some(Wish::Leave) => {
                self.lan = None;
                self.viewing.camera.fit();
            }
            Some(Wish::Options) => self.prompt = Some(Prompt::Options),
            Some(Wish::SaveReplay) => self.save_replay(),
            None => {}
        }
    }
}
