-- Sliding Puzzle. The rules and the solver are in logic/, the drawing in view/, and screens/ joins
-- the two to the player's buttons.

local faces = require("view.faces")
local own_picture = require("view.own_picture")
local play = require("screens.play")
local screens = require("cartwheel.screens")
local tiles = require("logic.tiles")

---What the screens share. All but `rank` are set by the first game.
---@class sliding.App
---@field game sliding.Game
---@field cursor cartwheel.Cursor
---@field conditions sliding.Conditions
---@field rank? integer the finished game's place in its score table
local app = {}

local flow = screens.new({
  title = require("screens.title"),
  help = require("screens.help"),
  play = play,
  result = require("screens.result"),
}, "title", app)

function _update()
  screens.update(flow)
  -- It comes second so that a picture chosen on the title is drawn in the same frame.
  own_picture.update()
  sys.menu(flow.name == "play" and play.MENU or {})
end

function _draw() screens.draw(flow) end

---@param cell integer
---@return { x: integer, y: integer }
local function point_of(cell)
  local x, y = tiles.place(cell, app.game.size)
  return { x = x, y = y }
end

function _inspect()
  local now = app.game
  local face = faces.current()
  local picture = face == "own" and own_picture.name() or nil
  if not now then return { state = "title", screen = flow.name, size = rules.size, face = face } end
  return {
    state = now.state,
    screen = flow.name,
    size = now.size,
    tiles = now.position.list,
    gap = point_of(tiles.find(now.position.list, 0)),
    moves = now.position.moves,
    seconds = now.frames / 60,
    cursor = { x = app.cursor.column, y = app.cursor.row },
    hint = now.hint and point_of(now.hint),
    thinking = now.thought ~= nil,
    rank = app.rank,
    face = face,
    picture = picture,
  }
end
