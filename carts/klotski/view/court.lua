-- The board and its pieces. The game moves a piece at once, and its sprite then walks the route, so
-- play never waits for an animation.

local board = require("logic.board")
local cursor = require("cartwheel.cursor")
local particles = require("cartwheel.particles")
local pieces = require("view.pieces")
local shake = require("cartwheel.shake")
local timer = require("cartwheel.timer")
local tween = require("cartwheel.tween")

local BOARD = gfx.image("art/board.png")
local CELL, RIM = 36, 8
local DEAL_FRAMES, ESCAPE_START = 10, 24
local DUST = { count = 8, colors = { 11, 2, 1 }, speed = 1.2, life = 16 }
local FIREWORK = { count = 26, colors = { 15, 14, 10, 6 }, speed = 2.6, life = 50, gravity = 0.04 }

local area = { x = 13, y = 13, cell = CELL, columns = board.COLUMNS, rows = board.ROWS }
---By piece: where it is on the screen, and the cells that it has yet to pass.
---@type { x: number, y: number, route: integer[] }[]
local sprites = {}
local generals = {}
local sparks, quake = particles.new(), shake.new()
-- Frames since the pieces were set out, and since Cao Cao reached the gate.
local age, won_for = 0, 0

---@param cell integer
---@return number x
---@return number y
local function corner_of(cell) return cursor.corner(area, board.place(cell)) end

---@param piece klotski.Piece
---@return integer width in pixels
---@return integer height
local function size_of(piece)
  return board.WIDTHS[piece.kind] * CELL, board.HEIGHTS[piece.kind] * CELL
end

---@param index integer
---@param piece klotski.Piece
local function walk(index, piece)
  local sprite = sprites[index]
  local x, y = corner_of(sprite.route[1] or piece.cell)
  local was_there = sprite.x == x and sprite.y == y
  -- A sprite that has fallen behind hurries.
  local speed = CELL / math.max(timer.frames(rules.slide_ms), 1) * math.max(#sprite.route - 1, 1)
  sprite.x, sprite.y = tween.approach(sprite.x, x, speed), tween.approach(sprite.y, y, speed)
  if sprite.x ~= x or sprite.y ~= y then return end
  table.remove(sprite.route, 1)
  if was_there or sprite.route[1] then return end
  local w, h = size_of(piece)
  particles.burst(sparks, x + w / 2, y + h - 2, DUST)
  if index == 1 then shake.start(quake, 1, 6) end
end

---@param x number the middle of its base
---@param y number
---@param across number from there to its tip
---@param down number
local function draw_arrow(x, y, across, down)
  gfx.triangle_fill(x - down, y - across, x + down, y + across, x + across, y + down, 23)
end

---Arrows from the piece to an outline of where it should go.
---@param now klotski.Game
local function draw_hint(now)
  local list, hint = now.position.pieces, now.hint --[[@as klotski.Hint]]
  local w, h = size_of(list[hint.piece])
  local x, y = corner_of(hint.to)
  gfx.pattern(age // 8 % 2 == 0 and 0xCC33 or 0x33CC)
  gfx.rect(x + 2, y + 2, w - 4, h - 4, 23)
  gfx.rect(x + 3, y + 3, w - 6, h - 6, 23)
  gfx.pattern()
  x, y = corner_of(list[hint.piece].cell)
  gfx.rect(x, y, w, h, 23)
  gfx.rect(x + 1, y + 1, w - 2, h - 2, 23)
  for _, cell in ipairs(board.route(list, hint.piece, hint.to) or {}) do
    local to_x, to_y = corner_of(cell)
    local across, down = (to_x - x) // CELL, (to_y - y) // CELL
    local ahead = age // 6 % 4 + 12
    local base_x = x + w // 2 + across * (w // 2 + ahead)
    draw_arrow(base_x, y + h // 2 + down * (h // 2 + ahead), across * 7, down * 7)
    x, y = to_x, to_y
  end
end

---@param now klotski.Game
---@param hand klotski.Hand
local function draw_hand(now, hand)
  local list, column, row = now.position.pieces, hand.cursor.column, hand.cursor.row
  local index = hand.held or board.piece_at(list, board.cell(column, row))
  if not index then
    local x, y = cursor.corner(area, column, row)
    return cursor.draw(x + 8, y + 8, CELL - 16, CELL - 16)
  end
  local x, y, w, h = sprites[index].x, sprites[index].y, size_of(list[index])
  if not hand.held then return cursor.draw(x, y, w, h) end
  gfx.rect(x - 1, y - 3, w + 2, h + 2, 14)
  gfx.rect(x, y - 2, w, h, 3)
end

local court = { area = area }

---Sets out a game's pieces.
---@param now klotski.Game
function court.reset(now)
  sprites, generals, age, won_for = {}, pieces.cast(now.position.pieces), 0, 0
  for index, piece in ipairs(now.position.pieces) do
    local x, y = corner_of(piece.cell)
    sprites[index] = { x = x, y = y, route = {} }
  end
  particles.clear(sparks)
end

---Sends a piece's sprite along a route, after any that it is on.
---@param index integer
---@param route integer[]
function court.send(index, route)
  table.move(route, 1, #route, #sprites[index].route + 1, sprites[index].route)
end

---Says no to a move.
function court.refuse()
  shake.start(quake, 1, 8)
  audio.play("refuse")
end

---@param now klotski.Game
function court.update(now)
  age = age + 1
  for index, piece in ipairs(now.position.pieces) do
    walk(index, piece)
  end
  if now.state == "won" then won_for = won_for + 1 end
  if won_for % 14 == 1 and won_for < 200 then
    particles.burst(sparks, 25 + won_for * 47 % 120, 25 + won_for * 29 % 90, FIREWORK)
  end
  particles.update(sparks)
  shake.update(quake)
end

---@param now klotski.Game
---@param hand klotski.Hand
function court.draw(now, hand)
  gfx.camera(shake.offset(quake))
  gfx.blit(BOARD, area.x - RIM, area.y - RIM)
  for index, piece in ipairs(now.position.pieces) do
    local sprite, landed = sprites[index], (age - index) / DEAL_FRAMES
    local y = sprite.y + tween.between(-10, 0, landed, "bounce") - (hand.held == index and 2 or 0)
    if index == 1 then
      local escape = tween.between(0, 112, (won_for - ESCAPE_START) / 40, "accelerate")
      pieces.draw_cao_cao(won_for > 0, sprite.x, y + escape)
    elseif landed > 0 then
      pieces.draw(piece.kind, generals[index], sprite.x, y)
    end
  end
  if now.hint then draw_hint(now) end
  if now.state == "playing" then draw_hand(now, hand) end
  particles.draw(sparks)
  gfx.camera()
end

return court
