-- The title screen: the logo, a greeting, and the menu.

local looks = require("view.looks")
local menu = require("cartwheel.menu")
local page = require("screens.page")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")
local winter = require("view.winter")

local LOGOS = { en = gfx.image("art/logo.png"), zh = gfx.image("art/logo-zh.png") }
local HINTS = { { "confirm", "Confirm" }, { "pause", "Pause" }, { "rules", "Rules" } }

local BLURBS = {
  default = "A gentle start, and a moment's grace.",
  classic = "Slow at first. Just you wait.",
  arcade = "A huge board and a string of beads.",
  timed = "Fast from the start, with a clock.",
  wrap = "No walls. Reach top speed to win.",
}

local choices = menu.new({
  { id = "play", label = "Play" },
  { id = "preset", label = "Game", preset = true },
  { id = "players", label = "Players", choices = { 1, 2 } },
  { id = "help", label = "How to play" },
  { id = "scores", label = "High scores" },
}, { y = 87, width = 132, row = 13, sounds = page.SOUNDS })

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
---@param players integer
---@param y number
local function draw_blurb(players, y)
  local blurb = players == 2 and "Two players: WASD against arrows." or BLURBS[sys.preset()]
  if not blurb then return end
  blurb = sys.translate(blurb)
  local width = gfx.text_size(blurb) + 10
  ui.plate((gfx.WIDTH - width) / 2, y - 1, width, ui.ROW + 2, 24)
  ui.text(blurb, gfx.WIDTH / 2, y, 27, "center")
end

local title = {}

---@param app snake.App
function title.enter(app)
  app.game, app.wins = nil, { 0, 0 }
  input.players(1)
end

---@param app snake.App
---@return string?
function title.update(app)
  audio.music("title")
  local picked, changed = menu.update(choices)
  if changed == "preset" then app.recolored = false end
  app.players = menu.value(choices, "players")
  return picked
end

---@param app snake.App
function title.draw(app)
  winter.draw()
  local logo = LOGOS[sys.language()] or LOGOS.en
  local y = tween.between(-10, 5, choices.age / 30, "bounce") + math.sin(choices.age / 30) * 1.5
  gfx.blit(logo, (gfx.WIDTH - logo.width) / 2, y)
  draw_greeting(67)

  ui.panel(58, 83, 140, menu.height(choices) + 8)
  menu.draw(choices)
  draw_blurb(app.players, 161)
  page.hints(HINTS)
end

return title
