-- The "How to play" page. It describes the rules as they stand now.

local icons = require("view.icons")
local page = require("screens.page")
local toolbar = require("cartwheel.toolbar")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

local TOP, LEFT, ROW = 10, 18, 16

---The page's lines, each an icon's name and its text.
---@return { icon: string, text: string }[]
local function lines_now()
  local lines = {}
  local function add(icon, text, ...)
    table.insert(lines, { icon = icon, text = translate.text(text, ...) })
  end
  add("arrows", "Steer with the arrows, WASD or a pad.")
  add("target", "Or click or tap where you want to go.")
  add("apple", "Eat to grow. Each food scores {1}.", rules.food_points)
  if rules.walls then
    add("wall", "Stay off the walls and your own tail.")
  else
    add("wall", "Edges wrap round. Mind your tail.")
  end
  if rules.speedup_ms > 0 then add("star", "You speed up every {1} foods.", rules.level_foods) end
  if rules.boost then add("bolt", "Hold the way you are going to boost.") end
  add("crown", rules.win_at_fastest and "Reach top speed to win." or "Fill the board to win.")
  add("head", "Two players: WASD against arrows.")
  add("rainbow", "{1} switches the snake's colours.", input.label("x"))
  add("clock", "Hold {1} for a new game.", input.label("y"))
  return lines
end

local help = {}

---@return string?
function help.update()
  if page.dismissed() then return "title" end
end

function help.draw()
  local lines = lines_now()
  page.draw("How to play", TOP, 236, 26 + #lines * ROW)
  for i, line in ipairs(lines) do
    local y = TOP + 24 + (i - 1) * ROW
    icons.draw(line.icon, LEFT, y)
    ui.text(line.text, LEFT + 17, y, 3)
  end
  toolbar.draw(page.BACK)
end

return help
