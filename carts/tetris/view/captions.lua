-- The words inside a well. They are drawn under the stack, so that they never hide a block.
local effects = require("view.effects")
local look = require("view.look")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")

local captions = {}

local SWEEP_FRAMES = 24
local GO_FRAMES = 24
-- A well of at least this many pixels across has room for large text and key caps.
local ROOMY = 80
-- The keys are shown until this many pieces have been placed.
local LEARNING_PIECES = 2
local KEYS = { { "up", "Turn" }, { "a", "Drop" }, { "l", "Hold" } }

local options = { align = "center" }

---@param view View
---@return integer pixels
local function width_of(view) return view.game.board.width * view.size end

---@param colour integer a light one
---@return integer colour on a pale well, the darkest of the same ramp
local function shade(colour) return look.well().pale and colour - colour % 4 or colour end

---Centred text, large if there is room.
---@param view View
---@param text string|integer
---@param y number
---@param colour integer
local function say(view, text, y, colour)
  options.scale = width_of(view) >= ROOMY and 2 or 1
  gfx.text(text, view.x + width_of(view) / 2, y, shade(colour), options)
end

---A band of light sweeps up the well at a new level.
---@param view View
local function draw_level(view)
  local share = effects.since(view, "level") / SWEEP_FRAMES
  if share >= 1 or sys.reduced_flashing() then return end
  local y = tween.between(view.y + view.game.board.height * view.size - 12, view.y, share)
  for band = 0, 2 do
    gfx.dither(0.7 - band / 4)
    gfx.rect_fill(view.x, y + 4 * band, width_of(view), 4, 14)
  end
  gfx.dither()
end

---@param view View
---@param y number
local function draw_keys(view, y)
  local x = view.x + width_of(view) / 2
  for _, key in ipairs(KEYS) do
    if key[1] ~= "l" or rules.hold then
      local label = input.label(key[1] --[[@as input.Button]], view.learner)
      ui.key(label, x - gfx.text_size(label) - 3, y)
      ui.text(sys.translate(key[2]), x + 7, y, shade(2))
      y = y + ui.ROW + 3
    end
  end
end

---@param view View
---@param match Match
---@param top number
local function draw_progress(view, match, top)
  if match.ready > 0 then
    say(view, sys.translate("Ready"), top, 3)
  elseif view.age - view.ready_at < GO_FRAMES then
    say(view, sys.translate("Go!"), top, 19)
  elseif match.mode.left then
    say(view, match.mode.left(match, rules) or "", top, 2)
  end
end

---@param view View
---@param match? Match nil on the title
function captions.draw(view, match)
  local top = view.y + math.floor(view.game.board.height * view.size / 4)
  if match and match.state == "playing" then
    draw_progress(view, match, top)
    local learning = view.learner and view.game.pieces < LEARNING_PIECES
    if learning and width_of(view) >= ROOMY then draw_keys(view, top + 34) end
  end
  draw_level(view)
end

return captions
