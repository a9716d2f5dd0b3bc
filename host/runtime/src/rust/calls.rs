//! Applies a Rust cart's calls to the machine. Like the Lua bindings, it adds nothing of its own.

use cartwheel_core::{Machine, Random, Record, Rule, keys};
use cartwheel_sdk::Value;
use cartwheel_sdk::protocol::{BLOCK_SIDE, Call, RANDOM_AHEAD, to_value};

/// The most values that a rule's range offers to a menu.
const CHOICE_LIMIT: usize = 1000;

/// The call's result, or a message that names the call and says why it was refused.
pub fn apply(call: Call, machine: Option<&mut Machine>) -> Result<Value, String> {
    let name = call.name();
    let result = machine
        .ok_or_else(|| "called outside a frame".to_owned())
        .and_then(|machine| run(call, machine));
    result.map_err(|cause| format!("{name}: {cause}"))
}

/// Calls with no result are here, and the rest fall through to [`ask`].
fn run(call: Call, machine: &mut Machine) -> Result<Value, String> {
    let Machine { gfx, audio, edition, .. } = machine;
    match call {
        Call::Clear(color) => gfx.clear(color),
        Call::Erase => gfx.erase(),
        Call::Pixel(x, y, color) => gfx.pixel(x, y, color),
        Call::Line(x0, y0, x1, y1, color) => gfx.line(x0, y0, x1, y1, color),
        Call::Rect(x, y, w, h, color) => gfx.rect(x, y, w, h, color),
        Call::RectFill(x, y, w, h, color) => gfx.rect_fill(x, y, w, h, color),
        Call::Circle(x, y, radius, color) => gfx.circle(x, y, radius, color),
        Call::CircleFill(x, y, radius, color) => gfx.circle_fill(x, y, radius, color),
        Call::Ellipse(x, y, w, h, color) => gfx.ellipse(x, y, w, h, color),
        Call::EllipseFill(x, y, w, h, color) => gfx.ellipse_fill(x, y, w, h, color),
        Call::Triangle(corners, color) => gfx.triangle(corners, color),
        Call::TriangleFill(corners, color) => gfx.triangle_fill(corners, color),
        Call::Flood(x, y, color) => gfx.flood(x, y, color),
        Call::Text(text, x, y, color, options) => gfx.text(&text, x, y, color, &options)?,
        Call::Blit(image, x, y, options) => gfx.blit(image, x, y, &options)?,
        Call::Sprite(image, index, x, y, options) => gfx.sprite(image, index, x, y, &options)?,
        Call::Map(map, x, y, options) => gfx.map(map, x, y, &options)?,
        Call::Tile(map, tile, x, y, options) => gfx.tile(map, tile, x, y, &options)?,
        Call::Camera(x, y) => gfx.camera(x, y),
        Call::Target(image) => gfx.target(image)?,
        Call::Clip(Some([x, y, w, h])) => gfx.clip(x, y, w, h),
        Call::Clip(None) => gfx.reset_clip(),
        Call::Dither(share) => gfx.dither(share),
        Call::Pattern(bits) => gfx.pattern(bits),
        Call::Swap(Some((from, to))) => gfx.swap(from, to),
        Call::Swap(None) => gfx.reset_swaps(),
        Call::SetPalette(index, color) => gfx.set_palette(index, rgb(color)?),
        Call::Fade(amount) => gfx.fade(amount),
        Call::MapSet(map, x, y, cell, layer) => gfx.map_set(map, x, y, cell, layer.as_deref())?,
        Call::MapReset(map) => gfx.map_reset(map)?,

        Call::Play(name, options) => audio.play(&edition.sounds, &name, options)?,
        Call::Tone(hz, frames, options) => audio.tone(hz, frames, options)?,
        Call::Stop(name) => audio.stop(&edition.sounds, name.as_deref())?,
        Call::Music(name) => audio.music(&edition.sounds, name.as_deref())?,

        Call::CheckKey(name) => keys::check(&name)?,
        Call::Players(count) => machine.set_players(count as i64)?,
        Call::TextMode(on) => machine.text_mode = on,
        Call::NewGame => machine.new_game(),
        Call::SetPreset(name) => machine.set_preset(&name)?,
        Call::SetRule(name, value) => machine.set_rule(&name, value)?,
        Call::SaveWrite(key, value) => machine.save_write(&key, value)?,
        Call::Mark => machine.marked = true,
        Call::Menu(labels) => machine.set_menu(labels)?,
        Call::RandomSeed(seed) => machine.random = Random::new(seed),
        Call::JobCancel(id) => machine.jobs.cancel(id),
        Call::Print(line) => machine.print(&line),
        question => return ask(question, machine),
    }
    Ok(Value::Nil)
}

