-- Draws a clear. Its blocks light up and shrink in a wave from the piece that made it, and a
-- tetris, a T-spin or an empty well also lights up the backdrop.
local blocks = require("view.blocks")
local effects = require("view.effects")
local look = require("view.look")
local tween = require("cartwheel.tween")

local clears = {}

local GLOW_FRAMES = 30
local RINGS = 3

---@param view View
---@param event TimedEvent a clear or a wash
---@param stays boolean the blocks show until the wave reaches them
local function draw_wave(view, event, stays)
  local size, is_calm = view.size, sys.reduced_flashing()
  for _, cleared in ipairs(event.cleared) do
    for column = 1, #cleared.row do
      local letter = cleared.row:sub(column, column)
      local age = effects.pop_age(view, event, column, cleared.y)
      local x, y = effects.place(view, column, cleared.y)
      local is_block = letter ~= "."
      if is_block and age < 0 and stays then
        blocks.block(size, look.ramp(letter), x, y)
      elseif is_block and age >= 0 and age < effects.POP_FRAMES then
        local inset = age * size // (2 * effects.POP_FRAMES)
        local side = size - 2 * inset
        gfx.rect_fill(x + inset, y + inset, side, side, look.ramp(letter) + (is_calm and 2 or 3))
        if not is_calm then
          gfx.rect_fill(x + inset + 2, y + inset + 2, side - 4, side - 4, look.well().flash)
        end
      end
    end
  end
end

---The rows that are going, over the well.
---@param view View
function clears.draw_rows(view)
  -- Once the next piece is in play the stack has closed up, and whole blocks would hide it.
  if effects.since(view, "clear") < effects.FLASH_FRAMES then
    draw_wave(view, view.last.clear, not view.game.piece)
  end
  if effects.since(view, "wash") < effects.WASH_FRAMES then
    draw_wave(view, view.last.wash, true)
  end
end

---Beams from the cleared rows to both edges of the screen.
---@param view View
---@param event TimedEvent
---@param ramp integer
---@param share number of the glow that has passed
local function draw_beams(view, event, ramp, share)
  local middle = view.space.x
  local reach = tween.between(0, gfx.WIDTH, share * 3, "decelerate")
  local height = math.ceil(view.size * (1 - share))
  for _, cleared in ipairs(event.cleared) do
    local _, y = effects.place(view, 1, cleared.y - 0.5)
    gfx.rect_fill(middle - reach, y - height / 2, 2 * reach, height, ramp + 2)
    gfx.rect_fill(middle - reach, y - height / 4, 2 * reach, height / 2, ramp + 3)
  end
end

---Rings that spread from the piece.
---@param view View
---@param event TimedEvent
---@param ramp integer
---@param share number
local function draw_rings(view, event, ramp, share)
  local x, y = effects.place(view, event.piece.x + 1.5, event.piece.y + 0.5)
  for ring = 1, RINGS do
    local radius = tween.between(0, 70 * ring, share, "decelerate")
    for line = 0, math.floor(4 * (1 - share)) do
      gfx.circle(x, y, radius + line, ramp + 3 - line % 2)
    end
  end
end

---Draw it before the wells, so that it never hides a block.
---@param view View
function clears.draw_glow(view)
  local share = effects.since(view, "clear") / GLOW_FRAMES
  if share >= 1 or sys.reduced_flashing() then return end
  local event = view.last.clear
  local clear = event.clear --[[@as Clear]]
  local ramp = look.RAMPS[clear.perfect and "yellow" or clear.spin and "purple" or "cyan"]
  if clear.lines >= 4 or clear.spin or clear.perfect then draw_beams(view, event, ramp, share) end
  if clear.back_to_back or clear.spin == "full" or clear.perfect then
    draw_rings(view, event, ramp, share)
  end
end

return clears
