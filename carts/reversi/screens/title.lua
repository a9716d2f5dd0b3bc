-- The title screen: the logo, the menu, and the two who are about to play.

local discs = require("view.discs")
local faces = require("view.faces")
local menu = require("cartwheel.menu")
local play = require("screens.play")
local theme = require("view.theme")
local toolbar = require("cartwheel.toolbar")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")

local BACKDROP = gfx.image("art/title.png")
local LOGOS = { en = gfx.image("art/logo.png"), zh = gfx.image("art/logo-zh.png") }
local HINTS = { { "confirm", "Confirm" }, { "pause", "Pause" }, { "rules", "Rules" } }
local OPPONENTS = { "easy", "medium", "hard", "human" }
local BLURBS = {
  easy = "Frog grabs all he can.",
  medium = "Fox has an eye for corners.",
  hard = "Owl sees far ahead.",
  human = "Take turns at one board.",
}
-- A wave turns the row of discs over this often, in frames.
local WAVE = 130

local choices = menu.new({
  { id = "play", label = "Play" },
  {
    id = "opponent",
    label = "Against",
    rule = "opponent",
    choices = OPPONENTS,
  },
  { id = "side", label = "You play", rule = "you_play", choices = { "black", "white" } },
  { id = "preset", label = "Game", preset = true },
  { id = "help", label = "How to play" },
  { id = "scores", label = "High scores" },
  { id = "medals", label = "Medals" },
}, { y = 65, width = 152, row = 12, sounds = theme.SOUNDS, style = theme.STYLE })

local title = {}

---@param app reversi.App
function title.enter(app)
  app.match, app.review = nil, nil
  audio.tempo()
end

---@param app reversi.App
---@return string?
function title.update(app)
  audio.music("title", { volume = 1 })
  local picked = menu.update(choices)
  -- No game is under way, so rules that wait for one can show at once.
  sys.new_game()
  if picked == "scores" then return scores.show(rules.opponent) end
  if picked == "medals" then return scores.show_medals() end
  return picked == "play" and play.begin(app) or picked
end

function title.draw()
  local logo, age = LOGOS[sys.language()] or LOGOS.en, choices.age
  gfx.blit(BACKDROP, 0, 0)
  gfx.blit(
    logo,
    128 - logo.width // 2,
    tween.between(-20, 36 - logo.height // 2, age / 30, "bounce")
  )
  faces.draw("you", "calm", 9, 170 - faces.SIZE)
  faces.draw(rules.opponent, "calm", 212, 170 - faces.SIZE)
  for i = 0, 9 do
    local time = age + 2 * WAVE - 40 - i * 4
    discs.draw(time // WAVE % 2 + 1, 9 + i * 24, 181, 22, time % WAVE / 16)
  end
  ui.panel(48, 62, 160, menu.height(choices) + 6, theme.STYLE)
  menu.draw(choices)
  ui.text(sys.translate(BLURBS[rules.opponent]), 128, 156, 3, "center", theme.INK)
  toolbar.draw(HINTS, theme.STYLE)
end

return title
