---Draws the "How to play" and "High scores" pages that a title menu leads to. The pages translate
---`How to play`, `High scores` and `Back` themselves. Translate your own headings and paragraphs
---before you pass them in.
---
---```lua
---local page = require("cartwheel.page")
---
---local HELP = { "This is you.", "Run with the arrows.", "Collect coins." }
---local sheet = gfx.image("sprites.png", { cell = 16 })
---local is_open = true
---
---function _update()
---  if page.dismissed() then is_open = not is_open end
---end
---
---function _draw()
---  gfx.clear(17)
---  gfx.text("Z opens and closes the page", 8, 8, 3)
---  if is_open then page.help(sheet, HELP) end
---end
---```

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

---The height of a page's heading: 19 pixels.
page.HEADING = 19

---Draws a panel with a heading across its top, for a page of your own.
---@param heading string The heading, which you have already translated.
---@param x number Its left edge.
---@param y number Its top edge.
---@param w number Its width in pixels.
---@param h number Its height in pixels, including the heading.
---@param style? cartwheel.Style The colours. Default: `ui.STYLE`.
function page.frame(heading, x, y, w, h, style)
  ui.panel(x, y, w, h, style)
  ui.plate(x, y, w, page.HEADING, ui.color(style, "border"))
  ui.plate(x + 2, y + 2, w - 4, page.HEADING - 4, ui.color(style, "shadow"))
  ui.text(heading, x + w // 2, y + 3, ui.color(style, "accent"), "center")
end

---Returns whether the player asked to leave a page in this frame. While you call it, Esc does not
---pause the game.
---@return boolean dismissed True for `a`, Enter, `b`, Esc, or a left or right click.
function page.dismissed() return ui.went_back() or ui.confirmed() or input.pressed("mouse_left") end

---Draws the "How to play" page. Each paragraph is wrapped to fit beside a picture.
---@param pictures gfx.Image A sprite sheet. Cell 1 goes with the first paragraph, and so on.
---@param paragraphs string[] The paragraphs, which you have already translated.
---@param style? cartwheel.Style The colours. Default: `ui.STYLE`.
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

---Draws the "High scores" page: a menu of choices, above the score table that they select. The page
---puts the menu in place and draws it, and you update it.
---
---```lua
---local menu = require("cartwheel.menu")
---local page = require("cartwheel.page")
---
---local chooser = menu.new({ { id = "preset", label = "Rules", preset = true } })
---
---function _update() menu.update(chooser) end
---
---function _draw()
---  gfx.clear(17)
---  page.scores(chooser, scores.top())
---end
---```
---@param chooser cartwheel.Menu A menu of choices, such as the mode or the preset.
---@param entries { name: string, value: number, marked: boolean }[] From `scores.top`.
---@param options? cartwheel.ScoreOptions As for `ui.scores`.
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
