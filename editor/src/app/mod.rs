//! The window: menus, files and questions around one workspace.

mod bars;
mod commands;
mod dialog;
mod files;
mod prompts;
mod theme;
pub mod window;
mod workspace;

pub use dialog::Dialogs;
pub use workspace::Workspace;

use std::any::Any;
use std::path::PathBuf;

use bankshot_levels::file::Opened;
use egui::{Context, Event, Ui, ViewportCommand};

use self::dialog::Dialog;
use self::files::Leave;
use self::prompts::Prompt;
use self::workspace::AnyWorkspace;
use crate::debug::Overlays;
use crate::draw::Camera;
use crate::games::Presented;

pub struct App {
    workspace: Box<dyn AnyWorkspace>,
    pub viewing: Viewing,
    dialogs: Dialogs,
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
#[derive(Clone, Copy, Debug)]
pub struct Viewing {
    pub camera: Camera,
    pub overlays: Overlays,
    pub grid: bool,
}

impl App {
    /// `origin` is the file that `opened` came from.
    pub fn new(ctx: &Context, opened: Opened, origin: Option<PathBuf>, dialogs: Dialogs) -> Self {
        theme::install(ctx);
        let overlays = Overlays { sat: true, rays: true, ..Overlays::default() };
        Self {
            folder: files::folder_of(origin.as_deref().unwrap_or("untitled".as_ref())),
            workspace: workspace::of(opened, origin),
            viewing: Viewing { camera: Camera::default(), overlays, grid: true },
            dialogs,
            dialog: None,
            prompt: None,
            after_save: None,
            quitting: false,
            typing: false,
            title: String::new(),
            ctx: ctx.clone(),
        }
    }

    /// Starts the level as a player meets it, with no overlays.
    pub fn play(&mut self) {
        self.viewing.overlays = Overlays::default();
        self.workspace.play();
    }

    /// The workspace, if its level is of this game.
    pub fn workspace<C: Presented>(&self) -> Option<&Workspace<C>> {
        (&*self.workspace as &dyn Any).downcast_ref()
    }

    fn is_asking(&self) -> bool {
        self.prompt.is_some() || self.dialog.is_some()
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
        let was_asking = self.is_asking();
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
        self.show_prompt();
        self.retitle();
        self.typing = self.ctx.egui_wants_keyboard_input() || self.ctx.any_popup_open();
    }
}
