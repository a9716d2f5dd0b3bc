-- The game in progress.

local board = require("logic.board")
local cursor = require("cartwheel.cursor")
local felt = require("view.felt")
local match = require("logic.match")
local stage = require("view.stage")
local theme = require("view.theme")
local toolbar = require("cartwheel.toolbar")

local TOOLS = {
  { "a", "Place" },
  { "b", "Undo", id = "undo" },
  { "x", "Hint", id = "hint" },
  { "pause", "Menu" },
}

---@param now reversi.Match
---@param tool string?
local function obey(now, tool)
  local event, yours = cursor.update(now.cursor, felt.area), match.awaits_person(now, rules)
  if event == "moved" and not now.cursor.by_mouse then audio.play("tick") end
  if tool == "undo" then
    audio.play(match.undo(now, rules) and "undo" or "refuse")
  elseif tool == "hint" and yours then
    now.wants_hint = true
  elseif event == "picked" and yours then
    local square = board.square(now.cursor.column, now.cursor.row)
    if not match.play(now, square, rules) then felt.refuse() end
  end
end

local play = {}

---Its items in the pause menu.
play.MENU = { "New game", "Title screen" }

---Starts a game with the current rules.
---@param app reversi.App
---@return string screen
function play.begin(app)
  sys.new_game()
  app.match = match.new(rules)
  felt.reset(app.match.game)
  return "play"
end

---@param app reversi.App
---@return string?
function play.update(app)
  local now, tool = app.match, toolbar.update(TOOLS)
  audio.music("play")
  local choice = play.MENU[sys.menu_choice()]
  if choice then return choice == "New game" and play.begin(app) or "title" end
  if match.follow_rules(now, rules) then felt.reset(now.game) end
  local hint = now.hint
  obey(now, tool)
  match.update(now, rules)
  if now.hint and not hint then audio.play("hint") end
  if now.game.position.passed and now.waited == 14 then audio.play("pass") end
  felt.update(now.game)
  return now.game.state ~= "playing" and "result" or nil
end

---@param app reversi.App
function play.draw(app)
  stage.draw(app.match)
  toolbar.draw(TOOLS, theme.STYLE)
end

return play
