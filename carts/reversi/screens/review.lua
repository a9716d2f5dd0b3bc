-- Stepping through a finished game, with the review's verdict on each move.

local comments = require("view.comments")
local cursor = require("cartwheel.cursor")
local felt = require("view.felt")
local graph = require("view.graph")
local result = require("screens.result")
local review = require("logic.review")
local theme = require("view.theme")
local toolbar = require("cartwheel.toolbar")
local ui = require("cartwheel.ui")

local COMPARE = { "a", "Better move", id = "compare" }
local TOOLS = { { "x", "Next mistake", id = "fault" }, COMPARE, { "b", "Back", id = "back" } }

---The square that would have been better than the move on show, if there is one.
---@param app reversi.App
---@return integer?
local function better_square(app)
  local verdict = app.review.verdicts[app.move]
  return verdict and verdict.best ~= verdict.played and verdict.best or nil
end

---@param app reversi.App
---@return reversi.Position
local function position_on_show(app)
  if app.shows_better then return review.after_best(app.review, app.move) end
  return app.review.positions[app.move]
end

---The move that this frame's input asks to see.
---@param app reversi.App
---@param tool string?
---@return integer
local function wanted_move(app, tool)
  local across, down = cursor.direction()
  if tool == "fault" then down = 1 end
  if down ~= 0 then
    local move = review.next_fault(app.review, app.move, down, rules.mistake_discs)
    if not move then felt.refuse() end
    return move or app.move
  end
  local _, _, wheel = input.mouse()
  local move = graph.pointed_move(app.review) or app.move + across + comments.clicked_step() - wheel
  return math.max(0, math.min(math.floor(move), #app.review.positions))
end

local screen = {}

---@param app reversi.App
function screen.enter(app)
  app.move, app.shows_better = 0, false
  felt.reset(app.review.size, position_on_show(app), true)
  audio.music("title", { fade = 60, volume = 0.6 })
end

---@param app reversi.App
---@return string?
function screen.update(app)
  local tool = toolbar.update(TOOLS)
  if tool == "back" or ui.went_back() then
    audio.play("undo")
    return "result"
  end
  result.think(app)

  local move = wanted_move(app, tool)
  if move < app.move then audio.play("tick") end
  -- A deeper search can withdraw the better move while it is on show.
  if move ~= app.move or not better_square(app) then
    app.move, app.shows_better = move, false
  elseif tool == "compare" or ui.confirmed() then
    app.shows_better = not app.shows_better
  end
  felt.update(position_on_show(app))
  return nil
end

---@param app reversi.App
function screen.draw(app)
  local position, better = position_on_show(app), better_square(app)
  local fault = review.fault(app.review.verdicts[app.move], rules.mistake_discs)
  gfx.blit(theme.WALL, 0, 0)
  felt.draw_position(position)
  if better then felt.draw_star(better) end
  if fault and not app.shows_better then
    local x, y = felt.middle_of(position.last)
    graph.draw_badge(fault, x + 5, y - 6)
  end
  comments.draw(app)
  graph.draw(app.review, app.move)
  COMPARE[2] = app.shows_better and "As played" or "Better move"
  toolbar.draw(TOOLS, theme.STYLE)
end

return screen
