-- The player's colours, background and handling. Each is a rule, so the console remembers it.
local backdrop = require("view.backdrop")
local look = require("view.look")
local menu = require("cartwheel.menu")
local notice = require("view.notice")
local page = require("view.page")
local ui = require("cartwheel.ui")

local options = {}

local HINTS = { { "b", "Back" } }
local TIP = { align = "center", wrap = 220 }
local LONGEST_NAME = 14

local DEFAULTS = {
  block_colour = "auto",
  well_colour = "auto",
  background = "auto",
  auto_shift_delay_ms = 150,
  auto_shift_rate_ms = 33,
  soft_drop_factor = 20,
}

---@param label string
---@param rule string
---@param choices cartwheel.Choice[]
---@return cartwheel.MenuItem
local function choice(label, rule, choices)
  return { id = rule, label = label, rule = rule, choices = choices, names = { [0] = "Instant" } }
end

local picture_item = { id = "picture", label = "My picture", choices = {}, names = {} }

-- stylua: ignore
local list = menu.new({
  { id = "done", label = "Done" },
  choice("Blocks", "block_colour",
    { "auto", "rainbow", "red", "orange", "yellow", "green", "cyan", "blue", "purple", "grey" }),
  choice("Well", "well_colour", { "auto", "black", "navy", "plum", "forest", "white" }),
  choice("Background", "background",
    { "auto", "harbour", "peaks", "dunes", "reef", "orbit", "plain" }),
  picture_item,
  choice("DAS (ms)", "auto_shift_delay_ms", { 50, 67, 83, 100, 117, 133, 150, 167, 200, 267 }),
  choice("ARR (ms)", "auto_shift_rate_ms", { 0, 8, 17, 33, 50, 67, 83, 100 }),
  choice("Soft drop", "soft_drop_factor", { 5, 10, 20, 30, 40, 0 }),
  choice("IHS, IRS", "initial_moves", { true, false }),
  { id = "defaults", label = "Restore defaults" },
}, { y = 28, width = 200, row = 12, sounds = look.MENU_SOUNDS, style = look.STYLE })

local TIPS = {
  auto_shift_delay_ms = "How long left or right is held before it repeats.",
  auto_shift_rate_ms = "The time between repeats.",
  soft_drop_factor = "How many times faster a soft drop falls.",
  initial_moves = "Keep hold or a turn down, and it acts as the next piece enters.",
  background = "Auto changes with the level, and in danger.",
}
local PICTURE_TIP = "Drop a PNG, JPEG or BMP on the window to make it the background."

---@type Match?
local paused = nil
-- The background was changed, and the cursor has not moved since.
local peeking = false

---@param name string
---@return string
local function shorten(name)
  local cut = utf8.len(name) and utf8.offset(name, LONGEST_NAME)
  return cut and cut < #name and name:sub(1, cut - 1) .. ".." or name
end

-- The first choice, "", is no picture.
local function list_pictures()
  picture_item.choices, picture_item.names = { "" }, { [""] = "None" }
  for _, name in ipairs(sys.pictures()) do
    table.insert(picture_item.choices, name)
    picture_item.names[name] = shorten(name)
  end
  picture_item.value = rules.background == "own" and backdrop.picture() or ""
end

---@param match? Match the one to go back to
function options.open(match)
  paused, peeking = match, false
  menu.open(list)
  list_pictures()
end

---@return string? screen
---@return any argument
function options.update()
  local cursor = list.cursor
  local picked, changed = menu.update(list)
  peeking = changed == "background"
    or changed == "picture" and #picture_item.choices > 1
    or peeking and list.cursor == cursor
  if changed == "picture" and picture_item.value ~= "" then
    backdrop.choose(picture_item.value)
  elseif changed == "picture" and rules.background == "own" then
    sys.set_rule("background", "auto")
  elseif picked == "defaults" then
    for rule, value in pairs(DEFAULTS) do
      sys.set_rule(rule, value)
    end
    sys.set_rule("initial_moves", sys.preset() ~= "classic")
    notice.show(sys.translate("Defaults restored"))
  end
  if picked == "defaults" or changed == "background" or sys.dropped_picture() then
    list_pictures()
  end
  if peeking and (picked or ui.went_back()) then
    peeking = false
  elseif picked == "done" or ui.went_back() then
    return paused and "play" or "title", paused
  end
end

---Only the chosen row, so that the whole background can be seen.
local function draw_peek()
  gfx.clip(0, list.y + (list.cursor - 1) * list.row, gfx.WIDTH, list.row)
  menu.draw(list)
  gfx.clip()
  page.hints(HINTS)
end

function options.draw()
  if peeking then return draw_peek() end
  page.draw("Options", HINTS)
  menu.draw(list)
  page.pieces(149)
  gfx.text(sys.translate(TIPS[list.items[list.cursor].id] or PICTURE_TIP), 128, 175, 27, TIP)
end

return options
