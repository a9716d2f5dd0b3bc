-- Half turns, initial hold and rotation, and finesse.
local bench = require("tests.support.bench")
local boards = require("tests.support.boards")
local cart = require("tests.support.cart")
local expect = require("tests.support.expect")

local ONLY_T = { T = ".#. ### ..." }

test("a half turn flips a piece where it is, and twice brings it back", function()
  expect(bench.new():set("", "L"):press("half drop"):stack(), "...LLL.... ...L......")
  expect(bench.new():set("", "L"):press("half half drop"):stack(), ".....L.... ...LLL....")
end)

test("a half turn kicks off the floor and off a wall", function()
  local floor = bench.new():set("....@..... ...@@@....", "T"):press("half")
  expect({ floor.game.piece.turn, floor.game.piece.y }, { 2, 1 })
  local wall = bench.new():set("@......... @@........ @.........", "T", 1):press("half drop")
  expect(wall:stack(), ".T........ TT........ .T........")
end)

test("a half turn with no room is refused, and classic has none", function()
  local tight = bench.new():set("########## ####@##### ###@@@####", "T"):press("half")
  expect(tight.game.piece.turn, 0)
  expect(bench.under("classic"):set("", "T"):press("half").game.piece.turn, 0)
end)

test("x is the half turn", function()
  cart.start({ rules = { shapes = ONLY_T } })
  cart.tap("x")
  local now = cart.tap("a")
  expect({ now.rows[19], now.rows[20] }, { "...TTT....", "....T....." })
end)

test("a turn that is kept down carries over to the next piece, and a quick one does not", function()
  for _, case in ipairs({ { 5, true, 3 }, { 13, true, 2 }, { 13, false, 3 } }) do
    cart.start({ rules = { shapes = ONLY_T, initial_moves = case[2] } })
    console.hold("b")
    console.step(case[1])
    console.tap("a")
    console.release("b")
    expect(cart.bounds().right - cart.bounds().left + 1, case[3])
  end
end)

test("hold that is kept down swaps the next piece as it enters", function()
  local first = cart.start()
  console.hold("l")
  console.step(13)
  local now = cart.tap("a")
  expect({ now.piece.kind, now.held }, { first.piece.kind, first.queue[2] })
end)

test("a press in the pause after a clear acts once", function()
  expect(boards.single(bench.new()):press("cw").game.piece.turn, 1)
  local played = boards.single(bench.new())
  local first, second = table.unpack(played.game.queue)
  played:press("hold")
  expect({ played.game.held, played.game.piece.kind, played.last.refused }, { first, second })
end)

test("an initial turn saves a piece that could not have entered flat", function()
  local function after(press)
    local played = bench.new():set(("...#...... "):rep(20) .. "###@@@@###", "I")
    played.game.board.rows[22], played.game.queue[1] = "...G......", "T"
    return played:press("drop " .. press).game.topped_out
  end
  expect({ after("left"), after("cw") }, { "block_out" })
end)

test("every press beyond the fewest is a fault", function()
  for _, case in ipairs({
    { "T", "", 0 },
    { "T", "left left", 0 },
    { "T", "left right", 2 },
    -- Holding left reaches the wall in one press.
    { "T", "left left left", 2 },
    -- Holding right and tapping back takes two.
    { "T", "right right right", 1 },
    { "T", "cw cw cw", 2 },
    { "T", "cw cw", 0 },
    { "T", "half", 0 },
    { "O", "cw", 1 },
    -- A turn to the left leaves an S one column further left.
    { "S", "cw left", 1 },
    { "T", "left right down", 2 },
  }) do
    local played = bench.new():set("", case[1]):press(case[2] .. " drop")
    expect(played.game.faults, case[3], case[1] .. " " .. case[2])
  end
end)

test("a direction held to the wall is one press", function()
  cart.start()
  console.hold("left")
  console.step(20)
  expect({ cart.bounds().left, cart.tap("a").faults }, { 1, 0 })
end)

test("a tuck is never a fault", function()
  local played = bench.new():set("##........ ..@@@@....", "I")
  expect(played:press("right left left left drop").game.faults, 0)
end)
