-- The board and its discs. It follows the game by comparing it with what it showed last, so a move
-- and an undo animate alike, and play never waits for an animation.

local board = require("logic.board")
local cursor = require("cartwheel.cursor")
local discs = require("view.discs")
local game = require("logic.game")
local match = require("logic.match")
local particles = require("cartwheel.particles")
local shake = require("cartwheel.shake")
local theme = require("view.theme")
local timer = require("cartwheel.timer")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")

-- Where the board's centre is, and the side of a square on boards up to 6x6 and on larger ones.
local IN_PLAY = { x = 97, y = 110, small_board = 28, large_board = 22 }
local IN_REVIEW = { x = 75, y = 73, small_board = 22, large_board = 16 }
local FRAME = 7
local DROP_FRAMES, RIPPLE_FRAMES = 6, 4
local SPARKLE = { count = 16, colors = { 15, 14, 13 }, speed = 1.8 }
local SMALL = { font = "small", align = "center" }

local area = { x = 0, y = 0, cell = 22, columns = 8, rows = 8 }
local shown = { 0, 0 }
-- By square: when it was put down, and when it starts to turn over.
local dropped_at, flipped_at = {}, {}
-- By frame: how far from the move the discs are that start to turn then.
local ripples = {}
local age = 0
local sparks, quake = particles.new(), shake.new()

---@param square integer
---@return number x
---@return number y
local function middle_of(square)
  local x, y = board.place(square)
  return cursor.corner(area, x + 0.5, y + 0.5)
end

---@param square integer
local function drop(square)
  local x, y = board.place(square)
  dropped_at[square] = age
  audio.play("place")
  if (x == 1 or x == area.columns) and (y == 1 or y == area.rows) then
    x, y = middle_of(square)
    particles.burst(sparks, x, y, SPARKLE)
    audio.play("corner")
  end
end

