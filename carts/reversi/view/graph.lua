-- The review's graph of who was ahead after each move: Black above the line, and White below.

local discs = require("view.discs")
local review = require("logic.review")
local theme = require("view.theme")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

local LEFT, WIDTH, TOP, REACH = 23, 224, 150, 20
local MIDDLE, BOTTOM = TOP + REACH, TOP + 2 * REACH
-- A lead of this many discs reaches half way, so that both a close game and a rout can be read.
local HALF_WAY_LEAD = 12
local BADGES = { mistake = { text = "?", color = 14 }, blunder = { text = "??", color = 7 } }
local SMALL = { font = "small" }

-- Whether the mouse button went down on the graph, and is still down.
local is_dragging = false

---@param analysis reversi.Review
---@param move integer
---@return integer
local function x_of(analysis, move) return LEFT + WIDTH * move // #analysis.positions end

---@param lead number Black's
---@return integer
local function y_of(lead)
  return MIDDLE - math.floor(1.15 * REACH * lead / (math.abs(lead) + HALF_WAY_LEAD) + 0.5)
end

---Fills between the middle line and the curve. Estimates are striped, and exact leads are solid.
---@param analysis reversi.Review
local function draw_curve(analysis)
  for move = 1, #analysis.verdicts do
    local before = review.black_lead(analysis, move - 1)
    local after, is_exact = review.black_lead(analysis, move)
    local first, last = x_of(analysis, move - 1), x_of(analysis, move)
    for x = first + 1, last do
      local y = y_of(before + (after - before) * (x - first) / (last - first))
      local color = y < MIDDLE and theme.INK or 3
      if is_exact or x % 2 == 0 then
        gfx.line(x, MIDDLE, x, y, color)
      else
        gfx.pixel(x, y, color)
      end
    end
  end
end

---Says which part of the graph is an estimate, and how far the search has got.
---@param analysis reversi.Review
local function draw_caption(analysis)
  local y, moves = BOTTOM + 1, #analysis.positions
  local estimated = moves
  while estimated > 0 and select(2, review.black_lead(analysis, estimated)) do
    estimated = estimated - 1
  end
  local border = x_of(analysis, estimated)
  if estimated > 0 and estimated < moves then
    gfx.line(border, TOP, border, y + 10, theme.STYLE.dim)
  end
  if not review.is_done(analysis) then
    ui.text(translate.text("Owl is checking: {1}%", 100 * analysis.checked // moves), LEFT, y, 14)
  elseif border - LEFT > 50 then
    ui.text(sys.translate("Estimate"), (LEFT + border) // 2, y, theme.STYLE.dim, "center")
  end
  if LEFT + WIDTH - border > 30 then
    ui.text(sys.translate("Exact"), LEFT + WIDTH - 2, y, 3, "right")
  end
end

local graph = {}

---Draws "?" or "??" on a plate.
---@param fault "mistake"|"blunder"
---@param x number its centre
---@param y number
function graph.draw_badge(fault, x, y)
  local badge = BADGES[fault]
  local width = 4 * #badge.text + 1
  local left = x - width // 2
  ui.plate(left - 1, y - 4, width + 2, 9, theme.INK)
  gfx.rect_fill(left, y - 3, width, 7, badge.color)
  gfx.text(badge.text, left + 1, y - 2, theme.INK, SMALL)
end

---Reads the mouse.
---@param analysis reversi.Review
---@return integer? move the one under the pointer, during a click or a drag on the graph
function graph.pointed_move(analysis)
  local x, y = input.mouse()
  if input.pressed("mouse_left") then is_dragging = y >= TOP and y < BOTTOM + ui.ROW end
  is_dragging = is_dragging and input.down("mouse_left")
  return is_dragging and math.floor((x - LEFT) * #analysis.positions / WIDTH + 0.5) or nil
end

---@param analysis reversi.Review
---@param shown integer the move to point at
function graph.draw(analysis, shown)
  ui.panel(2, TOP - 2, 250, 57, theme.STYLE)
  gfx.rect_fill(4, TOP, 246, 2 * REACH + 1, theme.FELT)
  discs.draw(1, 4, TOP + 3, 16)
  discs.draw(2, 4, MIDDLE + 4, 16)
  draw_curve(analysis)
  gfx.line(4, MIDDLE, 249, MIDDLE, theme.FELT_DARK)
  draw_caption(analysis)
  gfx.rect_fill(x_of(analysis, shown), TOP, 2, 2 * REACH + 1, 14)
  for move, verdict in ipairs(analysis.verdicts) do
    local fault = review.fault(verdict, rules.mistake_discs)
    -- A badge stands at the mover's edge of the graph, so that it says whose fault it was.
    local y = verdict.side == 1 and TOP + 4 or BOTTOM - 4
    if fault then graph.draw_badge(fault, x_of(analysis, move), y) end
  end
end

return graph
