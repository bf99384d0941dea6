//! Choosing a file: in the desktop's dialog, or in our own where the desktop has none.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use egui::{Context, Modal};
use egui_file_dialog::{DialogState, FileDialog};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialogs {
    Desktop,
    #[default]
    InApp,
}

/// What to ask for.
#[derive(Clone, Debug)]
pub struct Request {
    pub title: &'static str,
    /// What the files are called, and their extensions.
    pub filter: (&'static str, &'static [&'static str]),
    pub folder: PathBuf,
    /// A name to offer, when saving.
    pub file_name: Option<String>,
    pub then: fn(&mut super::App, PathBuf),
}

pub struct Dialog {
    pub request: Request,
    shown: Shown,
}

enum Shown {
    Desktop(Receiver<Option<PathBuf>>),
    InApp(Box<FileDialog>),
}

pub enum Answer {
    Waiting,
    Cancelled,
    Chosen(PathBuf),
}

impl Dialog {
    pub fn open(ctx: &Context, request: Request, dialogs: Dialogs) -> Self {
        let in_app = dialogs == Dialogs::InApp || DESKTOP_HAS_NONE.load(Ordering::SeqCst);
        let shown = if in_app { in_app_dialog(&request) } else { desktop_dialog(ctx, &request) };
        Self { request, shown }
    }

    pub fn show(&mut self, ctx: &Context) -> Answer {
        match &mut self.shown {
            Shown::InApp(dialog) => match dialog.update(ctx).state() {
                DialogState::Open => Answer::Waiting,
                DialogState::Picked(path) => Answer::Chosen(path.clone()),
                _ => Answer::Cancelled,
            },
            Shown::Desktop(answer) => match answer.try_recv() {
                Ok(Some(path)) => Answer::Chosen(path),
                Err(TryRecvError::Empty) => {
                    let waiting = Modal::new("waiting".into()).show(ctx, |ui| {
                        ui.label("Choose a file in the desktop's dialog.");
                        ui.button("Use Bankshot's own dialog").clicked()
                    });
                    if waiting.inner {
                        self.shown = in_app_dialog(&self.request);
                    }
                    Answer::Waiting
                }
                _ if DESKTOP_HAS_NONE.load(Ordering::SeqCst) => {
                    self.shown = in_app_dialog(&self.request);
                    ctx.request_repaint();
                    Answer::Waiting
                }
                _ => Answer::Cancelled,
            },
        }
    }
}

fn desktop_dialog(ctx: &Context, request: &Request) -> Shown {
    let mut dialog =
        rfd::AsyncFileDialog::new().set_title(request.title).set_directory(&request.folder);
    if let (kind, extensions @ [_, ..]) = request.filter {
        dialog = dialog.add_filter(kind, extensions);
    }
    let choice: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match &request.file_name {
        Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
        None => Box::pin(dialog.pick_file()),
    };
    let ((sender, answer), ctx) = (mpsc::channel(), ctx.clone());
    std::thread::spawn(move || {
        // Nobody listens any more if the in-app dialog has taken over.
        _ = sender.send(pollster::block_on(choice).map(PathBuf::from));
        ctx.request_repaint();
    });
    Shown::Desktop(answer)
}

fn in_app_dialog(request: &Request) -> Shown {
    let (kind, extensions) = request.filter;
    let mut dialog = FileDialog::new()
        .title(request.title)
        .anchor(egui::Align2::CENTER_CENTER, egui::Vec2::ZERO)
        .default_size([720.0, 420.0])
        .allow_path_edit_to_save_file_without_extension(true)
        .initial_directory(request.folder.clone());
    if let Some(name) = &request.file_name {
        dialog = dialog.default_file_name(name);
        dialog.save_file();
    } else {
        dialog =
            dialog.add_file_filter_extensions(kind, extensions.into()).default_file_filter(kind);
        dialog.pick_file();
    }
    Shown::InApp(Box::new(dialog))
}

static DESKTOP_HAS_NONE: AtomicBool = AtomicBool::new(false);

/// With no portal and no zenity, rfd answers just as it does for Cancel. Only its log tells them apart.
pub fn listen_for_missing_dialogs() {
    struct Listener;

    impl log::Log for Listener {
        fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
            metadata.target() == "rfd::backend::xdg_desktop_portal"
        }

        fn log(&self, record: &log::Record<'_>) {
            DESKTOP_HAS_NONE.fetch_or(self.enabled(record.metadata()), Ordering::SeqCst);
        }

        fn flush(&self) {}
    }

    if log::set_logger(&Listener).is_ok() {
        log::set_max_level(log::LevelFilter::Error);
    }
}
