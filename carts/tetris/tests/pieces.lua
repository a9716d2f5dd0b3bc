-- How pieces are dealt, fall, lock and top out. In the boards, # is the stack and @ the piece.
local bench = require("tests.support.bench")
local expect = require("tests.support.expect")
local levels = require("logic.levels")
local piece = require("logic.piece")
local randomiser = require("logic.randomiser")
local shapes = require("logic.shapes")

local RESTING = "...@@@@..."

test("a resting piece locks 30 frames after it lands", function()
  local played = bench.new():set(RESTING, "I"):press("wait")
  assert(played.last.land)
  expect(played:frames_to_lock(), 30)
end)

test("15 moves restart the lock delay, and the 16th does not", function()
  local played = bench.new():set(RESTING, "I"):press("wait")
  for move = 1, 16 do
    assert(not played:press("wait", move < 16 and 28 or 9).last.lock)
    assert(played:press(move % 2 == 0 and "left" or "right").last.move)
  end
  expect(played:frames_to_lock(), 20)
end)

test("turns use the same 15 resets", function()
  local played = bench.new():set("....@@.... ....@@....", "O"):press("wait")
  assert(not played:press("wait wait wait wait cw", 20).last.lock)
  expect(played:frames_to_lock(), 30 - 5 * 5)
end)

test("a blocked move resets nothing", function()
  local played = bench.new():set("@@@@......", "I"):press("wait"):press("left wait", 10)
  expect(played:frames_to_lock(), 10)
end)

test("a new lowest row restores the resets", function()
  local played = bench.new():set("...@@@@... ####......", "I"):press("wait")
  played:press("left right", 8)
  expect(played.game.piece.resets, 15)
  played:press("right down")
  expect({ piece.bottom(played.game.piece), played.game.piece.resets }, { 1, 0 })
  expect(played:frames_to_lock(), 30)
end)

test("kicks cannot keep a piece off the floor for ever, whether or not it has landed", function()
  for _, picture in ipairs({ "...@@@@...", "...@@@@... .........." }) do
    for _, resets in ipairs({ 0, 15 }) do
      local played = bench.under("default", { lock_resets = resets }):set(picture, "I")
      local falling = played.game.piece
      for _ = 1, 3000 do
        if played.game.pieces > 0 then break end
        played:press(falling.turn == 0 and piece.bottom(falling) <= 2 and "cw ccw" or "wait")
      end
      expect(played.game.pieces, 1, picture .. " with " .. resets)
    end
  end
end)

test("a piece that slides off a ledge takes a whole row's time to fall", function()
  local played = bench.under("default"):set("...@@..... ...@@..... ####......", "O")
  local falling = played.game.piece
  played:press("wait", 25):press("left"):press("wait", 25):press("right right"):press("wait", 58)
  expect(piece.bottom(falling), 2)
  played:press("wait")
  expect(piece.bottom(falling), 1)
end)

test("classic locks as soon as the piece fails to fall, whatever it does", function()
  local played = bench.under("classic"):set("....@@@@....", "I")
  assert(not played:press("left right", 8).last.lock)
  expect(played:frames_to_lock(), 18 - 16)
end)

test("a piece that cannot enter is a block-out", function()
  local played = bench.new():set(("....#..... "):rep(20) .. "@@..#..... @@..#.....", "O")
  expect(played:press("drop").game.topped_out, "block_out")
end)

test("a piece that locks wholly above the well is a lock-out; partly above is not", function()
  local wholly = bench.new():set("@@........ @@........ " .. ("#......... "):rep(20), "O")
  expect(wholly:press("drop").game.topped_out, "lock_out")
  local partly = bench.new():set("@@........ @@........ " .. ("#......... "):rep(19), "O")
  expect(partly:press("drop").game.topped_out, nil)
end)

test("danger is announced once, when the stack passes 16 rows", function()
  local played = bench.new():set(("#......... "):rep(16), "O")
  assert(not played:press("wait").last.danger)
  assert(played:set(("#......... "):rep(17), "O"):press("wait").last.danger)
  assert(not played:press("wait").last.danger)
end)

test("a turn against the wall kicks, but not in classic", function()
  local modern = bench.new():set("@......... @@........ @......... ..........", "T", 1)
  expect({ modern:press("cw").game.piece.turn, modern.game.piece.x }, { 2, 1 })
  local classic = bench.under("classic")
  classic:set("@........... @@.......... @........... ............", "T", 1)
  expect(classic:press("cw").game.piece.turn, 1)
end)

test("in classic I, S and Z have two orientations, and T, J and L four", function()
  local played = bench.under("classic")
  for kind, turn in pairs({ I = 0, S = 0, Z = 0, T = 2, J = 2, L = 2 }) do
    expect(played:set("", kind):press("cw").game.piece.turn, 1, kind)
    expect(played:press("cw").game.piece.turn, turn, kind)
  end
end)

test("every seven pieces from the bag are all different", function()
  local dealer = randomiser.new(12345)
  for _ = 1, 200 do
    local seven = {}
    for i = 1, 7 do
      seven[i] = randomiser.deal(dealer, rules)
    end
    table.sort(seven)
    expect(table.concat(seven), "IJLOSTZ")
  end
end)

test("classic deals all seven pieces, equally often and with repeats", function()
  console.restart({ preset = "classic" })
  local dealer = randomiser.new(12345)
  local counts, repeats, before = {}, 0, nil
  for _ = 1, 7000 do
    local kind = randomiser.deal(dealer, rules)
    counts[kind] = (counts[kind] or 0) + 1
    repeats, before = repeats + (kind == before and 1 or 0), kind
  end
  -- Four standard deviations of either count are 117.
  for _, kind in ipairs(shapes.kinds(rules)) do
    assert(math.abs(counts[kind] - 1000) < 117, kind)
  end
  assert(math.abs(repeats - 1000) < 117)
end)

test("the classic level follows the score, from the picked level to 9", function()
  console.restart({ preset = "classic" })
  for score, level in pairs({ [0] = 1, [10000] = 1, [10001] = 2, [80001] = 9, [500000] = 9 }) do
    expect(levels.reached(rules, 0, 0, score), level)
  end
  expect({ levels.reached(rules, 4, 0, 30000), levels.reached(rules, 4, 0, 40100) }, { 4, 5 })
end)

test("a classic row takes ceil(20 / level) hundredths, or 0.3 s in the opening", function()
  local function rows_in_72_frames(start_level, lines)
    local played = bench.under("classic", { start_level = start_level })
    played.game.lines = lines
    local falling = played:set("", "T").game.piece
    falling.y = 90
    local top = falling.y
    played:press("wait", 72)
    return top - falling.y
  end
  for level, hundredths in ipairs({ 20, 10, 7, 5, 4, 4, 3, 3, 3 }) do
    expect(rows_in_72_frames(level, 0), math.floor(120 / hundredths), "level " .. level)
  end
  expect({ rows_in_72_frames(0, 0), rows_in_72_frames(0, 1) }, { 4, 6 })
end)
