-- The game in progress, in whichever mode was chosen.

local arenas = require("boards.arenas")
local battle = require("modes.battle")
local campaign = require("modes.campaign")
local daily = require("modes.daily")
local effects = require("view.effects")
local endless = require("modes.endless")
local game = require("logic.game")
local medals = require("medals")
local music = require("view.music")
local progress = require("progress")
local ready = require("view.ready")
local stage = require("view.stage")
local steering = require("screens.steering")
local timer = require("cartwheel.timer")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")
local worlds = require("boards.worlds")

-- Once every player is out of a round, the computers finish it at this many times the speed.
local FAST_FORWARD = 5

---Frames that the new-game button has been held, or nil until it is pressed afresh.
---@type integer?
local held

---@return number share of the hold that has passed
local function hold_progress() return (held or 0) / timer.frames(rules.new_game_hold_ms) end

---@param app snake.App
---@return snake.Game
local function new_game(app)
  if app.mode == "campaign" then
    local records = progress.read()
    local record = records[math.min(app.board, #records)]
    return campaign.new(rules, record.design, worlds[record.world].look)
  elseif app.mode == "battle" then
    return battle.new(rules, arenas[(app.round - 1) % #arenas + 1], app.seats)
  end
  return app.mode == "daily" and daily.new(rules) or endless.new(rules, app.players)
end

local play = {
  ---The screen that each mode is chosen on.
  HOME = { endless = "title", daily = "title", campaign = "boards", battle = "lobby" },
}

---@param app snake.App
function play.enter(app)
  -- A battle is one run, so that a rewind in any round still marks it at the end.
  if app.mode ~= "battle" or app.round == 1 then sys.new_game() end
  input.players(app.players)
  sys.menu({ sys.translate("New game"), sys.translate("Back to the menu") })
  app.game, app.rank, held = new_game(app), nil, nil
  effects.reset()
  music.follow(app.game)
end

---Makes the next game a fresh start: in a battle, its first round.
---@param app snake.App
---@return string screen
function play.afresh(app)
  if app.mode == "battle" then
    app.round, app.wins = 1, { 0, 0, 0, 0 }
  end
  return "play"
end

---Reads the buttons and pause-menu items that work both in play and on the result screen.
---@param app snake.App
---@return "again"|"leave"|nil
function play.read_shortcuts(app)
  if ui.pressed("x") and app.mode ~= "battle" then
    app.recolored = not app.recolored
    audio.play("colors")
  end
  if ui.pressed("y") then held = 0 end
  local is_down = false
  for player = 1, app.players do
    is_down = is_down or input.down("y", player)
  end
  held = held and is_down and held + 1 or nil
  if hold_progress() >= 1 or sys.menu_choice() == 1 then return "again" end
  return sys.menu_choice() == 2 and "leave" or nil
end

---@param app snake.App
---@return string?
function play.update(app)
  local now = app.game --[[@as snake.Game]]
  local shortcut = play.read_shortcuts(app)
  if shortcut then return shortcut == "again" and play.afresh(app) or play.HOME[app.mode] end
  local speed = FAST_FORWARD
  for player = 1, app.players do
    if not now.snakes[player].crashed then
      steering.update(now, player)
      speed = 1
    end
  end
  for _ = 1, speed do
    game.update(now, rules)
    effects.react(now)
    medals.watch(now)
  end
  effects.update()
  music.follow(now)
  if now.state ~= "playing" then return "result" end
end

---Draws how near the held button is to starting a new game.
function play.draw_hold()
  if not held then return end
  ui.panel(78, 182, 100, 24)
  ui.text(translate.text("New game"), gfx.WIDTH / 2, 185, 3, "center")
  gfx.rect_fill(84, 199, 88, 3, 25)
  gfx.rect_fill(84, 199, 88 * hold_progress(), 3, 14)
end

---@param app snake.App
function play.draw(app)
  stage.draw(app)
  ready.draw(app.game)
  play.draw_hold()
end

return play
