-- The puzzle in progress. It is saved after every move.

local board = require("logic.board")
local court = require("view.court")
local game = require("logic.game")
local hand = require("screens.hand")
local layouts = require("logic.layouts")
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

---@param app klotski.App
local function keep(app)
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
play.MENU = { "Start over", "All layouts", "Title screen" }

---Starts the chosen layout: from where it was left, unless `afresh` or that is past the limit.
---@param app klotski.App
---@param afresh? boolean
---@return string screen
function play.begin(app, afresh)
  local layout = layouts[app.number] or layouts[1]
  sys.new_game()
  app.game = progress.resume(app.progress, layout)
  game.enforce(app.game, rules.limit_percent)
  if afresh or app.game.state ~= "playing" then app.game = game.new(layout) end
  app.hand = hand.new(app.game.position.pieces[1])
  court.reset(app.game)
  audio.play("gong")
  keep(app)
  return "play"
end

---@param app klotski.App
---@return string?
function play.update(app)
  local now, hint = app.game, app.game.hint
  audio.music("play")
  local tool = toolbar.update(TOOLS)
  local choice = play.MENU[sys.menu_choice()]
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
