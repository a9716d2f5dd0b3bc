//! Large projects: ten times the maps, carts, rules or files may cost twelve times the time and memory.
//!
//! `cargo bench -p cartwheel-tests --bench large`. It needs GNU `time`.

use std::process::{ExitCode, Stdio};
use std::time::Instant;

use cartwheel_core::Files;
use cartwheel_formats::art::encode_png;
use cartwheel_formats::pack;
use cartwheel_tests::Desk;

const TARGET: f64 = 12.0;
const RUNS: usize = 5;
const PLAY: &str = "run game --headless --frames 60";

/// Its name, the smaller count, what writes a project of some count, and the command that is timed.
type Case = (&'static str, usize, fn(&Desk, usize), &'static str);

const CASES: [Case; 10] = [
    ("rooms that share a tileset", 20, rooms, PLAY),
    ("JSON maps with objects", 20, json_maps, PLAY),
    ("thousands of cells, with `map:set`", 1677, changing_map, "run game --headless --frames 600"),
    ("pictures", 300, pictures, PLAY),
    ("missing pictures under `pcall`", 200, missing_pictures, PLAY),
    ("rules", 800, rules, PLAY),
    ("save keys", 800, save_keys, PLAY),
    ("packs of 10 MB on the shelf", 10, packs, "list"),
    ("lone files on the shelf", 50, lone_files, "run cart1 --headless --frames 1"),
    ("carts with music on the shelf", 2, carts_with_music, "list"),
];

fn noise(length: usize) -> Vec<u8> {
    let mut random = cartwheel_core::Random::new(1);
    (0..length).map(|_| random.between(0, 255) as u8).collect()
}

fn write_main(desk: &Desk, code: String) {
    desk.write("game/main.lua", format!("function _update() end {code}"));
}

/// A tileset of 1024×1024 pixels in 64 colours.
fn write_tileset(desk: &Desk) {
    let pixels: Vec<u8> =
        noise(1 << 20).iter().flat_map(|byte| [byte & 0xFC, 40, 90, 255]).collect();
    desk.write("game/tiles.png", encode_png(1024, 1024, &pixels));
    desk.write(
        "game/tiles.tsx",
        r#"<tileset tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>"#,
    );
}

fn cells(count: usize, seed: usize) -> String {
    Vec::from_iter((0..count).map(|at| ((at * 7 + seed * 896) % 16_384 + 1).to_string())).join(",")
}

fn tmx(width: usize, height: usize, cells: &str) -> String {
    format!(
        r#"<map width="{width}" height="{height}" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="tiles.tsx"/><layer><data encoding="csv">{cells}</data></layer></map>"#
    )
}

