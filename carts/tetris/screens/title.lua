-- The title: the menu, beside a game that plays itself.
local bot = require("logic.bot")
local effects = require("view.effects")
local game = require("logic.game")
local look = require("view.look")
local menu = require("cartwheel.menu")
local modes = require("logic.modes")
local music = require("view.music")
local page = require("view.page")
local play = require("screens.play")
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
local GOAL = { align = "center", wrap = 136 }
local OPPONENTS = { "human", "easy", "medium", "hard", "expert" }
-- The panel ends here. Under the menu it has the mode's goal, if there is room.
local BOTTOM, GOAL_HEIGHT = 203, 28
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
  { id = "wins", label = "First to", rule = "versus_wins", choices = { 1, 2, 3, 5, 7 } },
  { id = "preset", label = "Rules", preset = true },
  { id = "level", label = "Level", rule = "start_level", choices = {}, names = { [0] = "Auto" } },
  { id = "daily", label = "Daily game" },
  { id = "scores", label = "High scores" },
  { id = "medals", label = "Medals" },
  { id = "options", label = "Options" },
  { id = "help", label = "How to play" },
}, { x = 177, y = 54, width = 140, row = 12, sounds = look.MENU_SOUNDS, style = look.STYLE })

---@type View
local demo
local player = bot.new()
local age = 0

local function start_demo()
  local played = game.new(rules, play.new_seed(), modes.get("sprint"))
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
  if item.choices[1] == first and #item.choices == count then return end
  item.choices = {}
  for i = 1, count do
    item.choices[i] = first + i - 1
  end
end

---Shows the rows that the mode has a use for. The daily game leaves nothing to choose.
local function offer_rows()
  local mode, is_daily = play.mode(), sys.daily() ~= nil
  menu.item(list, "mode").hidden = is_daily
  menu.item(list, "preset").hidden = is_daily
  menu.item(list, "opponent").hidden = mode.players == 1
  menu.item(list, "wins").hidden = mode.players == 1
  menu.item(list, "level").hidden = mode.level ~= nil
  menu.item(list, "play").label = is_daily and "Play today's game" or "Play"
  menu.item(list, "daily").label = is_daily and "Leave the daily game" or "Daily game"
  local rows = menu.height(list) // list.row
  local room = BOTTOM - list.y - 1
  if rows * ui.ROW + GOAL_HEIGHT <= room then room = room - GOAL_HEIGHT end
  list.row = math.min(15, room // rows)
end

function title.open()
  music.play("title")
  menu.open(list)
  menu.item(list, "continue").hidden = not slot.filled() or sys.daily() ~= nil
  offer_rows()
  if not demo then start_demo() end
end

---@return string? screen
---@return any argument
function title.update()
  age = age + 1
  offer_levels()
  local picked = menu.update(list)
  -- No game is in progress here, so the rules that wait for one can apply at once.
  sys.new_game()
  offer_rows()
  update_demo()
  if picked == "daily" then return sys.choose_daily(not sys.daily()) end
  if picked == "scores" then return scores.show(play.mode().id) end
  if picked == "medals" then return scores.show_medals() end
  if picked ~= "continue" then return picked end
  local resumed = slot.resume()
  if resumed then return "play", resumed end
end

local function draw_logo()
  local sheet, places = table.unpack(LOGOS[sys.language()] or LOGOS.en)
  for i, x in ipairs(places) do
    local y = tween.between(-44, 6, (age - 4 * i) / 30, "bounce")
    local hop = (age - 6 * i) % 240
    gfx.sprite(sheet, i, x, hop > 220 and y - 3 * math.sin((hop - 220) * math.pi / 20) or y)
  end
end

---@param top number
local function draw_goal(top)
  local goal = translate.text(play.mode().goal(rules))
  if sys.daily() then goal = sys.translate("Two minutes, and the same pieces for all") end
  gfx.rect_fill(108, top, 138, 1, 25)
  local _, height = gfx.text_size(goal, GOAL)
  gfx.text(goal, 177, (top + BOTTOM - height) / 2, 15, GOAL)
end

function title.draw()
  well.draw(demo)
  draw_logo()
  ui.panel(103, list.y - 3, 148, BOTTOM - list.y + 3, look.STYLE)
  menu.draw(list)
  local below = list.y + menu.height(list) + 1
  if below + GOAL_HEIGHT <= BOTTOM then draw_goal(below) end
  page.hints(HINTS)
end

return title
