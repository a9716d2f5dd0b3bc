-- The title screen: the logo, a greeting, and the menu.

local looks = require("view.looks")
local menu = require("cartwheel.menu")
local music = require("view.music")
local page = require("screens.page")
local toolbar = require("cartwheel.toolbar")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")
local winter = require("view.winter")

local LOGOS = { en = gfx.image("art/logo.png"), zh = gfx.image("art/logo-zh.png") }
local HINTS = { { "confirm", "Confirm" }, { "pause", "Pause" }, { "rules", "Rules" } }

-- What the chosen row, or else the chosen preset, is like.
local BLURBS = {
  default = "A gentle start, and a moment's grace.",
  classic = "Slow at first. Just you wait.",
  arcade = "A huge board and a string of beads.",
  timed = "Fast from the start, with a clock.",
  wrap = "No walls. Reach top speed to win.",
  boards = "Mazes, portals and keys in five worlds.",
  lobby = "Four snakes. Friends or computers.",
  daily = "One board for everybody, new each day.",
}

local LAYOUT = { y = 79, width = 144, row = 13, sounds = page.SOUNDS }

local games = menu.new({
  { id = "play", label = "Play" },
  { id = "boards", label = "Campaign" },
  { id = "lobby", label = "Battle" },
  { id = "daily", label = "Daily game" },
  { id = "preset", label = "Game", preset = true },
  { id = "players", label = "Players", choices = { 1, 2 } },
  { id = "more", label = "Help, scores, medals" },
}, LAYOUT)

local more = menu.new({
  { id = "help", label = "How to play" },
  { id = "scores", label = "High scores" },
  { id = "medals", label = "Medals" },
  { id = "back", label = "Back" },
}, LAYOUT)

local shown = games

---In the daily game the title offers only that, since its rules are the same for everybody.
local function arrange_for_daily()
  if not sys.daily() then return end
  for _, id in ipairs({ "boards", "lobby", "preset", "players" }) do
    menu.item(games, id).hidden = true
  end
  menu.item(games, "play").label = "Play today's board"
  menu.item(games, "daily").label = "Leave the daily game"
end

---Draws the greeting a letter at a time, with the rainbow running through it.
---@param y number
local function draw_greeting(y)
  local greeting = sys.translate("Welcome, hungry one!")
  local x = math.floor((gfx.WIDTH - gfx.text_size(greeting)) / 2)
  local stripe = -math.floor(sys.frame() / (sys.reduced_flashing() and 60 or 10))
  for letter in greeting:gmatch(utf8.charpattern) do
    ui.text(letter, x, y, looks.RAINBOW[stripe % #looks.RAINBOW + 1][4], "left", 24)
    x, stripe = x + gfx.text_size(letter), stripe + 1
  end
end

---Says what the chosen game is like, on a ribbon.
---@param y number
local function draw_blurb(y)
  local row = shown.items[shown.cursor].id
  local blurb = BLURBS[row]
  if sys.daily() then
    if row ~= "play" then return end
    blurb = BLURBS.daily
  elseif row == "play" or row == "preset" or row == "players" then
    local is_duel = row ~= "preset" and menu.value(games, "players") == 2
    blurb = is_duel and "Two players: WASD against arrows." or BLURBS[sys.preset()]
  end
  if not blurb then return end
  blurb = sys.translate(blurb)
  local width = gfx.text_size(blurb) + 10
  ui.plate((gfx.WIDTH - width) / 2, y - 1, width, ui.ROW + 2, 24)
  ui.text(blurb, gfx.WIDTH / 2, y, 27, "center")
end

local title = {}

---@param app snake.App
function title.enter(app)
  app.game, app.wins = nil, { 0, 0, 0, 0 }
  input.players(1)
  sys.menu()
end

---@param app snake.App
---@return string?
function title.update(app)
  music.play("title", 20)
  arrange_for_daily()
  toolbar.update(HINTS)
  local picked, changed = menu.update(shown)
  if changed == "preset" then app.recolored = false end
  if picked == "play" then
    app.mode = sys.daily() and "daily" or "endless"
    app.players = sys.daily() and 1 or menu.value(games, "players")
    return "play"
  elseif picked == "daily" then
    sys.choose_daily(not sys.daily())
  elseif picked == "scores" then
    scores.show()
  elseif picked == "medals" then
    scores.show_medals()
  elseif picked == "more" then
    shown = more
    menu.open(more)
  elseif picked == "back" or shown == more and ui.cancelled() then
    shown = games
  else
    return picked
  end
end

function title.draw()
  winter.draw()
  local logo, age = LOGOS[sys.language()] or LOGOS.en, sys.frame()
  local y = tween.between(-10, 3, age / 30, "bounce") + math.sin(age / 30) * 1.5
  gfx.blit(logo, (gfx.WIDTH - logo.width) / 2, y)
  draw_greeting(62)

  ui.panel(52, shown.y - 3, 152, menu.height(shown) + 6)
  menu.draw(shown)
  draw_blurb(shown.y + menu.height(shown) + 6)
  toolbar.draw(HINTS)
end

return title
