-- The panel beside the board in a review: a summary of the game, or the verdict on one move.

local board = require("logic.board")
local discs = require("view.discs")
local faces = require("view.faces")
local graph = require("view.graph")
local review = require("logic.review")
local theme = require("view.theme")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

local LEFT, WIDTH, MIDDLE = 151, 101, 201
local BUTTON_WIDTH, BUTTON_BOTTOM = 20, 22
local WRAPPED = { align = "center", wrap = WIDTH - 8 }
local FAULT_NAMES = { mistake = "Mistake", blunder = "Blunder" }

---@param square integer
---@return string name such as "D3"
local function name_of(square)
  local x, y = board.place(square)
  return string.char(64 + x) .. y
end

---@param side reversi.Side
---@param text string
---@param y number
local function draw_player(side, text, y)
  gfx.rect_fill(LEFT + 1, y, WIDTH - 2, 18, theme.FELT)
  discs.draw(side, LEFT + 4, y + 2, 16)
  ui.text(text, LEFT + 24, y + 3, 3)
end

---@param app reversi.App
local function draw_summary(app)
  local counts = { { mistake = 0, blunder = 0 }, { mistake = 0, blunder = 0 } }
  local last_blunder
  for move, verdict in ipairs(app.review.verdicts) do
    local fault = review.fault(verdict, rules.mistake_discs)
    if fault then counts[verdict.side][fault] = counts[verdict.side][fault] + 1 end
    if fault == "blunder" and verdict.side ~= app.match.game.winner then last_blunder = move end
  end
  for side = 1, 2 do
    local top = BUTTON_BOTTOM + (side - 1) * 46
    draw_player(side, faces.name(app.match, side), top)
    for row, fault in ipairs({ "mistake", "blunder" }) do
      local y = top + 8 + row * ui.ROW
      graph.draw_badge(fault, LEFT + 12, y + 6)
      ui.text(sys.translate(FAULT_NAMES[fault]), LEFT + 24, y, theme.STYLE.dim)
      ui.text(counts[side][fault], LEFT + WIDTH - 6, y, 3, "right")
    end
  end
  gfx.rect_fill(LEFT + 1, 114, WIDTH - 2, 1, theme.FELT)
  if not review.is_done(app.review) then return end
  local text = last_blunder and "The game turned on move {1}" or "No one move decided it"
  gfx.text(translate.text(text, last_blunder), MIDDLE, 117, 14, WRAPPED)
end

---Who is ahead after a move, in words.
---@param now reversi.Match
---@param verdict reversi.Verdict
---@param lead integer the mover's
---@return string
local function outlook_of(now, verdict, lead)
  if lead == 0 then return translate.text(verdict.is_exact and "A draw" or "About level") end
  local name = faces.name(now, lead > 0 and verdict.side or 3 - verdict.side)
  local text = verdict.is_exact and "{1} would win\nby {2}" or "{1} ahead\nby about {2}"
  return translate.text(text, name, math.abs(lead))
end

---@param app reversi.App
---@param verdict reversi.Verdict
local function draw_judgement(app, verdict)
  local cost, fault = verdict.best_lead - verdict.lead, review.fault(verdict, rules.mistake_discs)
  if app.shows_better then
    local played = translate.text("Instead of {1}", name_of(verdict.played))
    ui.text(sys.translate("The better move"), MIDDLE, 53, 14, "center")
    ui.text(played, MIDDLE, 67, theme.STYLE.dim, "center")
  elseif cost == 0 then
    local text = verdict.is_exact and "The best move" or "Owl agrees"
    ui.text(sys.translate(verdict.is_forced and "The only move" or text), MIDDLE, 60, 19, "center")
  else
    local text = verdict.is_exact and "Cost: {1}" or "Cost: about {1}"
    if fault then graph.draw_badge(fault, LEFT + 12, 52) end
    ui.text(sys.translate(FAULT_NAMES[fault] or "Not the best"), MIDDLE, 46, 3, "center")
    ui.text(translate.text(text, cost), MIDDLE, 60, theme.STYLE.dim, "center")
    ui.text(translate.text("Better: {1}", name_of(verdict.best)), MIDDLE, 74, 14, "center")
  end
end

---@param app reversi.App
---@param verdict reversi.Verdict
local function draw_verdict(app, verdict)
  local square = app.shows_better and verdict.best or verdict.played
  local lead = app.shows_better and verdict.best_lead or verdict.lead
  local player = translate.text("{1}: {2}", faces.name(app.match, verdict.side), name_of(square))
  draw_player(verdict.side, player, BUTTON_BOTTOM)
  draw_judgement(app, verdict)
  gfx.rect_fill(LEFT + 1, 93, WIDTH - 2, 1, theme.FELT)
  local basis = sys.translate(verdict.is_exact and "With best play" or "Owl's estimate")
  ui.text(basis, MIDDLE, 99, theme.STYLE.dim, "center")
  gfx.text(outlook_of(app.match, verdict, lead), MIDDLE, 113, 3, WRAPPED)
end

local comments = {}

---Reads the mouse.
---@return integer step -1 or 1 for a click on one of the arrows, and otherwise 0
function comments.clicked_step()
  local x, y = input.mouse()
  if not input.pressed("mouse_left") or x < LEFT or y > BUTTON_BOTTOM then return 0 end
  return x < MIDDLE and -1 or 1
end

---@param app reversi.App
function comments.draw(app)
  ui.panel(LEFT, 2, WIDTH, 142, theme.STYLE)
  local heading = translate.text(app.move == 0 and "Review" or "Move {1}", app.move)
  ui.text(heading, MIDDLE, 6, 14, "center")
  for step = -1, 1, 2 do
    local x = MIDDLE + step * (WIDTH - BUTTON_WIDTH - 1) // 2
    local color = app.review.positions[app.move + step] and 14 or theme.FELT
    gfx.triangle_fill(x - 2 * step, 7, x - 2 * step, 17, x + 3 * step, 12, color)
  end
  local verdict = app.review.verdicts[app.move]
  if verdict then
    draw_verdict(app, verdict)
  else
    draw_summary(app)
  end
end

return comments
