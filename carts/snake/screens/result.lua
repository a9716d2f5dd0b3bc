-- The end of a game: a moment to see what happened, then the score table and "Play again".

local game = require("logic.game")
local icons = require("view.icons")
local menu = require("cartwheel.menu")
local page = require("screens.page")
local play = require("screens.play")
local stage = require("view.stage")
local timer = require("cartwheel.timer")
local translate = require("cartwheel.translate")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")

-- The panel starts to rise this many frames after the ending, and is in place this many after it.
local RISE_START, RISE_END = 36, 52
local LEFT, WIDTH, MIDDLE = 44, 168, 128
local HINTS = { { "confirm", "Confirm" }, { "rewind", "Rewind" } }
local HEADING = { align = "center", scale = 2 }

local choices = menu.new({
  { id = "play", label = "Play again" },
  { id = "title", label = "Title screen" },
}, { width = WIDTH - 12, guard = true, sounds = page.SOUNDS })

local age = 0
local submitted = false

---Wins all have the same score, so they are ranked by time, in a table of their own.
---@param now snake.Game
---@return boolean
local function is_timed_win(now) return now.state == "won" and #now.snakes == 1 end

---Enters a lone player's score, once. If it ranks, the console stops to ask for a name.
---@param app snake.App
local function submit(app)
  if submitted then return end
  submitted = true
  local now = app.game --[[@as snake.Game]]
  local score = now.snakes[1].score
  if is_timed_win(now) then
    app.rank = scores.submit(now.frames / 60, { mode = page.WINS, lowest = true, time = true })
  elseif app.players == 1 and score > 0 then
    app.rank = scores.submit(score)
  end
end

---@param now snake.Game
---@return string
local function heading_of(now)
  if #now.snakes == 1 then
    return translate.text(now.state == "won" and "You win!" or "Game over")
  end
  if not now.winner then return translate.text("A draw!") end
  return translate.text("{1} wins!", translate.text(now.winner == 1 and "P1" or "P2"))
end

---@param now snake.Game
---@param rank? integer
---@return string
local function verdict_of(now, rank)
  if not submitted then return "" end
  if rank then return translate.text(rank == 1 and "New best!" or "You placed No. {1}.", rank) end
  return translate.text(now.foods == 0 and "Eat to enter the top five." or "Not in the top five.")
end

---@param now snake.Game
---@param rank? integer
---@param y number
local function draw_score(now, rank, y)
  local one = now.snakes[1]
  icons.draw("apple", LEFT + 10, y)
  ui.text(one.score, LEFT + 25, y, 14)
  icons.draw("head", LEFT + 64, y)
  ui.text(#one.body, LEFT + 79, y, 3)
  icons.draw("clock", LEFT + 114, y)
  ui.text(timer.clock(now.frames), LEFT + 129, y, 3)
  ui.text(verdict_of(now, rank), MIDDLE, y + 16, rank and 19 or 27, "center")
  gfx.rect_fill(LEFT + 6, y + 31, WIDTH - 12, 1, 25)
  local mode = is_timed_win(now) and page.WINS or nil
  local options = { highlight = rank, format = mode and page.time }
  ui.scores(scores.top({ mode = mode }), LEFT + 6, y + 34, WIDTH - 12, options)
end

---@param app snake.App
---@param y number
local function draw_match(app, y)
  ui.text(translate.text("Score"), LEFT + 10, y + 14, 27)
  ui.text(translate.text("Games won"), LEFT + 10, y + 28, 27)
  for player, each in ipairs(app.game.snakes) do
    local x, color = LEFT + 62 + player * 40, player == app.game.winner and 14 or 3
    ui.text(translate.text(player == 1 and "P1" or "P2"), x, y, color, "center")
    ui.text(each.score, x, y + 14, color, "center")
    ui.text(app.wins[player], x, y + 28, color, "center")
  end
end

local result = {}

---@param app snake.App
function result.enter(app)
  local now = app.game --[[@as snake.Game]]
  age, submitted = 0, false
  menu.open(choices)
  if now.winner then app.wins[now.winner] = app.wins[now.winner] + 1 end
  audio.music((now.state == "won" or now.winner) and "win" or "lose")
end

---@param app snake.App
---@return string?
function result.update(app)
  local now = app.game --[[@as snake.Game]]
  age = age + 1
  game.update(now, rules)
  stage.update(now)
  local picked = menu.update(choices)
  if not menu.is_ready(choices) then
    if age == RISE_END then submit(app) end
    return nil
  end
  picked = play.read_shortcuts(app) and "play" or picked
  if age > RISE_END then return picked or ui.cancelled() and "title" or nil end

  choices.cursor = 1
  local is_eager = picked == "play" or ui.confirmed()
  if not is_eager and age < RISE_END then return nil end
  age = RISE_END
  submit(app)
  -- An eager player need not wait for the panel, unless their score is on it.
  return is_eager and not app.rank and "play" or nil
end

---@param app snake.App
function result.draw(app)
  local now = app.game --[[@as snake.Game]]
  stage.draw(now, rules.rainbow ~= app.recolored)
  if age <= RISE_START then return end

  local alone = #now.snakes == 1
  local height, risen = alone and 172 or 120, (age - RISE_START) / (RISE_END - RISE_START)
  local top = math.floor(tween.between(gfx.HEIGHT, 120 - height / 2, risen, "overshoot"))
  ui.panel(LEFT, top, WIDTH, height)
  ui.plate(LEFT, top, WIDTH, 30, alone and now.state == "over" and 5 or 17)
  gfx.text(heading_of(now), MIDDLE, top + 3, 3, HEADING)
  if alone then
    draw_score(now, app.rank, top + 36)
  else
    draw_match(app, top + 36)
  end
  choices.y = top + height - menu.height(choices) - 6
  menu.draw(choices)
  page.hints(HINTS)
  play.draw_hold()
end

return result
