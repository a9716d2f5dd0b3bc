-- Reversi. The rules and the computer players are in logic/, the drawing in view/, and screens/
-- joins the two to the player's buttons.

local board = require("logic.board")
local game = require("logic.game")
local play = require("screens.play")
local screens = require("cartwheel.screens")

---What the screens share.
---@class reversi.App
---@field match reversi.Match set by the first game
local app = {}

local flow = screens.new({
  title = require("screens.title"),
  help = require("screens.help"),
  scores = require("screens.scores"),
  play = play,
  result = require("screens.result"),
}, "title", app)

function _update()
  screens.update(flow)
  sys.menu(flow.name == "play" and play.MENU or {})
end

function _draw() screens.draw(flow) end

---@param square integer
---@return { x: integer, y: integer }
local function cell_of(square)
  local x, y = board.place(square)
  return { x = x, y = y }
end

function _inspect()
  local match = app.match
  if not match then return { state = "title", screen = flow.name, size = rules.size } end
  local now, rows, legal = match.game, {}, {}
  local black, white = table.unpack(now.position.discs)
  for y = 1, now.size do
    rows[y] = ""
    for x = 1, now.size do
      local square = board.square(x, y)
      rows[y] = rows[y] .. (black & square ~= 0 and "B" or white & square ~= 0 and "W" or ".")
    end
  end
  for i, square in ipairs(board.list(game.moves(now))) do
    legal[i] = cell_of(square)
  end
  return {
    state = now.state,
    screen = flow.name,
    size = now.size,
    rows = rows,
    legal = legal,
    turn = now.position.turn,
    passed = now.position.passed,
    winner = now.winner,
    discs = { game.count(now, 1), game.count(now, 2) },
    moves = #now.history,
    cursor = { x = match.cursor.column, y = match.cursor.row },
    hint = match.hint and cell_of(match.hint),
    thinking = match.mind.thought ~= nil and not match.mind.thought.done,
    rank = match.rank,
  }
end
