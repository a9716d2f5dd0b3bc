-- A race, from the grid until a moment after the finish.

local camera = require("view.camera")
local contest = require("contest")
local controls = require("controls")
local hud = require("view.hud")
local medals = require("medals")
local scene = require("view.scene")
local sound = require("view.sound")
local translate = require("cartwheel.translate")

local LAP_OF_HONOUR_FRAMES = 170
local RESTART, QUIT = 1, 2

local play = {}

---@param app skyskiff.App
function play.enter(app)
  local now = app.contest.race
  app.views = {}
  for player, craft in ipairs(now.players) do
    app.views[player] = camera.new(craft, player, #now.players)
    camera.follow(app.views[player], now)
  end
  input.players(#now.players)
  sys.menu({ translate.text("Start again"), translate.text("Back to the title") })
end

---@param app skyskiff.App
---@return string?
function play.update(app)
  if sys.menu_choice() == QUIT then return "title" end
  if sys.menu_choice() == RESTART then
    app.contest = contest.new(app.choices)
    return "play"
  end

  local entered = app.contest --[[@as skyskiff.Contest]]
  local now = entered.race
  for player, craft in ipairs(now.players) do
    controls.read(craft, player, now.frame >= 0)
  end
  contest.update(entered)
  medals.watch(now)
  for _, view in ipairs(app.views) do
    camera.follow(view, now)
  end
  sound.follow(now, app.views)

  if now.ended == now.frame then
    local best_place = #now.skiffs
    for _, craft in ipairs(now.players) do
      best_place = math.min(best_place, craft.place)
    end
    sound.rest(best_place <= 3 and "win" or "lose")
  end
  if now.ended and now.frame >= now.ended + LAP_OF_HONOUR_FRAMES then return "result" end
end

---@param app skyskiff.App
function play.draw(app)
  local entered = app.contest --[[@as skyskiff.Contest]]
  local now, ghost = entered.race, entered.ghost
  local is_racing = now.frame >= -8
  for _, view in ipairs(app.views) do
    scene.draw(view, now, ghost and not ghost.skiff.finish and ghost.skiff or nil)
    if is_racing then hud.draw(view, now, ghost and ghost.record.splits) end
  end
  hud.draw_shared(now)
  if now.frame < 60 then hud.draw_countdown(now, contest.caption(entered)) end
end

return play
