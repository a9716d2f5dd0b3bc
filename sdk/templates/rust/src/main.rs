//! Circle the planet, gather stars and dodge the meteors. One button turns you round.
//! Keep the game running while you edit this file: each save changes the game in progress.

use cartwheel_sdk::kit::ui;
use cartwheel_sdk::prelude::*;

const ORBIT: f32 = 60.0;
const PLANET: f32 = 26.0;
const SPACE: Color = color::BLUE - 2;

const STAR: &str = "
    ...w...
    ..www..
    wwwyyyy
    .wyyyy.
    ..yyy..
    .yy.yy.
    .y...y.
";

/// The whole game. Add or remove a field, at any depth, and play goes on.
#[derive(Default, Serialize, Deserialize)]
struct Game {
    score: u32,
    /// Degrees round the orbit.
    ship: f32,
    backwards: bool,
    star: f32,
    meteors: Vec<Meteor>,
    /// Frames since the last meteor.
    calm: u32,
    /// Frames since the crash.
    crashed: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct Meteor {
    angle: f32,
    height: f32,
}

/// The point at an angle in degrees and a distance from the planet's centre.
fn point(angle: f32, distance: f32) -> (f32, f32) {
    let (sin, cos) = angle.to_radians().sin_cos();
    (128.0 + sin * distance, 116.0 - cos * distance)
}

impl Game {
    fn ship_touches(&self, (x, y): (f32, f32)) -> bool {
        let ship = point(self.ship, ORBIT);
        (ship.0 - x).hypot(ship.1 - y) < 8.0
    }

    fn fly(&mut self, Console { input, rules, audio, random, .. }: &Console) {
        if input.pressed(Button::A) || input.pressed(Button::MouseLeft) {
            self.backwards = !self.backwards;
            audio.play("turn");
        }
        let speed: f32 = rules.get("ship_speed");
        self.ship += if self.backwards { -speed } else { speed };
        if self.ship_touches(point(self.star, ORBIT)) {
            self.score += 1;
            self.star += random.between(70, 290) as f32;
            let pitch = 1.0 + f64::from(self.score % 8) / 16.0;
            audio.play_with("star", PlayOptions::default().pitch(pitch));
        }
    }

    fn drop_meteors(&mut self, Console { rules, random, .. }: &Console) {
        self.calm += 1;
        if self.calm >= rules.get::<u32>("meteor_frames").saturating_sub(2 * self.score).max(15) {
            self.calm = 0;
            self.meteors.push(Meteor { angle: random.between(0, 359) as f32, height: 170.0 });
        }
        let speed: f32 = rules.get("meteor_speed");
        for meteor in &mut self.meteors {
            meteor.height -= speed;
        }
        self.meteors.retain(|meteor| meteor.height > PLANET);
    }
}

impl Cart for Game {
    fn init(_: &Console) -> Self {
        Self { star: 90.0, ..Self::default() }
    }

    fn update(&mut self, console: &Console) {
        if let Some(frames) = &mut self.crashed {
            *frames += 1;
            if ui::ready(*frames) && ui::confirmed(console) {
                console.sys.new_game();
                *self = Self::init(console);
            }
            return;
        }
        console.audio.music("orbit");
        self.fly(console);
        self.drop_meteors(console);
        if self.meteors.iter().any(|meteor| self.ship_touches(point(meteor.angle, meteor.height))) {
            self.crashed = Some(0);
            console.save.record("best", self.score);
            console.audio.stop_music();
            console.audio.play("crash");
        }
    }

    fn draw(&self, console: &Console) {
        let Console { gfx, save, sys, .. } = console;
        gfx.clear(SPACE);
        for n in 0..70 {
            gfx.pixel(n * n * 37 % WIDTH, n * 61 % HEIGHT, color::BLUE - (n % 2) as Color);
        }
        let (x, y) = point(0.0, 0.0);
        gfx.circle(x, y, ORBIT, color::BLUE - 1);
        for (shade, inset) in [(color::CYAN - 1, 0.0), (color::CYAN, 3.0), (color::CYAN + 1, 12.0)]
        {
            gfx.circle_fill(x - inset, y - inset, PLANET - inset * 1.7, shade);
        }

        let (x, y) = point(self.star, ORBIT);
        let star = gfx.image_from(STAR, &[('w', color::YELLOW + 1), ('y', color::YELLOW)]);
        gfx.blit(star, x - 3.0, y - 3.0 - (sys.frame() / 15 % 2) as f32);
        for meteor in &self.meteors {
            for (behind, radius, shade) in
                [(12.0, 1, color::RED - 1), (6.0, 3, color::RED), (0.0, 4, color::ORANGE)]
            {
                let (x, y) = point(meteor.angle, meteor.height + behind);
                gfx.circle_fill(x, y, radius, shade);
            }
        }

        if let Some(frames) = self.crashed {
            let (x, y) = point(self.ship, ORBIT);
            gfx.circle(x, y, frames.min(100) * 4, color::WHITE);
            let large = TextOptions::CENTER.scale(2.0).outline(SPACE);
            gfx.text_with("Crashed!", 128, 22, color::WHITE, large);
        } else {
            let ahead = if self.backwards { -6.0 } else { 6.0 };
            let tail = |distance| point(self.ship - ahead, distance);
            let nose = point(self.ship + ahead, ORBIT);
            gfx.triangle_fill([nose, tail(ORBIT - 4.0), tail(ORBIT + 4.0)], color::WHITE);
        }
        gfx.text(format!("Stars {}", self.score), 6, 4, color::YELLOW);
        let best: u32 = save.read("best").unwrap_or(0);
        gfx.text_with(format!("Best {best}"), WIDTH - 6, 4, color::GREY, TextOptions::RIGHT);
        let hint = if self.crashed.is_some() { "Play again" } else { "Turn" };
        ui::hints(console, &[("a", hint)], 128, 207, &ui::Style::DEFAULT);
    }
}

fn main() {
    cartwheel_sdk::run::<Game>()
}
