//! Puts the picture together: the stage, the top screen, notices over both, and the side.

use crate::dock::docked;
use crate::screens::{Place, Screen};
use crate::ui::Area;
use crate::ui::theme::INK;
use crate::{Shell, Stage};

impl Shell {
    pub(super) fn compose(&mut self) {
        let place = self.place();
        let is_under_workshop = self.is_under_workshop();
        let workshop =
            self.workshop.as_deref().filter(|it| it.is_open && self.console.play.is_some());
        let painter = &mut self.painter;
        let picture = &mut self.picture;
        let console = &self.console;
        painter.begin(self.time);
        // The part of the screen that is free for notices.
        let mut free = Area::SCREEN;
        match (&mut self.stage, &console.play) {
            (Stage::Launcher(launcher), _) => launcher.draw(painter, picture, console),
            (Stage::Replay(viewer), _) => {
                viewer.screen().write_rgba(&mut picture.rgba);
                if self.screens.is_empty() {
                    free.height = viewer.draw(painter, console);
                }
            }
            (Stage::Game, Some(play)) => {
                play.draw_picture(painter, picture, console.settings.language);
                if self.screens.is_empty() {
                    free.height =
                        play.draw_status(painter, console.settings.language, console.is_docked);
                } else if place == Place::Prompt {
                    play.draw_overlay(painter, console.settings.language);
                }
            }
            (Stage::Game, None) => {}
        }
        let runs_a_cart = !matches!(self.stage, Stage::Launcher(_));
        self.damper.apply(picture, runs_a_cart && console.settings.reduced_flashing);
        let is_beside = |screen: &dyn Screen| console.is_docked && screen.place() == Place::Rules;
        let top = self.screens.iter_mut().rfind(|screen| !is_beside(&***screen));
        let shaded = top.as_ref().is_some_and(|top| top.place().shades());
        if let Some(top) = top {
            if shaded {
                painter.shade_all(picture);
            }
            if let Some((inset, area)) = top.inset() {
                picture.paste(inset, area.x, area.y);
            }
            free.height = top.top_edge(console);
            top.draw(painter, console);
        }
        if let Some(play) = console.play.as_ref().filter(|_| !shaded && place != Place::Continue) {
            play.draw_load_error(painter, console.settings.language);
        }
        painter.lay_over(picture);
        // A GIF shows play and what was done to it, and leaves out menus and waiting.
        let waiting = place == Place::Continue
            || place == Place::Game && console.play.as_ref().is_some_and(|play| play.is_frozen());
        if runs_a_cart && !shaded && !waiting {
            self.captures.recent.push(&picture.rgba);
        }
        if let Some(workshop) = workshop.filter(|it| is_under_workshop || it.is_docked) {
            if is_under_workshop {
                picture.clone_from(workshop.picture());
                painter.written.clear();
            }
            painter.written.extend(workshop.text());
        }
        if !console.notices.is_empty() {
            painter.wipe();
            console.notices.draw(painter, free.height);
            painter.lay_over(picture);
        }
        if let Some(panel) = docked(&mut self.dock, &mut self.screens).filter(|_| console.is_docked)
        {
            self.side_painter.begin(self.time);
            self.side_painter.fill(Area::SIDE, INK);
            panel.draw(&mut self.side_painter, console);
            self.side_painter.lay_over(&mut self.side);
            painter.written.append(&mut self.side_painter.written);
        }
    }
}
