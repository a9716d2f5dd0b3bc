//! A cart in memory with its workshop open, and the hands and eyes to use that with.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use cartwheel_runtime::catalog::Catalog;
use cartwheel_runtime::memory::{self, MemoryCarts, MemoryStorage};
use cartwheel_runtime::platform::{CartStore, Home, Shipped};
use cartwheel_shell::{Event, FrontEnd, Language, MouseButton, Shell, Start, Terminal};

/// Where the workshop starts, to the right of the game.
const LEFT: i32 = 256;

struct TestOutput;

impl Terminal for TestOutput {
    fn print(&self, line: &str) {
        println!("{line}");
    }

    fn tell(&self, text: &str) {
        println!("{text}");
    }
}

/// Points are in the workshop's own pixels, so those of the game have a negative x.
pub struct Rig {
    pub shell: Shell,
    pub carts: MemoryCarts,
}

impl Rig {
    /// Opens a tab, by its English name, on a cart of these files.
    pub fn open(tab: &str, files: &[(&str, &[u8])]) -> Self {
        let carts = MemoryCarts::default();
        for (path, bytes) in files {
            carts.write(&Path::new("carts/cart").join(path), bytes).unwrap();
        }
        let mut rig = Self::start(carts, Vec::new(), "carts/cart", Language::English);
        rig.click(tab);
        rig
    }

    /// Opens the workshop on the cart that has this id or path.
    pub fn start(
        carts: MemoryCarts,
        shipped: Vec<Shipped>,
        cart: &str,
        language: Language,
    ) -> Self {
        let catalog = Catalog::new(memory::platform(carts.clone()), shipped, vec!["carts".into()]);
        let start = Start::Workshop(catalog.find(cart).unwrap());
        let home = Home::new(Arc::new(MemoryStorage::default()));
        let terminal = Rc::new(TestOutput);
        let front_end =
            FrontEnd { catalog, home, language, is_page: false, terminal, recorder: None };
        let mut rig = Self { shell: Shell::new(start, front_end).unwrap(), carts };
        rig.send(Event::Room(true));
        rig
    }

    pub fn tick(&mut self, frames: u32) {
        for _ in 0..frames {
            self.shell.tick();
        }
    }

    pub fn send(&mut self, event: Event) {
        self.shell.send(event);
        self.tick(2);
    }

    pub fn point(&mut self, (x, y): (i32, i32)) {
        self.send(Event::MouseAt(x + LEFT, y));
    }

    /// Presses a button at the first point, moves through the others, and lets go.
    pub fn drag_with(&mut self, button: MouseButton, points: &[(i32, i32)]) {
        self.point(points[0]);
        self.send(Event::Mouse { button, down: true });
        for point in &points[1..] {
            self.point(*point);
        }
        self.send(Event::Mouse { button, down: false });
    }

    pub fn drag(&mut self, points: &[(i32, i32)]) {
        self.drag_with(MouseButton::Left, points);
    }

    /// Where the text or the control with just this label or tip is.
    #[track_caller]
    pub fn find(&self, text: &str) -> (i32, i32) {
        let found = self.shell.text().iter().rfind(|(line, _)| line == text);
        let (x, y) = found.unwrap_or_else(|| panic!("no {text:?} in {:?}", self.text())).1;
        (x - LEFT, y)
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) {
        self.drag(&[self.find(text)]);
    }

    pub fn key(&mut self, key: &str) {
        self.send(Event::KeyDown { key: key.into(), chord: false });
        self.send(Event::KeyUp(key.into()));
    }

    /// Presses a key with Ctrl.
    pub fn shortcut(&mut self, key: &str) {
        self.send(Event::KeyDown { key: "left_ctrl".into(), chord: false });
        self.key(key);
        self.send(Event::KeyUp("left_ctrl".into()));
    }

    /// Types into a dialog, and presses Enter.
    pub fn answer(&mut self, text: &str) {
        for letter in text.chars() {
            self.shell.send(Event::Text(letter));
        }
        self.key("enter");
    }

    /// All the text in sight, with every control's tip.
    pub fn text(&self) -> String {
        self.shell.text().iter().map(|(line, _)| line.as_str()).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn sees(&self, text: &str) {
        assert!(self.text().contains(text), "no {text:?} in {:?}", self.text());
    }

    /// One of the cart's files, as it is on the disk.
    #[track_caller]
    pub fn read(&self, path: &str) -> Vec<u8> {
        self.carts.read(&Path::new("carts/cart").join(path), usize::MAX).expect(path)
    }

    /// Saves one of the cart's files, as another program would.
    pub fn write(&mut self, path: &str, bytes: &[u8]) {
        self.carts.write(&Path::new("carts/cart").join(path), bytes).unwrap();
        self.tick(2);
    }

    /// The colour of one of the game's pixels, as 0xRRGGBB.
    pub fn game_rgb(&self, x: i32, y: i32) -> u32 {
        self.shell.picture().rgb(x, y)
    }
}
