//! The window: menus, files and questions around one workspace.

mod bars;
mod commands;
mod dialog;
mod errand;
mod files;
mod finder;
mod home;
mod network;
mod options_form;
mod packs;
mod playing;
mod preferences;
mod prompts;
mod recovery;
mod reload;
mod shortcuts;
mod tabs;
mod theme;
pub mod window;
pub mod workspace;

pub use dialog::Dialogs;
pub use files::Opening;
pub use workspace::Workspace;

use std::any::Any;
use std::path::PathBuf;

use egui::{Context, Event, Ui, ViewportCommand};

use self::dialog::Dialog;
use self::files::Leave;
use self::preferences::Preferences;
use self::prompts::Prompt;
use self::workspace::AnyWorkspace;
use crate::campaign::Campaign;
use crate::debug::Overlays;
use crate::debug::probe::Probe;
use crate::draw::{Camera, Thumbnails};
use crate::edit::pack::PackDesk;
use crate::games::Presented;
use crate::play::options::Options;
use crate::play::pads::{Pad, Pads};
use crate::sound::Speakers;
use crate::workbench::layout::{Layout, Pane};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Home,
    Editor,
    Pack,
}

pub struct App {
    pub screen: Screen,
    /// It fills the window while it lasts.
    pub campaign: Option<Campaign>,
    /// So does this.
    pub lan: Option<crate::lan::Lan>,
    doorway: Option<crate::lan::Doorway>,
    errands: Vec<errand::Errand>,
    /// The pack that is being edited, to which any level in the editor then belongs.
    pub pack: Option<PackDesk>,
    home: Option<home::Home>,
    thumbnails: Thumbnails,
    options_form: options_form::OptionsForm,
    pads: Option<Pads>,
    speakers: Option<Speakers>,
    keeper: Option<recovery::Keeper>,
    /// The work that is being offered for recovery.
    abandoned: Option<recovery::Claim>,
    workspace: Box<dyn AnyWorkspace>,
    /// The other tabs from left to right, and where among them the one in front belongs.
    behind: Vec<tabs::Tab>,
    place: usize,
    watch: Option<reload::Watch>,
    finder: Option<finder::Finder>,
    pub viewing: Viewing,
    host: Host,
    preferences: Preferences,
    /// As they were last loaded or saved.
    stored_preferences: Preferences,
    dialog: Option<Dialog>,
    /// Where the next dialog starts.
    pub folder: PathBuf,
    prompt: Option<Prompt>,
    /// What follows the save that is under way.
    after_save: Option<Leave>,
    /// Nothing stands in the way of closing the window.
    quitting: bool,
    /// The window was asked to close while a file was being written.
    wants_to_quit: bool,
    /// Where Tab goes on from when nothing has the focus.
    last_focus: Option<egui::Id>,
    /// A field had the keyboard when the last frame ended.
    typing: bool,
    title: String,
    ctx: Context,
}

/// How the level is looked at. None of it is part of the document.
#[derive(Clone, Debug)]
pub struct Viewing {
    pub camera: Camera,
    pub overlays: Overlays,
    pub grid: bool,
    pub threat: bool,
    pub lab: bool,
    pub probe: Probe,
    pub options: Options,
    pub pads: Vec<Pad>,
    /// A playtest has its panes round it.
    pub workbench: bool,
    pub panes: egui_tiles::Tree<Pane>,
}

/// What the app needs from the machine that it runs on.
#[derive(Clone, Debug, Default)]
pub struct Host {
    pub dialogs: Dialogs,
    /// With none, nothing is remembered.
    pub settings_file: Option<PathBuf>,
    /// For installed packs and progress.
    pub data_folder: Option<PathBuf>,
    /// Sound and gamepads may be opened.
    pub has_devices: bool,
    /// Campaigns draw their luck from it.
    pub seed: u64,
}

impl App {
    pub fn new(ctx: &Context, mut workspace: Box<dyn AnyWorkspace>, mut host: Host) -> Self {
        theme::install(ctx);
        let loaded = host.settings_file.as_deref().map(Preferences::load).transpose();
        if let Err(error) = &loaded {
            // Saving would replace a file that someone may want to mend.
            (workspace.hand_mut().message, host.settings_file) = (Some(error.to_string()), None);
        }
        let mut preferences = loaded.ok().flatten().unwrap_or_default();
        let panes = preferences.layout.tree();
        preferences.layout = Layout::of(&panes).unwrap_or_default();
        let overlays = Overlays { sat: true, rays: true, ..Overlays::default() };
        let (camera, probe) = Default::default();
        let mut app = Self {
            keeper: host.data_folder.as_deref().map(|data| recovery::Keeper::new(data, None)),
            abandoned: None,
            behind: Vec::new(),
            place: 0,
            watch: None,
            finder: None,
            folder: files::folder_of(workspace.document().origin().unwrap_or("untitled".as_ref())),
            workspace,
            viewing: Viewing {
                camera,
                overlays,
                grid: true,
                threat: false,
                lab: false,
                probe,
                workbench: true,
                panes,
                options: preferences.options.clone(),
                pads: Vec::new(),
            },
            screen: Screen::Editor,
            campaign: None,
            lan: None,
            doorway: None,
            errands: Vec::new(),
            pack: None,
            home: None,
            thumbnails: Thumbnails::default(),
            options_form: Default::default(),
            pads: None,
            speakers: None,
            stored_preferences: preferences.clone(),
            host,
            preferences,
            dialog: None,
            prompt: None,
            after_save: None,
            quitting: false,
            wants_to_quit: false,
            last_focus: None,
            typing: false,
            title: String::new(),
            ctx: ctx.clone(),
        };
        app.offer_recovery();
        app
    }

