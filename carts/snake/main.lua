-- Snake. The rules of the game are in logic/ and modes/, the drawing in view/, and screens/ joins
-- the two to the player's buttons. This file only passes each frame to the current screen.

local game = require("logic.game")
local pace = require("logic.pace")
local screens = require("cartwheel.screens")

---What the screens share.
---@class snake.App
---@field game? snake.Game nil on the title and its pages
---@field rank? integer where the finished game came in the score table
local app = {
  ---The name of one of modes/.
  mode = "endless",
  players = 1,
  ---The campaign board that is chosen, counted through all the worlds.
  board = 1,
  ---Who has each seat of a battle: "player", or a level of the computer.
  seats = { "player", "easy" },
  round = 1,
  ---Games or rounds won by each seat.
  wins = { 0, 0, 0, 0 },
  ---Whether the player has switched away from the colours that the rules start with.
  recolored = false,
}

local flow = screens.new({
  title = require("screens.title"),
  help = require("screens.help"),
  boards = require("screens.boards"),
  lobby = require("screens.lobby"),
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
  local food, snakes = now and now.foods[1], {}
  for seat, each in ipairs(now and now.snakes or {}) do
    local head = points({ each.body[1] })[1]
    snakes[seat] = { head = head, length = #each.body, crashed = each.crashed, by = each.computer }
  end
  return {
    state = now and now.state or "title",
    screen = flow.name,
    width = now and now.board.width or rules.width,
    height = now and now.board.height or rules.height,
    body = one and points(one.body) or {},
    food = food and { x = food.x, y = food.y },
    food_kind = food and food.kind,
    score = one and one.score or 0,
    level = pace.level(now and now.eaten or 0, rules),
    step_ms = now and one and game.step_ms(now, one, rules) or rules.step_ms,
    rainbow = rules.rainbow ~= app.recolored,
    rival = two and { body = points(two.body), score = two.score },
    winner = now and now.winner,
    rank = app.rank,
    mode = now and now.mode.name,
    board = now and now.design and now.design.name,
    started = now and now.started,
    steps = now and now.steps,
    foods = now and points(now.foods),
    snakes = snakes,
    wins = app.wins,
    stars = save.read("stars") or 0,
  }
end
