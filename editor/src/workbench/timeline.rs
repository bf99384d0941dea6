//! The whole run at a glance, with a lane for each tank.

use bankshot_runtime::replay::{Log, MarkKind};
use bankshot_runtime::{TICKS_PER_SECOND, Ticks};
use egui::{
    Align2, Button, Color32, FontId, Painter, Rangef, Rect, Response, RichText, ScrollArea, Sense,
    Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use super::Panes;
use super::marks::{self, GHOST, KINDS};
use crate::draw::rgb;
use crate::games::{Examiner as _, Presented};
use crate::play::AnyPlaytest as _;
use crate::widgets::{ACCENT, clock_time, named};

const NAMES_WIDTH: f32 = 88.0;
const LANE_HEIGHT: f32 = 36.0;
const BAND_HEIGHT: f32 = 11.0;
/// Keeps the last ticks clear of the scroll bar.
const RIGHT_MARGIN: f32 = 12.0;

/// Between ticks and places on screen.
#[derive(Clone, Copy)]
struct Scale {
    ticks: [f32; 2],
    screen: Rangef,
}

impl Scale {
    fn x(self, tick: Ticks) -> f32 {
        egui::remap(tick as f32, self.ticks[0]..=self.ticks[1], self.screen)
    }

    fn tick(self, x: f32) -> f32 {
        egui::remap_clamp(x, self.screen, self.ticks[0]..=self.ticks[1])
    }

    fn ticks_in(self, points: f32) -> f32 {
        points * (self.ticks[1] - self.ticks[0]) / self.screen.span()
    }

    fn strip(self, rect: Rect) -> Rect {
        Rect::from_x_y_ranges(self.screen, rect.y_range())
    }
}

impl<C: Presented> Panes<'_, C> {
    /// The ticks that the timeline and the plots span.
    pub(super) fn window(&self) -> [f32; 2] {
        // It grows in leaps, so that marks hold still during play.
        let lengths =
            std::iter::successors(Some(10 * TICKS_PER_SECOND), |it| it.checked_add(it / 2));
        let ticks = self.playtest.run.ticks();
        let whole = match self.playtest.takes_input {
            true => lengths.into_iter().find(|length| *length >= ticks).unwrap_or(ticks),
            false => ticks.max(TICKS_PER_SECOND),
        };
        self.bench.zoom.unwrap_or([0.0, whole as f32])
    }

    pub(super) fn timeline(&mut self, ui: &mut Ui) {
        self.timeline_header(ui);
        let now = self.playtest.now() as f32;
        if let Some([first, last]) =
            self.bench.zoom.filter(|[first, last]| now < *first || now > *last)
        {
            let start = (now - (last - first) / 4.0).max(0.0);
            self.bench.zoom = Some([start, start + last - first]);
        }
        let (ruler, _) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
        let left = ruler.left() + NAMES_WIDTH;
        let scale = Scale {
            ticks: self.window(),
            screen: Rangef::new(left, (ruler.right() - RIGHT_MARGIN).max(left + 1.0)),
        };
        let grip =
            ui.interact(scale.strip(ruler), ui.id().with("ruler"), Sense::CLICK | Sense::DRAG);
        grip.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, "Time"));
        self.scrub(&grip, scale);
        self.zoom(
            &grip,
            scale,
            ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 150.0).exp()),
        );
        grip.on_hover_text("Drag to scrub, Shift+drag to mark a stretch, and scroll to zoom");
        ui.spacing_mut().item_spacing.y = 1.0;
        let lanes = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show_rows(
            ui,
            LANE_HEIGHT,
            self.playtest.lanes.len(),
            |ui, lanes| {
                lanes.for_each(|lane| self.lane_row(ui, lane, scale));
            },
        );
        let whole = scale.strip(ruler.union(lanes.inner_rect));
        self.ruler_and_cursor(&ui.painter_at(whole.expand2(vec2(6.0, 0.0))), ruler, whole, scale);
    }

    fn timeline_header(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (kind, name) in KINDS {
                let (hidden, size) = (&mut self.bench.hidden_marks, vec2(22.0, 18.0));
                let toggle = named(
                    ui.add(
                        Button::new("").frame_when_inactive(!hidden.contains(&kind)).min_size(size),
                    ),
                    name,
                );
                let mut painter = ui.painter().clone();
                painter.set_opacity(if hidden.contains(&kind) { 0.3 } else { 1.0 });
                marks::glyph(&painter, kind, toggle.rect.center(), false);
                if toggle.on_hover_text(format!("{name}: show or hide")).clicked()
                    && !hidden.remove(&kind)
                {
                    hidden.insert(kind);
                }
            }
            ui.spacing_mut().item_spacing.x = 6.0;
            ui.add_space(6.0);
            match self.playtest.first_difference() {
                Some(tick)
                    if ui
                        .button(RichText::new(format!("First differs on tick {tick}")).color(GHOST))
                        .clicked() =>
                {
                    self.playtest.jump(tick)
                }
                None if self.playtest.ghost.is_some() => {
                    _ = ui.colored_label(GHOST, "No difference so far")
                }
                _ => {}
            }
            if self.playtest.range.is_some() && ui.button("Clear stretch").clicked() {
                (self.playtest.range, self.playtest.looping) = (None, false);
            }
        });
    }

    fn scrub(&mut self, grip: &Response, scale: Scale) {
        let Some(at) = grip.interact_pointer_pos() else { return };
        let tick_at = |x| (scale.tick(x).round() as Ticks).min(self.playtest.run.ticks());
        let (origin, marks_range) =
            grip.ctx.input(|input| (input.pointer.press_origin(), input.modifiers.shift));
        match origin.map(|origin| [tick_at(origin.x), tick_at(at.x)]) {
            Some([from, to]) if marks_range => {
                self.playtest.range = (from != to).then_some([from.min(to), from.max(to)])
            }
            _ if marks_range => {}
            _ => self.scrub_to(tick_at(at.x)),
        }
    }

    pub(super) fn scrub_to(&mut self, tick: Ticks) {
        self.playtest.clock.paused = true;
        if tick != self.playtest.now() {
            self.playtest.seek(tick);
        }
    }

    fn zoom(&mut self, grip: &Response, scale: Scale, factor: f32) {
        if grip.hovered() && factor != 1.0 {
            // About the cursor, which must stay in view.
            let ([first, last], pivot) = (scale.ticks, self.playtest.now() as f32);
            let span = ((last - first) / factor).max(30.0);
            let start = (pivot - (pivot - first) * span / (last - first)).max(0.0);
            let shows_all = factor < 1.0 && span >= self.playtest.run.ticks() as f32;
            self.bench.zoom = (!shows_all).then_some([start, start + span]);
        }
    }

    fn lane_row(&mut self, ui: &mut Ui, lane: usize, scale: Scale) {
        let (row, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), LANE_HEIGHT), Sense::hover());
        let (about, is_selected) = (&self.playtest.lanes[lane], self.lane() == Some(lane));
        let name = ui.interact(
            row.with_max_x(scale.screen.min - 4.0),
            ui.id().with(("name", lane)),
            Sense::click(),
        );
        name.widget_info(|| {
            WidgetInfo::selected(
                WidgetType::Button,
                true,
                is_selected,
                format!("Lane of {}", about.name),
            )
        });
        let visuals = ui.style().interact_selectable(&name, is_selected);
        if is_selected || name.hovered() {
            ui.painter().rect_filled(name.rect, 3.0, visuals.weak_bg_fill);
        }
        let edge = (1.0, Color32::GRAY);
        ui.painter().circle(row.left_center() + vec2(8.0, 0.0), 4.0, rgb(about.colour), edge);
        let font = FontId::proportional(12.0);
        ui.painter_at(name.rect).text(
            row.left_center() + vec2(17.0, 0.0),
            Align2::LEFT_CENTER,
            &about.name,
            font,
            visuals.text_color(),
        );
        if name.clicked() {
            self.select((!is_selected).then_some(lane));
        }

        let strip = scale.strip(row);
        let painter = ui.painter_at(strip.expand2(vec2(4.0, 0.0)));
        painter.rect_filled(strip, 0.0, ui.visuals().extreme_bg_color);
        if let Some(ghost) = &self.playtest.ghost {
            self.draw_marks(&painter, ghost.run.log(), lane, strip, scale, true);
        }
        self.draw_marks(&painter, self.playtest.run.log(), lane, strip, scale, false);
        let grip = ui.interact(strip, ui.id().with(("lane", lane)), Sense::CLICK | Sense::DRAG);
        if grip.interact_pointer_pos().is_some() {
            self.select(Some(lane));
        }
        self.scrub(&grip, scale);
        self.zoom(&grip, scale, ui.input(|input| input.zoom_delta()));
        if let Some(at) = grip.hover_pos() {
            grip.on_hover_ui_at_pointer(|ui| {
                self.describe(ui, lane, scale.tick(at.x), scale.ticks_in(4.0))
            });
        }
    }

    fn draw_marks(
        &self,
        painter: &Painter,
        log: &Log,
        lane: usize,
        strip: Rect,
        scale: Scale,
        is_ghost: bool,
    ) {
        let of_ghost = |kind: &MarkKind| matches!(kind, MarkKind::Shot | MarkKind::Death);
        for kind in self.bench.shown_kinds().filter(|kind| !is_ghost || of_ghost(kind)) {
            let band = match kind {
                MarkKind::Aiming => Some(strip.bottom() - 2.0 * BAND_HEIGHT - 1.0),
                MarkKind::Driving => Some(strip.bottom() - BAND_HEIGHT),
                _ => None,
            };
            let apart = scale.ticks_in(if band.is_some() { 2.0 } else { 4.0 });
            for mark in marks::spaced(log.marks(lane, kind), scale.ticks, apart) {
                let start = scale.x(mark.tick.saturating_sub(1)).max(strip.left());
                let along =
                    Rangef::new(start, scale.x(mark.until).max(start + 2.0).min(strip.right()));
                if let Some(top) = band {
                    let rect = Rect::from_x_y_ranges(along, top..=top + BAND_HEIGHT);
                    painter.rect_filled(
                        rect.with_max_x(rect.right() - f32::from(along.span() > 3.0)),
                        0.0,
                        C::Stage::state_colour(mark.label),
                    );
                    if along.span() > 5.0 * mark.label.len() as f32 + 4.0 {
                        painter.text(
                            rect.left_center() + vec2(3.0, 0.0),
                            Align2::LEFT_CENTER,
                            mark.label,
                            FontId::proportional(9.5),
                            Color32::from_gray(225),
                        );
                    }
                } else if kind == MarkKind::Contact {
                    painter.hline(along, strip.top() + 6.0, (2.0, Color32::from_gray(130)));
                } else {
                    marks::glyph(
                        painter,
                        kind,
                        pos2(scale.x(mark.tick), strip.top() + 6.5),
                        is_ghost,
                    );
                }
            }
        }
    }

    /// What is on a lane within `reach` of a tick.
    fn describe(&self, ui: &mut Ui, lane: usize, tick: f32, reach: f32) {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.strong(format!("{} at {}", self.playtest.lanes[lane].name, clock_time(tick as Ticks)));
        for kind in self.bench.shown_kinds() {
            let reach =
                if matches!(kind, MarkKind::Aiming | MarkKind::Driving) { 0.0 } else { reach };
            let near = marks::spaced(
                self.playtest.run.log().marks(lane, kind),
                [tick - reach, tick + reach],
                0.0,
            );
            near.take(1).for_each(|mark| _ = ui.label(mark.label));
        }
    }

    fn ruler_and_cursor(&self, painter: &Painter, ruler: Rect, whole: Rect, scale: Scale) {
        let (playtest, ink) =
            (&*self.playtest, painter.ctx().global_style().visuals.weak_text_color());
        let steps =
            [6, 30, 60, 120, 300, 600, 1_800, 3_600, 7_200, 18_000, 36_000, 216_000, 864_000];
        let step = steps
            .into_iter()
            .find(|step| *step as f32 >= scale.ticks_in(48.0))
            .unwrap_or(2_592_000);
        for tick in ((scale.ticks[0] as Ticks).next_multiple_of(step)
            ..(scale.ticks[1] - scale.ticks_in(24.0)) as Ticks)
            .step_by(step as usize)
        {
            painter.vline(scale.x(tick), ruler.bottom() - 8.0..=ruler.bottom(), (1.0, ink));
            let time = clock_time(tick);
            let text = if step < 60 { &time } else { time.trim_end_matches(".0") };
            painter.text(
                pos2(scale.x(tick) + 3.0, ruler.bottom()),
                Align2::LEFT_BOTTOM,
                text,
                FontId::proportional(10.0),
                ink,
            );
        }
        let stretch = |[first, last]: [Ticks; 2]| {
            Rect::from_x_y_ranges(scale.x(first)..=scale.x(last), whole.y_range())
        };
        if let Some(range) = playtest.range {
            painter.rect_filled(
                stretch(range),
                0.0,
                ACCENT.gamma_multiply(if playtest.looping { 0.2 } else { 0.1 }),
            );
        }
        let pending = stretch([playtest.run.recorded(), playtest.run.ticks()]);
        painter.rect_filled(pending, 0.0, Color32::from_black_alpha(110));
        let mut changed: Vec<_> =
            playtest.run.script().changes().iter().map(|(tick, _)| scale.x(*tick) as i32).collect();
        changed.dedup();
        for x in changed {
            painter.text(
                pos2(x as f32, ruler.top()),
                Align2::CENTER_TOP,
                egui_phosphor::regular::PENCIL_SIMPLE,
                FontId::proportional(12.0),
                ACCENT,
            );
        }
        if let Some(x) = playtest.first_difference().map(|tick| scale.x(tick)) {
            painter.extend(egui::Shape::dashed_line(
                &[pos2(x, whole.top()), pos2(x, whole.bottom())],
                (1.5, GHOST),
                5.0,
                3.0,
            ));
        }
        let x = scale.x(playtest.now());
        let ink = painter.ctx().global_style().visuals.strong_text_color();
        painter.vline(x, whole.y_range(), (1.5, ink));
        let head =
            [(-5.0, 0.0), (5.0, 0.0), (0.0, 7.0)].map(|(dx, dy)| pos2(x + dx, ruler.top() + dy));
        painter.add(egui::Shape::convex_polygon(head.into(), ink, egui::Stroke::NONE));
    }
}
