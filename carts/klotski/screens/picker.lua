-- "All layouts": every layout with its stars, and a look at the one under the cursor.

local cursor = require("cartwheel.cursor")
local layouts = require("logic.layouts")
local page = require("cartwheel.page")
local pieces = require("view.pieces")
local play = require("screens.play")
local progress = require("logic.progress")
local theme = require("view.theme")
local toolbar = require("cartwheel.toolbar")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

local TOOLS = { { "a", "Play" }, { "b", "Back", id = "title" } }
local COLUMNS, MIDDLE = 6, 212
local GRID = { x = 10, y = 27, cell = 27, cell_height = 24, columns = COLUMNS, rows = 7 }
local WRAPPED = { align = "center", wrap = 58 }

local pointer = cursor.new()

---@param number integer
---@return integer column
---@return integer row
local function place_of(number) return (number - 1) % COLUMNS + 1, (number - 1) // COLUMNS + 1 end

---@param app klotski.App
---@param layout klotski.Layout
local function draw_details(app, layout)
  local best, dim = progress.fewest(app.progress, layout), theme.STYLE.dim
  local name = sys.translate(layout.name)
  gfx.text(name, MIDDLE, 40 - select(2, gfx.text_size(name, WRAPPED)) // 2, 3, WRAPPED)
  pieces.preview(layout, MIDDLE - 31, 58, 15)
  ui.text(translate.text("Par {1}", layout.par), MIDDLE, 142, dim, "center")
  if best then ui.text(translate.text("Best {1}", best), MIDDLE, 155, dim, "center") end
  if app.progress.unfinished[layout.board] then
    ui.text(sys.translate("Unfinished"), MIDDLE, 176, 23, "center")
  end
end

local picker = {}

---@param app klotski.App
function picker.enter(app)
  app.game, pointer = nil, cursor.new(place_of(app.number))
end

---@param app klotski.App
---@return string?
function picker.update(app)
  audio.music("title")
  if toolbar.update(TOOLS) then
    audio.play("undo")
    return "title"
  end
  local event = cursor.update(pointer, GRID)
  local number = (pointer.row - 1) * COLUMNS + pointer.column
  if not layouts[number] then
    pointer.column, pointer.row = place_of(#layouts)
    number, event = #layouts, nil
  end
  if number ~= app.number then audio.play("tick") end
  app.number = number
  return event == "picked" and play.begin(app) or nil
end

---@param app klotski.App
function picker.draw(app)
  local total = 0
  for _, layout in ipairs(layouts) do
    total = total + progress.earned(app.progress, layout, rules.two_star_percent)
  end
  theme.backdrop()
  page.frame(translate.text("{1} of {2} stars", total, 3 * #layouts), 4, 3, 247, 197, theme.STYLE)
  for number, layout in ipairs(layouts) do
    local x, y = cursor.corner(GRID, place_of(number))
    local stars = progress.earned(app.progress, layout, rules.two_star_percent)
    ui.plate(x + 1, y + 1, 25, 22, stars > 0 and theme.LACQUER or theme.INK)
    ui.text(number, x + 14, y + 2, 3, "center")
    theme.stars(stars, x + 13, y + 14, true)
  end
  local x, y = cursor.corner(GRID, pointer.column, pointer.row)
  cursor.draw(x, y, GRID.cell, GRID.cell_height, theme.STYLE)
  draw_details(app, layouts[app.number] or layouts[1])
  toolbar.draw(TOOLS, theme.STYLE)
end

return picker
