-- What clears and what it pays. In the boards, # is the stack and @ is the falling piece.
local bench = require("tests.support.bench")
local boards = require("tests.support.boards")
local expect = require("tests.support.expect")

local function play(picture, kind, turn, presses)
  return bench.new():set(picture, kind, turn):press(presses)
end

local function expect_clear(played, lines, spin, points)
  local clear = played.last.clear and played.last.clear.clear or { lines = 0 }
  expect({ clear.lines, clear.spin or "none", played:points() }, { lines, spin, points })
end

local function clear_lines(played, lines)
  local picture = "#......... " .. ("########.@ "):rep(4 - lines) .. ("#########@ "):rep(lines)
  return played:set(picture, "I", 1):press("drop"):points()
end

test("one to four lines pay 100, 300, 500 and 800, times the level", function()
  for lines, points in ipairs({ 100, 300, 500, 800 }) do
    expect(clear_lines(bench.under(), lines), points)
    expect(clear_lines(bench.under(nil, { start_level = 7 }), lines), 7 * points)
  end
end)

test("classic pays 100, 300, 600 and 1000 on any level, and nothing for anything else", function()
  local played = bench.under("classic", { start_level = 5 })
  for lines, total in ipairs({ 100, 400, 1000, 2000 }) do
    played:set(("###########. "):rep(lines), "I"):press("down down cw")
    played:press("right wait", 6):press("drop")
    expect(played.game.score, total)
  end
end)

test("rows that are not adjacent clear together, and the rest keep their order", function()
  local played = play(
    [[
    ##........
    #########@
    #.#######@
    ##.######@
    #########@
  ]],
    "I",
    1,
    "drop"
  )
  expect_clear(played, 2, "none", 300)
  expect(played:stack(), "##........ #.#######I ##.######I")
end)

test("a T-spin single pays 800", function()
  local played = play(
    [[
    ####@.....
    ##..@@####
    ####@#####
  ]],
    "T",
    1,
    "cw drop"
  )
  expect_clear(played, 1, "full", 800)
end)

test("a T-spin double pays 1200", function()
  local played = boards.t_spin_double(bench.new())
  expect_clear(played, 2, "full", 1200)
  expect(played:stack(), "####......")
end)

test("a T-spin triple, by the fifth kick, pays 1600", function()
  local played = play(
    [[
    ##@.......
    #@@@......
    #.########
    #..#######
    #.########
  ]],
    "T",
    0,
    "cw drop"
  )
  expect_clear(played, 3, "full", 1600)
  expect(played:stack(), "##........ #.........")
end)

test("the fifth kick makes a full T-spin even with one front corner open", function()
  local played = play(
    [[
    ##@.......
    #@@@......
    #.########
    #..#######
    #..#######
  ]],
    "T",
    0,
    "cw drop"
  )
  expect_clear(played, 2, "full", 1200)
end)

test("a mini T-spin pays 200 with a line and 100 without; the wall counts as corners", function()
  expect_clear(play(".@........ @@@....... .#########", "T", 0, "cw drop"), 1, "mini", 200)
  expect_clear(play(".@........ @@@....... .########.", "T", 0, "cw drop"), 0, "mini", 100)
end)

test(
  "a T-spin with no lines pays 400",
  function()
    expect_clear(play("####@..... ##..@@#### .###@#####", "T", 1, "cw drop"), 0, "full", 400)
  end
)

test("a T that did not turn last is no T-spin", function()
  expect_clear(play("####...... ###@@@#### ####@#####", "T", 2, "drop"), 2, "none", 300)
  local dropped = play(
    [[
    .#........
    @@@.......
    .@........
    ..........
    .#########
  ]],
    "T",
    2,
    "ccw drop"
  )
  expect_clear(dropped, 1, "none", 100)
end)

test("back-to-back pays half as much again, until a plain clear breaks it", function()
  local played = bench.under(nil, { lines_per_level = 50 })
  local plays = { "tetris", "tetris", "t_spin_double", "single", "tetris" }
  for i, points in ipairs({ 800, 1200, 1800, 100, 800 }) do
    expect(boards[plays[i]](played):points(), points, plays[i])
    boards.nothing(played)
  end
end)

test("a combo adds 50 a step, and ends with a piece that clears nothing", function()
  local played = bench.new()
  for _, points in ipairs({ 100, 150, 200, 250 }) do
    expect(boards.single(played):points(), points)
  end
  boards.nothing(played)
  expect(boards.single(played):points(), 100)
  expect(played.game.best_combo, 3)
end)

test("a perfect clear adds to the line score, and more after back-to-back", function()
  expect(play("###@@@@###", "I", 0, "drop"):points(), 100 + 800)
  expect(play("########@@ ########@@", "O", 0, "drop"):points(), 300 + 1200)
  local played, well = bench.new(), ("#########@ "):rep(4)
  expect(played:set(well, "I", 1):press("drop"):points(), 800 + 2000)
  expect(played:stack(), "")
  boards.nothing(played)
  expect(played:set(well, "I", 1):press("drop"):points(), 1200 + 3200)
end)

test("a soft drop pays 1 a row and a hard drop 2", function()
  local played = play("@@@@...... " .. (".......... "):rep(10), "I", 0, "down down down drop")
  expect(played.game.score, 3 + 2 * 7)
end)

test("the tenth line raises the level, and is paid at the old one", function()
  local played = bench.new()
  played.game.lines = 9
  expect(boards.single(played):points(), 100)
  expect({ played.game.level, played.last.level ~= nil }, { 2, true })
end)
