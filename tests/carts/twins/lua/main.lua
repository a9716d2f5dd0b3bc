local x, canvas = 0.0, nil

---@param ... any
local function say(...)
  local words = table.pack(...)
  for i = 1, words.n do
    words[i] = tostring(words[i])
  end
  print(table.concat(words, " "))
end

---@param n integer
local function shapes(n)
  gfx.clear(24)
  gfx.camera(-3, n % 5)
  gfx.clip(2, 2, gfx.WIDTH - 20, gfx.HEIGHT - 20)
  gfx.line(-0.5, x, 90, 40, 3)
  gfx.rect(x, 10, 20, 9, 6)
  gfx.dither(0.25)
  gfx.rect_fill(40, 10, 30.9, 20, 10)
  gfx.pattern(0x33CC)
  gfx.circle_fill(90, 20, n % 14, 14)
  gfx.pattern()
  gfx.circle(120, 20, 12, 18)
  gfx.flood(120, 20, 19)
  gfx.ellipse(140, 8, 30, 17, 22)
  gfx.ellipse_fill(175, 8, 13, 28, 23)
  gfx.triangle(200, 8, 230, 12, 205, 30, 30)
  gfx.triangle_fill(10, 50, x, 70, 40, 60.5, 31)
  -- Each read follows a change, so a plugin must not answer from what it remembers.
  say("get", gfx.get(120, 20), gfx.get(-9, 0))
  gfx.pixel(120, 20, n)
  say("get", gfx.get(120, 20), gfx.get(121, 20))
  gfx.camera()
  gfx.clip()
  say("get", gfx.get(120, 20))
  say("color", gfx.color(0x123456))
  gfx.palette(40 + n % 3, n % 2 == 0 and 0x123456 or 0x654321)
  say("color", gfx.color(0x123456), gfx.palette(40))
  gfx.fade(n % 4 / 8)
  for _ = 1, 150 do
    gfx.pixel(math.random(0, 255), math.random(200, 220), math.floor(math.random() * 32))
  end
end

