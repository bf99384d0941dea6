//! Every command, declared once. Menus, the toolbar, shortcuts and their list all come from here.

use bankshot_runtime::Ticks;
use bankshot_runtime::lab::Skill;
use bankshot_runtime::replay::Standing;
use egui::{Key, KeyboardShortcut, Modifiers};
use egui_phosphor::regular as icon;

use super::files::Leave;
use super::prompts::Prompt;
use super::{App, Screen};
use crate::edit::Tool;
use crate::edit::pack::PackDesk;
use crate::play::AnyPlaytest;
use crate::workbench::Direction;
use crate::workbench::layout::Layout;

#[derive(Clone, Copy)]
pub struct Command {
    pub label: &'static str,
    pub icon: &'static str,
    /// The first is the one that menus show.
    pub shortcuts: &'static [KeyboardShortcut],
    pub enabled: fn(&App) -> bool,
    /// For a command that is a switch.
    pub is_on: fn(&App) -> bool,
    /// What it would act on now, to follow its label.
    pub object: fn(&App) -> Option<&str>,
    pub action: fn(&mut App),
}

/// `command!("Label", ICON, [CTRL + S], enabled, action)`, then any other fields.
macro_rules! command {
    ($label:literal, $icon:ident, [$($modifiers:ident + $key:ident),*], $enabled:expr, $action:expr
        $(, $field:ident: $value:expr)* $(,)?) => {
        Command { $($field: $value,)* ..Command {
            label: $label,
            icon: icon::$icon,
            shortcuts: &[$(KeyboardShortcut::new($modifiers, Key::$key)),*],
            enabled: $enabled,
            is_on: |_| false,
            object: |_| None,
            action: $action,
        } }
    };
}

mod editing;

pub use self::editing::TOOLS;
use self::editing::{ARROWS, CLIPBOARD, SELECTION, TOOL_OPTIONS, TURNS};

const BARE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

/// Anywhere but in a campaign or a LAN game.
fn always(app: &App) -> bool {
    app.campaign.is_none() && app.lan.is_none()
}

fn playing(app: &App) -> bool {
    always(app) && app.workspace.playtest().is_some()
}

pub fn paused(app: &App) -> bool {
    app.workspace.playtest().is_some_and(|it| it.clock().paused)
}

pub fn probing(app: &App) -> bool {
    app.workspace.hand().tool == Tool::Probe && (editing(app) || paused(app))
}

pub fn editing(app: &App) -> bool {
    always(app) && app.screen == Screen::Editor && !playing(app)
}

/// The pack, while its screen is the one that edits go to.
fn shown_pack(app: &App) -> Option<&PackDesk> {
    app.pack.as_ref().filter(|_| always(app) && app.screen == Screen::Pack)
}

fn undo_name(app: &App) -> Option<&str> {
    shown_pack(app).map_or(app.workspace.document().undo_name().filter(|_| editing(app)), |desk| {
        desk.history.undo_name()
    })
}

fn redo_name(app: &App) -> Option<&str> {
    shown_pack(app).map_or(app.workspace.document().redo_name().filter(|_| editing(app)), |desk| {
        desk.history.redo_name()
    })
}

fn travel(app: &mut App, direction: Direction) {
    let said = match direction {
        Direction::Back => undo_name(app).map(|it| format!("Undone: {it}")),
        Direction::Forward => redo_name(app).map(|it| format!("Redone: {it}")),
    };
    app.workspace.hand_mut().message = said;
    match (app.pack.as_mut().filter(|_| app.screen == Screen::Pack), direction) {
        (Some(desk), Direction::Back) => desk.history.undo(),
        (Some(desk), Direction::Forward) => desk.history.redo(),
        (None, Direction::Back) => app.workspace.document_mut().undo(),
        (None, Direction::Forward) => app.workspace.document_mut().redo(),
    }
}

fn in_playtest(app: &mut App, action: impl FnOnce(&mut dyn AnyPlaytest)) {
    if let Some(playtest) = app.workspace.playtest_mut() {
        action(playtest);
    }
}

pub const NEW: Command = command!("New", FILE, [CTRL + N], always, |app| app
    .leave(Leave::New(app.workspace.document().level_of_any_game().blank().into())));
