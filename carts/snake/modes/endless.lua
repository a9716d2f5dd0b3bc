-- The plain game that the presets describe, for one player or two: one food at a time, and faster
-- with each level.

local board = require("logic.board")
local direction = require("logic.direction")
local game = require("logic.game")
local pace = require("logic.pace")
local snake = require("logic.snake")

-- The music is at its fullest after this many foods.
local TENSE_FOODS = 30

---@class snake.Endless: snake.Mode
local endless = { name = "endless" }

---Ends the game. Of two players the survivor wins, or else the higher score.
---@param now snake.Game
---@param state "over"|"won"
local function finish(now, state)
  now.state = state
  local one, two = now.snakes[1], now.snakes[2]
  if state == "won" then game.report(now, "win", one.body[1]) end
  if not two then return end
  if one.crashed ~= two.crashed then
    now.winner = one.crashed and 2 or 1
  elseif one.score ~= two.score then
    now.winner = one.score > two.score and 1 or 2
  end
end

---@param rules snake.Rules
---@param players integer 1 or 2
---@return snake.Game
function endless.new(rules, players)
  local now = game.new(endless, rules)
  local x = math.max(rules.start_length, rules.width // 4)
  local y = (rules.height + 1) // (players + 1)
  -- The second player is as far from the bottom as the first is from the top.
  local rows = { y, rules.height + 1 - y }
  for player = 1, players do
    local head = { x = x, y = rows[player] }
    now.snakes[player] = snake.new(now.board, head, rules.start_length, direction.RIGHT)
  end
  game.furnish(now, rules)
  return now
end

function endless.step_ms(now, rules) return pace.step_ms(now.eaten, rules) end

function endless.grace_ms(rules) return rules.grace_ms end

function endless.tension(now) return math.min(now.eaten / TENSE_FOODS, 1) end

function endless.furnish(now)
  if now.foods[1] and board.is_free(now.board, now.foods[1]) then return end
  now.foods = {}
  local spot = board.random_free(now.board)
  if not spot then return finish(now, "won") end
  game.serve(now, spot)
end

function endless.after_step(now, rules)
  if #now.foods == 0 then
    -- The daily game shares this function, and serves its food in its own way.
    now.mode.furnish(now, rules)
    if now.state ~= "playing" then return end
    if rules.win_at_fastest and pace.step_ms(now.eaten, rules) <= rules.fastest_ms then
      return finish(now, "won")
    elseif pace.level(now.eaten, rules) > pace.level(now.eaten - 1, rules) then
      game.report(now, "level", now.snakes[1].body[1])
    end
  end
  if #game.survivors(now) < #now.snakes then finish(now, "over") end
end

return endless
