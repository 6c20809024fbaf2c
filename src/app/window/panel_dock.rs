//! The dock, which shows the panels on cards that can be dragged about, stacked as tabs and resized.

use crate::{
    app::{
        course_editor::stop_editor_panel,
        exhibits::{
            self,
            auto_layout::{self, SizeHint},
            dock_layout::{self, DockLayout},
        },
        export,
        files::{action::FileAction, export_format::ExportFormat, purpose::FilePurpose},
        setup_controls,
        state::Zoom,
        ui_context::Cx,
        widgets::{self, CORNER_RADIUS, Icon, symbol_hover, theme::bold},
    },
    base::{id, text},
    engine::catalog,
    exhibit::{Edit, Panel, view_settings::visible_panels},
};
use egui::{Color32, Id, Response, RichText, Sense, Shape, Stroke, Ui, UiBuilder, Vec2, WidgetInfo, WidgetText, vec2};
use egui_tiles::{
    Behavior, Container, EditAction, ResizeState, SimplificationOptions, TabState, Tabs, Tile, TileId, Tiles, Tree,
    UiResponse,
};

const GAP: f32 = 8.0;

#[derive(Default)]
pub struct Dock {
    /// The tiles, and what they were built from.
    tiles: Option<(Tree<String>, TileSource)>,
    /// Whether the user has changed the tiles since they were built.
    edited: bool,
}

#[derive(PartialEq)]
struct TileSource {
    layout: DockLayout,
    widths: Vec<f64>,
    /// The document's epoch and the size that the panels were fitted to, if they were.
    fitted_to: Option<(u64, Vec2)>,
}

/// The size and shape that a panel would like to have.
pub fn size_hint(ui: &Ui, cx: &Cx, id: &str) -> SizeHint {
    let may_grow = !cx.state.document.setup().cursor.is_end() || cx.state.document.lesson().is_none();
    exhibits::size_hint(
        ui,
        cx,
        cx.state.snapshot.panels.get(id).map_or(&Panel::note(text!("panel-waiting")), |panel| panel),
        may_grow,
    )
}

impl Dock {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let state = cx.state;
        // A tablet's keyboard must not rearrange the panels.
        let room = ui.available_size() + vec2(0.0, state.screen.keyboard_height);
        let layout = state.layout();
        let widths = state.document.setup().view.widths.clone();
        // The panels are fitted once, when they have all arrived, so that nothing jumps while stepping.
        let fit = (state.document.epoch(), room.round());
        let was_fitted =
            self.tiles.as_ref().is_some_and(|(_, source)| source.layout == layout && source.fitted_to == Some(fit));
        let is_ready = !state.per_document.has_stale_panels
            && visible_panels(&layout).all(|id| state.snapshot.panels.contains_key(id));
        let is_fitted = !state.document.has_chosen_sizes() && (was_fitted || is_ready);
        let wanted = TileSource { layout, widths, fitted_to: is_fitted.then_some(fit) };
        // Tiles that the user is in the middle of resizing are kept.
        self.tiles.take_if(|(_, source)| *source != wanted && !(self.edited && source.layout == wanted.layout));
        let (tree, _) = self.tiles.get_or_insert_with(|| {
            let (layout, widths) = if is_fitted {
                auto_layout::fit_to_window(&wanted.layout, &wanted.widths, room, &|id| size_hint(ui, cx, id))
            } else {
                (wanted.layout.clone(), wanted.widths.clone())
            };
            (dock_layout::to_tree(&layout, &widths), wanted)
        });

        // The cards lie under the panels, but their rectangles are known only after the panels have been laid out.
        let background = ui.painter().add(Shape::Noop);
        let theme = cx.theme;
        let mut behavior = TileBehavior { cx, edited: false, closed: None, added: None };
        tree.ui(&mut behavior, ui);
        let TileBehavior { edited, closed, added, .. } = behavior;
        let is_card = |id: &TileId| matches!(tree.tiles.get_container(*id), Some(Container::Tabs(_)));
        let rects = tree.active_tiles().into_iter().filter(is_card).filter_map(|id| tree.tiles.rect(id));
        ui.painter().set(
            background,
            Shape::Vec(rects.map(|rect| Shape::rect_filled(rect, CORNER_RADIUS, theme.card)).collect()),
        );

        self.edited |= edited || closed.is_some() || added.is_some();
        if let Some(tile) = closed {
            tree.remove_recursively(tile);
        }
        if let Some((card, id)) = added {
            let pane = tree.tiles.insert_pane(id.to_owned());
            if let Some(Tile::Container(Container::Tabs(tabs))) = tree.tiles.get_mut(card) {
                tabs.add_child(pane);
                tabs.set_active(pane);
            }
        }
        if self.edited && !ui.input(|input| input.pointer.any_down()) {
            tree.simplify(&simplification());
            let (panels, widths) = dock_layout::from_tree(tree);
            cx.edit(vec![Edit::set("view.panels", panels), Edit::set("view.widths", widths)]);
            *self = Self::default();
        }
    }
}

