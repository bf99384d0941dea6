//! Drives the whole app with pointer and keys, as a person does.

use std::path::Path;

use bankshot::app::{App, Host, Workspace, workspace};
use bankshot::edit::AnyDocument;
use bankshot_levels::arena::{ArenaLevel, Piece};
use bankshot_levels::file::Opened;
use bankshot_runtime::games::arena::Arena;
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::kittest::Queryable as _;
use egui_kittest::{Harness, HarnessBuilder};
use glam::Vec2;

pub const CTRL: Modifiers = Modifiers::COMMAND;

pub struct Window(pub Harness<'static, App>);

impl Window {
    pub fn showing(text: &str) -> Self {
        Self::built(Harness::builder().with_step_dt(1.0 / 60.0), text, Host::default())
    }

    pub fn opening(path: &Path) -> Self {
        Self::of(
            Harness::builder().with_step_dt(1.0 / 60.0),
            workspace::open(path).unwrap()(),
            Host::default(),
        )
    }

    pub fn built(builder: HarnessBuilder<App>, text: &str, host: Host) -> Self {
        Self::of(builder, workspace::of(Opened::from_text(text).unwrap(), None), host)
    }

    fn of(
        builder: HarnessBuilder<App>,
        workspace: Box<dyn workspace::AnyWorkspace>,
        host: Host,
    ) -> Self {
        let app = |creation: &mut eframe::CreationContext<'_>| {
            App::new(&creation.egui_ctx, workspace, host)
        };
        // Tall enough for every setting to be in view.
        let mut window = Self(builder.with_size([1440.0, 2400.0]).build_eframe(app));
        window.frames(3);
        window
    }

    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.0.step();
            // A person too waits for a file to be read or written, and for a seek.
            while self.0.state().is_busy() {
                std::thread::sleep(std::time::Duration::from_millis(2));
                self.0.step();
            }
        }
    }

    /// Events that all arrive in one frame.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.0.input_mut().events.extend(events);
        self.frames(1);
    }

    pub fn workspace(&self) -> &Workspace<ArenaLevel> {
        self.0.state().workspace().unwrap()
    }

    pub fn document(&self) -> &dyn AnyDocument {
        &self.workspace().desk.document
    }

    pub fn level(&self) -> &ArenaLevel {
        self.workspace().desk.document.content()
    }

    pub fn selected(&self) -> &Piece {
        self.level().piece(self.workspace().desk.hand.selection.first().unwrap()).unwrap()
    }

    pub fn arena(&self) -> &Arena {
        &self.workspace().playtest.as_ref().unwrap().showing.game
    }

    pub fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    pub fn click(&mut self, label: &str) {
        self.0.get_all_by_label(label).last().unwrap().click();
        self.frames(3);
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.frames(3);
    }

    pub fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    /// Types into the number that has this label.
    pub fn enter(&mut self, label: &str, text: &str) {
        self.0.get_by_role_and_label(Role::SpinButton, label).focus();
        self.type_over(text);
    }

    pub fn type_over(&mut self, text: &str) {
        self.frames(2);
        self.press(CTRL, Key::A);
        self.send([Event::Text(text.to_owned())]);
        self.key(Key::Enter);
    }

    /// Until another thread has made it so.
    pub fn wait_until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) {
        for _ in 0..4_000 {
            if is_so(self) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(5));
            self.frames(1);
        }
        panic!("{what} never appeared");
    }

    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |window| window.shows(text));
    }

    /// Until the problems and the threat map have caught up with the level.
    pub fn settle(&mut self) {
        self.wait_until("the survey", |window| window.workspace().editor.is_up_to_date());
        self.frames(2);
    }

    /// Picks a file in the dialog's folder.
    pub fn pick_file(&mut self, name: &str) {
        let entry = format!("🗋 {name}");
        self.wait_for(&entry);
        self.0.get_by_label_contains(&entry).click();
        self.frames(2);
        self.click("🗀  Open");
    }

    pub fn on_screen(&self, point: impl Into<Vec2>) -> Pos2 {
        self.0.state().viewing.camera.view().to_screen(point.into())
    }

    pub fn point_at(&mut self, point: impl Into<Vec2>) {
        self.send([Event::PointerMoved(self.on_screen(point))]);
    }

    pub fn button(&self, button: PointerButton, point: (f32, f32), pressed: bool) -> Event {
        Event::PointerButton {
            pos: self.on_screen(point),
            button,
            pressed,
            modifiers: Modifiers::NONE,
        }
    }

    pub fn drag_with(&mut self, button: PointerButton, path: &[(f32, f32)]) {
        self.point_at(path[0]);
        self.send([self.button(button, path[0], true)]);
        path[1..].iter().for_each(|point| self.point_at(*point));
        self.send([self.button(button, path[path.len() - 1], false)]);
        self.frames(1);
    }

    /// Through points of the board. One point is a click.
    pub fn drag(&mut self, path: &[(f32, f32)]) {
        self.drag_with(PointerButton::Primary, path);
    }
}

pub fn key_event(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: Modifiers::NONE }
}
