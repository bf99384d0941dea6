//! Calm and dense, with one accent colour.

use egui::{Color32, Context, CornerRadius, FontDefinitions, Stroke, Theme};

use crate::widgets::ACCENT;

pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    ctx.set_fonts(fonts);
    ctx.set_theme(Theme::Dark);
    ctx.style_mut_of(Theme::Dark, |style| {
        let grey = |level: u8| Color32::from_rgb(level, level + 2, level + 7);
        style.spacing.item_spacing = egui::vec2(6.0, 4.0);
        style.spacing.button_padding = egui::vec2(7.0, 2.0);
        style.spacing.interact_size.y = 20.0;
        style.spacing.slider_rail_height = 4.0;
        style.spacing.tooltip_width = 320.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (grey(38), grey(43));
        visuals.extreme_bg_color = grey(24);
        visuals.selection.bg_fill = Color32::from_rgb(0x6b, 0x4e, 0x22);
        visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(0xff, 0xdf, 0xab));
        (visuals.hyperlink_color, visuals.warn_fg_color) = (ACCENT, ACCENT);
        visuals.error_fg_color = Color32::from_rgb(0xff, 0x7b, 0x6e);
        visuals.weak_text_color = Some(grey(150));
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.5 };
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = grey(205);
        widgets.noninteractive.bg_stroke.color = grey(58);
        widgets.inactive.fg_stroke.color = grey(220);
        for (widget, fill) in
            [(&mut widgets.inactive, 58), (&mut widgets.hovered, 72), (&mut widgets.active, 84)]
        {
            (widget.bg_fill, widget.weak_bg_fill) = (grey(fill), grey(fill));
            widget.corner_radius = CornerRadius::same(4);
        }
    });
}