/// Draws the panel `id` in `rect`, or a note that says why it cannot be shown.
pub fn show_panel(ui: &mut Ui, cx: &mut Cx, id: &str, rect: egui::Rect) {
    let state = cx.state;
    let ui = &mut ui.new_child(
        UiBuilder::new().max_rect(rect).id_salt((id, state.document.epoch())).layout(egui::Layout::default()),
    );
    cx.title = cx.named_message("panel", id);
    cx.panel = Some(id.to_owned());
    match state.snapshot.panels.get(id) {
        _ if state.is_hidden(id) => {
            ui.painter().rect_filled(rect, 8.0, cx.theme.tint(cx.theme.accent));
            ui.painter().text(
                rect.center() - vec2(0.0, 30.0),
                egui::Align2::CENTER_CENTER,
                "?",
                bold(32.0),
                cx.theme.accent,
            );
            let note = if state.is_code_withheld() { text!("withheld.panel") } else { text!("panel-hidden") };
            exhibits::show(ui, cx, &Panel::note(note));
        }
        _ if catalog::panel(id, state.method()).is_none() => {
            exhibits::show(ui, cx, &Panel::note(text!("panel-unsuited")))
        }
        Some(panel) => {
            widgets::animation::fade_while_outdated(ui, state.snapshot.outdated.contains(id));
            if state.visible_course_editor().is_some() && panel.facts.iter().any(|(_, value)| value.is_known()) {
                let facts = panel.facts.iter().map(|(name, value)| (name.as_str(), value));
                stop_editor_panel::fact_buttons(ui, cx, id, facts);
            }
            exhibits::show(ui, cx, panel);
            ui.data_mut(|data| data.insert_temp(Zoom::id(id), cx.zoom.take()));
        }
        None if state.snapshot.problem.is_some() => {}
        None => exhibits::show(ui, cx, &Panel::note(text!("panel-waiting"))),
    }
    cx.panel = None;
    if symbol_hover::pointed(ui.ctx()).is_some_and(|symbol| symbol.has_part(id)) {
        symbol_hover::outline(ui.painter(), &cx.theme, rect.expand(3.0));
    }
}

fn simplification() -> SimplificationOptions {
    SimplificationOptions {
        all_panes_must_have_tabs: true,
        flatten_tabs_in_tabs: true,
        ..SimplificationOptions::default()
    }
}

/// Draws the tiles for `egui_tiles`, and collects the changes that the user makes to them.
struct TileBehavior<'a, 'b> {
    cx: &'a mut Cx<'b>,
    edited: bool,
    closed: Option<TileId>,
    added: Option<(TileId, &'static str)>,
}

impl TileBehavior<'_, '_> {
    fn menu(&mut self, ui: &mut Ui, card: TileId, pane: TileId, id: &str) {
        let state = self.cx.state;
        let cx = &mut *self.cx;
        // Another panel, or an animation of the steps, could give away the answer to an open question.
        let can_show_more = state.document.open_question().is_none();
        ui.set_width(240.0);
        if !state.is_hidden(id)
            && let Some(spec) = catalog::panel(id, state.method())
        {
            for option in spec.options {
                setup_controls::show(ui, cx, &format!("view.figure.{}", option.name), None);
            }
            widgets::caption(ui, cx, cx.message(id!("panel-menu-export")));
            ui.horizontal(|ui| {
                let has_data = state.snapshot.panels.get(id).is_some_and(|panel| export::has_data(panel));
                for (format, offered) in [
                    (ExportFormat::Png, true),
                    (ExportFormat::Svg, true),
                    (ExportFormat::Csv, has_data),
                    (ExportFormat::Gif, can_show_more),
                ] {
                    if ui.add_enabled(offered, egui::Button::new(format.extension().to_uppercase())).clicked() {
                        cx.act(FileAction::AskForPath(FilePurpose::Export(spec.id, format)));
                        ui.close();
                    }
                }
            });
            ui.separator();
        }
        let layout = state.layout();
        let is_new = |id: &&str| catalog::panel_ids(&layout).all(|open| open != *id);
        let mut others: Vec<&'static str> =
            catalog::panels_of(state.method()).map(|spec| spec.id).filter(is_new).collect();
        others.sort_by_cached_key(|id| cx.named_message("panel", id));
        others.dedup();
        ui.add_enabled_ui(can_show_more, |ui| {
            ui.menu_button(cx.message(id!("panel-menu-add")), |ui| {
                egui::ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
                    for id in others {
                        if ui.button(cx.named_message("panel", id)).clicked() {
                            self.added = Some((card, id));
                            ui.close();
                        }
                    }
                });
            });
        });
        let can_close = catalog::panel_ids(&layout).count() > 1;
        if ui.add_enabled(can_close, egui::Button::new(cx.message(id!("panel-menu-close")))).clicked() {
            self.closed = Some(pane);
            ui.close();
        }
    }
}

