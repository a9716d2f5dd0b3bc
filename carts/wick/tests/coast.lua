-- Plays the level with the buttons alone, so an edit that makes it impossible fails here.

-- The map's columns at which to press jump. A press in mid-air is a flare.
local JUMPS = {
  15.5,
  23.5,
  28.5,
  30,
  33.8,
  38, -- to the first lantern
  46.5,
  51.5,
  53.5,
  58.5,
  62.5,
  66.5, -- over the piers and on to the mushroom
  75,
  82.5,
  85.5, -- off the cliff
  92,
  96,
  101.5,
  105,
  110.5, -- to the lighthouse
}

local function wick() return console.inspect().wick end

local function run_until(what, is_done)
  console.hold("right")
  for _ = 1, 300 do
    if is_done(console.inspect()) then return end
    assert(wick().out_frames == 0, "went out at column " .. wick().x / 16)
    console.step()
  end
  error("never reached " .. what .. "; stuck at column " .. wick().x / 16)
end

-- Runs right, making every jump before a column.
local function play_to(last_column)
  for _, column in ipairs(JUMPS) do
    if column > last_column then return end
    run_until("column " .. column, function(game) return game.wick.x >= column * 16 end)
    console.release("a")
    console.step()
    console.hold("a")
  end
end

test("the level can be played to its end, and begun again", function()
  play_to(math.huge)
  run_until("the lighthouse", function(game) return game.won end)
  local result = console.inspect()
  assert(result.fireflies > 0 and result.best < 30 * 60)

  console.release("right")
  console.release("a")
  console.step(90)
  console.tap("a")
  assert(not console.inspect().won and console.inspect().fireflies == 0)
end)

test("the sea puts Wick out, and the last lantern lights it again", function()
  play_to(44)
  run_until("the sea", function(game) return game.wick.out_frames > 0 end)
  console.release("right")
  console.step(60)
  assert(wick().out_frames == 0 and wick().x // 16 == 44)
end)