---@param n integer
local function images(n)
  local sheet, walker = gfx.image("sheet.png", { cell = 8 }), gfx.image("walker.aseprite")
  gfx.blit(sheet, 10, 80)
  gfx.swap(6, 26)
  gfx.sprite(sheet, n % 8 + 1, 50, 80, { flip_x = true, scale = 2 })
  gfx.swap()
  gfx.blit(sheet, 80, 80, { flip_y = true, angle = n / 32, tint = 7 })
  gfx.sprite(walker, walker:frame("walk", n), 130, 80)
  say("image", sheet.width, sheet.height, sheet.cells, sheet.cell_width, sheet.cell_height)
  say("tags", table.concat(walker:tags(), ","), walker:duration(2), walker:tag("walk"))
  say("slices", table.concat(walker:slices(), ","), walker:slice("feet", 2).width)
  say("from files", walker:checksum(), gfx.read_palette("sheet.png")[1])
  gfx.target(canvas)
  if n % 30 == 29 then gfx.clear() end
  gfx.blit(gfx.image_from("ab.\n.ba", { a = 6, b = 14 }), n % 30, n % 7)
  say("canvas", gfx.get(1, 0))
  gfx.target()
  gfx.blit(canvas, 150, 80)
  say("picture", #sys.pictures(), sys.dropped_picture(), select(2, gfx.picture("none.png")))

  local font = gfx.font("sheet.png", { cell = 8, chars = "abcd", proportional = true })
  local options = { align = "center", wrap = 60, outline = 0, shadow = 1 }
  gfx.text(sys.translate("Hello") .. " 世界, and a long line", 60, 110, 3, options)
  gfx.text(n, 140, 110, 14, { font = "small", scale = 2 })
  gfx.text("cab", 170, 110, 22, { font = font })
  say("text", font.height, gfx.text_size("cab", { font = font }))
  say("text", gfx.text_size("世界, and a long line", options))
end

---@param n integer
local function maps(n)
  local map = gfx.tilemap("level.tmx")
  if n % 10 == 9 then map:reset() end
  say("cell", map:get(1, 0, "walls"), map:flips(1, 0, "walls"))
  map:set(1, 0, n % 8 + 1, "walls", { flip_y = true })
  say("cell", map:get(1, 0, "walls"), map:get(3, 1))
  gfx.map(map, 10, 160)
  gfx.map(map, 50, 160, { layer = "walls" })
  gfx.tile(map, 3, 90, 160)
  say("map", map.left, map.top, map.width, map.height, map.cell_width, map.cell_height)
  local door = map:objects("things")[1]
  say("map", table.concat(map:layers(), ","), door.name, door.x)
  say("map", map:properties().gravity, map:tile_properties(2).gravity)
  say("map's checksum", map:checksum())
  say("cell", #map:tile_shapes(2), map:position(map:cell_at(20, 9)))
end

---@param n integer
local function effects(n)
  local sheet, map = gfx.image("sheet.png", { cell = 8 }), gfx.tilemap("level.tmx")
  gfx.blend(n % 2 == 0 and "add" or "multiply", n / 128)
  gfx.polygon_fill({ 100, 150, 140, 150.5, 120, 160, 110 + n, 190 }, 6)
  gfx.polygon({ 100, 150, 140, 140, 120, 170 }, 14)
  gfx.line(90, 140, 90 + n, 200, 22, { width = 3.5 })
  gfx.blend()
  gfx.blit(sheet, 200, 60, { source = { 4, 2, 9, 7 }, origin = { 1, 2 }, scale_x = 2, scale_y = 3 })
  gfx.nine_slice(sheet, 200, 100, 20 + n // 4, 15, 2)
  gfx.textured_line(map, 150, 130, 250, 130, n, 2, 90, 9.5, { wrap = true, layer = "ground" })
  gfx.textured_triangle(sheet, 180, 140, 0, 0, 240, 150, 31, 0, 200, 190, 0, 15)
  gfx.shift_rows({ n, -1.5, 3 }, 150)
  if n == 40 then gfx.copy_screen(canvas) end
  gfx.target(canvas)
  gfx.circle_fill(n % 32, 5, 2, gfx.TRANSPARENT)
  gfx.sprite(sheet, 1, 20, 0, { tint = gfx.TRANSPARENT })
  gfx.target()
end

---@param n integer
local function controls(n)
  for _, button in ipairs({ "up", "down", "a", "r", "mouse_left" }) do
    local down, pressed = input.down(button), input.pressed(button, 2)
    say(button, down, pressed, input.released(button), input.repeated(button))
  end
  say("sticks", ("%.2f %.2f"):format(input.stick()), ("%.2f %.2f"):format(input.stick(2, "right")))
  input.rumble(0.5, 10, 2)
  say("label", input.label("left"))
  if n == 12 then input.players(2) end
  say("label", input.label("left"), input.label("a", 2))
  input.text_mode(n >= 40 and n < 43)
  say("keys", input.key_down("k"), input.key_pressed("k"), input.text(), input.mouse())
  say("console", input.console_label("rewind"))
  input.use_escape()
  if n == 50 then sys.pause() end
  sys.menu({ "One", "Two" })
  say("menu", sys.menu_choice())
end

---@param n integer
local function sounds(n)
  if n == 2 then audio.music("tune") end
  if n == 5 then audio.play("hum", { loop = true, volume = 0.5 }) end
  if n % 16 == 0 then audio.play("blip", { pitch = 1 + n / 64, pan = -0.5 }) end
  if n == 25 then audio.tone(330, 12, { wave = "saw", volume = 0.75 }) end
  if n == 45 then audio.stop("hum") end
  if n == 65 then audio.stop() end
  if n == 20 then audio.music("tune", { volume = 0.5, fade = 10 }) end
  if n == 21 then audio.track_volume(2, 0.25, 20) end
  if n == 22 then audio.tempo(1.5) end
  if n == 75 then audio.music(nil, { fade = 5 }) end
  say("beat", ("%.3f"):format(audio.beat()))
end

---@param n integer
local function data(n)
  say("rules", math.floor(rules.speed * 2), rules.sides[2], rules.width, sys.preset())
  if n == 15 then sys.set_rule("width", 30) end
  if n == 17 then sys.new_game() end
  if n == 30 then sys.preset("fast") end
  if n == 35 then math.randomseed(77) end
  say("rules", math.floor(rules.speed * 2), rules.width, table.concat(sys.presets(), ","))
  local names = {}
  for name in pairs(rules) do
    names[#names + 1] = name
  end
  say("sys", table.concat(names, ","), sys.language(), sys.reduced_flashing())
  say("save", (save.read("pair") or {})[2])
  save.write("pair", { n, n * n })
  say("record", save.record("most", n % 7), save.record("least", 9 - n % 5, { lowest = true }))
  if n % 11 == 0 then say("rank", scores.submit(n % 7, { mode = "m", lowest = true })) end
  if n == 4 or n == 5 then say("medal", scores.award_medal("early")) end
  if n == 12 then say("medal", scores.award_medal("late")) end
  say("medals", scores.has_medal("early"), scores.has_medal("late"), sys.daily())
  if n == 10 then scores.mark() end
  if n == 20 then scores.show("m") end
  if n == 21 then scores.show_medals() end
  if n == 22 then sys.choose_daily(false) end
  say("top", #scores.top({ mode = "m" }), scores.marked())
end

function _init() canvas = gfx.new_image(32, 10) end

function _update()
  local n = sys.frame()
  x = x + rules.speed
  controls(n)
  sounds(n)
  data(n)
end

function _draw()
  local n = sys.frame()
  shapes(n)
  images(n)
  maps(n)
  effects(n)
end

---@return table
function _inspect() return { x = x } end
