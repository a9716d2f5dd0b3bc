-- Reversi. The rules and the computer players are in logic/, the drawing in view/, and screens/
-- joins the two to the player's buttons.

local board = require("logic.board")
local game = require("logic.game")
local play = require("screens.play")
local review = require("logic.review")
local screens = require("cartwheel.screens")

---What the screens share.
---@class reversi.App
---@field match reversi.Match set by the first game
---@field review? reversi.Review of the game that has just ended
---@field move integer the move that the review shows; 0 is the summary
---@field shows_better boolean whether it shows the better move instead
local app = { move = 0, shows_better = false }

local flow = screens.new({
  title = require("screens.title"),
  help = require("screens.help"),
  play = play,
  result = require("screens.result"),
  review = require("screens.review"),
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

---@return table
local function inspect_review()
  local verdict = app.review.verdicts[app.move]
  local lead, is_exact = review.black_lead(app.review, app.move)
  return {
    done = review.is_done(app.review),
    move = app.move,
    lead = lead,
    exact = is_exact,
    best = verdict and cell_of(verdict.best),
    fault = review.fault(verdict, rules.mistake_discs),
    shows_better = app.shows_better,
  }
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
    review = app.review and inspect_review(),
  }
end
