-- A match in progress: buttons in, and pictures and sound out.
local callouts = require("view.callouts")
local clears = require("view.clears")
local controls = require("controls")
local effects = require("view.effects")
local figures = require("view.figures")
local hud = require("view.hud")
local look = require("view.look")
local master = require("logic.master")
local match = require("logic.match")
local medals = require("medals")
local modes = require("logic.modes")
local music = require("view.music")
local notice = require("view.notice")
local randomiser = require("logic.randomiser")
local shapes = require("logic.shapes")
local slot = require("slot")
local sounds = require("view.sounds")
local splits = require("splits")
local translate = require("cartwheel.translate")
local versus = require("view.versus")
local well = require("view.well")

local play = {}

local PAUSE_ITEMS = { "Save game", "Options", "Title screen" }
-- A daily game cannot be saved, since it would be continued as an ordinary one.
local DAILY_PAUSE_ITEMS = { "Options", "Title screen" }
local RETRY_FRAMES = 30

---@type Match?
local playing = nil
---@type View[]
local views = {}
-- The top of this mode's score table, and when that sprint cleared each line.
---@type number?, number[]?
local best, best_lines = nil, nil
---@type Split[]
local split_list = {}
-- In master, the last grade that was announced.
local grade = 1
-- Frames that the retry button has been held; nil until it is pressed afresh.
---@type integer?
local retrying = nil

---@return string[]
local function pause_items() return sys.daily() and DAILY_PAUSE_ITEMS or PAUSE_ITEMS end

---@return Match? match the one being played, or just ended
function play.match() return playing end

---@return Split[] splits of that match
function play.splits() return split_list end

---@return Mode mode of the next game; the daily game is always an ultra
function play.mode() return modes.get(sys.daily() and "ultra" or rules.mode) end

---@return integer
function play.new_seed() return math.random(randomiser.MAX_SEED) end

function play.leave()
  playing, views, split_list = nil, {}, {}
end

---@param resumed? Match one to go on with, or the next round, instead of a new one
function play.open(resumed)
  if resumed then
    resumed.ready = match.READY_FRAMES
  else
    sys.new_game()
    audio.music(nil)
  end
  local first_game = playing == nil
  playing = resumed or match.new(play.mode(), rules, play.new_seed())
  views, retrying = (#playing.games > 1 and versus or hud).views(playing), nil
  local leader = scores.top({ mode = playing.mode.id })[1]
  best, best_lines = leader and leader.value, splits.best(playing)
  split_list = splits.list(playing, best_lines)
  grade = playing.mode.grade and playing.mode.grade(playing, rules) or 1
  input.players(controls.people(playing))
  for player = 1, first_game and controls.people(playing) or 0 do
    views[player].learner = player
  end
  sys.menu(pause_items())
  music.play(music.tune(playing))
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
  splits.keep(ended)
  if ended.state == "won" then effects.win(views[ended.winner or 1]) end
  local jingle = match.has_next_round(ended, rules) and "win" or "triumph"
  music.play(play.triumphant(ended) and jingle or "lose")
end

---Holding the retry button starts again, unless that would end another person's game.
---@param current Match
---@return boolean
local function wants_retry(current)
  local held, pressed = controls.retry()
  held = held and controls.people(current) == 1
  retrying = held and (pressed and 0 or retrying and retrying + 1) or nil
  return retrying == RETRY_FRAMES
end

---Calls out a new split or grade.
---@param current Match
local function announce(current)
  local before = #split_list
  split_list = splits.list(current, best_lines)
  if #split_list > before then
    local split = split_list[#split_list]
    local is_behind = (split.behind or 0) > 0
    callouts.add(views[1], figures.split(split), look.RAMPS[is_behind and "red" or "green"], true)
    audio.play("split", { pitch = is_behind and 0.5 or 1 })
  end

  local reached = current.mode.grade and current.mode.grade(current, rules) or 1
  if reached > grade then
    callouts.add(views[1], translate.text("Grade {1}", master.GRADES[reached]), look.RAMPS.yellow)
    audio.play("record")
  end
  grade = reached
end

---@param current Match
local function step(current)
  play.animate()
  local was_ready, frames = current.ready > 0, current.frames
  match.step(current, rules, controls.read(current))
  if was_ready and current.ready == 0 then audio.play("go") end
  for _, view in ipairs(views) do
    if was_ready then view.ready_at = view.age end
    effects.fit(view)
  end
  music.follow(current)
  if current.frames == frames then return end
  for _, view in ipairs(views) do
    effects.react(view)
    sounds.react(view.game, current.frames)
  end
  sounds.count_down(current)
  announce(current)
  medals.check(current)
end

---@return string? screen
---@return any argument
function play.update()
  local current = assert(playing)
  local choice = pause_items()[sys.menu_choice()]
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

  step(current)
  if current.state == "playing" then return end
  finish(current)
  return "result", current
end

function play.draw()
  local current = assert(playing)
  for _, view in ipairs(views) do
    clears.draw_glow(view)
  end
  for _, view in ipairs(views) do
    well.draw(view, current)
  end
  if #views == 1 then
    hud.draw(current, views[1], best, split_list[#split_list])
  else
    versus.draw(current, views, controls.people(current))
  end
  if retrying and current.state == "playing" then hud.draw_retry(retrying / RETRY_FRAMES) end
end

return play
