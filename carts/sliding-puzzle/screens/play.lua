-- The puzzle in progress.

local cursor = require("cartwheel.cursor")
local faces = require("view.faces")
local game = require("logic.game")
local own_picture = require("view.own_picture")
local stage = require("view.stage")
local theme = require("view.theme")
local tiles = require("logic.tiles")
local toolbar = require("cartwheel.toolbar")
local tray = require("view.tray")
local ui = require("cartwheel.ui")

local SLIDE, HINT = { "a", "Slide" }, { "x", "Hint", id = "hint" }
local TOOLS = { SLIDE, { "b", "Undo", id = "undo" }, HINT, { "pause", "Menu" } }
local PUSHES = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }
-- Tracks of the tune "play" in sounds.toml.
local DRUMS, STEEL_DRUM = 4, 5
local HURRY_SECONDS = 20
local NOTICE_FRAMES = 240

-- For how many frames the player's own picture has been missing in this game.
local missing_for = 0

---The drums start with the clock, and a steel drum joins in while half of the tiles are at home.
---@param now sliding.Game
local function follow_with_music(now)
  local list, left = now.position.list, stage.seconds_left(now)
  audio.music("play", { fade = 30 })
  audio.track_volume(DRUMS, now.started and 1 or 0, now.started and 30 or 0)
  audio.track_volume(
    STEEL_DRUM,
    tiles.at_home(list) >= #list / 2 and 1 or 0,
    now.started and 90 or 0
  )
  audio.tempo(now.started and left and left <= HURRY_SECONDS and 1.25 or 1)
end

---Notes what the player has seen of the tiles, for the medals that depend on it.
---@param conditions sliding.Conditions
local function watch_face(conditions)
  local face = faces.current()
  if face ~= "own" then conditions.always_own = false end
  if face == "own" or face == "numbers" or rules.picture_numbers then
    conditions.never_numbered = false
  end
end

---@param now sliding.Game
---@param cell integer?
local function slide(now, cell)
  local before = tiles.at_home(now.position.list)
  local count = cell and game.slide(now, cell, rules.row_is_one_move) or 0
  if count == 0 then return tray.refuse() end
  local after = tiles.at_home(now.position.list)
  audio.play(count > 1 and "row" or "slide")
  if after > before then audio.play("home", { pitch = 2 ^ (after / #now.position.list) }) end
end

---@param app sliding.App
local function steer(app)
  local now, pointer = app.game, app.cursor
  local picked
  if rules.controls == "cursor" then
    local event = cursor.update(pointer, tray.area)
    if event == "moved" and not pointer.by_mouse then audio.play("tick") end
    picked = event == "picked"
  else
    picked = cursor.point(pointer, tray.area)
    for button, way in pairs(PUSHES) do
      if ui.pressed(button) and now.state == "playing" then
        pointer.by_mouse = false
        slide(now, game.pushed(now, way[1], way[2], input.down("a")))
      end
    end
  end
  if picked then slide(now, tiles.cell(pointer.column, pointer.row, now.size)) end
end

local play = {}

---Its items in the pause menu.
play.MENU = { "New game", "Title screen" }

---The score table that a game goes in. In the daily game it is the same for everybody.
---@return string
function play.score_mode() return sys.daily() and "time" or rules.rank_by end

---Starts a game with the current rules.
---@param app sliding.App
---@return string screen
function play.begin(app)
  sys.new_game()
  app.game, app.rank = game.new(math.floor(rules.size)), nil
  app.cursor = cursor.new(tiles.place(tiles.find(app.game.position.list, 0), app.game.size))
  app.conditions = { is_daily = sys.daily() ~= nil, always_own = true, never_numbered = true }
  missing_for = 0
  tray.reset(app.game)
  audio.play("shuffle")
  return "play"
end

---@param app sliding.App
---@return string?
function play.update(app)
  local now, tool = app.game, toolbar.update(TOOLS)
  local hint, left = now.hint, stage.seconds_left(now)
  follow_with_music(now)
  local choice = play.MENU[sys.menu_choice()]
  if choice then return choice == "New game" and play.begin(app) or "title" end
  if tool == "undo" then
    audio.play(game.undo(now) and "undo" or "refuse")
  elseif tool == "hint" and hint then
    slide(now, hint)
    if now.state == "playing" then game.ask(now) end
  elseif tool == "hint" then
    game.ask(now)
  else
    steer(app)
  end
  game.update(now, rules.time_limit)
  if now.started then watch_face(app.conditions) end
  missing_for = own_picture.problem() and missing_for + 1 or 0
  if now.hint and not hint then audio.play("hint") end
  if left and left <= 11 and left ~= stage.seconds_left(now) then audio.play("hurry") end
  tray.update(now)
  return now.state ~= "playing" and "result" or nil
end

---@param app sliding.App
function play.draw(app)
  stage.draw(app)
  local problem = own_picture.problem()
  if problem and missing_for < NOTICE_FRAMES then
    ui.panel(4, 186, 192, 17, theme.STYLE)
    ui.text(sys.translate(problem), 100, 188, theme.NAVY, "center")
  end
  SLIDE[2] = rules.controls == "cursor" and "Slide" or "Hold: row"
  HINT[2] = app.game.hint and "Do it" or "Hint"
  toolbar.draw(TOOLS, theme.STYLE)
end

return play
