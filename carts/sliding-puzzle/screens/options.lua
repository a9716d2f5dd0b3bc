-- The menu over a puzzle in progress. The clock stops.

local dialog = require("cartwheel.dialog")
local menu = require("cartwheel.menu")
local play = require("screens.play")
local theme = require("view.theme")
local tray = require("view.tray")

local panel = dialog.new({
  { id = "play", label = "Resume" },
  { id = "face", label = "Tiles", rule = "face", choices = theme.FACES },
  { id = "numbers", label = "Labels", rule = "picture_numbers", choices = { true, false } },
  { id = "controls", label = "Arrows", rule = "controls", choices = { "push", "cursor" } },
  { id = "again", label = "New puzzle" },
  { id = "title", label = "Back to title" },
}, { x = 100, cancel = "play", sounds = theme.SOUNDS, style = theme.STYLE })

local options = {}

function options.enter() menu.open(panel) end

---@param app sliding.App
---@return string?
function options.update(app)
  tray.update(app.game)
  local picked = dialog.update(panel)
  return picked == "again" and play.begin(app) or picked
end

---@param app sliding.App
function options.draw(app)
  play.draw(app)
  dialog.draw(panel, sys.translate("Menu"))
end

return options
