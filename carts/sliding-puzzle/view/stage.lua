-- The whole playing screen: the tray, and beside it the goal, the counts and the crab.

local faces = require("view.faces")
local theme = require("view.theme")
local tiles = require("logic.tiles")
local timer = require("cartwheel.timer")
local tray = require("view.tray")
local ui = require("cartwheel.ui")

local LEFT, WIDTH, MIDDLE = 202, 49, 227
local MOODS = { won = "happy", over = "sad" }

---@param label string
---@param value string|number
---@param y number
---@param urgent? boolean
local function draw_count(label, value, y, urgent)
  ui.panel(LEFT, y, WIDTH, 30, theme.STYLE)
  gfx.rect_fill(LEFT + 1, y + 1, WIDTH - 2, 14, urgent and 5 or theme.STYLE.dim)
  ui.text(sys.translate(label), MIDDLE, y + 2, 3, "center")
  ui.text(value, MIDDLE, y + 16, urgent and 5 or theme.NAVY, "center")
end

local stage = {}

---Whole seconds until the time limit.
---@param now sliding.Game
---@return integer? seconds nil if there is no limit
function stage.seconds_left(now)
  if rules.time_limit <= 0 then return nil end
  return math.max(math.ceil(rules.time_limit - now.frames / 60), 0)
end

---@param app sliding.App
function stage.draw(app)
  local now, left = app.game, stage.seconds_left(app.game)
  local list = now.position.list
  theme.backdrop()
  ui.panel(LEFT, 7, WIDTH, 49, theme.STYLE)
  faces.draw_goal(now.size, LEFT + 2, 9)
  draw_count("Moves", now.position.moves, 62)
  if left then
    draw_count("Left", timer.clock(left * 60), 98, left <= 10)
  else
    draw_count("Time", timer.clock(now.frames), 98)
  end
  draw_count("Home", tiles.at_home(list) .. "/" .. #list - 1, 134)
  theme.crab(MOODS[now.state] or now.thought and "busy" or "calm", MIDDLE - 18, 176)
  if now.thought then ui.text("?", MIDDLE, 168, 3, "center", theme.NAVY) end
  local pointing = now.state == "playing" and (rules.controls == "cursor" or app.cursor.by_mouse)
  tray.draw(now, pointing and app.cursor or nil)
end

return stage
