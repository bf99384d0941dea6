//! The open documents. The one in front lies in the app's own fields, and the others wait here.

use std::mem::swap;
use std::path::Path;

use egui::{Button, Panel, ScrollArea, Ui};
use egui_phosphor::regular as icon;

use super::files::Leave;
use super::recovery::Keeper;
use super::workspace::{self, AnyWorkspace};
use super::{App, Screen};
use crate::draw::Camera;
use crate::edit::pack::PackDesk;
use crate::widgets::{icon_button, named};

pub struct Tab {
    workspace: Box<dyn AnyWorkspace>,
    pack: Option<PackDesk>,
    camera: Camera,
    keeper: Option<Keeper>,
}

/// A tab's contents, whether it is in front or not.
#[derive(Clone, Copy)]
pub struct Open<'a> {
    workspace: &'a dyn AnyWorkspace,
    pack: Option<&'a PackDesk>,
}

impl<'a> Open<'a> {
    /// Of the pack, or else of the level.
    pub fn name(self) -> &'a str {
        self.pack.map_or(self.workspace.document().name(), |desk| &desk.pack().about.name)
    }

    pub fn is_unsaved(self) -> bool {
        self.workspace.document().is_unsaved() || self.pack.is_some_and(PackDesk::is_unsaved)
    }

    /// Where Save writes.
    pub fn path(self) -> Option<&'a Path> {
        self.pack.map_or(self.workspace.document().path(), |desk| desk.folder.as_deref())
    }

    fn has_work(self) -> bool {
        self.is_unsaved() || self.workspace.has_unkept_tuning()
    }

    /// Nobody would miss it.
    fn is_untouched(self) -> bool {
        let document = self.workspace.document();
        self.pack.is_none()
            && document.origin().is_none()
            && document.redo_name().is_none()
            && !self.has_work()
    }
}

impl App {
    pub(super) fn front(&self) -> Open<'_> {
        Open { workspace: &*self.workspace, pack: self.pack.as_ref() }
    }

    /// From left to right.
    fn tabs(&self) -> impl Iterator<Item = Open<'_>> {
        let (left, right) = self.behind.split_at(self.place);
        fn open(tab: &Tab) -> Open<'_> {
            Open { workspace: &*tab.workspace, pack: tab.pack.as_ref() }
        }
        left.iter().map(open).chain([self.front()]).chain(right.iter().map(open))
    }

    pub fn tab_count(&self) -> usize {
        self.behind.len() + 1
    }

    /// The place of the tab that saves to a path.
    pub(super) fn tab_of(&self, path: &Path) -> Option<usize> {
        self.tabs().position(|tab| {
            tab.path().is_some_and(|it| same_file::is_same_file(it, path).unwrap_or(false))
        })
    }

    /// That of one behind, with work that quitting would lose.
    pub(super) fn other_tab_with_work(&self) -> Option<usize> {
        self.tabs().enumerate().position(|(place, tab)| place != self.place && tab.has_work())
    }

    /// Brings a tab to the front, and returns the one that was there.
    fn exchange(&mut self, mut tab: Tab) -> Tab {
        self.workspace.set_aside();
        self.copy_for_recovery_now();
        swap(&mut tab.workspace, &mut self.workspace);
        swap(&mut tab.pack, &mut self.pack);
        swap(&mut tab.camera, &mut self.viewing.camera);
        swap(&mut tab.keeper, &mut self.keeper);
        (self.campaign, self.screen) = (None, self.editor_screen());
        self.ctx.memory_mut(|memory| memory.stop_text_input());
        tab
    }

    fn new_tab(&self, workspace: Box<dyn AnyWorkspace>) -> Tab {
        let keeper = self.host.data_folder.as_deref().map(|data| Keeper::new(data, None));
        Tab { workspace, pack: None, camera: Camera::default(), keeper }
    }

    /// In a tab of its own.
    pub(super) fn show(&mut self, workspace: Box<dyn AnyWorkspace>) {
        self.settle_errands();
        let is_spare = self.front().is_untouched();
        let mut old = self.exchange(self.new_tab(workspace));
        if is_spare {
            // Such as what went wrong at the start.
            self.workspace.hand_mut().message = old.workspace.hand_mut().message.take();
        } else {
            self.behind.insert(self.place, old);
            self.place += 1;
        }
    }

    pub(super) fn switch_to(&mut self, place: usize) {
        self.settle_errands();
        if place != self.place && place < self.tab_count() {
            let tab = self.behind.remove(place - usize::from(place > self.place));
            let old = self.exchange(tab);
            self.behind.insert(self.place - usize::from(place < self.place), old);
            self.place = place;
        }
        (self.campaign, self.screen) = (None, self.editor_screen());
    }

    pub(super) fn cycle_tabs(&mut self, by: isize) {
        self.switch_to((self.place as isize + by).rem_euclid(self.tab_count() as isize) as usize);
    }

    /// Whatever work it holds.
    pub(super) fn close_tab(&mut self) {
        self.drop_recovery_copy();
        let was_last = self.behind.is_empty();
        self.place = self.place.min(self.behind.len().saturating_sub(1));
        let next = if was_last {
            self.new_tab(workspace::blank())
        } else {
            self.behind.remove(self.place)
        };
        self.exchange(next);
        if was_last {
            self.screen = Screen::Home;
        }
    }

    /// The pack, unless one of its levels is open.
    pub(super) fn editor_screen(&self) -> Screen {
        if self.pack.as_ref().is_some_and(|desk| desk.editing.is_none()) {
            Screen::Pack
        } else {
            Screen::Editor
        }
    }

    pub(super) fn tab_bar(&mut self, ui: &mut Ui) {
        let mut wish = None;
        let row = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (place, tab) in self.tabs().enumerate() {
                let name: String = tab.name().chars().take(32).collect();
                let sign = if tab.pack.is_some() { icon::STACK } else { icon::FILE };
                let title = if tab.is_unsaved() { format!("{name} *") } else { name.clone() };
                let button = named(
                    ui.add(Button::selectable(place == self.place, (sign, title))),
                    &format!("Tab {name}"),
                );
                let button = button
                    .on_hover_text(tab.path().map_or("No file yet".into(), Path::to_string_lossy));
                let closes = icon_button(ui, icon::X, &format!("Close {name}")).clicked()
                    || button.middle_clicked();
                wish = (closes || button.clicked()).then_some((place, closes)).or(wish);
                ui.add_space(8.0);
            }
        };
        Panel::top("tabs")
            .show(ui, |ui| ScrollArea::horizontal().show(ui, |ui| ui.horizontal(row)));
        if let Some((place, closes)) = wish {
            self.switch_to(place);
            if closes {
                self.leave(Leave::Close);
            }
        }
    }
}
