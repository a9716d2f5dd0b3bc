-- The game in progress.

local board = require("logic.board")
local cursor = require("cartwheel.cursor")
local felt = require("view.felt")
local game = require("logic.game")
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
-- Tracks of the tune "play" in sounds.toml.
local DRUMS, PIANO = 4, 5

---The band grows as the board fills, and hurries over the last squares.
---@param now reversi.Game
local function follow_with_music(now)
  local filled = (game.count(now, 1) + game.count(now, 2)) / now.size ^ 2
  audio.music("play", { fade = 30 })
  audio.track_volume(DRUMS, filled > 0.25 and 1 or 0, 90)
  audio.track_volume(PIANO, filled > 0.6 and 1 or 0, filled > 0.6 and 90 or 0)
  audio.tempo(1 + math.max(filled - 0.8, 0))
end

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
  app.match, app.review = match.new(rules), nil
  felt.reset(app.match.game.size, app.match.game.position)
  return "play"
end

---@param app reversi.App
---@return string?
function play.update(app)
  local now, tool = app.match, toolbar.update(TOOLS)
  follow_with_music(now.game)
  local choice = play.MENU[sys.menu_choice()]
  if choice then return choice == "New game" and play.begin(app) or "title" end
  if match.follow_rules(now, rules) then felt.reset(now.game.size, now.game.position) end
  local hint = now.hint
  obey(now, tool)
  match.update(now, rules)
  if now.hint and not hint then audio.play("hint") end
  if now.game.position.passed and now.waited == 14 then audio.play("pass") end
  felt.update(now.game.position)
  return now.game.state ~= "playing" and "result" or nil
end

---@param app reversi.App
function play.draw(app)
  stage.draw(app.match)
  toolbar.draw(TOOLS, theme.STYLE)
end

return play
