use cartwheel_sdk::gfx::{Cell, FontOptions};
use cartwheel_sdk::prelude::*;

#[derive(Serialize, Deserialize)]
pub struct Twin {
    x: f64,
    canvas: ImageId,
}

#[derive(Deserialize)]
struct Door {
    name: String,
    x: i32,
}

#[derive(Deserialize)]
struct Properties {
    gravity: i32,
}

macro_rules! say {
    ($console:expr, $($word:expr),*) => { $console.print([$($word.to_string()),*].join(" ")) };
}

fn or_nil(value: Option<impl ToString>) -> String {
    value.map_or("nil".into(), |value| value.to_string())
}

fn shapes(console: &Console, n: i32, x: f64) {
    let Console { gfx, random, .. } = console;
    gfx.clear(24);
    gfx.camera(-3, n % 5);
    gfx.clip(2, 2, WIDTH - 20, HEIGHT - 20);
    gfx.line(-0.5, x, 90, 40, 3);
    gfx.rect(x, 10, 20, 9, 6);
    gfx.dither(0.25);
    gfx.rect_fill(40, 10, 30.9, 20, 10);
    gfx.pattern(0x33CC);
    gfx.circle_fill(90, 20, n % 14, 14);
    gfx.pattern(0xFFFF);
    gfx.circle(120, 20, 12, 18);
    gfx.flood(120, 20, 19);
    gfx.ellipse(140, 8, 30, 17, 22);
    gfx.ellipse_fill(175, 8, 13, 28, 23);
    gfx.triangle([(200, 8), (230, 12), (205, 30)], 30);
    gfx.triangle_fill([(10.0, 50.0), (x, 70.0), (40.0, 60.5)], 31);
    say!(console, "get", or_nil(gfx.get(120, 20)), or_nil(gfx.get(-9, 0)));
    gfx.pixel(120, 20, n as Color);
    say!(console, "get", or_nil(gfx.get(120, 20)), or_nil(gfx.get(121, 20)));
    gfx.reset_camera();
    gfx.reset_clip();
    say!(console, "get", or_nil(gfx.get(120, 20)));
    say!(console, "color", gfx.color(0x123456));
    gfx.set_palette(40 + n as Color % 3, if n % 2 == 0 { 0x123456 } else { 0x654321 });
    say!(console, "color", gfx.color(0x123456), gfx.palette(40));
    gfx.fade((n % 4) as f32 / 8.0);
    for _ in 0..150 {
        let (x, y) = (random.between(0, 255), random.between(200, 220));
        gfx.pixel(x, y, (random.float() * 32.0) as Color);
    }
}

fn images(console: &Console, n: i32, canvas: ImageId) {
    let (Console { gfx, sys, .. }, plain) = (console, BlitOptions::default());
    let sheet = gfx.image_with("sheet.png", ImageOptions::cell(8, 8));
    let walker = gfx.image("walker.aseprite");
    gfx.blit(sheet, 10, 80);
    gfx.swap(6, 26);
    gfx.sprite_with(sheet, n % 8 + 1, 50, 80, plain.flip_x(true).scale(2.0));
    gfx.reset_swaps();
    gfx.blit_with(sheet, 80, 80, plain.flip_y(true).angle(n as f32 / 32.0).tint(7));
    gfx.sprite(walker, gfx.image_frame(walker, Some("walk"), n as u64), 130, 80);
    let info = gfx.image_info(sheet);
    say!(console, "image", info.width, info.height, info.cells, info.cell_width, info.cell_height);
    let (tags, (first, last)) = (gfx.image_tags(walker), gfx.image_tag(walker, "walk"));
    say!(console, "tags", tags.join(","), gfx.image_durations(walker)[1], first, last);
    let feet = gfx.image_slice(walker, "feet", 2).unwrap();
    say!(console, "slices", gfx.image_slices(walker).join(","), feet.width);
    say!(console, "from files", gfx.image_checksum(walker), gfx.read_palette("sheet.png")[0]);
    gfx.target(canvas);
    if n % 30 == 29 {
        gfx.erase();
    }
    gfx.blit(gfx.image_from("ab.\n.ba", &[('a', 6), ('b', 14)]), n % 30, n % 7);
    say!(console, "canvas", or_nil(gfx.get(1, 0)));
    gfx.reset_target();
    gfx.blit(canvas, 150, 80);
    let missing = gfx.picture("none.png").unwrap_err();
    say!(console, "picture", sys.pictures().len(), or_nil(sys.dropped_picture()), missing);

    let letters =
        FontOptions { cell: Some((8, 8)), chars: Some("abcd".into()), proportional: true };
    let own = TextOptions::LEFT.font(gfx.font("sheet.png", letters));
    let options = TextOptions::CENTER.wrap(60).outline(0).shadow(1);
    gfx.text_with(sys.translate("Hello") + " 世界, and a long line", 60, 110, 3, options);
    gfx.text_with(n, 140, 110, 14, TextOptions::LEFT.font(Font::Small).scale(2.0));
    gfx.text_with("cab", 170, 110, 22, own);
    let (width, height) = gfx.text_size_with("cab", own);
    say!(console, "text", gfx.text_size_with("", own).1, width, height);
    let (width, height) = gfx.text_size_with("世界, and a long line", options);
    say!(console, "text", width, height);
}

