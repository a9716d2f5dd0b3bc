-- The title screen: a logo of tiles that slide, the menu, and a look at the chosen puzzle.

local faces = require("view.faces")
local menu = require("cartwheel.menu")
local play = require("screens.play")
local theme = require("view.theme")
local toolbar = require("cartwheel.toolbar")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")

-- A logo's last row has room for one tile more, and slides into that gap and back.
local LOGOS = {
  en = { sheet = gfx.image("art/logo.png", { cell = 30 }), rows = { 7, 6 } },
  zh = { sheet = gfx.image("art/logo-zh.png", { cell = 50 }), rows = { 4 } },
}
local HINTS = { { "confirm", "Confirm" }, { "pause", "Pause" }, { "rules", "Rules" } }
local SLIDE_EVERY = 200

local choices = menu.new({
  { id = "play", label = "Play" },
  { id = "preset", label = "Puzzle", preset = true },
  { id = "face", label = "Tiles", rule = "face", choices = theme.FACES },
  { id = "rank", label = "Rank by", rule = "rank_by", choices = { "time", "moves" } },
  { id = "help", label = "How to play" },
  { id = "scores", label = "High scores" },
}, { x = 93, y = 92, width = 140, row = 13, sounds = theme.SOUNDS, style = theme.STYLE })

local function draw_logo()
  local logo = LOGOS[sys.language()] or LOGOS.en
  local cell, rows = logo.sheet.cell_width, logo.rows
  local travel = math.min(cell, 30)
  local width, height = rows[#rows] * cell + travel, #rows * cell
  local left, top = (gfx.WIDTH - width) // 2, 44 - height // 2
  ui.panel(left - 4, top - 4, width + 8, height + 8, theme.STYLE)
  ui.plate(left, top, width, height, theme.WELL)
  local index, time = 0, choices.age + SLIDE_EVERY // 2
  local rightward = time // SLIDE_EVERY % 2 == 1
  for row, count in ipairs(rows) do
    for column = 1, count do
      local turn = rightward and count - column or column - 1
      local slid = tween.between(0, travel, (time % SLIDE_EVERY - turn * 6) / 8, "decelerate")
      local shift = row < #rows and 0 or rightward and slid or travel - slid
      index = index + 1
      gfx.sprite(logo.sheet, index, left + (column - 1) * cell + shift, top + (row - 1) * cell)
    end
  end
end

local title = {}

---@param app sliding.App
function title.enter(app) app.game = nil end

---@param app sliding.App
---@return string?
function title.update(app)
  audio.music("title")
  local picked = menu.update(choices)
  -- No game is under way, so rules that wait for one can show at once.
  sys.new_game()
  return picked == "play" and play.begin(app) or picked
end

function title.draw()
  theme.backdrop()
  draw_logo()
  ui.panel(19, 88, 148, menu.height(choices) + 8, theme.STYLE)
  menu.draw(choices)
  gfx.rect_fill(207, 176, 3, 16, 9)
  ui.panel(184, 131, 49, 49, theme.STYLE)
  faces.draw_goal(math.floor(rules.size), 186, 133)
  theme.crab("busy", 90 + math.sin(sys.frame() / 140) * 56, 179)
  toolbar.draw(HINTS, theme.STYLE)
end

return title
