-- The page before a battle: who takes each seat, and how it is won.

local computer = require("logic.computer")
local icons = require("view.icons")
local menu = require("cartwheel.menu")
local music = require("view.music")
local page = require("screens.page")
local play = require("screens.play")
local seats = require("view.seats")
local toolbar = require("cartwheel.toolbar")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

local choices = menu.new({
  { id = "play", label = "Start the battle" },
  { id = "players", label = "Players", choices = { 1, 2, 3, 4 } },
  { id = "snakes", label = "Snakes", choices = { 2, 4 }, value = 4 },
  { id = "level", label = "Computer", choices = computer.LEVELS },
}, { y = 76, width = 168, row = 13, sounds = page.SOUNDS })

---@return string[]
local function chosen_seats()
  local chosen, players = {}, menu.value(choices, "players")
  for seat = 1, menu.value(choices, "snakes") do
    chosen[seat] = seat <= players and "player" or menu.value(choices, "level")
  end
  return chosen
end

---What a seat is steered with. The keyboard has room for two players.
---@param seat integer
---@param who string
---@return string
local function controls_of(seat, who)
  if who ~= "player" then return translate.name(who) end
  if menu.value(choices, "players") == 1 then return translate.text("You") end
  return seat == 1 and "WASD" or translate.text(seat == 2 and "Arrows" or "Pad {1}", seat)
end

local lobby = {}

---@param app snake.App
function lobby.enter(app)
  app.game = nil
  input.players(1)
  sys.menu()
  menu.open(choices)
  music.play("title", 20)
end

---@param app snake.App
---@return string?
function lobby.update(app)
  if toolbar.update(page.BACK) or ui.went_back() then return "title" end
  local picked, changed = menu.update(choices)
  -- Three snakes could not start evenly, so a third player brings a fourth snake.
  if menu.value(choices, "players") > menu.value(choices, "snakes") then
    local count = changed == "snakes" and 2 or 4
    menu.item(choices, changed == "snakes" and "players" or "snakes").value = count
  end
  if not picked then return nil end
  app.mode, app.players, app.seats = "battle", menu.value(choices, "players"), chosen_seats()
  return play.afresh(app)
end

function lobby.draw()
  page.draw("Battle", 14, 236, 182)
  local chosen = chosen_seats()
  for seat, who in ipairs(chosen) do
    local x = gfx.WIDTH / 2 + (seat - (#chosen + 1) / 2) * 56
    ui.plate(x - 26, 38, 52, 32, 25)
    seats.draw_head(seat, x - 20, 41)
    ui.text(seats.name(seat, who ~= "player"), x + 8, 41, 3, "center")
    ui.text(controls_of(seat, who), x, 56, 15, "center")
  end
  menu.draw(choices)
  local lines = {
    { "head", translate.text("The last snake alive wins the round,") },
    { "clock", translate.text("or the longest after {1} seconds.", rules.round_seconds) },
    { "bolt", translate.text("Head on, the longer snake survives.") },
    { "star", translate.text("Rounds to win the battle: {1}.", rules.rounds_to_win) },
  }
  for i, line in ipairs(lines) do
    icons.draw(line[1], 18, 120 + i * 14)
    ui.text(line[2], 35, 120 + i * 14, 27)
  end
  toolbar.draw(page.BACK)
end

return lobby
