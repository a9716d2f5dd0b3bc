-- Dig, zen and master; a sprint's splits; the stages of a marathon; and the daily game.
local bench = require("tests.support.bench")
local boards = require("tests.support.boards")
local cart = require("tests.support.cart")
local expect = require("tests.support.expect")
local game = require("logic.game")
local master = require("logic.master")
local match = require("logic.match")
local modes = require("logic.modes")
local piece = require("logic.piece")

local function playing(id, seed) return bench.new(game.new(rules, seed or 1, modes.get(id))) end

-- Puts an upright bar in the hole of the top row of garbage, with nothing else above that row.
local function dig_one(played)
  local rows = played.game.board.rows
  while not rows[#rows]:find("G") do
    table.remove(rows)
  end
  local bar = piece.new("I", played.game.board, rules)
  bar.turn, bar.x = 1, rows[#rows]:find(".", 1, true) - 2
  played.game.piece = bar
  return played:press("drop")
end

local function garbage_rows(played) return select(2, played:stack():gsub("%S*#%S*", "")) end

test("a dig opens with nine rows, each with one hole that is not over the last", function()
  for seed = 1, 20 do
    local rows = playing("dig", seed).game.board.rows
    expect(#rows, 9)
    for y, row in ipairs(rows) do
      assert(#row == 10 and row:find("^G*%.G*$") and row ~= rows[y + 1])
    end
  end
end)

test("dug rows are replaced when the combo ends, until there are enough", function()
  console.restart({ rules = { dig_lines = 11 } })
  local played = dig_one(dig_one(dig_one(playing("dig"))))
  expect({ played.game.dug, garbage_rows(played) }, { 3, 6 })
  expect(garbage_rows(played:press("drop")), 8)
end)

test("a dig is won on its last row, and sets a time", function()
  local dig = match.new(modes.get("dig"), rules, 1)
  local played = bench.new(dig.games[1])
  for _ = 1, 18 do
    expect(dig.state, "playing")
    dig_one(played)
    match.step(dig, rules, { bench.pad("left") })
  end
  expect({ dig.state, garbage_rows(played), match.record(dig) }, { "won", 0, 0.3 })
end)

test("in zen a piece waits, and a full well is washed away", function()
  local before = cart.start({ rules = { mode = "zen" } })
  console.step(300)
  expect(console.inspect().piece, before.piece)
  local washes = 0
  for _ = 1, 40 do
    local now = cart.tap("a")
    expect(now.state, "playing")
    if not now.rows[20]:find("[^.]") then washes = washes + 1 end
  end
  assert(washes >= 2)
end)

test("in master a piece enters on the stack, after a wait that no press shortens", function()
  local played = playing("master")
  expect(piece.bottom(played.game.piece), 1)
  expect(played:frames_to_lock(), 36 + 1)
  expect(played:press("cw"):press("left", 19).game.piece, nil)
  local falling = played:press("wait").game.piece
  expect({ falling.turn, piece.headroom(falling, played.game.board) }, { 1, 0 })
end)

test("master's delays shrink with the lines", function()
  expect({ master.delays({ lines = 0 }, rules) }, { 36, 21 })
  expect({ master.delays({ lines = 100 }, rules) }, { 22, 11 })
  expect({ master.delays({ lines = 153 }, rules) }, { 15, 6 })
end)

test("points earn grades, and GM takes a quick finish too", function()
  local function grade(score, state, seconds)
    local played = { games = { { score = score } }, state = state, frames = 60 * (seconds or 0) }
    return master.GRADES[master.grade(played, rules)]
  end
  expect({ grade(499), grade(500), grade(37999), grade(38000) }, { "9", "8", "1", "S1" })
  expect({ grade(230000, "over", 100), grade(230000, "won", 331) }, { "S9", "S9" })
  expect({ grade(229999, "won", 330), grade(230000, "won", 330) }, { "S8", "GM" })
end)

test("attack counts the rows that cancel garbage too", function()
  local played = bench.new()
  played.game.garbage.holes = { 1, 1, 1 }
  boards.tetris(boards.tetris(played))
  expect({ played.game.attack, played.game.sent, played.game.chain }, { 4 + 5, 6, 1 })
end)

-- A sprint of four lines, with a wait before each pair. It gives how far each split was behind.
local function sprint(first_wait, second_wait, rewound)
  cart.start({ rules = { mode = "sprint", split_lines = 2 } })
  cart.tap("down")
  if rewound then
    console.step()
    console.rewind(1)
  end
  for _, wait in ipairs({ first_wait, second_wait }) do
    console.step(wait)
    cart.clear_line()
    cart.clear_line()
  end
  local splits = console.inspect().splits
  expect({ splits[1].lines, splits[2].lines, #splits }, { 2, 4, 2 })
  console.step(170)
  return { splits[1].behind, splits[2].behind }
end

test("a sprint's splits are against the best clean sprint", function()
  -- Written into the file, since a run with overrides is marked.
  cart.set_rule("sprint_lines", 4)
  cart.set_rule("width", 6)
  for kind in ("IOTSZJL"):gmatch(".") do
    cart.set_shape(kind, "... ### ...")
  end
  expect(sprint(30, 30), {})
  expect(sprint(20, 50), { -10, 10 })
  expect(sprint(35, 10), { 5, -15 })
  expect(sprint(1, 1, true), { -34, -43 })
  expect(sprint(35, 10), { 0, 0 })
end)

test(
  "a marathon's backdrop and tune change every three levels, unless a backdrop is chosen",
  function()
    for level, wanted in pairs({
      [3] = "harbour play",
      [4] = "reef tide",
      [13] = "orbit orbit",
      [20] = "orbit orbit",
    }) do
      local now = cart.start({ rules = { start_level = level } })
      expect(now.background .. " " .. now.tune, wanted)
    end
    local now = cart.start({ rules = { start_level = 7, background = "peaks" } })
    expect({ now.background, now.tune }, { "peaks", "caravan" })
  end
)

test("danger quickens the music, and reddens a backdrop that was not chosen", function()
  cart.expose("beat", "audio.beat()")
  local function look_and_listen()
    local beat = console.inspect().beat
    console.step(60)
    return console.color(0, 223), console.inspect().beat - beat
  end
  for background, reddens in pairs({ auto = true, harbour = false }) do
    cart.start({
      rules = { background = background, gravity_percent = 0, shapes = { O = "## ##" } },
    })
    local calm_colour, calm_beats = look_and_listen()
    cart.tap(("a "):rep(9))
    console.step(30)
    local colour, beats = look_and_listen()
    expect(colour ~= calm_colour, reddens)
    assert(math.abs(beats / calm_beats - 1.16) < 0.01)
  end
end)

test("the daily game is one ultra for everybody, whatever they chose or press", function()
  local function pieces(day, changes, wait, buttons)
    console.restart({ daily = day, rules = changes })
    console.step(wait)
    local kinds = { cart.tap("a").piece.kind }
    for i = 2, 6 do
      kinds[i] = cart.tap(buttons).piece.kind
    end
    expect({ console.inspect().mode, console.inspect().level }, { "ultra", 1 })
    return table.concat(kinds) .. table.concat(console.inspect().queue)
  end
  local first = pieces(20000, {}, 0, "a")
  expect(pieces(20000, { mode = "versus", start_level = 9 }, 77, "left b a"), first)
  assert(pieces(20001, {}, 0, "a") ~= first)
  local score = cart.top_out().score
  console.step(70)
  expect(console.inspect().best.value, score)
end)

test("the daily game cannot continue a saved game", function()
  cart.start()
  console.menu(1)
  console.restart({ daily = 20000, keep_save = true })
  expect(cart.tap("down down a").state, "title")
end)