fn maps(console: &Console, n: i32) {
    let gfx = console.gfx;
    let map = gfx.tilemap("level.tmx");
    let walls = map.layer("walls");
    if n % 10 == 9 {
        map.reset();
    }
    let [flip_x, flip_y, diagonal] = walls.get(1, 0).flips();
    say!(console, "cell", walls.get(1, 0).tile(), flip_x, flip_y, diagonal);
    walls.set(1, 0, Cell::new(n as u32 % 8 + 1, [false, true, false]));
    say!(console, "cell", walls.get(1, 0).tile(), map.get(3, 1).tile());
    gfx.map(map, 10, 160);
    gfx.map(walls, 50, 160);
    gfx.tile(map, 3, 90, 160, BlitOptions::default());
    let it = map.info();
    say!(console, "map", it.left, it.top, it.width, it.height, it.cell_width, it.cell_height);
    let door = &map.layer("things").objects::<Door>()[0];
    say!(console, "map", map.layers().join(","), door.name, door.x);
    let (whole, tile): (Properties, Properties) = (map.properties(), map.tile_properties(2));
    say!(console, "map", whole.gravity, tile.gravity);
    say!(console, "map's checksum", map.checksum());
    let (column, row) = map.cell_at(20, 9);
    let (x, y) = map.position(column, row);
    say!(console, "cell", map.tile_shapes::<Door>(2).len(), x, y);
}

fn effects(console: &Console, n: i32, canvas: ImageId) {
    let (gfx, plain) = (console.gfx, BlitOptions::default());
    let sheet = gfx.image_with("sheet.png", ImageOptions::cell(8, 8));
    let ground = Texture::from(gfx.tilemap("level.tmx").layer("ground")).wrap();
    gfx.blend(if n % 2 == 0 { BlendMode::Add } else { BlendMode::Multiply }, n as f32 / 128.0);
    gfx.polygon_fill(&[(100, 150.0), (140, 150.5), (120, 160.0), (110 + n, 190.0)], 6);
    gfx.polygon(&[(100, 150), (140, 140), (120, 170)], 14);
    gfx.line_with(90, 140, 90 + n, 200, 22, LineOptions::width(3.5));
    gfx.reset_blend();
    gfx.blit_with(sheet, 200, 60, plain.source(4, 2, 9, 7).origin(1.0, 2.0).stretch(2.0, 3.0));
    gfx.nine_slice(sheet, 200, 100, 20 + n / 4, 15, 2);
    gfx.textured_line(ground, [(150, 130, n.into(), 2.0), (250, 130, 90.0, 9.5)]);
    gfx.textured_triangle(
        sheet,
        [(180, 140, 0.0, 0.0), (240, 150, 31.0, 0.0), (200, 190, 0.0, 15.0)],
    );
    gfx.shift_rows(&[f64::from(n), -1.5, 3.0], 150);
    if n == 40 {
        gfx.copy_screen(canvas);
    }
    gfx.target(canvas);
    gfx.circle_fill(n % 32, 5, 2, TRANSPARENT);
    gfx.sprite_with(sheet, 1, 20, 0, plain.erase());
    gfx.reset_target();
}

