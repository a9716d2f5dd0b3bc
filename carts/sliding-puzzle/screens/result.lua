-- The end of a puzzle: time to see it whole, then its place in the table and "Play again".

local dialog = require("cartwheel.dialog")
local medals = require("logic.medals")
local menu = require("cartwheel.menu")
local play = require("screens.play")
local stage = require("view.stage")
local theme = require("view.theme")
local timer = require("cartwheel.timer")
local toolbar = require("cartwheel.toolbar")
local translate = require("cartwheel.translate")
local tray = require("view.tray")
local ui = require("cartwheel.ui")

local WAITING, CHOOSING = { { "confirm", "Continue" } }, { { "confirm", "Confirm" } }

local panel = dialog.new({
  { id = "again", label = "Play again" },
  { id = "scores", label = "High scores" },
  { id = "title", label = "Title screen" },
}, {
  x = 100,
  width = 164,
  guard = true,
  cancel = "title",
  sounds = theme.SOUNDS,
  style = theme.STYLE,
})

---@param now sliding.Game
---@return integer? rank
local function submit(now)
  local mode = play.score_mode()
  if now.state ~= "won" or now.helped then return nil end
  local value = mode == "time" and now.frames / 60 or now.position.moves
  return scores.submit(value, { mode = mode, lowest = true, time = mode == "time" })
end

---@param app sliding.App
---@return string
local function verdict_of(app)
  if app.game.state == "over" then return translate.text("The tide came in") end
  if app.game.helped then return translate.text("With hints: not scored") end
  if not app.rank then return translate.text("Not in the top five") end
  return translate.text(app.rank == 1 and "Your best yet!" or "No. {1} in the table", app.rank)
end

local result = {}

---@param app sliding.App
function result.enter(app)
  menu.open(panel)
  panel.delay = app.game.state == "won" and 240 or 30
  for id, is_earned in pairs(medals.for_game(app.game, app.conditions)) do
    if is_earned then scores.award_medal(id) end
  end
  audio.tempo()
  audio.music(app.game.state == "won" and "win" or "lose")
end

---@param app sliding.App
---@return string?
function result.update(app)
  local picked, arrived = dialog.update(panel)
  if arrived then app.rank = submit(app.game) end
  tray.update(app.game)
  if picked == "scores" then return scores.show(play.score_mode()) end
  return picked == "again" and play.begin(app) or picked
end

---@param app sliding.App
function result.draw(app)
  local now, won = app.game, app.game.state == "won"
  stage.draw(app)
  toolbar.draw(dialog.has_arrived(panel) and CHOOSING or WAITING, theme.STYLE)
  local top = dialog.draw(panel, translate.text(won and "Solved!" or "Out of time"), 34)
  if not top then return end
  local moves = translate.count(now.position.moves, "{1} move", "{1} moves")
  theme.crab(won and "happy" or "sad", 20, top)
  ui.text(moves .. "   " .. timer.clock(now.frames, true), 120, top, theme.NAVY, "center")
  if dialog.has_arrived(panel) then
    ui.text(verdict_of(app), 120, top + 13, app.rank and 5 or theme.STYLE.dim, "center")
  end
  gfx.rect_fill(18, top + 29, 164, 1, theme.SAND)
end

return result
