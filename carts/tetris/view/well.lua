-- Draws one well: its frame, the stack, the falling piece and the effects over them.
local blocks = require("view.blocks")
local captions = require("view.captions")
local clears = require("view.clears")
local effects = require("view.effects")
local logic = require("logic.game")
local look = require("view.look")
local particles = require("cartwheel.particles")
local piece = require("logic.piece")
local shake = require("cartwheel.shake")
local tween = require("cartwheel.tween")

local well = {}

local place, since = effects.place, effects.since

local COLLAPSE_FRAMES = 5
local TRAIL_FRAMES = 8
local LOCK_FRAMES = 6
local NOTHING = {}

---@param view View
---@return integer ramp
local function frame_ramp(view)
  if view.age >= view.won_at then return look.RAMPS.yellow end
  if view.game.danger then return look.RAMPS.red end
  return since(view, "level") < effects.LEVEL_FRAMES and look.RAMPS.yellow or look.RAMPS.blue
end

---@param view View
---@param width integer
---@param height integer
local function draw_frame(view, width, height)
  local x, y, size, colours, ramp = view.x, view.y, view.size, look.well(), frame_ramp(view)
  gfx.rect_fill(x - 4, y - 1, width + 8, height + 5, 0)
  gfx.rect_fill(x - 3, y, width + 6, height + 3, ramp + 3)
  gfx.rect_fill(x - 2, y + 1, width + 5, height + 2, ramp + 1)
  gfx.rect_fill(x - 2, y + 1, width + 4, height + 1, ramp + 2)
  gfx.rect_fill(x - 1, y, width + 2, height + 1, ramp)
  gfx.rect_fill(x, y, width, height, colours.fill)
  for left = x + size - 1, x + width - 2, size do
    gfx.rect_fill(left, y, 1, height, colours.grid)
  end
  for top = y + size - 1, y + height - 2, size do
    gfx.rect_fill(x, top, width, 1, colours.grid)
  end
end

---Hazard stripes across the top rows, which crawl unless the player wants less flashing.
---@param view View
---@param width integer
local function draw_danger(view, width)
  local crawl = sys.reduced_flashing() and 0 or math.floor(view.age / 4) % 8
  for band = 0, 3 do
    gfx.dither((4 - band) / 10)
    gfx.rect_fill(view.x, view.y + 4 + band * 5, width, 5, 5)
  end
  gfx.dither()
  gfx.rect_fill(view.x, view.y, width, 4, 4)
  for i = 0, 3 do
    for left = (crawl + i) % 8 - 8, width - 1, 8 do
      local from, to = math.max(left, 0), math.min(left + 4, width)
      if to > from then gfx.rect_fill(view.x + from, view.y + i, to - from, 1, 14) end
    end
  end
end

---@param view View
---@param colour integer
local function draw_trail(view, colour)
  local drop, age = view.last.hard_drop, since(view, "hard_drop")
  if age >= TRAIL_FRAMES then return end
  local dropped = drop.piece --[[@as Piece]]
  local bounds = dropped.shape[dropped.turn]
  local x, bottom = place(view, dropped.x + bounds.left, dropped.y + bounds.top - 1)
  local length = math.min(drop.rows * view.size * (1 - age / TRAIL_FRAMES), bottom - view.y)
  for part = 1, 3 do
    gfx.dither((4 - part) / 8)
    local width = (bounds.right - bounds.left + 1) * view.size
    gfx.rect_fill(x, bottom - length * part / 3, width, length / 3 + 1, colour)
  end
  gfx.dither()
end

---The board has already closed over cleared rows. While play pauses, the rows above are drawn
---where they were, and then fall.
---@param view View
local function draw_stack(view)
  local game, size, age = view.game, view.size, since(view, "clear")
  local cleared = age < effects.FLASH_FRAMES + COLLAPSE_FRAMES and view.last.clear.cleared
    or NOTHING
  local fallen = (age - effects.FLASH_FRAMES) / COLLAPSE_FRAMES
  local lift = game.piece and 0 or tween.between(size, 0, fallen, "accelerate")
  local choice, greyed, gaps = look.choice("block_colour"), since(view, "top_out") * 1.5, 0

  for y, row in ipairs(game.board.rows) do
    while cleared[gaps + 1] and cleared[gaps + 1].y <= y + gaps do
      gaps = gaps + 1
    end
    local x, top = place(view, 1, y)
    local colour = game.topped_out and y <= greyed and "grey" or choice
    if y <= (view.age - view.won_at) / 2 then colour = "yellow" end
    if y <= game.board.height + 2 then blocks.row(row, size, colour, x, top - gaps * lift) end
  end
end

---Paints over each block of a piece.
---@param view View
---@param painted Piece
---@param share number of the pixels
---@param colour integer
local function veil(view, painted, share, colour)
  gfx.dither(share)
  for _, cell in ipairs(piece.cells(painted)) do
    local x, y = place(view, painted.x + cell.x, painted.y + cell.y)
    gfx.rect_fill(x, y, view.size, view.size, colour)
  end
  gfx.dither()
end

---@param view View
---@param falling Piece
local function draw_piece(view, falling)
  local size, ramp = view.size, look.piece_ramp(falling.kind)
  local headroom = piece.headroom(falling, view.game.board)
  for _, cell in ipairs(rules.ghost and piece.cells(falling) or NOTHING) do
    local x, y = place(view, falling.x + cell.x, falling.y + cell.y - headroom)
    gfx.rect(x, y, size, size, ramp + 2)
    gfx.rect(x + 1, y + 1, size - 2, size - 2, ramp)
  end
  -- Above the well, only an outline parts a block from the background.
  for _, cell in ipairs(piece.cells(falling)) do
    local x, y = place(view, falling.x + cell.x, falling.y + cell.y)
    if y < view.y then gfx.rect(x - 1, y - 1, size + 2, size + 2, 0) end
  end
  for _, cell in ipairs(piece.cells(falling)) do
    blocks.block(size, ramp, place(view, falling.x + cell.x, falling.y + cell.y))
  end
  -- The piece darkens as its lock delay runs out.
  local delay = logic.delays(view.game, rules)
  if delay > 0 and falling.rest > 0 then
    veil(view, falling, math.min(falling.rest / delay, 1) / 2, ramp + 1)
  end
end

---@param view View
---@param match? Match nil on the title
function well.draw(view, match)
  local game = view.game
  local width, height = game.board.width * view.size, game.board.height * view.size
  local dx, dy = shake.offset(view.shake)
  if since(view, "hard_drop") < 3 and not sys.reduced_flashing() then dy = dy - 1 end
  gfx.camera(dx, dy)

  draw_frame(view, width, height)
  if game.danger and not game.topped_out then draw_danger(view, width) end
  if view.last.hard_drop then
    draw_trail(view, look.piece_ramp(view.last.hard_drop.piece.kind) + 2)
  end
  captions.draw(view, match)
  draw_stack(view)
  clears.draw_rows(view)
  local locked = since(view, "lock")
  if locked < LOCK_FRAMES and locked < since(view, "clear") and locked < since(view, "rise") then
    local share = (1 - locked / LOCK_FRAMES) * (sys.reduced_flashing() and 0.25 or 1)
    veil(view, view.last.lock.piece, share, look.well().flash)
  end
  particles.draw(view.particles)
  if game.piece then draw_piece(view, game.piece) end
  gfx.camera()
end

return well
