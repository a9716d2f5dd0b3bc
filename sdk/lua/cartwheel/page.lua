-- The pages behind a title menu: how to play, and high scores.

local menu = require("cartwheel.menu")
local toolbar = require("cartwheel.toolbar")
local ui = require("cartwheel.ui")

local BACK = { { "b", "Back", id = "back" } }
local HELP_WIDTH, SCORES_WIDTH, MARGIN = 244, 176, 6

-- Filled in for each call, so that drawing makes no garbage.
local wrapped = {}

---@param height number
---@return number top of a page that is centred above the toolbar
local function top_of(height) return (gfx.HEIGHT - toolbar.HEIGHT - height) // 2 end

local page = {}

---The height of a page's heading, in pixels.
page.HEADING = 19

---A panel under a heading.
---@param heading string already translated
---@param x number
---@param y number
---@param w number
---@param h number
---@param style? cartwheel.Style
function page.frame(heading, x, y, w, h, style)
  ui.panel(x, y, w, h, style)
  ui.plate(x, y, w, page.HEADING, ui.color(style, "border"))
  ui.plate(x + 2, y + 2, w - 4, page.HEADING - 4, ui.color(style, "shadow"))
  ui.text(heading, x + w // 2, y + 3, ui.color(style, "accent"), "center")
end

---Whether the player asked to leave a page: by `a`, Enter, `b`, Esc or a click.
---@return boolean
function page.dismissed() return ui.went_back() or ui.confirmed() or input.pressed("mouse_left") end

---"How to play": paragraphs, each beside its cell of a sprite sheet.
---@param pictures gfx.Image
---@param paragraphs string[] already translated; they are wrapped to fit
---@param style? cartwheel.Style
function page.help(pictures, paragraphs, style)
  local left, indent = (gfx.WIDTH - HELP_WIDTH) // 2, pictures.cell_width + 2 * MARGIN
  wrapped.wrap = HELP_WIDTH - indent - MARGIN
  local row = pictures.cell_height
  for _, text in ipairs(paragraphs) do
    row = math.max(row, (select(2, gfx.text_size(text, wrapped))))
  end
  local height = page.HEADING + #paragraphs * (row + MARGIN) + MARGIN
  local y = top_of(height)
  page.frame(sys.translate("How to play"), left, y, HELP_WIDTH, height, style)
  y = y + page.HEADING + MARGIN
  for i, text in ipairs(paragraphs) do
    local _, tall = gfx.text_size(text, wrapped)
    gfx.sprite(pictures, i, left + MARGIN, y + (row - pictures.cell_height) // 2)
    gfx.text(text, left + indent, y + (row - tall) // 2, ui.color(style, "text"), wrapped)
    y = y + row + MARGIN
  end
  toolbar.draw(BACK, style)
end

---"High scores": a menu of choices, which this puts in place, over the table that they select.
---@param chooser cartwheel.Menu
---@param entries { name: string, value: number, marked: boolean }[] from `scores.top()`
---@param options? cartwheel.ScoreOptions
function page.scores(chooser, entries, options)
  local left, style = (gfx.WIDTH - SCORES_WIDTH) // 2, chooser.style
  local height = page.HEADING + menu.height(chooser) + 5 * ui.ROW + 3 * MARGIN
  local top, inner = top_of(height), SCORES_WIDTH - 2 * MARGIN
  page.frame(sys.translate("High scores"), left, top, SCORES_WIDTH, height, style)
  chooser.x, chooser.y, chooser.width = gfx.WIDTH // 2, top + page.HEADING + MARGIN, inner
  menu.draw(chooser)
  ui.scores(entries, left + MARGIN, chooser.y + menu.height(chooser) + MARGIN, inner, options)
  toolbar.draw(BACK, style)
end

return page
