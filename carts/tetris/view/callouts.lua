-- The words beside a well: what the last clear was, and which streaks are alive.
local look = require("view.look")
local translate = require("cartwheel.translate")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")

---@class Callout
---@field text string
---@field ramp integer
---@field large boolean?

local callouts = {}

local SHOWN_FRAMES = 100
local LINE_NAMES = { "Single", "Double", "Triple" }
local RAMPS = look.RAMPS
local LARGE = { align = "center", scale = 2, outline = 0 }

---Calls something out. Whatever is called in one frame shows together.
---@param view View
---@param text string translated
---@param ramp integer
---@param large? boolean
function callouts.add(view, text, ramp, large)
  if view.called_at ~= view.age then
    view.callouts, view.called_at = {}, view.age
  end
  table.insert(view.callouts, { text = text, ramp = ramp, large = large })
end

---@param chain integer
---@return string
local function chain_text(chain)
  return chain > 1 and translate.text("B2B x{1}", chain) or sys.translate("B2B")
end

---The most important comes first, since a crowded list loses its end.
---@param view View
---@param clear Clear
---@param points integer
function callouts.name_clear(view, clear, points)
  local add = callouts.add
  if clear.perfect then add(view, sys.translate("All clear"), RAMPS.yellow) end
  if clear.spin == "full" then add(view, sys.translate("T-SPIN"), RAMPS.purple, true) end
  if clear.spin == "mini" then add(view, sys.translate("Mini T-spin"), RAMPS.purple) end
  if clear.lines >= 4 then
    add(view, sys.translate("TETRIS"), RAMPS.cyan, true)
  elseif clear.lines > (clear.spin and 0 or 1) then
    add(view, sys.translate(LINE_NAMES[clear.lines]), RAMPS.blue)
  end
  if clear.back_to_back then add(view, chain_text(view.game.chain), RAMPS.orange) end
  if clear.combo > 0 then add(view, translate.text("Combo {1}", clear.combo), RAMPS.green) end
  local mode = view.game.mode
  local shows_score = mode.players == 1 and mode.record ~= "time"
  if points > 0 and shows_score then add(view, "+" .. points, RAMPS.grey) end
end

---@param view View
---@return Callout[] list the latest, or after a while the streaks that the player can keep going
---@return number age in frames
local function current(view)
  local age, game = view.age - view.called_at, view.game
  if age < SHOWN_FRAMES then return view.callouts, age end
  local streaks = {}
  if game.chain > 0 then
    table.insert(streaks, { text = chain_text(game.chain), ramp = RAMPS.orange })
  end
  if game.streak.clears > 1 then
    local text = translate.text("Combo {1}", game.streak.clears - 1)
    table.insert(streaks, { text = text, ramp = RAMPS.green })
  end
  return streaks, age
end

---@param callout Callout
---@param x number
---@param y number
---@param width number
local function draw_plate(callout, x, y, width)
  ui.plate(x, y, width, ui.ROW + 1, callout.ramp)
  ui.text(callout.text, x + width / 2, y, callout.ramp + 3, "center")
end

---One under another, sliding in from the left.
---@param view View
---@param x number
---@param y number
---@param width integer
---@param bottom number
function callouts.draw_column(view, x, y, width, bottom)
  local list, age = current(view)
  for i, callout in ipairs(list) do
    local is_large = callout.large and gfx.text_size(callout.text, LARGE) <= width + 4
    local height = is_large and 2 * ui.ROW or ui.ROW + 2
    if y + height > bottom then return end
    local left = tween.between(-width - 8, x, (age - 2 * i + 3) / 8, "decelerate")
    if is_large then
      gfx.text(callout.text, left + width / 2, y - 1, callout.ramp + 3, LARGE)
    else
      draw_plate(callout, left, y, width)
    end
    y = y + height
  end
end

---Side by side, where two wells leave no room for a column.
---@param view View
---@param x number
---@param y number
---@param width integer
function callouts.draw_row(view, x, y, width)
  local list, age = current(view)
  local right = x + width
  for i, callout in ipairs(list) do
    local length = gfx.text_size(callout.text) + 4
    if x + length > right then return end
    draw_plate(callout, x, y + tween.between(12, 0, (age - 2 * i + 3) / 8, "overshoot"), length)
    x = x + length + 1
  end
end

return callouts
