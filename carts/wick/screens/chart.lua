-- The chart of the island, where the player chooses a level. Its stops are points in chart.tmx.

local cast = require("view.cast")
local hero = require("hero")
local levels = require("levels")
local progress = require("progress")
local style = require("screens.style")
local timer = require("cartwheel.timer")
local toolbar = require("cartwheel.toolbar")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

local map = gfx.tilemap("maps/chart.tmx")
local icons = gfx.image("art/icons.png", { cell = 16 })
local TOOLS = {
  { "a", "Play", id = "play" },
  { "x", "Best times", id = "scores" },
  { "b", "Back", id = "title" },
}

local chart = {}

---@param app wick.App
---@return string?
function chart.update(app)
  audio.music("title", { fade = 30 })
  local open, wanted = math.min(progress.lit() + 1, #levels), app.number
  if ui.repeated("right") or ui.repeated("up") then wanted = wanted + 1 end
  if ui.repeated("left") or ui.repeated("down") then wanted = wanted - 1 end
  if wanted ~= app.number and wanted >= 1 and wanted <= open then
    app.number = wanted
    audio.play("tick")
  end
  app.game = nil
  local picked = toolbar.update(TOOLS) or ui.confirmed() and "play" or ui.went_back() and "title"
  if picked == "scores" then return scores.show(levels[app.number].id) end
  return picked or nil
end

---@param app wick.App
function chart.draw(app)
  gfx.map(map, 0, 0)
  for number, stop in ipairs(map:objects("stops")) do
    gfx.sprite(icons, number <= progress.lit() and 3 or 4, stop.x - 8, stop.y - 12)
    if number > progress.lit() + 1 then gfx.sprite(icons, 5, stop.x - 8, stop.y - 12) end
    if number == app.number then cast.draw_wick(hero.new({ x = stop.x - 11, y = stop.y + 3 })) end
  end
  local sums, record = progress.sums(), progress.record(app.number)
  gfx.sprite(icons, 1, 2, 1)
  ui.text(sums.caught .. "/" .. sums.total, 19, 3, 3, "left", 24)

  ui.panel(6, 168, 244, 35, style.COLORS)
  ui.text(app.number .. ". " .. translate.name(levels[app.number].id), 13, 172, 14)
  for i = 1, record.total do
    gfx.sprite(icons, i <= record.caught and 1 or 2, 228 - (record.total - i) * 12, 170)
  end
  local best = record.best and timer.clock(record.best, true) or "-:--"
  ui.text(translate.text("Best {1}", best), 13, 187, 3)
  ui.text(translate.text("Par {1}", timer.clock(record.par)), 226, 187, 31, "right")
  gfx.sprite(icons, record.best and record.best <= record.par and 6 or 7, 228, 185)
  toolbar.draw(TOOLS, style.COLORS)
end

return chart
