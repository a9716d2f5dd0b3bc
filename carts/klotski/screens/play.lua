-- The puzzle in progress. It is saved after every move.

local board = require("logic.board")
local course = require("logic.course")
local court = require("view.court")
local game = require("logic.game")
local hand = require("screens.hand")
local progress = require("logic.progress")
local slot = require("slot")
local stage = require("view.stage")
local theme = require("view.theme")
local toolbar = require("cartwheel.toolbar")

local TAKE, HINT = { "a", "Take" }, { "x", "Hint", id = "hint" }
local TOOLS = { TAKE, { "b", "Undo", id = "undo" }, HINT, { "pause", "Menu" } }
local HAND_SOUNDS = { moved = "tick", took = "take", left = "leave" }
-- By kind: the larger the piece, the lower its sound.
local PITCHES = { 1.5, 1.12, 1, 0.75 }
local MENU = { "Start over", "All layouts", "Title screen" }
local DAILY_MENU = { "Start over", "Title screen" }
-- Tracks of the tune "play" in sounds.toml.
local DRUMS, WAR_DRUMS = 4, 5
local HURRY_MOVES = 10

---The drums gather as Cao Cao nears the gate, and the tune hurries when moves are running out.
---@param now klotski.Game
local function follow_with_music(now)
  local _, row = board.place(now.position.pieces[1].cell)
  local limit, moves = game.limit(now, rules.limit_percent), game.moves(now)
  local fade = moves > 0 and 60 or 0
  audio.music("play", { fade = 30 })
  audio.track_volume(DRUMS, row >= 2 and 1 or 0, fade)
  audio.track_volume(WAR_DRUMS, row >= 3 and 1 or 0, fade)
  audio.tempo(limit and moves > 0 and limit - moves < HURRY_MOVES and 1.3 or 1)
end

---@param app klotski.App
local function keep(app)
  app.game.marked = scores.marked()
  app.record = slot.write(app.game)
  app.progress = slot.read()
end

---@param app klotski.App
---@param index integer
---@param to integer
local function slide(app, index, to)
  local route = game.slide(app.game, index, to)
  if not route then return end
  game.enforce(app.game, rules.limit_percent)
  court.send(index, route)
  audio.play("slide", { pitch = PITCHES[app.game.position.pieces[index].kind] })
  keep(app)
end

---@param app klotski.App
local function take_back(app)
  local now, index = app.game, app.game.position.moving
  local pieces = now.position.pieces
  if not (index and game.undo(now)) then return court.refuse() end
  local piece = now.position.pieces[index]
  court.send(index, board.route(pieces, index, piece.cell) or {})
  hand.drop(app.hand, piece)
  audio.play("undo")
  keep(app)
end

---Shows the best move or, if it is showing, makes it and shows the next.
---@param app klotski.App
local function use_hint(app)
  local now, hint = app.game, app.game.hint
  if hint then
    slide(app, hint.piece, hint.to)
    hand.drop(app.hand, now.position.pieces[hint.piece])
  end
  if now.state ~= "playing" then return end
  game.ask(now)
  keep(app)
end

local play = {}

---Its items in the pause menu.
---@return string[]
function play.menu() return sys.daily() and DAILY_MENU or MENU end

---The chosen layout, or the daily one.
---@param app klotski.App
---@return klotski.Layout? layout nil while the daily one is being dealt
function play.layout(app)
  if sys.daily() then return app.dealer and app.dealer.answer end
  return course.LAYOUTS[app.index] or course.LAYOUTS[1]
end

---Opens the score tables at the chosen layout's. Each layout has a table, under its name.
---@param app klotski.App
function play.show_scores(app)
  local layout = play.layout(app)
  scores.show(layout and layout.name)
end

---Starts the chosen layout: from where it was left, unless `afresh` or that is past the limit.
---@param app klotski.App
---@param afresh? boolean
---@return string screen
function play.begin(app, afresh)
  local layout = play.layout(app) --[[@as klotski.Layout]]
  sys.new_game()
  app.game = progress.resume(app.progress, layout)
  game.enforce(app.game, rules.limit_percent)
  if afresh or app.game.state ~= "playing" then app.game = game.new(layout) end
  if app.game.marked then scores.mark() end
  app.hand, app.rank = hand.new(app.game.position.pieces[1]), nil
  court.reset(app.game)
  audio.play("gong")
  keep(app)
  return "play"
end

---@param app klotski.App
---@return string?
function play.update(app)
  local now, hint = app.game, app.game.hint
  follow_with_music(now)
  local tool = toolbar.update(TOOLS)
  local choice = play.menu()[sys.menu_choice()]
  if choice then
    game.stop_thinking(now)
    if choice == "Start over" then return play.begin(app, true) end
    return choice == "All layouts" and "picker" or "title"
  end
  if tool == "undo" then
    take_back(app)
  elseif tool == "hint" and rules.hints then
    use_hint(app)
  else
    local event, index, to = hand.update(app.hand, now.position.pieces, court.area)
    if index and to then slide(app, index, to) end
    if event == "stuck" then court.refuse() end
    if HAND_SOUNDS[event] then audio.play(HAND_SOUNDS[event]) end
  end
  game.update(now)
  game.enforce(now, rules.limit_percent)
  if now.hint and not hint then audio.play("hint") end
  court.update(now)
  if now.state == "playing" then return nil end
  if now.state == "over" then keep(app) end
  hand.drop(app.hand)
  return "result"
end

---@param app klotski.App
function play.draw(app)
  stage.draw(app)
  TAKE[2] = app.hand.held and "Leave" or "Take"
  HINT[2], HINT.hidden = app.game.hint and "Do it" or "Hint", not rules.hints
  toolbar.draw(TOOLS, theme.STYLE)
end

return play
