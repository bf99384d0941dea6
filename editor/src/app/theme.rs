//! Calm and dense, with one accent colour.

use egui::{Color32, Context, CornerRadius, FontDefinitions, Stroke, Theme};

use crate::widgets::ACCENT;

pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    ctx.set_fonts(fonts);
    for theme in [Theme::Dark, Theme::Light] {
        ctx.style_mut_of(theme, |style| {
            let pick = |dark, light| if theme == Theme::Dark { dark } else { light };
            let shade = |level: u8| Color32::from_rgb(level, level + 2, level + 7);
            let grey = |dark, light| pick(shade(dark), shade(light));
            let rgb = |dark, light| pick(crate::draw::rgb(dark), crate::draw::rgb(light));
            style.spacing.item_spacing = egui::vec2(6.0, 4.0);
            style.spacing.button_padding = egui::vec2(7.0, 2.0);
            style.spacing.interact_size.y = 20.0;
            style.spacing.slider_rail_height = 4.0;
            style.spacing.tooltip_width = 320.0;
            style.interaction.selectable_labels = false;
            let visuals = &mut style.visuals;
            (visuals.panel_fill, visuals.window_fill) = (grey(38, 238), grey(43, 245));
            visuals.extreme_bg_color = grey(24, 248);
            visuals.selection.bg_fill = rgb([0x6b, 0x4e, 0x22], [0xf7, 0xcf, 0x8c]);
            visuals.selection.stroke =
                Stroke::new(1.0, rgb([0xff, 0xdf, 0xab], [0x4a, 0x2c, 0x00]));
            visuals.hyperlink_color = pick(ACCENT, Color32::from_rgb(0x9a, 0x56, 0x00));
            visuals.warn_fg_color = visuals.hyperlink_color;
            visuals.error_fg_color = rgb([0xff, 0x7b, 0x6e], [0xb8, 0x20, 0x18]);
            visuals.weak_text_color = Some(grey(150, 98));
            visuals.slider_trailing_fill = true;
            visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.5 };
            let widgets = &mut visuals.widgets;
            widgets.noninteractive.fg_stroke.color = grey(205, 44);
            widgets.noninteractive.bg_stroke.color = grey(58, 200);
            widgets.inactive.fg_stroke.color = grey(220, 30);
            for (widget, fill) in [
                (&mut widgets.inactive, grey(58, 218)),
                (&mut widgets.hovered, grey(72, 204)),
                (&mut widgets.active, grey(84, 190)),
            ] {
                (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
                widget.corner_radius = CornerRadius::same(4);
            }
        });
    }
}
