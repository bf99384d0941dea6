//! Which levels of the chosen pack are proven beatable. A stored run is played through, never trusted.

use bankshot_levels::with_game;
use bankshot_runtime::lab::proof::{self, Standing};
use egui::Context;

use super::Origin;
use crate::lab::task::Task;

#[derive(Default)]
pub struct Marks {
    asked: Option<Origin>,
    task: Task<Origin, Vec<Standing>>,
}

impl Marks {
    /// For each level. Empty until they are known.
    pub fn of(&mut self, ctx: &Context, origin: &Origin) -> &[Standing] {
        if self.asked.as_ref() != Some(origin) {
            self.task.start(ctx, self.asked.insert(origin.clone()).clone(), |origin, progress| {
                let levels = origin.open().map(|pack| pack.levels).unwrap_or_default();
                let standings = levels.iter().map(|it| with_game!(&it.opened.level, level => proof::standing(level, || progress.go_on().is_ok())));
                standings.map(|it| progress.go_on().map(|()| it)).collect()
            });
        }
        self.task.is_running();
        self.task.done().filter(|(of, _)| of == origin).map_or(&[], |(_, standings)| standings)
    }
}
