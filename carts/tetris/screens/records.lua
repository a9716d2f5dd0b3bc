-- The score tables, by mode and preset.
local look = require("view.look")
local menu = require("cartwheel.menu")
local modes = require("logic.modes")
local page = require("view.page")
local ui = require("cartwheel.ui")

local records = {}

local HINTS = { { "b", "Back" } }

local mode_item = { id = "mode", label = "Mode", choices = {}, names = {} }
for _, mode in ipairs(modes.ALL) do
  if mode.record then table.insert(mode_item.choices, mode.id) end
  mode_item.names[mode.id] = mode.name
end
local preset_item = { id = "preset", label = "Rules", choices = {} }

local list = menu.new(
  { mode_item, preset_item, { id = "title", label = "Back" } },
  { y = 40, width = 148, sounds = look.MENU_SOUNDS, style = look.STYLE }
)
local entries = {}

local function fetch()
  local contest = { mode = mode_item.value, preset = preset_item.value }
  entries = scores.top(contest)
end

function records.open()
  mode_item.value = modes.get(rules.mode).record and rules.mode or mode_item.choices[1]
  preset_item.choices, preset_item.value = sys.presets(), sys.preset()
  menu.open(list)
  fetch()
end

---@return string? screen
function records.update()
  local picked, changed = menu.update(list)
  if changed then fetch() end
  return ui.went_back() and "title" or picked
end

function records.draw()
  page.draw("High scores", HINTS)
  menu.draw(list)
  gfx.rect_fill(54, 92, 148, 1, 25)
  page.scores(modes.get(mode_item.value --[[@as string]]), entries, 102)
  ui.text(sys.translate("* rewound, or with changed rules"), 128, 180, 2, "center")
end

return records