fn ask(call: Call, machine: &mut Machine) -> Result<Value, String> {
    let Machine { gfx, rules, edition, .. } = machine;
    let art = &*edition.art;
    let color_at = |x, y| gfx.get(x, y).map_or(Value::Nil, |color| Value::Int(color.into()));
    let bits = |random: &mut Random| Value::Int(random.bits() as i64);
    match call {
        Call::Get(x, y) => Ok(color_at(x, y)),
        Call::GetBlock(left, top) => {
            let points = (0..BLOCK_SIDE).flat_map(|y| (0..BLOCK_SIDE).map(move |x| (x, y)));
            let colors =
                points.map(|(x, y)| color_at(left.saturating_add(x), top.saturating_add(y)));
            Ok(Value::List(colors.collect()))
        }
        Call::TextSize(text, options) => to_value(&gfx.text_size(&text, &options)?),
        Call::Palette(index) => to_value(&gfx.palette(index)),
        Call::Color(color) => to_value(&gfx.color(rgb(color)?)),
        Call::Image(path, options) => to_value(&gfx.image(art, &path, &options)?),
        Call::ImageFrom(text, colors, options) => {
            to_value(&gfx.image_from(&text, &colors, &options)?)
        }
        Call::NewImage(width, height, options) => {
            to_value(&gfx.new_image(width, height, &options)?)
        }
        Call::ImageInfo(image) => to_value(&gfx.image_info(image)?),
        Call::ImageTag(image, name) => {
            to_value(&gfx.tag(image, &name).map(|tag| (tag.first, tag.last))?)
        }
        Call::ImageTags(image) => {
            to_value(&Vec::from_iter(gfx.animation(image)?.tags.iter().map(|tag| &tag.name)))
        }
        Call::ImageDurations(image) => to_value(&gfx.animation(image)?.durations),
        Call::ImageFrame(image, tag, frames) => {
            to_value(&gfx.image_frame(image, tag.as_deref(), frames)?)
        }
        Call::Font(path, options) => to_value(&gfx.font(art, &path, &options)?),
        Call::Picture(name) => to_value(&machine.load_picture(&name)),
        Call::Tilemap(path) => to_value(&gfx.tilemap(art, &path)?),
        Call::MapInfo(map) => to_value(&gfx.map_info(map)?),
        Call::MapGet(map, x, y, layer) => to_value(&gfx.map_get(map, x, y, layer.as_deref())?),
        Call::MapLayers(map) => to_value(&gfx.map_layers(map)?),
        Call::MapObjects(map, layer) => gfx.map_objects(map, layer.as_deref()),
        Call::MapProperties(map, layer) => gfx.map_properties(map, layer.as_deref()),
        Call::TileProperties(map, tile) => gfx.tile_properties(map, tile),

        Call::Rule(name) => rules.read(&name).cloned(),
        Call::RuleNames => {
            to_value(&Vec::from_iter(rules.book().rules.iter().map(|rule| &rule.name)))
        }
        Call::Chosen(name) => Ok(rules.wanted(rules.book().rule(&name)?).clone()),
        Call::Choices(name) => Ok(Value::List(choices(rules.book().rule(&name)?))),
        Call::Presets => to_value(&rules.book().preset_names()),
        Call::Preset => to_value(&rules.choice().preset),
        Call::Label(button, player) => Ok(Value::Text(machine.label(button, player))),
        Call::Language => to_value(&machine.player.language),
        Call::Translate(text) => Ok(Value::Text(machine.translate(&text).to_owned())),
        Call::ReducedFlashing => Ok(Value::Bool(machine.player.reduced_flashing)),
        Call::Pictures => to_value(&machine.list_pictures()),
        Call::SaveRead(key) => Ok(machine.save.read(&key).clone()),
        Call::SaveRecord(key, value, options) => {
            machine.save_record(&key, Record { value, lowest: options.lowest })
        }
        Call::Submit(value, table) => {
            to_value(&machine.submit_score(value, &table.mode, table.lowest, table.time)?)
        }
        Call::Top(mode, preset) => to_value(machine.top_scores(&mode, preset.as_deref())),
        Call::Marked => Ok(Value::Bool(machine.marked)),
        Call::RandomBits => Ok(bits(&mut machine.random)),
        Call::RandomAhead => {
            let mut copy = machine.random.clone();
            Ok(Value::List((0..RANDOM_AHEAD).map(|_| bits(&mut copy)).collect()))
        }
        Call::JobStart(request) => to_value(&machine.jobs.start(request.into_vec())),
        Call::JobTake(id) => Ok(machine.jobs.take(id).map_or(Value::Nil, Value::Bytes)),
        _ => Err("this console does not have that call".into()),
    }
}

fn rgb(color: u32) -> Result<u32, String> {
    if color > 0xFF_FFFF {
        return Err(format!("a colour is 0xRRGGBB, not {color:#X}"));
    }
    Ok(color)
}

fn choices(rule: &Rule) -> Vec<Value> {
    let limit = &rule.limit;
    match (&rule.default, limit.min.zip(limit.max)) {
        _ if !limit.choices.is_empty() => limit.choices.clone(),
        (Value::Bool(_), _) => vec![Value::Bool(false), Value::Bool(true)],
        (_, Some((min, max))) => {
            let step = limit.step.unwrap_or(1.0);
            // Rounding keeps steps such as 0.1 equal to the numbers that a file would hold.
            let steps = (0..CHOICE_LIMIT).map(|n| ((min + n as f64 * step) * 1e9).round() / 1e9);
            steps.take_while(|value| *value <= max).map(Value::number).collect()
        }
        (only, None) => vec![only.clone()],
    }
}