const OPEN: Command =
    command!("Open…", FOLDER_OPEN, [CTRL + O], always, |app| app.leave(Leave::Open));
pub const FILE: &[Command] =
    &[NEW, OPEN, command!("Save", FLOPPY_DISK, [CTRL + S], always, App::save)];

pub const HOME: Command =
    command!("Home", HOUSE, [CTRL + H], |app| always(app) && app.screen != Screen::Home, |app| app
        .leave(Leave::Home));
pub const BACK_TO_PACK: Command = command!(
    "Back to the pack",
    SQUARES_FOUR,
    [CTRL + B],
    |app| always(app) && app.screen == Screen::Editor && app.pack.is_some(),
    |app| app.leave(Leave::BackToPack)
);
const EDITOR: Command = command!(
    "Editor",
    PENCIL_RULER,
    [CTRL + H],
    |app| always(app) && app.screen == Screen::Home,
    |app| app.screen = app.editor_screen()
);
const NEW_PACK: Command =
    command!("New pack", STACK_PLUS, [], always, |app| app.leave(Leave::NewPack));
const INSTALL: Command =
    command!("Install a pack…", DOWNLOAD_SIMPLE, [], |app| always(app) && !playing(app), |app| {
        app.ask_for_file(
            "Install a pack",
            ("Packs and levels", &super::files::PACKS),
            None,
            App::install,
        )
    });
const EXPORT: Command = command!(
    "Export the pack's zip…",
    FILE_ZIP,
    [],
    |app| always(app) && app.pack.is_some(),
    App::export_pack
);
const OPTIONS: Command =
    command!("Options", GEAR, [BARE + F10], |_| true, |app| app.prompt = Some(Prompt::Options));
const LAN: [Command; 2] = [
    command!("Join a LAN game…", USERS, [SHIFT + Num1], |app| app.lan.is_none(), |app| app
        .doorway =
        Some(crate::lan::Doorway::new(None))),
    command!(
        "Host a LAN game…",
        BROADCAST,
        [SHIFT + Num2],
        |app| app.lan.is_none(),
        App::offer_to_host
    ),
];
const FULL_SCREEN: Command = command!("Full screen", ARROWS_OUT, [BARE + F11], |_| true,
    |app| app.ctx.send_viewport_cmd(egui::ViewportCommand::Fullscreen(!is_full_screen(app))),
    is_on: is_full_screen);

fn is_full_screen(app: &App) -> bool {
    app.ctx.input(|input| input.viewport().fullscreen == Some(true))
}

/// The home screen's buttons.
pub const WAYS_IN: &[Command] = &[EDITOR, NEW_PACK, OPEN, INSTALL, LAN[0], LAN[1], OPTIONS];

const MORE_FILE: &[Command] = &[
    command!("Save As…", FLOPPY_DISK_BACK, [CTRL_SHIFT + S], always, App::save_as),
    command!(
        "Save replay…",
        FILM_STRIP,
        [CTRL + E],
        |app| app.workspace.playtest().is_some_and(|it| it.standing() == Standing::Simulated),
        App::save_replay
    ),
];

const QUIT: Command =
    command!("Quit", SIGN_OUT, [CTRL + Q], |_| true, |app| app.leave(Leave::Quit));

pub const HISTORY: &[Command] = &[
    command!("Undo", ARROW_U_UP_LEFT, [CTRL + Z], |app| undo_name(app).is_some(),
        |app| travel(app, Direction::Back), object: undo_name),
    command!("Redo", ARROW_U_UP_RIGHT, [CTRL_SHIFT + Z, CTRL + Y], |app| redo_name(app).is_some(),
        |app| travel(app, Direction::Forward), object: redo_name),
];

const TABS: &[Command] = &[
    command!("Next tab", CARET_DOUBLE_RIGHT, [CTRL + Tab, CTRL + PageDown], has_tabs, |app| app
        .cycle_tabs(1)),
    command!(
        "Previous tab",
        CARET_DOUBLE_LEFT,
        [CTRL_SHIFT + Tab, CTRL + PageUp],
        has_tabs,
        |app| app.cycle_tabs(-1)
    ),
    command!("Close tab", X, [CTRL + W], |app| always(app) && app.screen != Screen::Home, |app| {
        app.leave(Leave::Close)
    }),
];

