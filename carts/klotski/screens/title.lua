-- The title screen: the logo, the menu, and the chosen layout.

local course = require("logic.course")
local daily = require("logic.daily")
local menu = require("cartwheel.menu")
local pieces = require("view.pieces")
local play = require("screens.play")
local progress = require("logic.progress")
local solver = require("logic.solver")
local theme = require("view.theme")
local think = require("cartwheel.think")
local toolbar = require("cartwheel.toolbar")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")

local LOGOS = { en = gfx.image("art/logo.png"), zh = gfx.image("art/logo-zh.png") }
local HINTS = { { "confirm", "Confirm" }, { "pause", "Pause" }, { "rules", "Rules" } }
local NAME = { align = "center", wrap = 70 }

local INDEXES = {}
for index = 1, #course.LAYOUTS do
  INDEXES[index] = index
end

local choices = menu.new({
  { id = "play", label = "Play" },
  { id = "layout", label = "Layout", choices = INDEXES },
  { id = "preset", label = "Game", preset = true },
  { id = "picker", label = "All layouts" },
  { id = "daily", label = "Daily game" },
  { id = "help", label = "How to play" },
  { id = "scores", label = "High scores" },
  { id = "medals", label = "Medals" },
}, { x = 168, y = 87, width = 132, row = 13, sounds = theme.SOUNDS, style = theme.STYLE })

-- The rule `layout` as it was last seen: it takes the choice only when it changes.
local offered = 0
-- Whether Play has been picked. The daily layout can take most of a second more to be dealt.
local wants_to_play = false

---Makes the menu say what is chosen. The daily game has nothing to choose.
---@param app klotski.App
local function arrange_menu(app)
  local is_daily, layout = sys.daily() ~= nil, play.layout(app)
  local unfinished = layout and app.progress.unfinished[layout.board]
  menu.item(choices, "play").label = is_daily and "Play today's layout"
    or unfinished and "Continue"
    or "Play"
  menu.item(choices, "daily").label = is_daily and "Leave the daily game" or "Daily game"
  for _, id in ipairs({ "layout", "preset", "picker" }) do
    menu.item(choices, id).hidden = is_daily
  end
  local item = menu.item(choices, "layout")
  item.value, item.names = app.index, { [app.index] = theme.number_of(app.index) }
end

---Works on the daily layout for a frame.
---@param app klotski.App
---@param day integer
local function deal(app, day)
  app.dealer = app.dealer or think.start(daily.layout, day)
  -- The search's tables are megabytes, which would otherwise linger in rewind's snapshots.
  if think.update(app.dealer, solver.NODES_A_FRAME) then collectgarbage() end
end

local title = {}

---@param app klotski.App
function title.enter(app)
  app.game, wants_to_play = nil, false
  audio.tempo()
end

---@param app klotski.App
---@return string?
function title.update(app)
  audio.music("title")
  -- No game is under way, so rules that wait for one can show at once.
  sys.new_game()
  if rules.layout ~= offered and rules.layout > 0 then app.index = course.LESSONS + rules.layout end
  offered = rules.layout
  local day = sys.daily()
  if day and not play.layout(app) then deal(app, day) end

  arrange_menu(app)
  local picked = menu.update(choices)
  app.index = menu.value(choices, "layout")
  if picked == "daily" then return sys.choose_daily(not day) end
  if picked == "scores" then return play.show_scores(app) end
  if picked == "medals" then return scores.show_medals() end
  wants_to_play = wants_to_play or picked == "play"
  if wants_to_play then return play.layout(app) and play.begin(app) end
  return picked
end

---@param app klotski.App
function title.draw(app)
  local logo, layout = LOGOS[sys.language()] or LOGOS.en, play.layout(app)
  theme.backdrop()
  local x = tween.between(-60, 8 + (204 - logo.width) // 2, choices.age / 24, "overshoot")
  gfx.blit(logo, x, 40 - logo.height // 2)
  ui.panel(14, 80, 227, 118, theme.STYLE)
  arrange_menu(app)
  choices.y = 139 - menu.height(choices) // 2
  menu.draw(choices)
  if layout then pieces.preview(layout, 31, 89, 13) end
  if layout and not layout.is_daily then
    theme.stars(progress.earned(app.progress, layout, rules.two_star_percent), 57, 161, true)
  end
  local name = sys.translate(layout and layout.name or "Setting out the pieces")
  gfx.text(name, 58, 182 - select(2, gfx.text_size(name, NAME)) // 2, theme.GOLD, NAME)
  toolbar.draw(HINTS, theme.STYLE)
end

return title
