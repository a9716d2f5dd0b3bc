-- What every game's screens repeat: panels, button hints, score tables and confirming.
-- Labels are given in English and translated here.

---Colours for `ui` and `menu`. Any that are left out come from `ui.STYLE`.
---@class cartwheel.Style
---@field text? integer
---@field dim? integer text that matters less
---@field accent? integer the chosen row's bar, and key caps
---@field on_accent? integer text on the accent
---@field fill? integer a panel's inside
---@field border? integer a panel's edge
---@field shadow? integer under a panel
---@field outline? integer around text, for busy backdrops; none by default

---@class cartwheel.Hint
---@field [1] string|string[] a button, a console key such as "pause", several, or any other text
---@field [2] string what it does
---@field player? integer

---@class cartwheel.ScoreOptions
---@field highlight? integer the rank to mark, as `scores.submit` returned it
---@field format? fun(value: number): string
---@field style? cartwheel.Style

local BUTTONS = { up = true, down = true, left = true, right = true }
for name in ("a b x y l r"):gmatch("%a") do
  BUTTONS[name] = true
end
local CONSOLE_KEYS = { confirm = true, pause = true, rewind = true, rules = true }
local PLAYERS = 4
local SCORE_ROWS = 5
local HINT_GAP = 8
local NO_OPTIONS = {}

-- Filled in for each call, so that drawing text makes no garbage.
local text_options = {}

---@param key string
---@param player? integer
---@return string
local function label_of(key, player)
  if CONSOLE_KEYS[key] then return input.console_label(key) or "" end
  return BUTTONS[key] and input.label(key, player or 1) or sys.translate(key)
end

---@param hint cartwheel.Hint
---@return string
local function key_of(hint)
  local keys = hint[1]
  if type(keys) ~= "table" then return label_of(keys, hint.player) end
  local labels = {}
  for i, key in ipairs(keys) do
    labels[i] = label_of(key, hint.player)
  end
  return table.concat(labels, " ")
end

---@param ask fun(button: string, player: integer): boolean
---@param button string
---@return boolean
local function anyone(ask, button)
  for player = 1, PLAYERS do
    if ask(button, player) then return true end
  end
  return false
end

local ui = {}

---The height of a row of text, in pixels.
ui.ROW = 12

---How many frames a result screen ignores input for: half a second.
ui.GUARD_FRAMES = 30

---The keys that confirm whichever button the cart gave them to. A cart may add to them.
ui.CONFIRM_KEYS = { "enter" }

---@type cartwheel.Style
ui.STYLE = { text = 3, dim = 27, accent = 14, on_accent = 24, fill = 24, border = 25, shadow = 0 }

---@param style? cartwheel.Style
---@param role "text"|"dim"|"accent"|"on_accent"|"fill"|"border"|"shadow"
---@return integer
function ui.color(style, role) return style and style[role] or ui.STYLE[role] end

---Whether any player pressed a button this frame.
---@param button string
---@return boolean
function ui.pressed(button) return anyone(input.pressed, button) end

---Whether any player pressed a button, or has held it until it repeats.
---@param button string
---@return boolean
function ui.repeated(button) return anyone(input.repeated, button) end

---Whether anyone pressed `a` or Enter, whichever button the cart gave that key to.
---@return boolean
function ui.confirmed()
  for _, key in ipairs(ui.CONFIRM_KEYS) do
    if input.key_pressed(key) then return true end
  end
  return ui.pressed("a")
end

---Whether anyone pressed `b` or the right mouse button.
---@return boolean
function ui.cancelled() return ui.pressed("b") or input.pressed("mouse_right") end

---The same, or Esc: for a page that the player can leave.
---Esc does not pause while this is being asked.
---@return boolean
function ui.went_back()
  input.use_escape()
  return ui.cancelled() or input.key_pressed("escape")
end

---Whether a result screen may take input yet, so that a late move does not dismiss it.
---@param age integer frames since it appeared
---@return boolean
function ui.ready(age) return age > ui.GUARD_FRAMES end

---`gfx.text` with no table to make. It does not translate.
---@param text string|number
---@param x number
---@param y number
---@param color integer
---@param align? "left"|"center"|"right"
---@param outline? integer
function ui.text(text, x, y, color, align, outline)
  text_options.align, text_options.outline = align, outline
  gfx.text(text, x, y, color, text_options)
