//! The app in a 1440 x 900 window, from the interface's pass to its triangles.

use bankshot::app::workspace::AnyWorkspace;
use bankshot::app::{App, Host};
use cpu_time::ThreadTime;
use eframe::App as _;
use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect};

pub fn key_event(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: Modifiers::NONE }
}

pub fn command(key: Key) -> Event {
    Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    }
}

pub fn press(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

pub struct Window {
    ctx: Context,
    pub app: App,
    frames: u32,
    /// The milliseconds of each frame since it was last emptied.
    pub times: Vec<f64>,
    labels: Vec<(String, Pos2)>,
}

impl Window {
    pub fn new(workspace: Box<dyn AnyWorkspace>, host: Host) -> Self {
        let ctx = Context::default();
        Self { app: App::new(&ctx, workspace, host), ctx, frames: 0, times: vec![], labels: vec![] }
    }

    pub fn frame(&mut self, mut events: Vec<Event>) {
        self.frames += 1;
        // A match pauses soon after it is decided, which would flatter the figures.
        if self.app.any_workspace().playtest().is_some_and(|it| it.clock().paused) {
            events.push(key_event(Key::P, true));
        }
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, egui::vec2(1440.0, 900.0))),
            time: Some(f64::from(self.frames) / 60.0),
            events,
            ..RawInput::default()
        };
        let start = ThreadTime::now();
        let mut output =
            self.ctx.run_ui(input, |ui| self.app.ui(ui, &mut eframe::Frame::_new_kittest()));
        std::hint::black_box(self.ctx.tessellate(std::mem::take(&mut output.shapes), 1.0));
        output.textures_delta.clear();
        self.times.push(start.elapsed().as_secs_f64() * 1e3);
        let labelled = |node: &egui::accesskit::Node| {
            let middle = node
                .bounds()
                .map(|it| egui::pos2((it.x0 + it.x1) as f32, (it.y0 + it.y1) as f32) / 2.0);
            Some((node.label()?.to_owned(), middle?))
        };
        let nodes = output.platform_output.accesskit_update.iter().flat_map(|it| &it.nodes);
        self.labels = nodes.filter_map(|(_, node)| labelled(node)).collect();
    }

    /// Of the last widget whose label starts so. The frame that it takes is not counted.
    pub fn place_of(&mut self, label: &str) -> Option<Pos2> {
        self.ctx.enable_accesskit();
        self.frame(vec![]);
        self.ctx.disable_accesskit();
        self.times.pop();
        let found = self.labels.iter().filter(|(it, _)| it.starts_with(label)).map(|it| it.1);
        found.max_by(|a, b| a.y.total_cmp(&b.y))
    }

    pub fn measure(&mut self, what: &str, events: impl Fn(f32) -> Vec<Event>) {
        self.times.clear();
        (0..600).for_each(|frame| self.frame(events(frame as f32)));
        self.times.sort_by(f64::total_cmp);
        println!(
            "  {what:<28}median {:5.2} ms, 99th percentile {:5.2} ms",
            self.times[300], self.times[594]
        );
    }

    pub fn tap(&mut self, key: Key) {
        self.frame(vec![key_event(key, true), key_event(key, false)]);
    }

    pub fn click(&mut self, pos: Pos2) {
        self.frame(vec![Event::PointerMoved(pos)]);
        self.frame(vec![press(pos, true), press(pos, false)]);
    }
}