fn has_tabs(app: &App) -> bool {
    always(app) && app.tab_count() > 1
}

pub const THREAT: Command = command!("Threat map", TARGET, [BARE + T], |app| editing(app) && app.workspace.hand().has_threat_map,
    |app| app.viewing.threat ^= true, is_on: |app| app.viewing.threat && app.workspace.hand().has_threat_map);
pub const LAB: Command = command!("Lab", FLASK, [BARE + F6], |app| editing(app) || shown_pack(app).is_some(), |app| app.viewing.lab ^= true, is_on: |app| app.viewing.lab);

fn can_hand_over(app: &App) -> bool {
    editing(app)
        || (playing(app)
            && app.workspace.playtest().is_some_and(|it| it.standing() == Standing::Simulated))
}

fn is_driven_by(app: &App, skill: Skill) -> bool {
    app.workspace.playtest().is_some_and(|it| it.stand_in() == Some(skill))
}

pub const STAND_INS: &[Command] = &[
    command!("Watch a novice play", ROBOT, [], can_hand_over, |app| app.workspace.hand_over(Skill::Novice), is_on: |app| is_driven_by(app, Skill::Novice)),
    command!("Watch an average player", ROBOT, [], can_hand_over, |app| app.workspace.hand_over(Skill::Average), is_on: |app| is_driven_by(app, Skill::Average)),
    command!("Watch an expert play", ROBOT, [], can_hand_over, |app| app.workspace.hand_over(Skill::Expert), is_on: |app| is_driven_by(app, Skill::Expert)),
];

pub const KEEP_WIN: Command =
    command!("Keep this win", SEAL_CHECK, [], |app| app.workspace.has_unkept_win(), |app| app
        .workspace
        .keep_win());

const LIGHT: Command = command!("Light theme", SUN, [], always,
    |app| app.preferences.light_theme ^= true, is_on: |app| app.preferences.light_theme);
pub const FINDER: Command =
    command!("Command palette", MAGNIFYING_GLASS, [CTRL + P], always, |app| app.finder =
        Some(Default::default()));

const ZOOM: &[Command] = &[
    command!("Zoom in", MAGNIFYING_GLASS_PLUS, [BARE + Plus, BARE + Equals], always, |app| {
        app.viewing.camera.zoom(1.5);
    }),
    command!("Zoom out", MAGNIFYING_GLASS_MINUS, [BARE + Minus], always, |app| {
        app.viewing.camera.zoom(1.0 / 1.5);
    }),
];

pub const VIEW: &[Command] = &[
    command!("Zoom to fit", CORNERS_OUT, [BARE + Num0], always, |app| app.viewing.camera.fit()),
    command!("Grid", GRID_FOUR, [CTRL + G], editing,
        |app| app.viewing.grid ^= true,
        is_on: |app| app.viewing.grid),
];

pub const OVERLAYS: &[Command] = &[
    command!("SAT overlay", INTERSECT_SQUARE, [BARE + F2], always,
        |app| app.viewing.overlays.sat ^= true,
        is_on: |app| app.viewing.overlays.sat),
    command!("Ray overlay", LINE_SEGMENTS, [BARE + F3], always,
        |app| app.viewing.overlays.rays ^= true,
        is_on: |app| app.viewing.overlays.rays),
];

pub const PLAY: Command = command!(
    "Play",
    PLAY,
    [BARE + F5],
    |app| always(app) && !playing(app) && app.editor_screen() == Screen::Editor,
    |app| {
        app.screen = Screen::Editor;
        app.workspace.play();
    }
);
const PLAY_HERE: Command =
    command!("Play from the pointer", MAP_PIN, [SHIFT + F5], editing, |app| app
        .workspace
        .play_from_pointer());
pub const STOP: Command =
    command!("Stop", STOP, [BARE + F5, BARE + Escape], playing, |app| app.leave(Leave::Stop));

