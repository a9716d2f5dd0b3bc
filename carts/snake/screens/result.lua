-- The end of a game: a moment to see what happened, then how it went and what to do next.

local dialog = require("cartwheel.dialog")
local effects = require("view.effects")
local game = require("logic.game")
local medals = require("medals")
local menu = require("cartwheel.menu")
local music = require("view.music")
local page = require("screens.page")
local play = require("screens.play")
local progress = require("progress")
local seats = require("view.seats")
local stage = require("view.stage")
local summary = require("view.summary")
local toolbar = require("cartwheel.toolbar")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

local HINTS = { { "confirm", "Confirm" }, { "rewind", "Rewind" } }
local LEAVE = { title = "Title screen", boards = "Choose a board", lobby = "Change the seats" }
local COLOR_NAMES = { "Green", "Purple", "Cyan", "Yellow" }
-- Wins all have the same score, so they are ranked by time, in a table of their own.
local WINS = { mode = "fastest_win", lowest = true, time = true }

local panel = dialog.new({
  { id = "next", label = "Next board" },
  { id = "again", label = "Play again" },
  { id = "scores", label = "High scores" },
  { id = "leave", label = "Title screen" },
}, { width = 156, guard = true, delay = 36, cancel = "leave", sounds = page.SOUNDS })

---What the panel says about the game that has ended.
---@class snake.Outcome
---@field heading string
---@field rows integer of the summary
---@field next? string the label of the row that goes on to another board or round
---@field score? number what to enter in a score table
---@field table? scores.SubmitOptions which table
---@field record? snake.Record
---@field submitted? boolean
local outcome = { heading = "", rows = 0 }

---@param now snake.Game
---@return snake.Outcome
local function conclude_alone(now)
  if now.state == "won" then
    return { heading = translate.text("You win!"), rows = 2, score = now.frames / 60, table = WINS }
  end
  local score = now.snakes[1].score > 0 and now.snakes[1].score or nil
  return { heading = translate.text("Game over"), rows = 2, score = score, table = {} }
end

---@param app snake.App
---@return snake.Outcome
local function conclude_campaign(app)
  local now = app.game --[[@as snake.CampaignGame]]
  if now.state ~= "won" then return { heading = translate.text("Ouch!"), rows = 1 } end
  local before, _, cleared_before = progress.read()
  progress.save(now)
  medals.check_campaign()
  local records, _, cleared = progress.read()
  local index = math.min(app.board, #records)
  local is_finale = cleared == #records and cleared_before < cleared
  -- Giving a name after every board would be a chore, so only a best within par is entered.
  local is_best = records[index].steps ~= before[index].steps
  return {
    heading = translate.text(is_finale and "Campaign complete!" or "Board cleared!"),
    rows = 5,
    next = records[index + 1] and records[index + 1].open and "Next board" or nil,
    score = is_best and progress.is_within_par(now.design, now.steps) and now.steps or nil,
    table = { mode = now.design.name, lowest = true },
    record = records[index],
  }
end

---@param app snake.App
---@return snake.Outcome
local function conclude_contest(app)
  local now = app.game --[[@as snake.Game]]
  local winner, is_battle = now.winner, app.mode == "battle"
  local rows, next = is_battle and #now.snakes or 3, is_battle and "Next round" or nil
  if not winner then return { heading = translate.text("A draw!"), rows = rows, next = next } end
  app.wins[winner] = app.wins[winner] + 1
  local name = now.snakes[winner].computer and translate.text(COLOR_NAMES[winner])
    or seats.name(winner)
  local heading = is_battle and "{1} takes the round" or "{1} wins!"
  if is_battle and app.wins[winner] >= rules.rounds_to_win then
    medals.check_battle(now)
    heading, next = "{1} wins the battle!", nil
  end
  return { heading = translate.text(heading, name), rows = rows, next = next }
end

---Enters the score, once. If it ranks, the console stops to ask for a name.
---@param app snake.App
local function submit(app)
  if outcome.submitted then return end
  outcome.submitted = true
  if outcome.score then app.rank = scores.submit(outcome.score, outcome.table) end
end

---@param app snake.App
---@return string
local function verdict_of(app)
  if not outcome.submitted then return "" end
  if app.rank == 1 then return translate.text("New best!") end
  if app.rank then return translate.text("You placed No. {1}.", app.rank) end
  return translate.text(outcome.score and "Not in the top five." or "Eat to enter the top five.")
end

---@param now snake.CampaignGame
---@param top number
local function draw_campaign(now, top)
  local line = translate.text("{1} of {2} eaten", now.total - now.left, now.total)
  if outcome.record then
    line = translate.text(scores.marked() and "Marked run: one star" or "{1} steps", now.steps)
    summary.draw_goals(outcome.record, 82, top + summary.ROW + 1)
  end
  ui.text(line, gfx.WIDTH / 2, top - 1, 3, "center")
end

local result = {}

---@param app snake.App
function result.enter(app)
  local now = app.game --[[@as snake.Game]]
  if app.mode == "campaign" then
    outcome = conclude_campaign(app)
  else
    outcome = #now.snakes == 1 and conclude_alone(now) or conclude_contest(app)
  end
  local next = menu.item(panel, "next")
  next.label, next.hidden = outcome.next or "", not outcome.next
  menu.item(panel, "again").hidden = app.mode == "battle" and not next.hidden
  menu.item(panel, "scores").hidden = not outcome.table or app.mode == "campaign"
  menu.item(panel, "leave").label = LEAVE[play.HOME[app.mode]]
  menu.open(panel)
  local is_won = now.state == "won" or now.winner and not now.snakes[now.winner].computer
  music.play(is_won and "win" or "lose")
end

---@param app snake.App
---@return string?
function result.update(app)
  game.update(app.game, rules)
  effects.update()
  local picked, arrived = dialog.update(panel)
  if menu.is_ready(panel) then
    picked = play.read_shortcuts(app) or picked
    -- An eager player need not wait for the panel, unless there is a score to show on it.
    local is_eager = ui.confirmed() and not dialog.has_arrived(panel)
    if is_eager and not outcome.score and not outcome.next then picked = picked or "again" end
  end
  if arrived or picked then submit(app) end
  if picked == "next" and app.mode == "battle" then
    app.round = app.round + 1
    return "play"
  elseif picked == "next" then
    app.board = app.board + 1
    return "play"
  elseif picked == "scores" then
    scores.show(outcome.table.mode)
  elseif picked then
    return picked == "again" and play.afresh(app) or play.HOME[app.mode]
  end
end

---@param app snake.App
function result.draw(app)
  local now = app.game --[[@as snake.Game]]
  stage.draw(app)
  local top = dialog.draw(panel, outcome.heading, outcome.rows * summary.ROW + 5)
  if not top then return end
  if app.mode == "campaign" then
    draw_campaign(now --[[@as snake.CampaignGame]], top)
  elseif app.mode == "battle" then
    summary.draw_battle(app, top)
  elseif now.snakes[2] then
    summary.draw_duel(app, top)
  else
    summary.draw_score(now, verdict_of(app), top)
  end
  toolbar.draw(HINTS)
  play.draw_hold()
end

return result
