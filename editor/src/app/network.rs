//! Into and out of a LAN game.

use bankshot_levels::{AnyLevel, LevelError};
use bankshot_runtime::net::AnyTable;
use egui::Ui;

use super::prompts::Prompt;
use super::{App, Screen};
use crate::lan::{Doorway, Entry, Lan, Wish};

impl App {
    /// The levels that are at hand, and which of them comes first.
    fn levels_to_host(&self) -> Result<(Vec<AnyLevel>, usize), LevelError> {
        let of_pack = |pack: &bankshot_levels::pack::Pack| {
            pack.levels.iter().map(|it| it.opened.level.clone()).collect::<Vec<_>>()
        };
        let chosen = self.home.as_ref().and_then(|home| {
            home.selected.as_ref().or(home.library.entries.first().map(|it| &it.origin))
        });
        let (levels, first) = match (&self.campaign, self.screen, &self.pack, chosen) {
            (Some(campaign), ..) => {
                (of_pack(&campaign.pack), campaign.index % campaign.pack.levels.len())
            }
            (_, Screen::Home, _, Some(origin)) => (of_pack(&origin.open()?), 0),
            (_, Screen::Pack, Some(desk), _) => (of_pack(desk.pack()), 0),
            _ => (vec![self.shown_level()], 0),
        };
        if levels.is_empty() {
            Err(LevelError::new("the pack has no levels", "Add one."))
        } else {
            Ok((levels, first))
        }
    }

    fn running_match(&self) -> Option<Box<dyn AnyTable>> {
        self.campaign
            .as_ref()
            .map_or_else(|| self.workspace.playtest()?.table(), |it| it.game.table())
    }

    pub(super) fn offer_to_host(&mut self) {
        match self.levels_to_host() {
            Ok((levels, first)) => {
                self.doorway = Some(Doorway::new(Some(
                    bankshot_levels::with_game!(&levels[first], it => format!("“{}”", it.name)),
                )))
            }
            Err(error) => self.prompt = Some(Prompt::Failed("There is nothing to host", error)),
        }
    }

    pub(super) fn show_doorway(&mut self) {
        let Some(mut doorway) = self.doorway.take() else { return };
        let entered = match doorway.show(&self.ctx, &mut self.preferences.network) {
            None => return self.doorway = Some(doorway),
            Some(Entry::Cancel) => return,
            Some(Entry::Join(address)) => Lan::join(
                address,
                &self.preferences.network,
                &doorway.passphrase,
                doorway.only_watches,
            ),
            Some(Entry::Host) => self.levels_to_host().and_then(|(levels, first)| {
                Lan::host(
                    &self.preferences.network,
                    &doorway.passphrase,
                    (levels, first, self.running_match()),
                    self.host.seed,
                )
            }),
        };
        match entered {
            Ok(lan) => {
                self.end_campaign();
                self.lan = Some(lan);
            }
            Err(error) => (doorway.error = Some(error), self.doorway = Some(doorway)).1,
        }
    }

    pub(super) fn lan_screen(&mut self, ui: &mut Ui) {
        match self.lan.as_mut().and_then(|lan| lan.ui(ui, &mut self.viewing)) {
            Some(Wish::Leave) => (self.lan = None, self.viewing.camera.fit()).1,
            Some(Wish::Options) => self.prompt = Some(Prompt::Options),
            Some(Wish::SaveReplay) => self.save_lan_replay(),
            None => {}
        }
    }

    fn save_lan_replay(&mut self) {
        self.ask_for_file(
            "Save the replay",
            ("Replays", &[bankshot_runtime::replay::file::EXTENSION]),
            Some("lan-match.replay".to_owned()),
            |app, path| {
                let failure = app.lan.as_ref().and_then(|lan| lan.saving.as_ref()?(&path).err());
                app.prompt = failure.map(|error| Prompt::NotSaved(error, Self::save_lan_replay));
            },
        );
    }
}
