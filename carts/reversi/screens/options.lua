-- The menu over a game in progress.

local dialog = require("cartwheel.dialog")
local felt = require("view.felt")
local menu = require("cartwheel.menu")
local play = require("screens.play")
local theme = require("view.theme")

local panel = dialog.new({
  { id = "play", label = "Resume" },
  { id = "marks", label = "Marks", rule = "show_moves", choices = { true, false } },
  { id = "again", label = "New game" },
  { id = "title", label = "Back to title" },
}, { x = 97, width = 128, cancel = "play", sounds = theme.SOUNDS, style = theme.STYLE })

local options = {}

function options.enter() menu.open(panel) end

---@param app reversi.App
---@return string?
function options.update(app)
  felt.update(app.match.game)
  local picked = dialog.update(panel)
  return picked == "again" and play.begin(app) or picked
end

---@param app reversi.App
function options.draw(app)
  play.draw(app)
  dialog.draw(panel, sys.translate("Menu"))
end

return options