fn write_walk(desk: &Desk, count: usize, kind: &str) {
    write_tileset(desk);
    write_main(desk, format!(
        "local rooms = {{}} for n = 1, {count} do rooms[n] = gfx.tilemap('room' .. n .. '.{kind}') end
        function _draw() gfx.map(rooms[sys.frame() % #rooms + 1], 0, 0) end"
    ));
}

fn rooms(desk: &Desk, count: usize) {
    write_walk(desk, count, "tmx");
    for room in 1..=count {
        desk.write(&format!("game/room{room}.tmx"), tmx(32, 28, &cells(32 * 28, room)));
    }
}

fn json_maps(desk: &Desk, count: usize) {
    write_walk(desk, count, "json");
    let objects = vec![r#"{ "name": "coin", "gid": 5, "x": 8, "y": 16 }"#; 100].join(",");
    for room in 1..=count {
        let map = format!(
            r#"{{ "width": 32, "height": 28, "tilewidth": 8, "tileheight": 8,
            "tilesets": [{{ "firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "tiles.png" }}],
            "layers": [{{ "type": "tilelayer", "data": [{}] }}, {{ "type": "objectgroup", "objects": [{objects}] }}] }}"#,
            cells(32 * 28, room)
        );
        desk.write(&format!("game/room{room}.json"), map);
    }
}

fn changing_map(desk: &Desk, thousands: usize) {
    let side = (thousands * 1000).isqrt();
    write_tileset(desk);
    desk.write("game/world.tmx", tmx(side, side, &"1,".repeat(side * side)));
    write_main(desk, format!(
        "local map = gfx.tilemap('world.tmx') function _draw()
        map:set(math.random(0, {side}), math.random(0, {side}), math.random(9)) gfx.map(map, 0, 0) end"
    ));
}

fn pictures(desk: &Desk, count: usize) {
    for number in 1..=count {
        let pixels = (0..256).flat_map(|at| [(number >> (at % 16) & 1) as u8 * 200, 0, 0, 255]);
        desk.write(&format!("game/art/{number}.png"), encode_png(16, 16, &Vec::from_iter(pixels)));
    }
    write_main(desk, format!("for n = 1, {count} do gfx.image('art/' .. n .. '.png') end"));
}

fn missing_pictures(desk: &Desk, count: usize) {
    pictures(desk, count);
    write_main(desk, format!("for n = 1, {count} do pcall(gfx.image, 'art/' .. n .. 'b.png') end"));
}

fn rules(desk: &Desk, count: usize) {
    desk.write(
        "game/rules.toml",
        String::from_iter((1..=count).map(|n| format!("rule_{n} = {n}\n"))),
    );
    write_main(desk, format!("for n = 1, {count} do assert(rules['rule_' .. n] == n) end"));
}

fn save_keys(desk: &Desk, count: usize) {
    write_main(desk, format!("for n = 1, {count} do save.write('key' .. n, n) end"));
}

fn packs(desk: &Desk, count: usize) {
    let files = Files::from_iter([
        ("main.lua", b"function _draw() end".to_vec()),
        ("theme.ogg", noise(10 << 20)),
    ]);
    desk.write("carts/cart0.cart", pack::write(&files).unwrap());
    for number in 1..count {
        std::fs::hard_link(
            desk.path("carts/cart0.cart"),
            desk.path(&format!("carts/cart{number}.cart")),
        )
        .unwrap();
    }
}

fn lone_files(desk: &Desk, count: usize) {
    for number in 0..count {
        desk.write(&format!("carts/cart{number}.lua"), "function _draw() end");
    }
}

fn carts_with_music(desk: &Desk, count: usize) {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 22_050,
        bits_per_sample: 8,
        sample_format: hound::SampleFormat::Int,
    };
    for number in 0..count {
        desk.write(&format!("carts/cart{number}/main.lua"), "function _draw() end");
        desk.write(&format!("carts/cart{number}/sounds.toml"), "[music.theme]\nfile = 'theme.wav'");
        let mut wav =
            hound::WavWriter::create(desk.path(&format!("carts/cart{number}/theme.wav")), spec)
                .unwrap();
        for sample in noise(120 * 22_050 + number) {
            wav.write_sample(sample as i8).unwrap();
        }
    }
}

/// The least seconds and MiB that the command takes in a few runs.
fn measure(desk: &Desk, arguments: &str) -> [f64; 2] {
    let mut least = [f64::MAX; 2];
    for _ in 0..RUNS {
        // GNU time, since a child of this program would start with this program's peak of memory.
        let mut command = std::process::Command::new("time");
        command.args(["--format", "%M"]).arg(cartwheel_tests::console()).args(arguments.split(' '));
        command
            .current_dir(desk.path(""))
            .env("CARTWHEEL_HOME", desk.path("home"))
            .stdout(Stdio::null());
        let began = Instant::now();
        let ran = cartwheel_tests::Ran::of(&mut command).ok();
        let kib: f64 = ran.err.lines().last().unwrap().parse().unwrap();
        least = [least[0].min(began.elapsed().as_secs_f64()), least[1].min(kib / 1024.0)];
    }
    least
}

fn main() -> ExitCode {
    let mut is_met = true;
    println!("| Project | Counts | ms | Ratio | MiB | Ratio |\n|---|---|---|---|---|---|");
    for (name, count, write, arguments) in CASES {
        let [small, large] = [count, 10 * count].map(|count| {
            let desk = Desk::new();
            write(&desk, count);
            measure(&desk, arguments)
        });
        let [time, memory] = [large[0] / small[0], large[1] / small[1]];
        println!(
            "| {name} | {count}, {} | {:.0}, {:.0} | {time:.1} | {:.0}, {:.0} | {memory:.1} |",
            10 * count,
            small[0] * 1e3,
            large[0] * 1e3,
            small[1],
            large[1]
        );
        is_met &= time <= TARGET && memory <= TARGET;
    }
    if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
