-- The panel that rises when a level's beacon is lit.

local dialog = require("cartwheel.dialog")
local game = require("game")
local levels = require("levels")
local menu = require("cartwheel.menu")
local progress = require("progress")
local stage = require("view.stage")
local style = require("screens.style")
local timer = require("cartwheel.timer")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

local panel = dialog.new({
  { id = "next", label = "Carry on" },
  { id = "play", label = "Play again" },
  { id = "chart", label = "Choose a level" },
}, { guard = true, delay = 70, x = 76, width = 128, style = style.COLORS, sounds = style.SOUNDS })

local record ---@type { best: integer?, par: number } as it was before this run

local result = {}

---@param app wick.App
function result.enter(app)
  record = progress.record(app.number)
  progress.save(app.number, app.game)
  menu.open(panel)
  audio.music("beacon")
end

---@param app wick.App
---@return string?
function result.update(app)
  local now = assert(app.game)
  game.update(now)
  stage.follow(now)
  local picked, arrived = dialog.update(panel)
  if arrived then
    scores.submit(now.frames / 60, { mode = levels[app.number].id, lowest = true, time = true })
  end
  if picked ~= "next" then return picked end
  if app.number == #levels then return "ending" end
  app.number = app.number + 1
  return "play"
end

---@param app wick.App
function result.draw(app)
  local now = assert(app.game)
  stage.draw(app)
  local top = dialog.draw(panel, sys.translate("The beacon is lit!"), 50)
  if not top then return end
  ui.text(timer.clock(now.frames, true), 14, top + 1, 14)
  stage.draw_fireflies(app, 77, top - 1)
  local verdict = translate.text("Best {1}", timer.clock(record.best or 0, true))
  if now.frames < (record.best or math.huge) then verdict = sys.translate("A new best!") end
  ui.text(scores.marked() and sys.translate("Practice run") or verdict, 14, top + 17, 3)
  ui.text(translate.text("Par {1}", timer.clock(record.par)), 138, top + 17, 31, "right")
  local snuffs = translate.count(now.snuffs, "Went out once", "Went out {1} times")
  ui.text(now.snuffs == 0 and sys.translate("Never went out") or snuffs, 14, top + 31, 31)
end

return result
