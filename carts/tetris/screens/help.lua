-- How to play, what scores, and about: pages turned with left and right.
local page = require("view.page")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")
local units = require("logic.units")

local help = {}

local HINTS = { { "right", "Next page" }, { "b", "Back" } }
local PROSE = { wrap = 212 }
local LEFT, RIGHT = 22, 234

-- Each is what it does, then its buttons.
local CONTROLS = {
  { "Move", "left", "right" },
  { "Soft drop", "down" },
  { "Hard drop", "a" },
  { "Turn right", "up", "b" },
  { "Turn left", "y" },
  { "Half turn", "x" },
  { "Hold", "l" },
}

local shown = 1

---@param text string in English
---@param y number
---@param color? integer
---@return number y below it
local function paragraph(text, y, color)
  text = sys.translate(text)
  gfx.text(text, LEFT, y, color or 3, PROSE)
  return y + select(2, gfx.text_size(text, PROSE)) + 6
end

---@param y number
---@param columns number[] the left of each player's keys
local function draw_controls(y, columns)
  for row, control in ipairs(CONTROLS) do
    local top = y + (row - 1) * 14
    ui.text(sys.translate(control[1]), LEFT, top, 3)
    for player, x in ipairs(columns) do
      for i = 2, #control do
        x = x + ui.key(input.label(control[i] --[[@as input.Button]], player), x, top) + 3
      end
    end
  end
end

local function draw_basics()
  paragraph("Fill a row to clear it. The game ends when the stack reaches the top.", 33)
  draw_controls(63, { 110 })
  paragraph("Pause to save the game. To retry, hold R or both shoulder buttons.", 169, 27)
end

local function draw_scoring()
  local y = 32
  local function row(label, points)
    ui.text(sys.translate(label), LEFT, y, 3)
    ui.text(points, RIGHT, y, 14, "right")
    y = y + ui.ROW
  end
  row("Single", rules.single_points)
  row("Double", rules.double_points)
  row("Triple", rules.triple_points)
  row("Tetris (four rows)", rules.tetris_points)
  if rules.bonuses then
    local spin, perfect = rules.spin_points, rules.perfect_points
    row("T-spin clear", units.item(spin, 2) .. " - " .. units.item(spin, 4))
    row("Perfect clear", "+" .. units.item(perfect, 1) .. " - " .. units.item(perfect, 4))
    row("Each step of a combo", "+" .. rules.combo_points)
    row("Back-to-back", rules.back_to_back_percent .. "%")
    y = paragraph("T-spin: turn a T into a tight gap.", y + 6, 27) - 6
    y = paragraph("Back-to-back: tetrises or T-spins with no plain clear between.", y, 27) - 6
  end
  if rules.level_multiplies then paragraph("The level multiplies these points.", y + 6, 27) end
end

local function draw_technique()
  local y = 33
  local function term(name, text)
    ui.text(sys.translate(name), LEFT, y, 14)
    y = paragraph(text, y + ui.ROW) - 1
  end
  term("Faults", "Presses beyond the fewest that place a piece. Holding to the wall is one.")
  term("PPS and APM", "Pieces a second, and rows of attack a minute.")
  term("IHS, IRS", "Keep hold or a turn down, and it acts as the next piece enters.")
  term("Splits", "Seconds ahead of your best sprint (-), or behind it (+).")
end

local function draw_versus()
  paragraph("Clears send garbage to your rival, and cancel the garbage that waits for you.", 33)
  for player = 1, 2 do
    ui.text(translate.text("Player {1}", player), 14 + 74 * player, 68, 14)
  end
  -- Only for the labels: the page itself is still turned with one player's keys.
  input.players(2)
  draw_controls(83, { 88, 162 })
  input.players(1)
  paragraph("Alone? Pick a computer rival.", 184, 27)
end

local function draw_about()
  local y = paragraph("Tetris was invented by Alexey Pajitnov.", 36)
  y = paragraph("This version, with its art and music, was made for Cartwheel.", y)
  y = paragraph("It is not affiliated with the owners of the name.", y)
  paragraph("Speeds and scores are rules. Change one under Rules, even mid-piece.", y, 27)
  page.pieces(166)
end

local PAGES = {
  { heading = "How to play", draw = draw_basics },
  { heading = "Scoring", draw = draw_scoring },
  { heading = "Technique", draw = draw_technique },
  { heading = "Versus", draw = draw_versus },
  { heading = "About", draw = draw_about },
}

function help.open() shown = 1 end

---@return string? screen
function help.update()
  local forward = ui.confirmed() or input.pressed("mouse_left")
  if ui.went_back() or forward and shown == #PAGES then return "title" end
  local step = (forward or ui.pressed("right")) and 1 or ui.pressed("left") and -1
  if not step then return end
  shown = (shown + step - 1) % #PAGES + 1
  audio.play("menu_change")
end

function help.draw()
  page.draw(PAGES[shown].heading, HINTS)
  ui.text(shown .. "/" .. #PAGES, RIGHT + 4, 13, 3, "right")
  PAGES[shown].draw()
end

return help
