-- "All layouts": every layout with its stars, and a look at the one under the cursor.

local course = require("logic.course")
local cursor = require("cartwheel.cursor")
local page = require("cartwheel.page")
local pieces = require("view.pieces")
local play = require("screens.play")
local progress = require("logic.progress")
local theme = require("view.theme")
local toolbar = require("cartwheel.toolbar")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

local TOOLS =
  { { "a", "Play" }, { "x", "High scores", id = "scores" }, { "b", "Back", id = "title" } }
local COLUMNS, MIDDLE = 6, 212
local GRID = { x = 10, y = 23, cell = 27, cell_height = 22, columns = COLUMNS, rows = 8 }
local WRAPPED = { align = "center", wrap = 70 }
local LESSON_COLOR = gfx.color(0x12342c)

local pointer = cursor.new()

---The lessons have the first row to themselves.
---@param index integer
---@return integer column
---@return integer row
local function place_of(index)
  local number = course.number(index)
  if index <= course.LESSONS then return number, 1 end
  return (number - 1) % COLUMNS + 1, (number - 1) // COLUMNS + 2
end

---@param column integer
---@param row integer
---@return integer index of the layout there, or of the last one before an empty place
local function index_at(column, row)
  if row == 1 then return math.min(column, course.LESSONS) end
  return math.min(course.LESSONS + (row - 2) * COLUMNS + column, #course.LAYOUTS)
end

---@param app klotski.App
---@param layout klotski.Layout
local function draw_details(app, layout)
  local best, dim = progress.fewest(app.progress, layout), theme.STYLE.dim
  local name = sys.translate(layout.name)
  ui.text(theme.number_of(app.index), MIDDLE, 26, dim, "center")
  gfx.text(name, MIDDLE, 51 - select(2, gfx.text_size(name, WRAPPED)) // 2, 3, WRAPPED)
  pieces.preview(layout, MIDDLE - 31, 68, 15)
  ui.text(translate.text("Par {1}", layout.par), MIDDLE, 151, dim, "center")
  if best then ui.text(translate.text("Best {1}", best), MIDDLE, 164, dim, "center") end
  if app.progress.unfinished[layout.board] then
    ui.text(sys.translate("Unfinished"), MIDDLE, 181, 23, "center")
  end
end

local picker = {}

---@param app klotski.App
function picker.enter(app)
  app.game, pointer = nil, cursor.new(place_of(app.index))
end

---@param app klotski.App
---@return string?
function picker.update(app)
  audio.music("title")
  audio.tempo()
  local tool = toolbar.update(TOOLS)
  if tool == "scores" then return play.show_scores(app) end
  if tool == "title" then
    audio.play("undo")
    return "title"
  end
  local event = cursor.update(pointer, GRID)
  local index = index_at(pointer.column, pointer.row)
  local column, row = place_of(index)
  -- A click on an empty place picks nothing.
  if column ~= pointer.column or row ~= pointer.row then event = nil end
  pointer.column, pointer.row = column, row
  if index ~= app.index then audio.play("tick") end
  app.index = index
  return event == "picked" and play.begin(app) or nil
end

---@param app klotski.App
function picker.draw(app)
  local total = 0
  for _, layout in ipairs(course.LAYOUTS) do
    total = total + progress.earned(app.progress, layout, rules.two_star_percent)
  end
  theme.backdrop()
  local heading = translate.text("{1} of {2} stars", total, 3 * #course.LAYOUTS)
  page.frame(heading, 4, 2, 247, 200, theme.STYLE)
  for index, layout in ipairs(course.LAYOUTS) do
    local x, y = cursor.corner(GRID, place_of(index))
    local stars = progress.earned(app.progress, layout, rules.two_star_percent)
    local color = layout.teaching and LESSON_COLOR or stars > 0 and theme.LACQUER or theme.INK
    local label = translate.text(layout.teaching and "L{1}" or "{1}", course.number(index))
    ui.plate(x + 1, y + 1, 25, 21, color)
    ui.text(label, x + 14, y + 2, 3, "center")
    theme.stars(stars, x + 13, y + 14, true)
  end
  local x, y = cursor.corner(GRID, pointer.column, pointer.row)
  cursor.draw(x, y, GRID.cell, GRID.cell_height, theme.STYLE)
  draw_details(app, play.layout(app) --[[@as klotski.Layout]])
  toolbar.draw(TOOLS, theme.STYLE)
end

return picker
