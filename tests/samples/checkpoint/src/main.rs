//! The cart that the sample replays with a checkpoint were recorded on. Its first frames put
//! something into every part of a checkpoint, and the later ones depend on all of it.

use cartwheel_sdk::gfx::{Cell, FontOptions};
use cartwheel_sdk::prelude::*;

#[derive(Serialize, Deserialize)]
pub struct Game {
    count: i32,
    trail: Vec<(i32, Option<u8>)>,
    canvas: ImageId,
    sum: Option<Pending<Sum>>,
}

#[derive(Serialize, Deserialize)]
struct Sum(i32);

impl Job for Sum {
    type Output = i32;

    fn run(self) -> i32 {
        (1..=self.0).sum()
    }
}

impl Cart for Game {
    const JOBS: &[JobKind] = &[JobKind::of::<Sum>()];

    fn init(Console { gfx, .. }: &Console) -> Self {
        Self { count: 0, trail: Vec::new(), canvas: gfx.new_image(16, 16), sum: None }
    }

    fn update(&mut self, console: &Console) {
        let Console { gfx, input, jobs, random, rules, .. } = console;
        self.count += 1;
        if self.count == 2 {
            self.change_the_machine(console);
        }
        if input.repeated(Button::Right) {
            self.trail.push((self.count, Some(random.between(1, 31) as u8)));
        }
        if self.count == 20 {
            self.sum = Some(jobs.start(&Sum(self.count)));
        }
        if let Some(sum) = jobs.take(&mut self.sum) {
            console.print(format!("sum {sum}, width {}", rules.get::<i32>("width")));
        }
        gfx.pixel(self.count, 100, gfx.color(0x123456));
    }

    fn draw(&self, Console { gfx, .. }: &Console) {
        for &(x, color) in &self.trail {
            gfx.rect_fill(x * 4, 120, 3, 200, color.unwrap_or(6));
        }
        gfx.blit(self.canvas, self.count, 40);
        gfx.sprite(gfx.image_with("sheet.png", ImageOptions::cell(8, 8)), 2, self.count, 60);
        gfx.map(gfx.tilemap("level.tmx"), 100, self.count);
        let letters =
            FontOptions { cell: Some((8, 8)), chars: Some("abcd".into()), proportional: true };
        let font = TextOptions::LEFT.font(gfx.font("sheet.png", letters));
        gfx.text_with("cab", self.count, 80, 6, font);
    }
}

impl Game {
    fn change_the_machine(&self, console: &Console) {
        let Console { audio, gfx, input, save, scores, sys, .. } = console;
        gfx.target(self.canvas);
        gfx.circle_fill(8, 8, 6, 14);
        gfx.reset_target();
        gfx.tilemap("level.tmx").layer("walls").set(1, 0, Cell::new(3, [true, false, false]));
        gfx.set_palette(14, 0xFEDCBA);
        gfx.camera(-3, 2);
        gfx.clip(1, 2, 240, 200);
        gfx.swap(6, 26);
        gfx.pattern(0x33CC);
        gfx.fade(0.25);
        audio.music("tune");
        input.players(2);
        sys.menu(&["Hint"]);
        sys.set_rule("width", 30);
        save.write("runs", 1);
        scores.submit(12);
    }
}

#[allow(dead_code, reason = "the tests link this cart as a module")]
fn main() {
    cartwheel_sdk::run::<Game>()
}
