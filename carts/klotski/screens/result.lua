-- The end of a puzzle: Cao Cao rides out, and then the stars are counted.

local course = require("logic.course")
local court = require("view.court")
local dialog = require("cartwheel.dialog")
local game = require("logic.game")
local medals = require("logic.medals")
local menu = require("cartwheel.menu")
local play = require("screens.play")
local progress = require("logic.progress")
local stage = require("view.stage")
local theme = require("view.theme")
local toolbar = require("cartwheel.toolbar")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

-- Frames between one star and the next.
local STAR_FRAMES = 16

local WAITING, CHOOSING = { { "confirm", "Continue" } }, { { "confirm", "Confirm" } }

local panel = dialog.new({
  { id = "next", label = "Next layout" },
  { id = "again", label = "Play again" },
  { id = "picker", label = "All layouts" },
  { id = "scores", label = "High scores" },
  { id = "title", label = "Title screen" },
}, {
  x = 85,
  width = 140,
  guard = true,
  cancel = "title",
  sounds = theme.SOUNDS,
  style = theme.STYLE,
})

local lit = 0

---@param now klotski.Game
---@return integer
local function stars_of(now)
  if now.state ~= "won" then return 0 end
  return progress.stars(now.layout, now.helped and 0 or game.moves(now), rules.two_star_percent)
end

---@param now klotski.Game
---@return integer? rank
local function submit(now)
  if now.state ~= "won" or now.helped or now.layout.teaching then return nil end
  return scores.submit(game.moves(now), { mode = now.layout.name, lowest = true })
end

---@param app klotski.App
---@return string
local function verdict_of(app)
  local now = app.game
  if now.state == "over" then return translate.text("Too many moves") end
  if now.helped then return translate.text("With hints: one star") end
  if stars_of(now) == 3 then return translate.text("Not a move wasted!") end
  local is_best = app.record or now.layout.is_daily and app.rank == 1
  return translate.text(is_best and "Your best yet!" or "Reach par for three stars")
end

local result = {}

---@param app klotski.App
function result.enter(app)
  local won, layout = app.game.state == "won", app.game.layout
  menu.open(panel)
  menu.item(panel, "next").hidden = layout.is_daily or not (won and course.LAYOUTS[app.index + 1])
  menu.item(panel, "picker").hidden = layout.is_daily
  menu.item(panel, "scores").hidden = layout.teaching ~= nil
  local is_pursuit = sys.preset() == "pursuit"
  for id, is_earned in pairs(medals.for_game(app.game, app.progress, is_pursuit)) do
    if is_earned then scores.award_medal(id) end
  end
  audio.tempo()
  panel.delay, lit = won and 120 or 30, 0
  audio.music(won and "win" or "lose")
end

---@param app klotski.App
---@return string?
function result.update(app)
  local picked, arrived = dialog.update(panel)
  if arrived then app.rank = submit(app.game) end
  court.update(app.game)
  if dialog.has_arrived(panel) and panel.age % STAR_FRAMES == 0 and lit < stars_of(app.game) then
    audio.play("star", { pitch = 2 ^ (lit / 5) })
    lit = lit + 1
  end
  if picked == "scores" then return play.show_scores(app) end
  if picked == "next" then app.index = app.index + 1 end
  -- The next layout may have an unfinished game, which must not be thrown away.
  if picked == "next" or picked == "again" then return play.begin(app, picked == "again") end
  return picked
end

---@param app klotski.App
function result.draw(app)
  local now = app.game
  stage.draw(app)
  toolbar.draw(dialog.has_arrived(panel) and CHOOSING or WAITING, theme.STYLE)
  local heading = translate.text(now.state == "won" and "Cao Cao escapes!" or "Cao Cao is caught")
  local top = dialog.draw(panel, heading, 60)
  if not top then return end
  local words = game.moves(now) == 1 and "{1} move, par {2}" or "{1} moves, par {2}"
  local count = translate.text(words, game.moves(now), now.layout.par)
  theme.stars(lit, panel.x, top - 1)
  ui.text(count, panel.x, top + 27, 3, "center")
  ui.text(verdict_of(app), panel.x, top + 41, theme.STYLE.dim, "center")
end

return result
