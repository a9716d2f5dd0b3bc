-- A cart made of the SDK's board-game modules, for the tests beside it.

local cursor = require("cartwheel.cursor")
local dialog = require("cartwheel.dialog")
local menu = require("cartwheel.menu")
local screens = require("cartwheel.screens")
local think = require("cartwheel.think")
local toolbar = require("cartwheel.toolbar")

local AREA = { x = 20, y = 10, cell = 30, cell_height = 20, columns = 3, rows = 4 }
local TOOLS = {
  { "l", "Hidden", id = "hidden", hidden = true },
  { "a", "Take the whole row of pieces" },
  { "b", "Undo", id = "undo" },
  { "x", "Sum", id = "sum" },
  { "y", "End", id = "end" },
}

local pointer, events, thought = cursor.new(), {}, nil
local panel = dialog.new(
  { { id = "again", label = "Again" }, { id = "other", label = "Other" } },
  { guard = true, delay = 40, cancel = "cancel" }
)

local function sum(count)
  local total = 0
  for i = 1, count do
    total = total + i
    think.spend()
  end
  return total
end

local play, result = {}, {}

function play.update()
  local tool = toolbar.update(TOOLS)
  events[#events + 1] = tool or cursor.update(pointer, AREA)
  if tool == "sum" then thought = think.start(sum, 95) end
  if thought then think.update(thought, 10) end
  if input.pressed("r") then return "nowhere" end
  return tool == "end" and "result" or nil
end

function play.draw()
  gfx.clear(0)
  toolbar.draw(TOOLS)
end

function result.enter() menu.open(panel) end

function result.update()
  local picked, arrived = dialog.update(panel)
  events[#events + 1] = arrived and "arrived" or nil
  events[#events + 1] = picked
  return picked and "play"
end

function result.draw() dialog.draw(panel, "Done", 20) end

local flow = screens.new({ play = play, result = result }, "play")

function _update() screens.update(flow) end

function _draw() screens.draw(flow) end

function _inspect()
  return {
    events = table.concat(events, " "),
    cell = pointer.column .. "," .. pointer.row,
    answer = thought and thought.answer,
  }
end
