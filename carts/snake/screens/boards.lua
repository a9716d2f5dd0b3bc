-- The campaign's board picker: a row for each world, and beside it the chosen board and its stars.

local cursor = require("cartwheel.cursor")
local field = require("view.field")
local header = require("view.header")
local icons = require("view.icons")
local looks = require("view.looks")
local minimap = require("view.minimap")
local music = require("view.music")
local progress = require("progress")
local summary = require("view.summary")
local toolbar = require("cartwheel.toolbar")
local ui = require("cartwheel.ui")
local worlds = require("boards.worlds")

local TOOLS = {
  { "a", "Play", id = "play" },
  { "x", "High scores", id = "scores" },
  { "b", "Back", id = "back" },
}
local GRID_WIDTH, GRID_HEIGHT, PANEL_LEFT, PANEL_WIDTH = 140, 180, 146, 106

local pointer = cursor.new()

---The grid shrinks to fit however many worlds and boards there are.
---@return cartwheel.BoardArea
local function grid()
  local columns = 1
  for _, world in ipairs(worlds) do
    columns = math.max(columns, #world.boards)
  end
  local width, height = GRID_WIDTH // columns, GRID_HEIGHT // #worlds
  return { x = 3, y = 23, cell = width, cell_height = height, columns = columns, rows = #worlds }
end

---@param records snake.Record[]
---@return snake.Record? record nil past the end of a short row
---@return integer? index
local function pointed(records)
  for index, record in ipairs(records) do
    if record.world == pointer.row and record.number == pointer.column then return record, index end
  end
end

---@param area cartwheel.BoardArea
---@param record snake.Record
---@param index integer
local function draw_tile(area, record, index)
  local look = looks.named(worlds[record.world].look)
  local x, y = cursor.corner(area, record.number, record.world)
  local w, h, middle = area.cell - 2, area.cell_height - 3, x + area.cell // 2
  ui.plate(x + 1, y + 1, w, h, record.open and look.wall[3] or look.beyond[4])
  ui.plate(x + 2, y + 2, w - 2, h - 2, record.open and look.ground[3] or look.beyond[2])
  if not record.open then return icons.draw("lock", middle - 6, y + h // 2 - 5) end
  ui.text(index, middle, y + h // 2 - 11, 3, "center", 24)
  gfx.rect_fill(x + 2, y + h - 10, w - 2, 10, 24)
  icons.stars(record.stars, 3, middle - 1, y + h - 11)
end

---@param record snake.Record
local function draw_details(record)
  local world, middle = worlds[record.world], PANEL_LEFT + PANEL_WIDTH // 2
  ui.text(sys.translate(world.name), middle, 28, 27, "center")
  ui.text(sys.translate(record.design.name), middle, 42, 14, "center")
  minimap.draw(record.design, looks.named(world.look), middle, 60)
  if record.open then return summary.draw_goals(record, PANEL_LEFT + 4, 136) end
  local options = { align = "center", wrap = PANEL_WIDTH - 8 }
  gfx.text(sys.translate("Clear more boards to open this one."), middle, 146, 27, options)
end

local boards = {}

---@param app snake.App
function boards.enter(app)
  local records = progress.read()
  -- From the title, start at the first board that is left to clear.
  for index = app.game and 0 or #records, 1, -1 do
    if not records[index].cleared then app.board = index end
  end
  local record = records[math.min(app.board, #records)]
  app.game, pointer = nil, cursor.new(record.number, record.world)
  sys.menu()
  music.play("title", 20)
end

---@param app snake.App
---@return string?
function boards.update(app)
  local tool, event = toolbar.update(TOOLS), cursor.update(pointer, grid())
  if tool == "back" or ui.went_back() then return "title" end
  if event == "moved" then audio.play("move") end
  local is_picked = event == "picked" or tool == "play"
  if not is_picked and tool ~= "scores" then return nil end
  local record, index = pointed((progress.read()))
  if not (record and index and record.open) then return audio.play("miss") end
  if not is_picked then return scores.show(record.design.name) end
  audio.play("pick")
  app.mode, app.players, app.board = "campaign", 1, index
  return "play"
end

function boards.draw()
  local records, stars = progress.read()
  local area, record = grid(), pointed(records)
  local look = looks.named(worlds[math.min(pointer.row, #worlds)].look)
  field.draw_beyond(look)
  header.draw_strip()
  ui.text(sys.translate("Campaign"), 6, 3, 14)
  icons.draw("star", 200, 3)
  ui.text(stars .. "/" .. 3 * #records, 250, 3, 3, "right")
  for index, each in ipairs(records) do
    draw_tile(area, each, index)
  end
  local x, y = cursor.corner(area, pointer.column, pointer.row)
  cursor.draw(x, y, area.cell, area.cell_height - 1)
  ui.panel(PANEL_LEFT, 24, PANEL_WIDTH, GRID_HEIGHT - 3)
  if record then draw_details(record) end
  toolbar.draw(TOOLS)
end

return boards
