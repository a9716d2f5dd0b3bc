-- The end of a game: time to see the last discs turn, then the count, "Play again" and the way
-- to the review.

local dialog = require("cartwheel.dialog")
local discs = require("view.discs")
local faces = require("view.faces")
local felt = require("view.felt")
local game = require("logic.game")
local match = require("logic.match")
local medals = require("logic.medals")
local menu = require("cartwheel.menu")
local play = require("screens.play")
local review = require("logic.review")
local stage = require("view.stage")
local theme = require("view.theme")
local toolbar = require("cartwheel.toolbar")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

local MIDDLE = 97
local CELEBRATION_FRAMES = 200
local COUNT = { align = "center", scale = 2 }

local WAITING, CHOOSING = { { "confirm", "Continue" } }, { { "confirm", "Confirm" } }

local panel = dialog.new({
  { id = "again", label = "Play again" },
  { id = "review", label = "Review the game" },
  { id = "scores", label = "High scores" },
  { id = "title", label = "Title screen" },
}, {
  x = MIDDLE,
  width = 172,
  cancel = "title",
  sounds = theme.SOUNDS,
  style = theme.STYLE,
})

-- It is false when the player has come back from the review.
local has_just_ended = true

---@param now reversi.Match
---@return string
local function heading_of(now)
  local winner = now.game.winner
  if not winner then return translate.text("A draw") end
  local yours = match.is_you(now, winner, rules)
  return translate.text(yours and "You win!" or "{1} wins!", faces.name(now, winner))
end

---@param now reversi.Match
---@return string
local function verdict_of(now)
  local lead = game.lead(now.game)
  if now.rank == 1 then return translate.text("By {1}: your best yet!", lead) end
  if now.rank then return translate.text("By {1}: No. {2} in the table", lead, now.rank) end
  if now.helped and match.is_you(now, now.game.winner, rules) then
    return translate.text("Undo or hints: not scored")
  end
  if lead == 0 then return translate.text("Not a disc between you") end
  return translate.count(lead, "By {1} disc", "By {1} discs")
end

local result = {}

---Works on the review for a frame. It starts here, so that it is ready by the time it is wanted.
---@param app reversi.App
function result.think(app)
  review.update(app.review, rules)
  if medals.is_flawless(app.match, app.review) then scores.award_medal("flawless") end
end

---@param app reversi.App
function result.enter(app)
  local now, finished = app.match, app.match.game
  menu.open(panel)
  has_just_ended = app.review == nil
  panel.guard, panel.delay = has_just_ended, has_just_ended and CELEBRATION_FRAMES or 0
  if not has_just_ended then return felt.reset(finished.size, finished.position) end

  app.review = review.new(finished, rules.most_wins)
  for id, is_earned in pairs(medals.for_game(now, rules.most_wins)) do
    if is_earned then scores.award_medal(id) end
  end
  audio.tempo()
  audio.music(finished.winner and match.is_person(now, finished.winner, rules) and "win" or "lose")
end

---@param app reversi.App
---@return string?
function result.update(app)
  local now = app.match
  local picked, arrived = dialog.update(panel)
  local score = arrived and has_just_ended and match.score(now)
  if score then now.rank = scores.submit(score, { mode = now.weakest }) end
  result.think(app)
  felt.update(now.game.position)
  if now.game.winner and panel.age % 9 == 0 and panel.age < panel.delay then
    felt.sparkle(now.game.winner)
  end
  if picked == "scores" then return scores.show(now.weakest) end
  return picked == "again" and play.begin(app) or picked
end

---@param app reversi.App
function result.draw(app)
  local now = app.match
  stage.draw(now)
  toolbar.draw(dialog.has_arrived(panel) and CHOOSING or WAITING, theme.STYLE)
  local top = dialog.draw(panel, heading_of(now), 62)
  if not top then return end
  ui.plate(MIDDLE - 86, top - 1, 172, 39, theme.FELT)
  for side = 1, 2 do
    local way = side * 2 - 3
    faces.draw_side(now, side, MIDDLE - 18 + way * 67, top + 2)
    discs.draw(side, MIDDLE - 11 + way * 10, top + 8, 22)
    gfx.text(game.count(now.game, side), MIDDLE + 1 + way * 34, top + 6, 3, COUNT)
  end
  ui.text(verdict_of(now), MIDDLE, top + 43, now.rank and 14 or theme.STYLE.dim, "center")
end

return result
