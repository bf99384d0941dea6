//! Packs in play: the library's upkeep, campaigns, and the devices that they use.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bankshot_levels::pack::Pack;
use bankshot_runtime::MatchOptions;
use egui::Ui;

use super::errand::Waiting;
use super::home::Home;
use super::prompts::Prompt;
use super::{App, Opening, Screen};
use crate::campaign::{Campaign, Exhibit, News};
use crate::library::progress::{LevelKey, Progress};
use crate::library::{self, Library, Origin};
use crate::play::pads::Pads;
use crate::sound::{Speakers, Tune, Volumes};

impl App {
    fn scan(&self) -> Library {
        let ctx = self.ctx.clone();
        Library::scan(self.host.data_folder.clone(), move || ctx.request_repaint())
    }

    /// The library is not read until it is first shown.
    pub(super) fn home(&mut self) -> &mut Home {
        let home = self.home.take().unwrap_or_else(|| Home::new(self.scan()));
        self.home.insert(home)
    }

    pub(super) fn install(&mut self, source: PathBuf) {
        self.load("The pack was not installed", move || Pack::open(&source), Self::shelve);
    }

    /// For a file that is dropped on the home screen.
    pub(super) fn install_or_open(&mut self, path: PathBuf) {
        self.read_file(path, |app, opening, path| match opening {
            Opening::Pack(pack) => app.shelve(pack),
            level => {
                if !app.return_to(&path) {
                    app.take_up(level, &path);
                }
            }
        });
    }

    fn shelve(&mut self, pack: Pack) {
        let data = self.host.data_folder.clone();
        let install = move |_: &_| library::install(data.as_deref(), &pack);
        self.send_out(Waiting::ToTheEnd("Installing…"), install, |app, installed| match installed
        {
            Ok((path, message)) => {
                app.workspace.hand_mut().message = Some(message);
                (app.home().library, app.screen) = (app.scan(), Screen::Home);
                app.home().selected = Some(Origin::Installed(path));
            }
            Err(error) => app.prompt = Some(Prompt::Failed("The pack was not installed", error)),
        });
    }

    pub(super) fn uninstall(&mut self, path: &Path) {
        match library::remove(path) {
            Ok(()) => self
                .home()
                .library
                .entries
                .retain(|entry| entry.origin != Origin::Installed(path.to_owned())),
            Err(error) => self.prompt = Some(Prompt::Failed("The pack was not removed", error)),
        }
    }

    pub(super) fn with_pack(
        &mut self,
        origin: Origin,
        then: impl FnOnce(&mut Self, Pack) + Send + 'static,
    ) {
        self.load("The pack was not opened", move || origin.open(), then);
    }

    pub(super) fn play_from_library(&mut self, origin: Origin, level: usize) {
        let guests = self.home().guests;
        self.with_pack(origin, move |app, pack| app.play_pack(pack, level, guests));
    }

    pub(super) fn exhibit(&mut self, origin: Origin, level: usize, exhibit: Exhibit) {
        self.with_pack(origin, move |app, pack| {
            app.campaign = Campaign::exhibiting(Arc::new(pack), level, exhibit);
            app.viewing.camera.fit();
        });
    }

    /// The campaign lies over the present screen, to which it returns.
    pub fn play_pack(&mut self, pack: Pack, level: usize, guests: u8) {
        self.host.seed = self.host.seed.wrapping_add(1_000);
        self.campaign = Campaign::new(
            Arc::new(pack),
            level,
            MatchOptions { seed: self.host.seed, guests, ..MatchOptions::default() },
        );
        if let Some((campaign, data)) = self.campaign.as_mut().zip(self.host.data_folder.as_deref())
        {
            campaign.high_score = Progress::load(data, &campaign.pack.id()).best_score;
        }
        self.viewing.camera.fit();
    }

    /// The campaign's, or else the editor's.
    pub(super) fn shown_level(&self) -> bankshot_levels::AnyLevel {
        if let Some(lan) = &self.lan {
            return lan.level.clone();
        }
        self.campaign.as_ref().map_or_else(
            || self.workspace.document().level_of_any_game(),
            |it| it.level().opened.level.clone(),
        )
    }

    pub(super) fn campaign_screen(&mut self, ui: &mut Ui, waits: bool) {
        let Some(campaign) = &mut self.campaign else { return };
        let news = campaign.ui(ui, &mut self.viewing, waits);
        self.heed(news);
    }

    pub(super) fn end_campaign(&mut self) {
        self.heed(self.campaign.as_ref().and_then(Campaign::unfinished));
        self.campaign = None;
        self.viewing.camera.fit();
    }

    fn heed(&mut self, news: Option<News>) {
        match (news, &self.campaign) {
            // A designer's trial of a pack sets no records.
            (Some(News::Played { level, ticks, level_score, score }), Some(campaign))
                if self.screen == Screen::Home && campaign.is_played() =>
            {
                self.record(&campaign.pack.id(), |progress| {
                    progress.add(&LevelKey::of(&level), ticks, level_score, score)
                });
            }
            (Some(News::Options), _) => self.prompt = Some(Prompt::Options),
            (Some(News::Quit), _) => self.end_campaign(),
            _ => {}
        }
    }

    fn record(&mut self, pack_id: &str, change: impl FnOnce(&mut Progress)) {
        match self.host.data_folder.as_deref().map(|data| Progress::update(data, pack_id, change)) {
            Some(Ok(progress)) => {
                let entries = self.home.iter_mut().flat_map(|home| &mut home.library.entries);
                let summaries = entries.filter_map(|entry| entry.summary.as_mut().ok());
                summaries
                    .filter(|it| it.id == pack_id)
                    .for_each(|it| it.progress = progress.clone());
            }
            Some(Err(error)) => {
                self.prompt = Some(Prompt::Failed("Your progress was not saved", error))
            }
            None => {}
        }
    }

    /// Devices are opened when a game first needs them.
    fn uses_devices(&self) -> bool {
        let is_wanted = self.campaign.is_some()
            || self.lan.is_some()
            || self.workspace.playtest().is_some()
            || matches!(self.prompt, Some(Prompt::Options));
        is_wanted && self.host.has_devices
    }

    pub(super) fn poll_pads(&mut self) {
        if self.uses_devices() {
            self.viewing.pads = self.pads.get_or_insert_with(Pads::open).poll();
            if !self.viewing.pads.is_empty() {
                // A gamepad sends the window no events.
                self.ctx.request_repaint_after_secs(0.03);
            }
        }
    }

    pub(super) fn make_sounds(&mut self) {
        let of_lan = self.lan.as_mut().and_then(|it| it.game.as_mut()).map(|it| it.take_sounds());
        let of_playtest =
            of_lan.or_else(|| self.workspace.playtest_mut().map(|it| it.take_sounds()));
        let sounds =
            self.campaign.as_mut().map(Campaign::take_sounds).or(of_playtest).unwrap_or_default();
        let has_music = self.lan.is_some()
            || self.campaign.as_ref().is_some_and(Campaign::is_under_way)
            || matches!(self.prompt, Some(Prompt::Options));
        let volumes = self.viewing.options.volumes;
        if self.uses_devices() {
            self.speakers.get_or_insert_with(Speakers::open);
        }
        if let Some(speakers) = &self.speakers {
            speakers.play(
                self.lan
                    .as_ref()
                    .map(|it| crate::games::Manner::of(&it.level))
                    .or(self.campaign.as_ref().map(Campaign::manner))
                    .map_or(Tune::March, |it| it.tune),
                Volumes { music: volumes.music * f32::from(has_music), ..volumes },
                sounds,
            );
        }
    }
}
