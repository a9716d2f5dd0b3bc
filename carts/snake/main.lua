-- Snake. The rules of the game are in logic/, the drawing in view/, and screens/ joins the two to
-- the player's buttons. This file only passes each frame to the current screen.

local game = require("logic.game")
local pace = require("logic.pace")
local screens = require("cartwheel.screens")

---What the screens share.
---@class snake.App
---@field game? snake.Game nil on the title and its pages
---@field rank? integer where the finished game came in the score table
local app = {
  players = 1,
  ---Games won by each of two players since the title.
  wins = { 0, 0 },
  ---Whether the player has switched away from the colours that the rules start with.
  recolored = false,
}

local flow = screens.new({
  title = require("screens.title"),
  help = require("screens.help"),
  scores = require("screens.scores"),
  play = require("screens.play"),
  result = require("screens.result"),
}, "title", app)

---@param body snake.Point[]
---@return snake.Point[]
local function points(body)
  local copy = {}
  for i, segment in ipairs(body) do
    copy[i] = { x = segment.x, y = segment.y }
  end
  return copy
end

function _update() screens.update(flow) end

function _draw() screens.draw(flow) end

function _inspect()
  local now = app.game
  local one, two = now and now.snakes[1], now and now.snakes[2]
  return {
    state = now and now.state or "title",
    screen = flow.name,
    width = now and now.board.width or rules.width,
    height = now and now.board.height or rules.height,
    body = one and points(one.body) or {},
    food = now and now.food,
    food_kind = now and now.food_kind,
    score = one and one.score or 0,
    level = pace.level(now and now.foods or 0, rules),
    step_ms = now and one and game.step_ms(now, one, rules) or rules.step_ms,
    rainbow = rules.rainbow ~= app.recolored,
    rival = two and { body = points(two.body), score = two.score },
    winner = now and now.winner,
    rank = app.rank,
  }
end
