-- The colours that the theme and the player's choices give.
local shapes = require("logic.shapes")

---@class WellColours
---@field fill integer
---@field grid integer
---@field flash integer stands out against the fill
---@field pale boolean?

local look = {}

---The first palette entry of each four-step ramp.
look.RAMPS =
  { grey = 0, red = 4, orange = 8, yellow = 12, green = 16, cyan = 20, blue = 24, purple = 28 }

local RAINBOW =
  { I = "cyan", O = "yellow", T = "purple", S = "green", Z = "red", J = "blue", L = "orange" }

local THEMES = {
  night = { block_colour = "rainbow", well_colour = "black", background = "harbour" },
  day = { block_colour = "blue", well_colour = "white", background = "peaks" },
}

---@type table<string, WellColours>
local WELLS = {
  black = { fill = gfx.color(0x0d0b1e), grid = gfx.color(0x1c1a36), flash = 3 },
  navy = { fill = 24, grid = gfx.color(0x232552), flash = 3 },
  plum = { fill = gfx.color(0x26122f), grid = gfx.color(0x381f47), flash = 3 },
  forest = { fill = gfx.color(0x0e2624), grid = 16, flash = 3 },
  white = { fill = 3, grid = gfx.color(0xe4e2e6), flash = 14, pale = true },
}

---Panels and menus.
---@type cartwheel.Style
look.STYLE = { fill = WELLS.black.fill, border = 25 }

look.MENU_SOUNDS = { move = "menu_move", change = "menu_change", pick = "menu_pick" }

---@param rule "block_colour"|"well_colour"
---@return string choice the theme's, if the player left it on "auto"
function look.choice(rule)
  local choice = rules[rule]
  return choice == "auto" and THEMES[rules.theme][rule] or choice
end

---@return string background the theme's own
function look.theme_background() return THEMES[rules.theme].background end

---@return WellColours
function look.well() return WELLS[look.choice("well_colour")] end

---@param letter string from a board's rows
---@param choice? string the block colour, from a caller that draws many
---@return integer ramp
function look.ramp(letter, choice)
  choice = choice or look.choice("block_colour")
  if letter == "G" then return look.RAMPS.grey end
  -- A piece of your own gets one of the seven colours, by its letter.
  return look.RAMPS[choice] or look.RAMPS[RAINBOW[letter]] or 4 + letter:byte() % 7 * 4
end

---@param kind string
---@return integer ramp
function look.piece_ramp(kind) return look.ramp(shapes.letter(kind)) end

return look
