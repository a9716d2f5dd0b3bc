-- The puzzle in progress.

local cursor = require("cartwheel.cursor")
local game = require("logic.game")
local stage = require("view.stage")
local theme = require("view.theme")
local tiles = require("logic.tiles")
local toolbar = require("cartwheel.toolbar")
local tray = require("view.tray")
local ui = require("cartwheel.ui")

local SLIDE, HINT = { "a", "Slide" }, { "x", "Hint", id = "hint" }
local TOOLS = { SLIDE, { "b", "Undo", id = "undo" }, HINT, { "pause", "Menu" } }
local PUSHES = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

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

---Starts a game with the current rules.
---@param app sliding.App
---@return string screen
function play.begin(app)
  sys.new_game()
  app.game, app.rank = game.new(math.floor(rules.size)), nil
  app.cursor = cursor.new(tiles.place(tiles.find(app.game.position.list, 0), app.game.size))
  tray.reset(app.game)
  audio.play("shuffle")
  return "play"
end

---@param app sliding.App
---@return string?
function play.update(app)
  local now, tool = app.game, toolbar.update(TOOLS)
  local hint, left = now.hint, stage.seconds_left(now)
  audio.music("play")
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
  if now.hint and not hint then audio.play("hint") end
  if left and left <= 11 and left ~= stage.seconds_left(now) then audio.play("hurry") end
  tray.update(now)
  return now.state ~= "playing" and "result" or nil
end

---@param app sliding.App
function play.draw(app)
  stage.draw(app)
  SLIDE[2] = rules.controls == "cursor" and "Slide" or "Hold: row"
  HINT[2] = app.game.hint and "Do it" or "Hint"
  toolbar.draw(TOOLS, theme.STYLE)
end

return play
