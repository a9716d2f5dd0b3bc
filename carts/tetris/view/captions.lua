-- The words inside a well. They are drawn under the stack, so that they never hide a block.
local effects = require("view.effects")
local look = require("view.look")
local translate = require("cartwheel.translate")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")

local captions = {}

local CALLOUT_FRAMES = 70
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

---Centred text.
---@param view View
---@param text string|integer
---@param y number
---@param colour integer
---@param large? boolean
---@return number y below it
local function say(view, text, y, colour, large)
  options.scale = large and width_of(view) >= ROOMY and 2 or 1
  gfx.text(text, view.x + width_of(view) / 2, y, shade(colour), options)
  return y + options.scale * ui.ROW + 1
end

---@param view View
---@param top number
local function draw_callouts(view, top)
  local age = effects.since(view, "clear")
  if age >= CALLOUT_FRAMES then return end
  for i, callout in ipairs(view.callouts) do
    if age < 2 * (i - 1) then return end
    local rise = tween.between(10, 0, (age - 2 * i) / 10, "overshoot")
    top = say(view, callout.text, top + rise, callout.colour, callout.large) - rise
  end
end

---A line sweeps up the well, carrying the new level.
---@param view View
---@param top number where it stops
local function draw_level(view, top)
  local age = effects.since(view, "level")
  if age >= effects.LEVEL_FRAMES then return end
  local y = tween.between(select(2, effects.place(view, 1, 2)), top, age / 20, "decelerate")
  gfx.rect_fill(view.x, y, width_of(view), ui.ROW + 1, 14)
  local text = translate.text("Level {1}", view.game.level)
  ui.text(text, view.x + width_of(view) / 2, y, look.STYLE.fill, "center")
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
    say(view, sys.translate("Ready"), top, 3, true)
  elseif view.age - view.ready_at < GO_FRAMES then
    say(view, sys.translate("Go!"), top, 19, true)
  elseif match.mode.left and effects.since(view, "clear") >= CALLOUT_FRAMES then
    say(view, match.mode.left(match, rules) or "", top, 2, true)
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
  draw_level(view, top - ui.ROW - 3)
  draw_callouts(view, top)
end

return captions
