//! Numbers that are plotted over the last few seconds.

use std::collections::BTreeMap;

use cartwheel_core::Session;
use cartwheel_core::inspection::{Content, Key, Node, Query};

use super::text;
use super::tree::Tree;
use crate::ui::theme::*;
use crate::ui::{Area, LINE};
use crate::workshop::glyphs;
use crate::workshop::ui::Ui;

/// With more than this, the oldest goes.
const MOST: usize = 4;
/// How many frames a plot shows,
const PLOTTED: u64 = 5 * 60;
/// and how many it remembers, for when the game is rewound.
const REMEMBERED: u64 = 60 * 60;
/// Samples further apart than this many frames are not joined.
const LONGEST_GAP: u64 = 30;
const PLOT_HEIGHT: i32 = 3 * LINE;

#[derive(Default)]
pub struct Watches(Vec<Watch>);

struct Watch {
    path: Vec<Key>,
    /// Its value at each frame where that was seen and finite.
    samples: BTreeMap<u64, f64>,
    /// Its value now, as text.
    shown: String,
}

pub fn number(node: &Node) -> Option<f64> {
    if let Content::Plain(value) = &node.content { value.as_f64() } else { None }
}

impl Watches {
    pub fn has(&self, path: &[Key]) -> bool {
        self.0.iter().any(|watch| watch.path == path)
    }

    pub fn toggle(&mut self, path: &[Key]) {
        if self.has(path) {
            return self.0.retain(|watch| watch.path != path);
        }
        if self.0.len() == MOST {
            self.0.remove(0);
        }
        self.0.push(Watch { path: path.to_vec(), samples: BTreeMap::new(), shown: String::new() });
    }

    pub fn queries(&self) -> Vec<Query> {
        self.0.iter().map(|watch| Query { path: watch.path.clone(), entries: 0..0 }).collect()
    }

    pub fn take_answers(&mut self, session: &Session, answers: &[Option<Node>]) {
        // Frames beyond the head belong to a future that was dropped, or to an earlier game.
        let head = session.head();
        let oldest = session.frame().saturating_sub(REMEMBERED);
        for (watch, node) in self.0.iter_mut().zip(answers) {
            watch.samples.retain(|frame, _| (oldest..=head).contains(frame));
            watch.shown = node.as_ref().map_or("nil".into(), text::brief);
            match node.as_ref().and_then(number).filter(|number| number.is_finite()) {
                Some(number) => watch.samples.insert(session.frame(), number),
                None => watch.samples.remove(&session.frame()),
            };
        }
    }

    /// Draws the plots, two abreast, at the bottom of an area, and gives what is left of it.
    pub fn show(&mut self, ui: &mut Ui, area: Area, frame: u64, tree: &mut Tree) -> Area {
        let height = self.0.len().div_ceil(2) as i32 * PLOT_HEIGHT;
        let rest = Area { height: area.height - height, ..area };
        let mut removed = None;
        for (index, watch) in self.0.iter().enumerate() {
            let is_alone = index % 2 == 0 && index + 1 == self.0.len();
            let width = if is_alone { area.width } else { area.width / 2 };
            let x = area.x + (index % 2) as i32 * width;
            let y = rest.bottom() + (index / 2) as i32 * PLOT_HEIGHT;
            let plot = Area::new(x + 2, y + 1, width - 4, PLOT_HEIGHT - 1);
            watch.draw(ui, plot, frame);
            let close = Area::new(plot.right() - LINE, plot.y, LINE, LINE);
            if ui.icon_button(close, glyphs::CLOSE, ui.say("Stop plotting"), false) {
                removed = Some(index);
            } else if ui.clicked(plot) {
                tree.selected = Some(watch.path.clone());
            }
        }
        if let Some(index) = removed {
            self.0.remove(index);
        }
        rest
    }
}

impl Watch {
    fn draw(&self, ui: &mut Ui, area: Area, now: u64) {
        let painter = &mut *ui.painter;
        let shown: String = self.shown.chars().take(10).collect();
        let taken = painter.right(&shown, area.right() - LINE - 2, area.y, ACCENT) + LINE + 6;
        painter.text_within(&text::name(&self.path), area.x, area.y, area.width - taken, TEXT);
        let graph = Area { y: area.y + LINE, height: area.height - LINE, ..area };
        painter.fill(graph, INK);

        let samples = self.samples.range(now.saturating_sub(PLOTTED)..=now);
        let values = samples.clone().map(|(_, value)| *value);
        let Some((least, most)) = values.clone().reduce(f64::min).zip(values.reduce(f64::max))
        else {
            return;
        };
        let inside = graph.inset(1);
        let mut previous: Option<(u64, (i32, i32))> = None;
        for (&frame, value) in samples {
            let share = if most > least { (value - least) / (most - least) } else { 0.5 };
            let x = inside.right() - 1 - (now - frame) as i32 * (inside.width - 1) / PLOTTED as i32;
            let y = inside.bottom() - 1 - (share * f64::from(inside.height - 1)).round() as i32;
            let joined = previous.filter(|(before, _)| frame - before <= LONGEST_GAP);
            let (from_x, from_y) = joined.map_or((x, y), |(_, point)| point);
            painter.canvas.line(from_x, from_y, x, y, GOOD);
            previous = Some((frame, (x, y)));
        }
        for (limit, y) in [(most, inside.y), (least, inside.bottom() - 6)] {
            let label = text::rounded(limit);
            let label = label.strip_suffix(".0").unwrap_or(&label);
            painter.fill(Area::new(graph.x, y, 4 * label.len() as i32 + 1, 6), INK);
            painter.small(label, inside.x, y, SOFT);
        }
    }
}
