-- The page on which each player chooses a pilot.

local art = require("view.art")
local backdrop = require("screens.backdrop")
local numbers = require("logic.numbers")
local page = require("cartwheel.page")
local pilots = require("pilots")
local skiffs = require("view.skiffs")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")
local widgets = require("view.widgets")

local COLUMNS, CARD_WIDTH, CARD_HEIGHT = 4, 58, 50
local MOVES = { left = -1, right = 1, up = -COLUMNS, down = COLUMNS }

---Whose turn it is to choose.
local player = 1

---Gives the player a pilot. Whoever had that pilot gets the player's old one.
---@param chosen integer[]
---@param pilot integer
local function take(chosen, pilot)
  for other = 1, #chosen do
    if chosen[other] == pilot then chosen[other] = chosen[player] end
  end
  chosen[player] = pilot
end

---@param chosen integer[]
---@param pilot integer
---@return boolean
local function is_settled(chosen, pilot)
  for earlier = 1, player - 1 do
    if chosen[earlier] == pilot then return true end
  end
  return false
end

local hangar = {}

function hangar.enter() player = 1 end

---@param app skyskiff.App
---@return string?
function hangar.update(app)
  local chosen = app.choices.pilots
  backdrop.update(app.choices.track, chosen[1])
  for button, move in pairs(MOVES) do
    if ui.repeated(button) then
      local pilot = chosen[player]
      repeat
        pilot = (pilot + move - 1) % #pilots + 1
      until not is_settled(chosen, pilot)
      take(chosen, pilot)
      audio.play("tick")
    end
  end

  if ui.confirmed() then audio.play("pick") end
  if ui.confirmed() and player < app.choices.players then
    player = player + 1
  elseif page.dismissed() then
    return "title"
  end
end

---@param app skyskiff.App
function hangar.draw(app)
  local chosen = app.choices.pilots
  backdrop.draw(128)
  widgets.heading(translate.text("Pilots"), translate.text("Player {1}", player))
  widgets.pane(0, 146, gfx.WIDTH, 78)

  for pilot, look in ipairs(pilots) do
    local x = 9 + (pilot - 1) % COLUMNS * (CARD_WIDTH + 2)
    local y = 34 + (pilot - 1) // COLUMNS * (CARD_HEIGHT + 3)
    local is_selected = pilot == chosen[player]
    ui.plate(x, y, CARD_WIDTH, CARD_HEIGHT, is_selected and 14 or 24)
    ui.plate(x + 2, y + 2, CARD_WIDTH - 4, 34, is_selected and look.hull + 1 or 25)
    gfx.sprite(art.faces, pilot, x + 13, y + 2 - (is_selected and sys.frame() // 15 % 2 or 0))
    ui.text(
      translate.text(look.name),
      x + CARD_WIDTH / 2,
      y + 37,
      is_selected and 24 or 3,
      "center"
    )
    for earlier = 1, player do
      if chosen[earlier] == pilot then ui.text("P" .. earlier, x + 3, y + 2, 3, "left", 24) end
    end
  end

  local look = pilots[chosen[player]]
  gfx.ellipse_fill(14, 184, 72, 16, 25)
  gfx.ellipse(14, 184, 72, 16, 26)
  skiffs.draw_model(chosen[player], 50, 186, 1, numbers.turn(0, sys.frame() / 30), 0)
  gfx.text(translate.text(look.name), 98, 150, look.hull + 3, { scale = 2 })
  gfx.text(translate.text(look.motto), 98, 176, 3, { wrap = 150 })
  ui.hints({ { "confirm", "Confirm" }, { "b", "Back" } }, 128, 209)
end

return hangar
