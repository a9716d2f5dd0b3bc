-- Klotski. The rules, layouts and solver are in logic/, the drawing in view/, and screens/ joins
-- the two to the player's buttons.

local board = require("logic.board")
local course = require("logic.course")
local game = require("logic.game")
local progress = require("logic.progress")
local play = require("screens.play")
local screens = require("cartwheel.screens")
local slot = require("slot")

---What the screens share.
---@class klotski.App
---@field progress klotski.Progress a copy to show, read again every frame
---@field index integer the chosen layout, in `course.LAYOUTS`
---@field dealer? cartwheel.Thought in the daily game, its answer is the layout
---@field game klotski.Game this and `hand` are set by the first game
---@field hand klotski.Hand
---@field record? boolean whether the game that ended was the best yet
---@field rank? integer its place in the layout's score table
local app = { progress = slot.read(), index = 1 }

for index, layout in ipairs(course.LAYOUTS) do
  if layout.board == app.progress.last then app.index = index end
end

local flow = screens.new({
  title = require("screens.title"),
  help = require("screens.help"),
  picker = require("screens.picker"),
  play = play,
  result = require("screens.result"),
}, "title", app)

function _update()
  -- A rewind takes this copy back in time, but not the save data.
  app.progress = slot.read()
  screens.update(flow)
  sys.menu(flow.name == "play" and play.menu() or {})
end

function _draw() screens.draw(flow) end

---@param cell integer
---@return table point
local function point_of(cell)
  local x, y = board.place(cell)
  return { x = x, y = y }
end

function _inspect()
  local now = app.game
  local layout = now and now.layout or play.layout(app)
  if not layout then return { state = "title", screen = flow.name, thinking = true } end
  local number = course.number(app.index)
  local seen = {
    state = now and now.state or "title",
    screen = flow.name,
    layout = (layout.teaching or layout.is_daily) and 0 or number,
    lesson = layout.teaching and number,
    name = layout.name,
    par = layout.par,
    best = progress.fewest(app.progress, layout),
    stars = progress.earned(app.progress, layout, rules.two_star_percent),
  }
  if not now then return seen end
  seen.pieces, seen.moves, seen.held = {}, game.moves(now), app.hand.held
  for i, piece in ipairs(now.position.pieces) do
    seen.pieces[i] = point_of(piece.cell)
    seen.pieces[i].w, seen.pieces[i].h = board.WIDTHS[piece.kind], board.HEIGHTS[piece.kind]
  end
  seen.cursor = { x = app.hand.cursor.column, y = app.hand.cursor.row }
  seen.hint = now.hint and { piece = now.hint.piece, to = point_of(now.hint.to) }
  seen.thinking, seen.rank = now.thought ~= nil, app.rank
  return seen
end
