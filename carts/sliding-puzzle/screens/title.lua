-- The title screen: a logo of tiles that slide, the menu, and a look at the chosen puzzle.

local faces = require("view.faces")
local menu = require("cartwheel.menu")
local own_picture = require("view.own_picture")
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
local FACES = { "numbers", "lighthouse", "balloons", "reef", "own" }
local NOTE = { align = "center", wrap = 70 }

local choices = menu.new({
  { id = "play", label = "Play" },
  { id = "preset", label = "Puzzle", preset = true },
  { id = "face", label = "Tiles", rule = "face", choices = FACES },
  { id = "picture", label = "Picture", choices = {}, hidden = true },
  { id = "rank", label = "Rank by", rule = "rank_by", choices = { "time", "moves" } },
  { id = "daily", label = "Daily game" },
  { id = "help", label = "How to play" },
  { id = "scores", label = "High scores" },
  { id = "medals", label = "Medals" },
}, { x = 87, y = 89, width = 148, row = 12, sounds = theme.SOUNDS, style = theme.STYLE })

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

---Lists the player's pictures by number, since their names are too long for a row.
---@param item cartwheel.MenuItem
local function list_pictures(item)
  item.choices = rules.face == "own" and sys.pictures() or {}
  item.hidden = #item.choices == 0
  item.value = own_picture.name() or item.choices[1]
  local number = "-"
  for i, name in ipairs(item.choices) do
    if name == item.value then number = tostring(i) end
  end
  if item.value then item.names = { [item.value] = number .. " / " .. #item.choices } end
end

---Shows the rows that make sense now. The daily game has one size and one score table.
local function arrange_menu()
  local is_daily = sys.daily() ~= nil
  menu.item(choices, "play").label = is_daily and "Play today's puzzle" or "Play"
  menu.item(choices, "daily").label = is_daily and "Leave the daily game" or "Daily game"
  menu.item(choices, "preset").hidden = is_daily
  menu.item(choices, "rank").hidden = is_daily
  list_pictures(menu.item(choices, "picture"))
end

---The signpost: the finished puzzle, and above it how to give it a picture of one's own.
local function draw_sign()
  gfx.rect_fill(211, 176, 3, 16, 9)
  ui.panel(188, 132, 49, 49, theme.STYLE)
  faces.draw_goal(math.floor(rules.size), 190, 134)
  if rules.face ~= "own" then return end
  local note = sys.translate(own_picture.problem() or "Drop another on the window")
  local _, height = gfx.text_size(note, NOTE)
  ui.panel(173, 122 - height, 78, height + 6, theme.STYLE)
  gfx.text(note, 212, 125 - height, theme.NAVY, NOTE)
end

local title = {}

---@param app sliding.App
function title.enter(app)
  app.game = nil
  audio.tempo()
end

---@param app sliding.App
---@return string?
function title.update(app)
  audio.music("title")
  arrange_menu()
  local picked, changed = menu.update(choices)
  if changed == "picture" then own_picture.choose(menu.value(choices, "picture")) end
  -- No game is under way, so rules that wait for one can show at once.
  sys.new_game()
  if picked == "daily" then return sys.choose_daily(not sys.daily()) end
  if picked == "scores" then return scores.show(play.score_mode()) end
  if picked == "medals" then return scores.show_medals() end
  return picked == "play" and play.begin(app) or picked
end

function title.draw()
  theme.backdrop()
  draw_logo()
  draw_sign()
  theme.crab("busy", 194 + math.sin(sys.frame() / 100) * 24, 179)
  arrange_menu()
  ui.panel(9, 85, 156, menu.height(choices) + 8, theme.STYLE)
  menu.draw(choices)
  toolbar.draw(HINTS, theme.STYLE)
end

return title
