-- The game in progress: turns the players' buttons into moves.

local direction = require("logic.direction")
local game = require("logic.game")
local layout = require("view.layout")
local snake = require("logic.snake")
local stage = require("view.stage")
local timer = require("cartwheel.timer")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

-- Sideways first, so that two keys that land in one frame still make a U-turn.
local QUARTERS = { 1, 3, 0, 2 }
local SHUTTER_FRAMES, NAME_TAG_FRAMES = 10, 90

---Frames that the new-game button has been held, or nil until it is pressed afresh.
---@type integer?
local held

---@param who snake.Snake
---@param player integer
local function steer(who, player)
  local heading = snake.heading(who)
  for _, quarters in ipairs(QUARTERS) do
    local wanted = direction.rotate(heading, quarters)
    if input.pressed(direction.BUTTON[wanted], player) and snake.turn(who, wanted) then
      audio.play("turn")
    end
  end
  who.pushing = input.down(direction.BUTTON[snake.heading(who)], player)
end

---@return number share of the hold that has passed
local function hold_progress() return (held or 0) / timer.frames(rules.new_game_hold_ms) end

---Tells two players which snake is whose.
---@param now snake.Game
local function draw_name_tags(now)
  for player, each in ipairs(now.snakes) do
    local x, y = layout.center(layout.of(now.board), each.body[1])
    ui.text(translate.text(player == 1 and "P1" or "P2"), x, y - 20, 3, "center", 24)
  end
end

local play = {}

---@param app snake.App
function play.enter(app)
  sys.new_game()
  input.players(app.players)
  app.game, app.rank, held = game.new(rules, app.players), nil, nil
  stage.reset()
  audio.music("play")
  audio.play("start")
end

---Reads the buttons that work both in play and on the result screen.
---@param app snake.App
---@return boolean new_game
function play.read_shortcuts(app)
  if ui.pressed("x") then
    app.recolored = not app.recolored
    audio.play("colors")
  end
  if ui.pressed("y") then held = 0 end
  held = held and (input.down("y") or input.down("y", 2)) and held + 1 or nil
  return hold_progress() >= 1
end

---@param app snake.App
---@return string?
function play.update(app)
  local now = app.game --[[@as snake.Game]]
  if play.read_shortcuts(app) then return "play" end
  for player, each in ipairs(now.snakes) do
    steer(each, player)
  end
  game.update(now, rules)
  stage.update(now)
  if now.state ~= "playing" then return "result" end
end

---Draws how near the held button is to starting a new game.
function play.draw_hold()
  if not held then return end
  ui.panel(78, 188, 100, 24)
  ui.text(translate.text("New game"), gfx.WIDTH / 2, 191, 3, "center")
  gfx.rect_fill(84, 205, 88, 3, 25)
  gfx.rect_fill(84, 205, 88 * hold_progress(), 3, 14)
end

---@param app snake.App
function play.draw(app)
  local now = app.game --[[@as snake.Game]]
  stage.draw(now, rules.rainbow ~= app.recolored)
  if app.players == 2 and now.frames < NAME_TAG_FRAMES then draw_name_tags(now) end
  if now.frames < SHUTTER_FRAMES then
    -- Shutters open from the snake's row.
    local height = (gfx.HEIGHT - layout.HEADER) / 2 * (1 - now.frames / SHUTTER_FRAMES) ^ 2
    gfx.rect_fill(0, layout.HEADER, gfx.WIDTH, height, 24)
    gfx.rect_fill(0, gfx.HEIGHT - height + 1, gfx.WIDTH, height, 24)
  end
  play.draw_hold()
end

return play