impl Behavior<String> for TileBehavior<'_, '_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, id: &mut String) -> UiResponse {
        let inner = ui.max_rect().shrink2(vec2(GAP, 0.0)).with_max_y(ui.max_rect().bottom() - GAP);
        show_panel(ui, self.cx, id, inner);
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, id: &String) -> WidgetText {
        self.cx.named_message("panel", id).into()
    }

    fn tab_ui(&mut self, tiles: &mut Tiles<String>, ui: &mut Ui, id: Id, tile: TileId, tab: &TabState) -> Response {
        let theme = self.cx.theme;
        let title = self.tab_title_for_tile(tiles, tile).text().to_owned();
        let galley = ui.painter().layout_no_wrap(title.clone(), bold(theme.small_size + 0.5), Color32::PLACEHOLDER);
        let (_, rect) = ui.allocate_space(vec2(galley.size().x + 20.0, ui.available_height()));
        let has_other_tabs =
            tiles.get_pane(&tile).is_some_and(|id| dock_layout::is_tabbed(&self.cx.state.layout(), id));
        let response =
            ui.interact(rect, id, if has_other_tabs { Sense::click_and_drag() } else { Sense::CLICK | Sense::DRAG });
        response.widget_info(|| WidgetInfo::selected(egui::Role::Tab, true, tab.active, &title));
        widgets::focus_ring(ui, &theme, &response);
        if !tab.is_being_dragged {
            let ink = if tab.active && has_other_tabs || response.hovered() { theme.ink } else { theme.muted };
            ui.painter().galley(rect.center() - galley.size() / 2.0 + vec2(1.0, 0.0), galley, ink);
            if tab.active && has_other_tabs {
                ui.painter().hline(rect.x_range().shrink(10.0), rect.bottom() - 4.0, (2.0, theme.accent));
            }
        }
        response.on_hover_cursor(egui::CursorIcon::Grab)
    }

    fn top_bar_right_ui(&mut self, tiles: &Tiles<String>, ui: &mut Ui, card: TileId, tabs: &Tabs, _: &mut f32) {
        let Some((pane, id)) = tabs.active.and_then(|pane| Some((pane, tiles.get_pane(&pane)?))) else { return };
        ui.add_space(4.0);
        if !self.cx.state.preferences.presenting {
            let button = widgets::icon_button(ui, self.cx, Icon::More, id!("panel-menu"), true);
            egui::Popup::menu(&button)
                .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
                .show(|ui| self.menu(ui, card, pane, id));
        }
        if id == "code" {
            let shows_rust = self.cx.state.preferences.show_rust;
            let label = RichText::new(self.cx.message(id!("code-rust"))).size(self.cx.theme.small_size);
            if ui.add(egui::Button::selectable(shows_rust, label).small()).clicked() {
                self.cx.change_preferences(|preferences| preferences.show_rust = !shows_rust);
            }
        }
    }

    fn on_edit(&mut self, _: EditAction) {
        self.edited = true;
    }

    fn simplification_options(&self) -> SimplificationOptions {
        simplification()
    }

    fn tab_bar_height(&self, _: &egui::Style) -> f32 {
        if self.cx.state.preferences.presenting { 26.0 } else { 30.0 }
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        GAP
    }

    fn min_size(&self) -> f32 {
        70.0
    }

    fn tab_bar_color(&self, _: &egui::Visuals) -> Color32 {
        Color32::TRANSPARENT
    }

    fn tab_bar_hline_stroke(&self, _: &egui::Visuals) -> Stroke {
        Stroke::NONE
    }

    fn resize_stroke(&self, _: &egui::Style, state: ResizeState) -> Stroke {
        if state == ResizeState::Idle { Stroke::NONE } else { Stroke::new(2.0, self.cx.theme.accent) }
    }

    fn drag_preview_stroke(&self, _: &egui::Visuals) -> Stroke {
        Stroke::new(2.0, self.cx.theme.accent)
    }

    fn drag_preview_color(&self, _: &egui::Visuals) -> Color32 {
        self.cx.theme.accent.gamma_multiply(0.2)
    }
}
