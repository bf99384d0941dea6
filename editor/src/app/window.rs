use super::workspace::AnyWorkspace;
use super::{App, Dialogs, Host, dialog, preferences};

/// Shows the app until it is closed.
pub fn run(
    workspace: Box<dyn AnyWorkspace>,
    start: impl FnOnce(&mut App) + 'static,
) -> eframe::Result {
    dialog::listen_for_missing_dialogs();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("bankshot")
        .with_icon(
            eframe::icon_data::from_png_bytes(include_bytes!("../../packaging/bankshot.png"))
                .unwrap_or_default(),
        )
        .with_title("Bankshot")
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([860.0, 520.0]);
    eframe::run_native(
        "Bankshot",
        eframe::NativeOptions { viewport, ..Default::default() },
        Box::new(move |creation| {
            let host = Host {
                dialogs: Dialogs::Desktop,
                settings_file: preferences::usual_path(),
                data_folder: crate::library::usual_folder(),
                has_devices: true,
                seed: std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            };
            let mut app = App::new(&creation.egui_ctx, workspace, host);
            start(&mut app);
            Ok(Box::new(app))
        }),
    )
}