    /// The workspace, if its level is of this game.
    pub fn workspace<C: Presented>(&self) -> Option<&Workspace<C>> {
        (&*self.workspace as &dyn Any).downcast_ref()
    }

    pub fn any_workspace(&self) -> &dyn AnyWorkspace {
        &*self.workspace
    }

    /// Whether something that was asked for is still under way.
    pub fn is_busy(&self) -> bool {
        self.has_errands() || self.workspace.playtest().is_some_and(|it| it.is_seeking())
    }

    fn is_asking(&self) -> bool {
        self.prompt.is_some()
            || self.dialog.is_some()
            || self.finder.is_some()
            || self.doorway.is_some()
            || self.is_waiting()
    }

    fn remember_preferences(&mut self) {
        if let Some(layout) = Layout::of(&self.viewing.panes) {
            self.preferences.layout = layout;
        }
        if self.preferences.options != self.viewing.options {
            self.preferences.options = self.viewing.options.clone();
        }
        if self.preferences != self.stored_preferences
            && !self.ctx.input(|it| it.pointer.any_down())
        {
            self.stored_preferences = self.preferences.clone();
            if let Some(Err(error)) = self
                .host
                .settings_file
                .as_deref()
                .map(|it| crate::json_file::write(it, &self.preferences))
            {
                self.workspace.hand_mut().message = Some(error.to_string());
            }
        }
    }

    pub fn is_unsaved(&self) -> bool {
        self.front().is_unsaved()
    }

    fn retitle(&mut self) {
        let mark = if self.is_unsaved() { " *" } else { "" };
        let title = match (&self.campaign, self.screen) {
            (Some(campaign), _) => {
                format!("{} - Bankshot", crate::cli::inert(&campaign.pack.about.name))
            }
            _ if self.lan.is_some() => "LAN game - Bankshot".to_owned(),
            (_, Screen::Home) => "Bankshot".to_owned(),
            _ => format!("{}{mark} - Bankshot", crate::cli::inert(self.front().name())),
        };
        if title != self.title {
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for App {
    /// Runs while the window is hidden too, when it can still be asked to close.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.quitting {
            self.wants_to_quit = self.is_writing();
            if !self.wants_to_quit {
                self.leave(Leave::Quit);
            }
            if !self.quitting {
                ctx.send_viewport_cmd(ViewportCommand::CancelClose);
                ctx.send_viewport_cmd(ViewportCommand::Focus);
            }
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.finish_errands();
        self.resume_tabbing();
        let (was_asking, had_prompt) = (self.is_asking(), self.prompt.is_some());
        if !was_asking {
            self.obey_shortcuts();
            if let Some(path) = ui
                .input(|it| Some(it.raw.dropped_files.first()?.path().to_owned()))
                .filter(|_| self.lan.is_none() && !self.is_asking())
            {
                if self.screen == Screen::Home {
                    self.install_or_open(path);
                } else {
                    self.leave(Leave::OpenFile(path));
                }
            }
        }
        let lost_focus = ui.input(|input| input.events.contains(&Event::WindowFocused(false)));
        if lost_focus || self.is_asking() {
            self.workspace.playtest_mut().into_iter().for_each(|playtest| playtest.interrupt());
            self.campaign.iter_mut().for_each(|campaign| campaign.game.interrupt());
            self.lan.iter_mut().flat_map(|lan| &mut lan.game).for_each(|game| game.interrupt());
        }
        self.poll_pads();
        // A game keeps its own look.
        let is_light =
            self.preferences.light_theme && self.campaign.is_none() && self.lan.is_none();
        let theme = if is_light { egui::Theme::Light } else { egui::Theme::Dark };
        if self.ctx.theme() != theme {
            self.ctx.set_theme(theme);
            ui.set_style(self.ctx.global_style());
        }
        if self.lan.is_some() {
            self.lan_screen(ui);
        } else if self.campaign.is_some() {
            self.campaign_screen(ui, self.is_asking() || !ui.input(|input| input.focused));
        } else {
            self.top_bar(ui);
            self.status_bar(ui);
            if self.screen != Screen::Home {
                self.tab_bar(ui);
            }
            match self.screen {
                Screen::Home => self.home_screen(ui),
                Screen::Editor => self.workspace.ui(ui, &mut self.viewing),
                Screen::Pack => self.pack_screen(ui),
            }
        }
        self.show_errand();
        self.show_doorway();
        self.show_dialog();
        self.show_prompt(had_prompt);
        self.show_finder();
        self.follow_the_disk();
        self.retitle();
        self.remember_preferences();
        self.make_sounds();
        self.keep_recovery_copy();
        self.last_focus = self.ctx.memory(|it| it.focused()).or(self.last_focus);
        self.typing = self.ctx.text_edit_focused() || self.ctx.any_popup_open();
    }
}
