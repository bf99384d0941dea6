use std::path::PathBuf;

use bankshot_levels::file::Opened;

use super::{App, Dialogs, dialog};

/// Shows the app until it is closed. `origin` is the file that `opened` came from.
pub fn run(opened: Opened, origin: Option<PathBuf>, start: fn(&mut App)) -> eframe::Result {
    dialog::listen_for_missing_dialogs();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("bankshot")
        .with_title("Bankshot")
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([860.0, 520.0]);
    eframe::run_native(
        "Bankshot",
        eframe::NativeOptions { viewport, ..Default::default() },
        Box::new(move |creation| {
            let mut app = App::new(&creation.egui_ctx, opened, origin, Dialogs::Desktop);
            start(&mut app);
            Ok(Box::new(app))
        }),
    )
}
