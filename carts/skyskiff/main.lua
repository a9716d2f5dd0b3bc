-- Skyskiff. The race itself is in logic/, the drawing and sound in view/, and screens/ joins the
-- two to the players' buttons. This file only passes each frame to the current screen.

local race = require("logic.race")
local screens = require("cartwheel.screens")

---What the screens share.
---@class skyskiff.App
---@field choices skyskiff.Choices
---@field contest? skyskiff.Contest nil on the title and its pages
---@field views skyskiff.Camera[] one for each player
local app = {
  choices = { mode = "cup", cup = 1, track = 1, class = 1, players = 1, pilots = { 1, 2, 3, 6 } },
  views = {},
}

local flow = screens.new({
  title = require("screens.title"),
  hangar = require("screens.hangar"),
  help = require("screens.help"),
  play = require("screens.play"),
  result = require("screens.result"),
  podium = require("screens.podium"),
}, "title", app)

function _update() screens.update(flow) end

function _draw() screens.draw(flow) end

---An edit to the code that builds or paints the road shows at once, as an edit to its map does.
function _reload()
  if app.contest then race.rebuild(app.contest.race) end
end

---@param craft skyskiff.Skiff
---@return table
local function describe(craft)
  return {
    pilot = craft.pilot,
    player = craft.player,
    x = craft.x,
    y = craft.y,
    heading = craft.heading,
    speed = craft.speed * 60,
    drift = craft.drift,
    boost = craft.boost,
    progress = craft.progress,
    laps = #craft.splits,
    place = craft.place,
    finish = craft.finish,
  }
end

function _inspect()
  local entered = app.contest
  if not entered then return { state = "title", screen = flow.name } end

  local now = entered.race
  local state = "playing"
  if entered.results then
    local winner = flow.name == "podium" and entered.cup.standings[1] or entered.results[1]
    state = winner.player and "won" or "over"
  end
  local skiffs, players = {}, {}
  for i, craft in ipairs(now.skiffs) do
    skiffs[i] = describe(craft)
    if craft.player then players[craft.player] = skiffs[i] end
  end
  return {
    state = state,
    screen = flow.name,
    mode = entered.mode,
    track = now.course.layout.id,
    class = now.class.name,
    frame = now.frame,
    skiffs = skiffs,
    players = players,
    ghost = entered.ghost and describe(entered.ghost.skiff),
    standings = entered.cup and entered.cup.standings,
    rank = entered.rank,
  }
end
