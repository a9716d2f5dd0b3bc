-- The "High scores" page: the top five of each preset.

local menu = require("cartwheel.menu")
local page = require("screens.page")
local ui = require("cartwheel.ui")

local HINTS = { { "b", "Back" } }

local chooser = menu.new({
  { id = "preset", label = "Game", choices = { "default" }, names = page.PRESET_NAMES },
}, { y = 62, width = 148, sounds = page.SOUNDS })

local entries = {}

local function read_entries() entries = scores.top({ preset = menu.value(chooser, "preset") }) end

local high_scores = {}

function high_scores.enter()
  -- Looking at another preset's table must not change the rules, so this is a plain choice.
  local item = menu.item(chooser, "preset")
  item.choices, item.value = sys.presets(), sys.preset()
  read_entries()
end

---@return string?
function high_scores.update()
  local _, changed = menu.update(chooser)
  if changed then
    read_entries()
  elseif page.dismissed() then
    return "title"
  end
end

function high_scores.draw()
  page.draw("High scores", 40, 160, 108)
  menu.draw(chooser)
  ui.scores(entries, 54, 81, 148)
  page.hints(HINTS)
end

return high_scores
