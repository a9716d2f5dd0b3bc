-- The menu over a puzzle in progress.

local court = require("view.court")
local dialog = require("cartwheel.dialog")
local hand = require("screens.hand")
local menu = require("cartwheel.menu")
local play = require("screens.play")
local theme = require("view.theme")

local panel = dialog.new({
  { id = "play", label = "Resume" },
  { id = "again", label = "Start over" },
  { id = "picker", label = "All layouts" },
  { id = "title", label = "Back to title" },
}, { x = 85, width = 112, cancel = "play", sounds = theme.SOUNDS, style = theme.STYLE })

local options = {}

---@param app klotski.App
function options.enter(app)
  hand.drop(app.hand)
  menu.open(panel)
end

---@param app klotski.App
---@return string?
function options.update(app)
  court.update(app.game)
  local picked = dialog.update(panel)
  return picked == "again" and play.begin(app, true) or picked
end

---@param app klotski.App
function options.draw(app)
  play.draw(app)
  dialog.draw(panel, sys.translate("Menu"))
end

return options