end

---A filled rectangle with its corners rounded off.
---@param x number
---@param y number
---@param w number
---@param h number
---@param color integer
function ui.plate(x, y, w, h, color)
  gfx.rect_fill(x + 1, y, w - 2, 1, color)
  gfx.rect_fill(x, y + 1, w, h - 2, color)
  gfx.rect_fill(x + 1, y + h - 1, w - 2, 1, color)
end

---A bordered panel. Its shadow falls two pixels outside it.
---@param x number
---@param y number
---@param w number
---@param h number
---@param style? cartwheel.Style
function ui.panel(x, y, w, h, style)
  ui.plate(x + 2, y + 2, w, h, ui.color(style, "shadow"))
  ui.plate(x, y, w, h, ui.color(style, "border"))
  ui.plate(x + 1, y + 1, w - 2, h - 2, ui.color(style, "fill"))
end

---A key cap, one row high.
---@param label string
---@param x number its left edge
---@param y number
---@param style? cartwheel.Style
---@return integer width
function ui.key(label, x, y, style)
  local width = gfx.text_size(label) + 6
  ui.plate(x, y + 1, width, ui.ROW, ui.color(style, "shadow"))
  ui.plate(x, y, width, ui.ROW, ui.color(style, "dim"))
  ui.text(label, x + 3, y, ui.color(style, "fill"))
  return width
end

---Whether the player has a hint's key.
---A pad has none for the rules, and a game may leave out rewind.
---@param hint cartwheel.Hint
---@return boolean
function ui.has_key(hint) return key_of(hint) ~= "" end

---@param hint cartwheel.Hint
---@return integer pixels
function ui.hint_width(hint)
  return gfx.text_size(key_of(hint)) + 9 + gfx.text_size(sys.translate(hint[2]))
end

---A key cap, showing the key or pad button that the player really has, and what it does.
---@param hint cartwheel.Hint
---@param x number its left edge
---@param y number
---@param style? cartwheel.Style
function ui.hint(hint, x, y, style)
  x = x + ui.key(key_of(hint), x, y, style) + 3
  ui.text(sys.translate(hint[2]), x, y, ui.color(style, "text"), "left", style and style.outline)
end

---A row of hints.
---@param hints cartwheel.Hint[] such as `{ { "a", "Play" }, { "pause", "Pause" } }`
---@param x number the row's centre
---@param y number
---@param style? cartwheel.Style
function ui.hints(hints, x, y, style)
  local width = -HINT_GAP
  for _, hint in ipairs(hints) do
    if ui.has_key(hint) then width = width + ui.hint_width(hint) + HINT_GAP end
  end
  x = x - math.floor(width / 2)
  for _, hint in ipairs(hints) do
    if ui.has_key(hint) then
      ui.hint(hint, x, y, style)
      x = x + ui.hint_width(hint) + HINT_GAP
    end
  end
end

---A score table, five rows high. A marked score (rewound, or with changed rules) has a star.
---@param entries { name: string, value: number, marked: boolean }[] from `scores.top()`
---@param x number its left edge
---@param y number
---@param width number
---@param options? cartwheel.ScoreOptions
function ui.scores(entries, x, y, width, options)
  options = options or NO_OPTIONS
  for rank = 1, SCORE_ROWS do
    local entry, top = entries[rank], y + (rank - 1) * ui.ROW
    local color, dim = ui.color(options.style, "text"), ui.color(options.style, "dim")
    if rank == options.highlight then
      ui.plate(x, top, width, ui.ROW, ui.color(options.style, "accent"))
      color = ui.color(options.style, "on_accent")
      dim = color
    end
    ui.text(rank, x + 6, top, dim, "center")
    if entry then
      local value = options.format and options.format(entry.value) or entry.value
      ui.text(entry.name, x + 16, top, color)
      ui.text(value, x + width - 8, top, color, "right")
      if entry.marked then ui.text("*", x + width - 7, top, dim) end
    else
      ui.text("- - -", x + 16, top, dim)
    end
  end
end

return ui
