-- The tray and its tiles. Each tile glides from wherever it is to where the game has it, so a
-- shuffle, a move and an undo animate alike, and play never waits for an animation.

local cursor = require("cartwheel.cursor")
local faces = require("view.faces")
local particles = require("cartwheel.particles")
local shake = require("cartwheel.shake")
local theme = require("view.theme")
local tiles = require("logic.tiles")
local timer = require("cartwheel.timer")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")

local SIDE, RIM, SHUFFLE_FRAMES = faces.SIDE, 6, 26
local GLINT = { count = 7, colors = { 3, 15, 14 }, speed = 1.4, life = 18 }
local CONFETTI = { count = 22, size = 3, speed = 2.6, life = 60, gravity = 0.06 }
local CONFETTI_COLORS = { { 7, 6 }, { 15, 14 }, { 19, 18 }, { 23, 22 }, { 31, 30 } }

local area = { x = 10, y = 13, cell = 45, columns = 4, rows = 4 }
---By tile: the cell that it is bound for, and its place on the screen.
---@type { cell: integer, x: cartwheel.Tween, y: cartwheel.Tween }[]
local sprites = {}
local sparks, quake = particles.new(), shake.new()
-- Frames since the puzzle was solved.
local solved_for = 0

---@param cell integer
---@return number x
---@return number y
local function corner_of(cell) return cursor.corner(area, tiles.place(cell, area.columns)) end

---@param list integer[]
---@param frames number
---@param ease cartwheel.Ease
local function follow(list, frames, ease)
  for cell, tile in ipairs(list) do
    local sprite = sprites[tile]
    if sprite and sprite.cell ~= cell then
      local x, y = corner_of(cell)
      sprite.cell = cell
      tween.start(sprite.x, x, frames, ease)
      tween.start(sprite.y, y, frames, ease)
    end
  end
end

---@param tile integer
---@param x number
---@param y number
---@param at_home boolean
local function draw_tile(tile, x, y, at_home)
  -- A finished picture loses its seams.
  if solved_for > 20 then return faces.draw_bare(area.columns, tile, x, y) end
  faces.draw(area.columns, tile, x, y, at_home)
end

---An arrow on the edge of the tile to slide, pointing at the gap.
---@param now sliding.Game
local function draw_hint(now)
  local step = tiles.line(now.position.list, now.size, now.hint)
  local across = step == 1 and -1 or step == -1 and 1 or 0
  local down = across == 0 and (step > 0 and -1 or 1) or 0
  local x, y = corner_of(now.hint)
  for out = -1, 2 do
    local side = area.cell + 2 * out
    gfx.rect(x - out, y - out, side, side, out % 3 == 2 and theme.NAVY or 3)
  end
  local reach = area.cell // 2 - 3 + sys.frame() // 8 % 4
  x, y = x + area.cell // 2 + across * reach, y + area.cell // 2 + down * reach
  for edge = 2, 0, -2 do
    local wide, back, tip = 6 + edge * 2, edge, 7 + edge * 1.5
    local left_x, left_y = x - across * back - down * wide, y - down * back - across * wide
    local right_x, right_y = x - across * back + down * wide, y - down * back + across * wide
    local color = edge > 0 and theme.NAVY or 3
    gfx.triangle_fill(left_x, left_y, right_x, right_y, x + across * tip, y + down * tip, color)
  end
end

local tray = { area = area }

---Shows a new game: the tiles fly from their homes to their shuffled places.
---@param now sliding.Game
function tray.reset(now)
  area.cell, area.columns, area.rows = SIDE // now.size, now.size, now.size
  sprites, solved_for = {}, 0
  for tile = 1, now.size * now.size - 1 do
    local x, y = corner_of(tile)
    sprites[tile] = { cell = tile, x = tween.new(x), y = tween.new(y) }
  end
  follow(now.position.list, SHUFFLE_FRAMES, "smooth")
  particles.clear(sparks)
end

---@param now sliding.Game
function tray.update(now)
  follow(now.position.list, timer.frames(rules.slide_ms), "decelerate")
  for tile, sprite in ipairs(sprites) do
    local was_moving = not tween.done(sprite.x)
    local x, y = tween.update(sprite.x), tween.update(sprite.y)
    if was_moving and tween.done(sprite.x) and sprite.cell == tile and now.started then
      particles.burst(sparks, x + area.cell - 8, y + 7, GLINT)
    end
  end
  if now.state == "won" then solved_for = solved_for + 1 end
  if solved_for % 12 == 1 and solved_for < 180 then
    CONFETTI.colors = CONFETTI_COLORS[solved_for % #CONFETTI_COLORS + 1]
    particles.burst(sparks, 30 + solved_for * 53 % 140, 25 + solved_for * 31 % 110, CONFETTI)
  end
  particles.update(sparks)
  shake.update(quake)
end

---Says no to a move.
function tray.refuse()
  shake.start(quake, 1, 8)
  audio.play("refuse")
end

---@param now sliding.Game
---@param pointer? cartwheel.Cursor
function tray.draw(now, pointer)
  local left, top, outer = area.x - RIM, area.y - RIM, SIDE + 2 * RIM
  gfx.camera(shake.offset(quake))
  ui.panel(left, top, outer, outer, theme.STYLE)
  gfx.rect_fill(left + 2, top + outer - 3, outer - 3, 2, theme.SAND)
  gfx.rect_fill(left + outer - 3, top + 2, 2, outer - 3, theme.SAND)
  ui.plate(area.x - 1, area.y - 1, SIDE + 2, SIDE + 2, theme.NAVY)
  gfx.rect_fill(area.x + 3, area.y + 3, SIDE - 3, SIDE - 3, theme.WELL)
  for tile, sprite in ipairs(sprites) do
    local at_home = sprite.cell == tile and tween.done(sprite.x)
    draw_tile(tile, math.floor(sprite.x.value), math.floor(sprite.y.value), at_home)
  end
  if solved_for > 0 then
    local x, y = corner_of(#sprites + 1)
    gfx.dither(math.min(solved_for / 24, 1))
    draw_tile(#sprites + 1, x, y, false)
    gfx.dither()
  end
  if pointer then
    local x, y = cursor.corner(area, pointer.column, pointer.row)
    cursor.draw(x, y, area.cell, area.cell)
  end
  if now.hint then draw_hint(now) end
  particles.draw(sparks)
  gfx.camera()
end

return tray
