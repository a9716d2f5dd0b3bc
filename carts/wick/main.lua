-- Wick. This file passes each frame to one of screens/. To see how the game is played, read
-- hero.lua, then things.lua, then game.lua.

local effects = require("view.effects")
local screens = require("cartwheel.screens")

---What the screens share.
---@class wick.App
---@field number integer the chosen level
---@field game? wick.Game nil on the title and the chart
local app = { number = 1 }

local flow = screens.new({
  title = require("screens.title"),
  help = require("screens.help"),
  chart = require("screens.chart"),
  play = require("screens.play"),
  result = require("screens.result"),
  ending = require("screens.ending"),
}, "title", app)

function _update()
  effects.update()
  screens.update(flow)
end

function _draw() screens.draw(flow) end

function _inspect()
  local now = app.game or {}
  return {
    state = now.won and "won" or app.game and "playing" or "title",
    screen = flow.name,
    level = app.number,
    wick = now.wick,
    fireflies = now.fireflies,
    frames = now.frames,
    snuffs = now.snuffs,
    sea = now.sea,
  }
end
