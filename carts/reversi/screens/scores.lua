-- The "High scores" page: the widest wins over each computer player.

local menu = require("cartwheel.menu")
local page = require("cartwheel.page")
local theme = require("view.theme")

local TABLE = { style = theme.STYLE, format = function(lead) return "+" .. lead end }

local chooser = menu.new({
  {
    id = "level",
    label = "Against",
    choices = { "easy", "medium", "hard" },
  },
  { id = "preset", label = "Game", choices = { "default" } },
}, { sounds = theme.SOUNDS, style = theme.STYLE })

local high_scores = {}

function high_scores.enter()
  -- Looking at another table must not change the rules, so these are plain choices.
  local preset = menu.item(chooser, "preset")
  preset.choices, preset.value = sys.presets(), sys.preset()
  menu.item(chooser, "level").value = rules.opponent ~= "human" and rules.opponent or nil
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
  local which = { mode = menu.value(chooser, "level"), preset = menu.value(chooser, "preset") }
  gfx.blit(theme.WALL, 0, 0)
  page.scores(chooser, scores.top(which), TABLE)
end

return high_scores
