-- The "High scores" page: the top five of each preset.

local menu = require("cartwheel.menu")
local page = require("screens.page")
local ui = require("cartwheel.ui")

local HINTS = { { "b", "Back" } }

local chooser = menu.new({
  { id = "preset", label = "Game", choices = { "default" } },
  { id = "table", label = "Table", choices = { "points", page.WINS } },
}, { y = 62, width = 168, sounds = page.SOUNDS })

local high_scores = {}

function high_scores.enter()
  -- Looking at another preset's table must not change the rules, so this is a plain choice.
  local item = menu.item(chooser, "preset")
  item.choices, item.value = sys.presets(), sys.preset()
end

---@return string?
function high_scores.update()
  local _, changed = menu.update(chooser)
  if not changed and page.dismissed() then return "title" end
end

function high_scores.draw()
  page.draw("High scores", 40, 180, 122)
  menu.draw(chooser)
  local mode = menu.value(chooser, "table") == page.WINS and page.WINS or nil
  local entries = scores.top({ mode = mode, preset = menu.value(chooser, "preset") })
  ui.scores(entries, 54, 95, 148, { format = mode and page.time })
  page.hints(HINTS)
end

return high_scores