pub const TRANSPORT: &[Command] = &[
    command!("Previous mark", SKIP_BACK, [CTRL + ArrowLeft], playing, |app| app
        .workspace
        .jump_to_mark(Direction::Back)),
    command!("Step back", CARET_LEFT, [BARE + Comma], playing, |app| in_playtest(app, |it| it
        .jump(it.now().saturating_sub(1)))),
    command!("Pause", PAUSE, [BARE + P], playing,
        |app| in_playtest(app, |it| it.clock_mut().paused ^= true),
        is_on: paused),
    command!("Step", CARET_RIGHT, [BARE + Period], playing, |app| in_playtest(app, |it| it.step())),
    command!("Next mark", SKIP_FORWARD, [CTRL + ArrowRight], playing, |app| app
        .workspace
        .jump_to_mark(Direction::Forward)),
    command!("Loop", REPEAT, [BARE + L], playing,
        |app| in_playtest(app, |it| it.toggle_loop()),
        is_on: |app| app.workspace.playtest().is_some_and(|it| it.is_looping())),
];

const ENDS: &[Command] = &[
    command!("Go to start", CARET_LINE_LEFT, [BARE + Home], playing, |app| in_playtest(
        app,
        |it| it.jump(0)
    )),
    command!("Go to end", CARET_LINE_RIGHT, [BARE + End], playing, |app| in_playtest(app, |it| it
        .jump(Ticks::MAX))),
];

pub const FORKS: &[Command] = &[
    command!("Restart", ARROW_COUNTER_CLOCKWISE, [CTRL + R], playing, |app| app.workspace.play()),
    command!(
        "Take over",
        JOYSTICK,
        [BARE + T],
        |app| app.workspace.playtest().is_some_and(|it| it.can_take_over()),
        |app| in_playtest(app, |it| it.take_over())
    ),
];

const KEEP: Command = command!(
    "Keep tuning",
    CHECK_FAT,
    [CTRL + K],
    |app| app.workspace.has_unkept_tuning(),
    |app| app.workspace.keep_tuning()
);

pub const PROBE: Command = command!("Ray probe", CROSSHAIR, [BARE + R],
    |app| editing(app) || paused(app),
    |app| app.workspace.hand_mut().tool = if probing(app) { Tool::Select } else { Tool::Probe },
    is_on: probing);

pub const WORKBENCH: Command = command!("Workbench", LAYOUT, [BARE + F4], always,
    |app| app.viewing.workbench ^= true,
    is_on: |app| app.viewing.workbench);

const RESET_LAYOUT: Command =
    command!("Reset the panes", SQUARES_FOUR, [], always, |app| app.viewing.panes =
        Layout::default().tree());

pub const SPEED: [Command; 2] = [
    command!("Slower", REWIND, [BARE + OpenBracket], playing, |app| {
        in_playtest(app, |it| it.clock_mut().shift(-1));
    }),
    command!("Faster", FAST_FORWARD, [BARE + CloseBracket], playing, |app| {
        in_playtest(app, |it| it.clock_mut().shift(1));
    }),
];

const HELP: &[Command] = &[
    FINDER,
    command!("Shortcuts", KEYBOARD, [BARE + F1], |_| true, |app| {
        app.prompt = Some(Prompt::Shortcuts);
    }),
];

/// Each menu, as groups of commands.
pub const MENUS: &[(&str, &[&[Command]])] = &[
    (
        "File",
        &[
            &[HOME, EDITOR, BACK_TO_PACK],
            FILE,
            MORE_FILE,
            TABS,
            &[NEW_PACK, EXPORT, INSTALL],
            &LAN,
            &[OPTIONS, QUIT],
        ],
    ),
    ("Edit", &[HISTORY, CLIPBOARD, SELECTION, TURNS]),
    ("Tools", &[TOOLS, &[PROBE], TOOL_OPTIONS]),
    (
        "View",
        &[ZOOM, VIEW, &[THREAT, LAB], OVERLAYS, &[WORKBENCH, RESET_LAYOUT, LIGHT, FULL_SCREEN]],
    ),
    (
        "Playtest",
        &[&[PLAY, PLAY_HERE, STOP], FORKS, STAND_INS, &[KEEP, KEEP_WIN], TRANSPORT, ENDS, &SPEED],
    ),
    ("Help", &[HELP]),
];

pub fn all() -> impl Iterator<Item = &'static Command> {
    MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten()).chain(ARROWS)
}

impl Command {
    pub fn title(&self, app: &App) -> String {
        match (self.object)(app) {
            Some(object) => format!("{} {}", self.label, object.to_lowercase()),
            None => self.label.to_owned(),
        }
    }
}
