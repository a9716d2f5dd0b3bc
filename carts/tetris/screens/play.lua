-- A match in progress: buttons in, and pictures and sound out.
local controls = require("controls")
local effects = require("view.effects")
local hud = require("view.hud")
local match = require("logic.match")
local modes = require("logic.modes")
local notice = require("view.notice")
local randomiser = require("logic.randomiser")
local shapes = require("logic.shapes")
local slot = require("slot")
local sounds = require("view.sounds")
local translate = require("cartwheel.translate")
local well = require("view.well")

local play = {}

local PAUSE_ITEMS = { "Save game", "Options", "Title screen" }
local RETRY_FRAMES = 30

---@type Match?
local playing = nil
---@type View[]
local views = {}
local wins = { 0, 0 }
-- The top of this mode's score table.
---@type number?
local best = nil
-- Frames that the retry button has been held; nil until it is pressed afresh.
---@type integer?
local retrying = nil

---@return Match? match the one being played, or just ended
function play.match() return playing end

function play.leave()
  playing, views, wins = nil, {}, { 0, 0 }
end

---@param resumed? Match one to go on with, instead of a new one
function play.open(resumed)
  if resumed then
    resumed.ready = match.READY_FRAMES
  else
    sys.new_game()
    audio.music(nil)
  end
  local first_game = playing == nil
  playing = resumed or match.new(modes.get(rules.mode), rules, math.random(randomiser.MAX_SEED))
  local leader = scores.top({ mode = playing.mode.id })[1]
  views, retrying, best = hud.views(playing), nil, leader and leader.value
  input.players(controls.people(playing))
  for player = 1, first_game and controls.people(playing) or 0 do
    views[player].learner = player
  end
  sys.menu(PAUSE_ITEMS)
  audio.music("play")
  if playing.ready > 0 then audio.play("ready") end
end

---Moves the animations on. The result screen keeps them running.
function play.animate()
  for _, view in ipairs(views) do
    effects.update(view)
  end
end

---@param ended Match
---@return boolean won by a person
function play.triumphant(ended)
  return ended.state == "won" and (ended.winner or 1) <= controls.people(ended)
end

---@param ended Match
local function finish(ended)
  if ended.winner then wins[ended.winner] = wins[ended.winner] + 1 end
  if ended.state == "won" then effects.celebrate(views[ended.winner or 1]) end
  audio.music(play.triumphant(ended) and "win" or "lose")
end

---Holding the retry button starts again, unless that would end another person's game.
---@param current Match
---@return boolean
local function wants_retry(current)
  local held = input.down("x") and controls.people(current) == 1
  retrying = held and (input.pressed("x") and 0 or retrying and retrying + 1) or nil
  return retrying == RETRY_FRAMES
end

---@return string? screen
---@return any argument
function play.update()
  local current = assert(playing)
  local choice = PAUSE_ITEMS[sys.menu_choice()]
  if choice == "Title screen" then return "title" end
  if choice == "Options" then return "options", current end
  if wants_retry(current) then return "play" end
  if choice == "Save game" then
    slot.write(current)
    current.ready = match.READY_FRAMES
  end
  local unusable = shapes.unusable(rules)
  if unusable then
    notice.show(translate.text("rules.toml: draw shape {1} with # and . in 5 by 5", unusable))
  end

  play.animate()
  local was_ready, frames = current.ready > 0, current.frames
  match.step(current, rules, controls.read(current))
  if was_ready and current.ready == 0 then audio.play("go") end
  for _, view in ipairs(views) do
    if was_ready then view.ready_at = view.age end
    effects.fit(view)
  end
  if current.frames == frames then return end
  for _, view in ipairs(views) do
    effects.react(view)
    sounds.react(view.game, current.frames)
  end
  sounds.count_down(current)
  if current.state == "playing" then return end
  finish(current)
  return "result", current
end

function play.draw()
  local current = assert(playing)
  for _, view in ipairs(views) do
    well.draw(view, current)
  end
  if #views == 1 then
    hud.draw_solo(current, views[1], best)
  else
    hud.draw_versus(views, wins, controls.people(current))
  end
  if retrying and current.state == "playing" then hud.draw_retry(retrying / RETRY_FRAMES) end
end

return play