fn controls(console: &Console, n: i32) {
    let Console { input, sys, .. } = console;
    for button in [Button::Up, Button::Down, Button::A, Button::R, Button::MouseLeft] {
        let (down, pressed) = (input.down(button), input.player(2).pressed(button));
        say!(console, button.name(), down, pressed, input.released(button), input.repeated(button));
    }
    let lean = |(x, y): (f64, f64)| format!("{x:.2} {y:.2}");
    say!(console, "sticks", lean(input.stick()), lean(input.player(2).right_stick()));
    input.player(2).rumble(0.5, 10);
    say!(console, "label", input.label(Button::Left));
    if n == 12 {
        input.players(2);
    }
    say!(console, "label", input.label(Button::Left), input.player(2).label(Button::A));
    input.text_mode((40..43).contains(&n));
    let ((x, y), down, pressed) = (input.mouse(), input.key_down("k"), input.key_pressed("k"));
    say!(console, "keys", down, pressed, input.text(), x, y, input.wheel());
    say!(console, "console", or_nil(input.console_label("rewind")));
    input.use_escape();
    if n == 50 {
        sys.pause();
    }
    sys.menu(&["One", "Two"]);
    say!(console, "menu", or_nil(sys.menu_choice()));
}

fn sounds(console: &Console, n: i32) {
    let (audio, plain) = (console.audio, PlayOptions::default());
    match n {
        2 => audio.music("tune"),
        5 => audio.play_with("hum", plain.looping().volume(0.5)),
        25 => audio.tone_with(330.0, 12, ToneOptions::default().wave(Wave::Saw).volume(0.75)),
        45 => audio.stop("hum"),
        65 => audio.stop_all(),
        20 => audio.music_with("tune", MusicOptions::default().volume(0.5).fade(10)),
        21 => audio.track_volume(2, 0.25, 20),
        22 => audio.tempo(1.5),
        75 => audio.fade_out_music(5),
        _ if n % 16 == 0 => {
            audio.play_with("blip", plain.pitch(1.0 + f64::from(n) / 64.0).pan(-0.5))
        }
        _ => {}
    }
    say!(console, "beat", format!("{:.3}", audio.beat()));
}

fn data(console: &Console, n: i32) {
    let Console { rules, sys, save, scores, random, .. } = console;
    let (speed, width) = (|| rules.get::<f64>("speed") * 2.0, || rules.get::<i32>("width"));
    say!(console, "rules", speed(), rules.get::<Vec<i32>>("sides")[1], width(), sys.preset());
    match n {
        15 => sys.set_rule("width", 30),
        17 => sys.new_game(),
        30 => sys.set_preset("fast"),
        35 => random.seed(77),
        _ => {}
    }
    say!(console, "rules", speed(), width(), sys.presets().join(","));
    let mut names = rules.names();
    names.sort();
    say!(console, "sys", names.join(","), sys.language(), sys.reduced_flashing());
    say!(console, "save", or_nil(save.read::<(i32, i32)>("pair").map(|pair| pair.1)));
    save.write("pair", (n, n * n));
    let least = save.record_with("least", 9 - n % 5, RecordOptions::LOWEST);
    say!(console, "record", save.record("most", n % 7), least);
    if n % 11 == 0 {
        let table = ScoreOptions { mode: "m".into(), lowest: true, time: false };
        say!(console, "rank", or_nil(scores.submit_with(n % 7, table)));
    }
    match n {
        4 | 5 => say!(console, "medal", scores.award_medal("early")),
        12 => say!(console, "medal", scores.award_medal("late")),
        20 => scores.show("m"),
        21 => scores.show_medals(),
        22 => sys.choose_daily(false),
        _ => {}
    }
    let (early, late) = (scores.has_medal("early"), scores.has_medal("late"));
    say!(console, "medals", early, late, or_nil(sys.daily()));
    if n == 10 {
        scores.mark();
    }
    say!(console, "top", scores.top_with("m", None).len(), scores.marked());
}

impl Cart for Twin {
    fn init(console: &Console) -> Self {
        Self { x: 0.0, canvas: console.gfx.new_image(32, 10) }
    }

    fn update(&mut self, console: &Console) {
        let n = console.sys.frame() as i32;
        self.x += console.rules.get::<f64>("speed");
        controls(console, n);
        sounds(console, n);
        data(console, n);
    }

    fn draw(&self, console: &Console) {
        let n = console.sys.frame() as i32;
        shapes(console, n, self.x);
        images(console, n, self.canvas);
        maps(console, n);
        effects(console, n, self.canvas);
    }
}

fn main() {
    cartwheel_sdk::run::<Twin>()
}
