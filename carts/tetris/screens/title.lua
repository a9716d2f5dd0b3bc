-- The title: the menu, beside a game that plays itself.
local bot = require("logic.bot")
local effects = require("view.effects")
local game = require("logic.game")
local look = require("view.look")
local menu = require("cartwheel.menu")
local modes = require("logic.modes")
local page = require("view.page")
local randomiser = require("logic.randomiser")
local slot = require("slot")
local translate = require("cartwheel.translate")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")
local well = require("view.well")

local title = {}

-- Each is a sheet of letters, and where each letter's cell goes. The I is narrow.
local LOGOS = {
  en = { gfx.image("art/logo.png", { cell = { 26, 41 } }), { 104, 131, 158, 185, 205, 225 } },
  zh = { gfx.image("art/logo-zh.png", { cell = { 31, 41 } }), { 98, 129, 160, 191, 222 } },
}
local HINTS = { { "confirm", "Confirm" }, { "pause", "Pause" }, { "rules", "Rules" } }
local GOAL = { align = "center", wrap = 140 }
local OPPONENTS = { "human", "easy", "medium", "hard" }
local MENU_HEIGHT = 110
local HIGHEST_START = 15

local MODE_IDS, MODE_NAMES = {}, {}
for i, mode in ipairs(modes.ALL) do
  MODE_IDS[i], MODE_NAMES[mode.id] = mode.id, mode.name
end

local list = menu.new({
  { id = "play", label = "Play" },
  { id = "continue", label = "Continue" },
  { id = "mode", label = "Mode", rule = "mode", choices = MODE_IDS, names = MODE_NAMES },
  { id = "opponent", label = "Rival", rule = "opponent", choices = OPPONENTS },
  { id = "preset", label = "Rules", preset = true },
  { id = "level", label = "Level", rule = "start_level", choices = {}, names = { [0] = "Auto" } },
  { id = "records", label = "High scores" },
  { id = "options", label = "Options" },
  { id = "help", label = "How to play" },
}, { x = 177, y = 60, width = 140, row = 12, sounds = look.MENU_SOUNDS, style = look.STYLE })

---@type View
local demo
local player = bot.new()
local age = 0

local function start_demo()
  local played = game.new(rules, math.random(randomiser.MAX_SEED), true)
  demo = effects.new(played, 50, 108, 80, 176)
end

local function update_demo()
  local played = demo.game
  if played.topped_out and effects.since(demo, "top_out") > 90 then return start_demo() end
  effects.update(demo)
  game.step(played, rules, bot.play(player, played, rules, bot.PACES.hard))
  effects.fit(demo)
  effects.react(demo)
end

local function offer_levels()
  local item = menu.item(list, "level")
  local first = rules.gravity == "classic" and 0 or 1
  local count = math.min(rules.max_level, HIGHEST_START) - first + 1
  item.hidden = modes.get(rules.mode).steady
  if item.choices[1] == first and #item.choices == count then return end
  item.choices = {}
  for i = 1, count do
    item.choices[i] = first + i - 1
  end
end

function title.open()
  audio.music("title")
  menu.open(list)
  menu.item(list, "continue").hidden = not slot.filled()
  if not demo then start_demo() end
end

---@return string? screen
---@return any argument
function title.update()
  age = age + 1
  offer_levels()
  menu.item(list, "opponent").hidden = modes.get(rules.mode).players == 1
  list.row = math.min(14, math.floor(MENU_HEIGHT / (menu.height(list) / list.row)))
  local picked = menu.update(list)
  -- No game is in progress here, so the rules that wait for one can apply at once.
  sys.new_game()
  update_demo()
  if picked ~= "continue" then return picked end
  local resumed = slot.resume()
  if resumed then return "play", resumed end
end

local function draw_logo()
  local sheet, places = table.unpack(LOGOS[sys.language()] or LOGOS.en)
  for i, x in ipairs(places) do
    local y = tween.between(-44, 9, (age - 4 * i) / 30, "bounce")
    local hop = (age - 6 * i) % 240
    gfx.sprite(sheet, i, x, hop > 220 and y - 3 * math.sin((hop - 220) * math.pi / 20) or y)
  end
end

function title.draw()
  well.draw(demo)
  draw_logo()
  local goal = translate.text(modes.get(rules.mode).goal(rules))
  local rule = list.y + menu.height(list) + 3
  ui.panel(103, 56, 148, rule - 56 + 30, look.STYLE)
  menu.draw(list)
  gfx.rect_fill(108, rule, 138, 1, 25)
  local _, height = gfx.text_size(goal, GOAL)
  gfx.text(goal, 177, rule + 15 - height / 2, 15, GOAL)
  page.hints(HINTS)
end

return title
