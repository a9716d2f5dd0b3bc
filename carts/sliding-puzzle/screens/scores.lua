-- The "High scores" page: the quickest and the shortest solutions of each puzzle.

local menu = require("cartwheel.menu")
local page = require("cartwheel.page")
local theme = require("view.theme")

local chooser = menu.new({
  { id = "preset", label = "Puzzle", choices = { "default" } },
  { id = "mode", label = "Rank by", choices = { "time", "moves" } },
}, { sounds = theme.SOUNDS, style = theme.STYLE })

local high_scores = {}

function high_scores.enter()
  -- Looking at another table must not change the rules, so these are plain choices.
  local preset = menu.item(chooser, "preset")
  preset.choices, preset.value = sys.presets(), sys.preset()
  menu.item(chooser, "mode").value = rules.rank_by
  menu.open(chooser)
end

---@return string?
function high_scores.update()
  local _, changed = menu.update(chooser)
  if changed or not page.dismissed() then return nil end
  audio.play("undo")
  return "title"
end

function high_scores.draw()
  local mode = menu.value(chooser, "mode")
  local entries = scores.top({ mode = mode, preset = menu.value(chooser, "preset") })
  theme.backdrop()
  page.scores(chooser, entries, { format = theme.score_format(mode), style = theme.STYLE })
end

return high_scores