---@param position reversi.Position
local function follow(position)
  local black, white = table.unpack(position.discs)
  -- A review can skip many moves at once. Only the last disc is seen to fall.
  local added = (position.last or 0) & ~(shown[1] | shown[2])
  local is_one_move = added ~= 0 and (black | white) ~ added == shown[1] | shown[2]
  local turned = board.list(black & shown[2] | white & shown[1])
  local from_x, from_y = board.place(added)
  for _, square in ipairs(turned) do
    local x, y = board.place(square)
    local ring = is_one_move and math.max(math.abs(x - from_x), math.abs(y - from_y)) or 0
    flipped_at[square] = age + ring * RIPPLE_FRAMES + (is_one_move and DROP_FRAMES // 2 or 0)
    ripples[flipped_at[square]] = ring
  end
  if added ~= 0 then drop(added) end
  if is_one_move and #turned >= 7 then shake.start(quake, 2, 14) end
  shown[1], shown[2] = black, white
end

local function draw_felt()
  local x, y, cell, side = area.x, area.y, area.cell, area.cell * area.columns
  local outer = side + 2 * FRAME
  ui.plate(x - FRAME, y - FRAME, outer, outer, theme.WOOD_DARK)
  ui.plate(x - FRAME, y - FRAME, outer - 1, outer - 1, theme.WOOD_LIGHT)
  ui.plate(x - FRAME + 1, y - FRAME + 1, outer - 2, outer - 2, theme.WOOD)
  gfx.rect_fill(x, y, side, side, theme.FELT)
  for i = 1, area.columns do
    local along = (i - 1) * cell
    gfx.rect_fill(x + along, y, 1, side, theme.FELT_DARK)
    gfx.rect_fill(x, y + along, side, 1, theme.FELT_DARK)
    gfx.text(string.char(64 + i), x + along + cell // 2 + 1, y - 6, 11, SMALL)
    gfx.text(i, x - 2, y + along + cell // 2 - 2, 11, SMALL)
  end
  gfx.rect(x, y, side + 1, side + 1, 13)
end

---@param position reversi.Position
local function draw_discs(position)
  local black, white = position.discs[1], position.discs[2]
  local flip_frames = math.max(timer.frames(rules.flip_ms), 1)
  for row = 1, area.rows do
    for column = 1, area.columns do
      local square = board.square(column, row)
      if (black | white) & square ~= 0 then
        local x, y = cursor.corner(area, column, row)
        local fallen = (age - (dropped_at[square] or -math.huge)) / DROP_FRAMES
        local turned = (age - (flipped_at[square] or -math.huge)) / flip_frames
        y = y + 1 + tween.between(-8, 0, fallen, "accelerate")
        discs.draw(black & square ~= 0 and 1 or 2, x, y, area.cell, turned)
      end
    end
  end
  if position.last and age - (dropped_at[position.last] or -math.huge) >= DROP_FRAMES then
    local x, y = middle_of(position.last)
    gfx.circle_fill(x, y, 3, 4)
    gfx.circle_fill(x, y, 2, 6)
  end
end

---The legal moves, and a spot on each disc that the cursor's move would turn.
---@param now reversi.Match
local function draw_advice(now)
  local own, others, empty = game.sets(now.game)
  local moves = board.moves(own, others, empty)
  local chosen = board.square(now.cursor.column, now.cursor.row)
  if rules.show_moves then
    for _, square in ipairs(board.list(moves)) do
      local x, y = middle_of(square)
      gfx.circle_fill(x, y, 3, now.game.position.turn == 1 and 19 or theme.INK)
      gfx.circle_fill(x, y, 2, now.game.position.turn == 1 and theme.INK or 3)
    end
    local flips = chosen & moves ~= 0 and board.flips(own, others, chosen) or 0
    for _, square in ipairs(board.list(flips)) do
      local x, y = middle_of(square)
      gfx.circle_fill(x, y, 4, now.game.position.turn == 1 and 1 or 3)
    end
  end
end

local felt = { area = area, middle_of = middle_of }

---Lays out the board afresh. Before the first move, its discs turn over in greeting.
---@param size integer
---@param position reversi.Position
---@param is_review? boolean a review needs a smaller board, to leave room for its graph
function felt.reset(size, position, is_review)
  local place = is_review and IN_REVIEW or IN_PLAY
  area.cell = size > 6 and place.large_board or place.small_board
  area.columns, area.rows = size, size
  area.x, area.y = place.x - area.cell * size // 2, place.y - area.cell * size // 2
  shown, dropped_at, flipped_at, ripples = { table.unpack(position.discs) }, {}, {}, {}
  particles.clear(sparks)
  if position.last then return end
  for i, square in ipairs(board.list(shown[1] | shown[2])) do
    flipped_at[square] = age + i * RIPPLE_FRAMES
  end
end

---@param position reversi.Position
function felt.update(position)
  age = age + 1
  if position.discs[1] ~= shown[1] or position.discs[2] ~= shown[2] then follow(position) end
  if ripples[age] then audio.play("flip", { pitch = 2 ^ (ripples[age] / 6) }) end
  ripples[age] = nil
  particles.update(sparks)
  shake.update(quake)
end

---Says no to a move.
function felt.refuse()
  shake.start(quake, 1, 8)
  audio.play("refuse")
end

---Sets off a sparkle on one of a side's discs, a different one each time.
---@param side reversi.Side
function felt.sparkle(side)
  local squares = board.list(shown[side])
  if #squares == 0 then return end
  local x, y = middle_of(squares[age * 37 % #squares + 1])
  particles.burst(sparks, x, y, SPARKLE)
end

---Marks the square that Owl would play.
---@param square integer
function felt.draw_star(square)
  local x, y = middle_of(square)
  local reach = area.cell // 3 + age // 10 % 3
  for turn = -1, 1, 2 do
    gfx.triangle_fill(x - 3, y, x + 3, y, x, y + turn * reach, 14)
    gfx.triangle_fill(x, y - 3, x, y + 3, x + turn * reach, y, 14)
  end
end

---Draws the board with nothing on it but discs.
---@param position reversi.Position
function felt.draw_position(position)
  gfx.camera(shake.offset(quake))
  draw_felt()
  draw_discs(position)
  particles.draw(sparks)
  gfx.camera()
end

---Draws the board in play, with its marks, hint and cursor.
---@param now reversi.Match
function felt.draw(now)
  felt.draw_position(now.game.position)
  if match.awaits_person(now, rules) then
    draw_advice(now)
    if now.hint then felt.draw_star(now.hint) end
  end
  if now.game.state == "playing" then
    local x, y = cursor.corner(area, now.cursor.column, now.cursor.row)
    cursor.draw(x, y, area.cell + 1, area.cell + 1, theme.STYLE)
  end
end

return felt
