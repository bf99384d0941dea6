//! The window: menus, files and questions around one workspace.

mod bars;
mod commands;
mod dialog;
mod files;
mod preferences;
mod prompts;
mod theme;
pub mod window;
pub mod workspace;

pub use dialog::Dialogs;
pub use workspace::Workspace;

use std::any::Any;
use std::path::PathBuf;

use egui::{Context, Event, Ui, ViewportCommand};

use self::dialog::Dialog;
use self::files::Leave;
use self::preferences::Preferences;
use self::prompts::Prompt;
use self::workspace::AnyWorkspace;
use crate::debug::Overlays;
use crate::debug::probe::Probe;
use crate::draw::Camera;
use crate::games::Presented;
use crate::workbench::layout::{Layout, Pane};

pub struct App {
    workspace: Box<dyn AnyWorkspace>,
    pub viewing: Viewing,
    host: Host,
    /// As they were last loaded or saved.
    preferences: Preferences,
    dialog: Option<Dialog>,
    /// Where the next dialog starts.
    folder: PathBuf,
    prompt: Option<Prompt>,
    /// What follows the save that is under way.
    after_save: Option<Leave>,
    /// Nothing stands in the way of closing the window.
    quitting: bool,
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
    pub probe: Probe,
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
        Self {
            folder: files::folder_of(workspace.document().origin().unwrap_or("untitled".as_ref())),
            workspace,
            viewing: Viewing { camera, overlays, grid: true, probe, workbench: true, panes },
            host,
            preferences,
            dialog: None,
            prompt: None,
            after_save: None,
            quitting: false,
            typing: false,
            title: String::new(),
            ctx: ctx.clone(),
        }
    }

    /// Starts the level as a player meets it, unless a replay of it is already playing.
    pub fn play(&mut self) {
        if self.workspace.playtest().is_none() {
            (self.viewing.overlays, self.viewing.workbench) = (Overlays::default(), false);
            self.workspace.play();
        }
    }

    /// The workspace, if its level is of this game.
    pub fn workspace<C: Presented>(&self) -> Option<&Workspace<C>> {
        (&*self.workspace as &dyn Any).downcast_ref()
    }

    fn is_asking(&self) -> bool {
        self.prompt.is_some() || self.dialog.is_some()
    }

    fn remember_layout(&mut self) {
        let settled =
            Layout::of(&self.viewing.panes).filter(|_| !self.ctx.input(|it| it.pointer.any_down()));
        if let Some(layout) = settled.filter(|layout| *layout != self.preferences.layout) {
            self.preferences.layout = layout;
            if let Some(Err(error)) =
                self.host.settings_file.as_deref().map(|it| self.preferences.save(it))
            {
                self.workspace.hand_mut().message = Some(error.to_string());
            }
        }
    }

    fn retitle(&mut self) {
        let document = self.workspace.document();
        let mark = if document.is_unsaved() { " *" } else { "" };
        let title = format!("{}{mark} - Bankshot", crate::cli::inert(document.name()));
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
            self.leave(Leave::Quit);
            if !self.quitting {
                ctx.send_viewport_cmd(ViewportCommand::CancelClose);
                ctx.send_viewport_cmd(ViewportCommand::Focus);
            }
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let (was_asking, had_prompt) = (self.is_asking(), self.prompt.is_some());
        if !was_asking {
            self.obey_shortcuts();
            if let Some(path) = ui.input(|it| Some(it.raw.dropped_files.first()?.path().to_owned()))
            {
                self.leave(Leave::OpenFile(path));
            }
        }
        let lost_focus = ui.input(|input| input.events.contains(&Event::WindowFocused(false)));
        if (lost_focus || self.is_asking())
            && let Some(playtest) = self.workspace.playtest_mut()
        {
            playtest.interrupt();
        }
        self.top_bar(ui);
        self.status_bar(ui);
        self.workspace.ui(ui, &mut self.viewing);
        self.show_dialog();
        self.show_prompt(had_prompt);
        self.retitle();
        self.remember_layout();
        self.typing = self.ctx.text_edit_focused() || self.ctx.any_popup_open();
    }
}
