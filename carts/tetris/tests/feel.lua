-- The buttons, frame by frame, on the whole cart.
local cart = require("tests.support.cart")
local expect = require("tests.support.expect")

local function hold_for(button, frames)
  console.hold(button)
  console.step(frames)
end

-- The frames, from 1, in which the piece moves sideways.
local function moves_in(frames)
  local moves, before = {}, cart.bounds().left
  for frame = 1, frames do
    console.step()
    if cart.bounds().left ~= before then moves[#moves + 1] = frame end
    before = cart.bounds().left
  end
  return moves
end

test("every press acts in the frame that it arrives, in every mode", function()
  for _, mode in ipairs({ "marathon", "sprint", "ultra", "versus" }) do
    for _, button in ipairs({ "left", "right", "down", "a", "l", "r" }) do
      local before, box = cart.start({ rules = { mode = mode } }), cart.bounds()
      hold_for(button, 1)
      local now, moved = console.inspect(), cart.bounds()
      local acted = {
        left = moved.left == box.left - 1,
        right = moved.left == box.left + 1,
        down = moved.top == box.top + 1,
        a = now.pieces == 1,
        l = now.held == before.piece.kind,
        r = now.held == before.piece.kind,
      }
      assert(acted[button], mode .. " " .. button)
      console.release(button)
    end
  end
end)

test("up and b turn right, and y turns left, at once", function()
  for button, column in pairs({ up = 5, b = 5, y = 4 }) do
    cart.start()
    cart.set_shape(console.inspect().piece.kind, ".#. ### ...")
    hold_for(button, 1)
    expect({ cart.bounds().left, cart.bounds().right }, { column, column + 1 }, button)
    console.release(button)
  end
end)

test("a held direction repeats after 150 ms, every 33 ms", function()
  cart.start({ rules = { width = 16 } })
  console.hold("left")
  expect(moves_in(14), { 1, 10, 12, 14 })
end)

test("a rate of 0 goes straight to the wall", function()
  cart.start({ rules = { auto_shift_delay_ms = 50, auto_shift_rate_ms = 0 } })
  console.hold("right")
  expect(moves_in(10), { 1, 4 })
  expect(cart.bounds().right, 10)
end)

test("auto-shift stays charged from one piece to the next", function()
  cart.start()
  hold_for("left", 21)
  hold_for("a", 1)
  expect(moves_in(6), { 2, 4, 6 })
end)

test("the later of two held directions wins, and the earlier takes over again", function()
  cart.start()
  hold_for("left", 30)
  hold_for("right", 30)
  expect(cart.bounds().right, 10)
  console.release("right")
  console.step(30)
  expect(cart.bounds().left, 1)
end)

test("a held hard drop drops one piece", function()
  cart.start()
  hold_for("a", 120)
  expect(console.inspect().pieces, 1)
end)

test("an instant soft drop lands the piece without locking it", function()
  cart.start({ rules = { soft_drop_factor = 0 } })
  hold_for("down", 1)
  expect({ cart.bounds().bottom, console.inspect().pieces }, { 20, 0 })
end)

test("classic's soft drop is slow enough to steer: a row every other frame", function()
  cart.start({ preset = "classic" })
  hold_for("down", 11)
  expect(cart.bounds().top, 1 + 6)
end)

test("a press in the pause after a clear moves the next piece at once", function()
  cart.start_easy({})
  expect(cart.clear_line().piece, nil)
  hold_for("left", 1)
  expect(cart.bounds().left, 1)
end)

test("hold swaps once a piece", function()
  local first = cart.start()
  local now = cart.tap("l l")
  expect({ now.held, now.piece.kind }, { first.piece.kind, first.queue[1] })
  now = cart.tap("a r")
  expect({ now.held, now.piece.kind }, { first.queue[2], first.piece.kind })
end)

test("R, or both shoulders, held for half a second starts again, once", function()
  for _, press in ipairs({
    function() console.key("r", true) end,
    function()
      console.key("r", false)
      console.hold("l")
      console.hold("r")
    end,
  }) do
    cart.start()
    cart.tap("a")
    press()
    console.step(29)
    expect(console.inspect().pieces, 1)
    console.step(3)
    expect(console.inspect().pieces, 0)
    cart.tap("a")
    console.step(90)
    expect(console.inspect().pieces, 1)
  end
end)
