---Draws the panels, button hints and score tables that most games need. It also tells you when any
---player confirms or cancels. Give hints their text in English, and they translate it.
---
---A style is a table of colours, such as `{ accent = 18 }`. Give only the colours that differ from
---`ui.STYLE`.
---
---```lua
---local ui = require("cartwheel.ui")
---
---local message = "Open the chest?"
---
---function _update()
---  if ui.confirmed() then message = "You found a coin!" end
---  if ui.cancelled() then message = "You walk away." end
---end
---
---function _draw()
---  gfx.clear(17)
---  ui.panel(48, 80, 160, 56)
---  ui.text(message, 128, 90, ui.color(nil, "text"), "center")
---  ui.hints({ { "a", "Yes" }, { "b", "No" } }, 128, 114)
---end
---```

---The colours that `ui`, `menu` and the modules built on them use, as palette indexes. Any that you
---leave out come from `ui.STYLE`.
---@class cartwheel.Style
---@field text? integer Ordinary text. Default: 3.
---@field dim? integer Text that matters less, and key caps. Default: 27.
---@field accent? integer The bar behind the selected row, and headings. Default: 14.
---@field on_accent? integer Text on that bar. Default: 24.
---@field fill? integer The inside of a panel. Default: 24.
---@field border? integer The edge of a panel. Default: 25.
---@field shadow? integer The shadow under a panel. Default: 0.
---@field outline? integer A border around text, for busy backgrounds. Default: none.

---A key and what it does, such as `{ "a", "Jump" }`. The key is a button's name, or one of the
---console's keys: `"confirm"`, `"pause"`, `"rewind"` or `"rules"`. Any other text is translated and
---shown. A list shows several keys, as in `{ { "left", "right" }, "Run" }`.
---@class cartwheel.Hint
---@field [1] string|string[] The key or keys.
---@field [2] string What the key does, in English.
---@field player? integer Whose keys to show. Default: 1.

---The options of `ui.scores`.
---@class cartwheel.ScoreOptions
---@field highlight? integer The rank to highlight, as `scores.submit` returned it. Default: none.
---@field format? fun(value: number): string Turns a score into text. Default: the number.
---@field style? cartwheel.Style The colours. Default: `ui.STYLE`.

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

---The height of a row of text: 12 pixels.
ui.ROW = 12

---How long a result screen ignores input: 30 frames, which is half a second.
ui.GUARD_FRAMES = 30

---A list of the keys that always confirm, whichever button the cart gave them to. It holds
---`"enter"`, and a cart may add to it.
ui.CONFIRM_KEYS = { "enter" }

---The default colours. [`cartwheel.Style`](#cartwheelstyle) lists them.
---@type cartwheel.Style
ui.STYLE = { text = 3, dim = 27, accent = 14, on_accent = 24, fill = 24, border = 25, shadow = 0 }

---Returns one colour of a style, so that your own drawing can match the panels.
---@param style? cartwheel.Style A style, or `nil` for the default one.
---@param role "text"|"dim"|"accent"|"on_accent"|"fill"|"border"|"shadow" Which colour.
---@return integer color The style's colour, or else the one in `ui.STYLE`.
function ui.color(style, role) return style and style[role] or ui.STYLE[role] end

---Works like `input.pressed`, for all the players at once.
---@param button string The button's name, such as `"a"`.
---@return boolean pressed Whether any player pressed the button in this frame.
function ui.pressed(button) return anyone(input.pressed, button) end

---Works like `input.repeated`, for all the players at once.
---@param button string The button's name, such as `"a"`.
---@return boolean repeated Whether any player pressed the button, or held it until it repeated.
function ui.repeated(button) return anyone(input.repeated, button) end

---Returns whether any player said yes in this frame.
---@return boolean confirmed True for `a`, or one of `ui.CONFIRM_KEYS` such as Enter.
function ui.confirmed()
  for _, key in ipairs(ui.CONFIRM_KEYS) do
    if input.key_pressed(key) then return true end
  end
  return ui.pressed("a")
end

---Returns whether any player said no in this frame.
---@return boolean cancelled True for `b` or the right mouse button.
function ui.cancelled() return ui.pressed("b") or input.pressed("mouse_right") end

---Returns whether any player asked to leave a page in this frame. While you call it, Esc does not
---pause the game.
---@return boolean went_back True for `b`, the right mouse button or Esc.
function ui.went_back()
  input.use_escape()
  return ui.cancelled() or input.key_pressed("escape")
end

---Returns whether a result screen should take input yet. Waiting stops a late move in the game from
---closing the screen by accident.
---@param age integer How many frames ago the screen appeared.
---@return boolean is_ready It is false for the first `ui.GUARD_FRAMES` frames.
function ui.ready(age) return age > ui.GUARD_FRAMES end

---Draws text as `gfx.text` does, with no table of options to make. It does not translate the text.
---@param text string|number What to write.
---@param x number Its left edge, middle or right edge, as `align` says.
---@param y number Its top edge.
---@param color integer A palette index.
---@param align? "left"|"center"|"right" Default: `"left"`.
---@param outline? integer The colour of a border around the letters. Default: none.
function ui.text(text, x, y, color, align, outline)
  text_options.align, text_options.outline = align, outline
  gfx.text(text, x, y, color, text_options)
end

---Draws a filled rectangle with rounded corners.
---@param x number Its left edge.
---@param y number Its top edge.
---@param w number Its width in pixels.
---@param h number Its height in pixels.
---@param color integer A palette index.
function ui.plate(x, y, w, h, color)
  gfx.rect_fill(x + 1, y, w - 2, 1, color)
  gfx.rect_fill(x, y + 1, w, h - 2, color)
  gfx.rect_fill(x + 1, y + h - 1, w - 2, 1, color)
end

---Draws a panel with a border. Its shadow falls two pixels below it and to its right.
---@param x number Its left edge.
---@param y number Its top edge.
---@param w number Its width in pixels.
---@param h number Its height in pixels.
---@param style? cartwheel.Style The colours. Default: `ui.STYLE`.
function ui.panel(x, y, w, h, style)
  ui.plate(x + 2, y + 2, w, h, ui.color(style, "shadow"))
  ui.plate(x, y, w, h, ui.color(style, "border"))
  ui.plate(x + 1, y + 1, w - 2, h - 2, ui.color(style, "fill"))
end

---Draws a key cap, one row of text high.
---@param label string The text on the key.
---@param x number Its left edge.
---@param y number Its top edge.
---@param style? cartwheel.Style The colours. Default: `ui.STYLE`.
---@return integer width Its width in pixels.
function ui.key(label, x, y, style)
  local width = gfx.text_size(label) + 6
  ui.plate(x, y + 1, width, ui.ROW, ui.color(style, "shadow"))
  ui.plate(x, y, width, ui.ROW, ui.color(style, "dim"))
  ui.text(label, x + 3, y, ui.color(style, "fill"))
  return width
end

---Returns whether the player has a key for a hint. A pad has no key for the rules panel, and an
---exported game may leave out rewind.
---@param hint cartwheel.Hint The hint, such as `{ "a", "Jump" }`.
---@return boolean has_key If it is false, `ui.hints` leaves the hint out.
function ui.has_key(hint) return key_of(hint) ~= "" end

---Measures a hint, so that you can lay out a row of your own.
---@param hint cartwheel.Hint The hint, such as `{ "a", "Jump" }`.
---@return integer pixels The width that `ui.hint` would cover.
function ui.hint_width(hint)
  return gfx.text_size(key_of(hint)) + 9 + gfx.text_size(sys.translate(hint[2]))
end

---Draws one hint: a key cap, and what the key does. The cap shows the key or pad button that the
---player really has.
---@param hint cartwheel.Hint The hint, such as `{ "a", "Jump" }`.
---@param x number Its left edge.
---@param y number Its top edge.
---@param style? cartwheel.Style The colours. Default: `ui.STYLE`.
function ui.hint(hint, x, y, style)
  x = x + ui.key(key_of(hint), x, y, style) + 3
  ui.text(sys.translate(hint[2]), x, y, ui.color(style, "text"), "left", style and style.outline)
end

---Draws a centred row of hints. It leaves out any for which the player has no key.
---@param hints cartwheel.Hint[] Such as `{ { "a", "Play" }, { "pause", "Pause" } }`.
---@param x number The x of the row's centre.
---@param y number Its top edge.
---@param style? cartwheel.Style The colours. Default: `ui.STYLE`.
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

---Draws a score table of five rows, each 12 pixels high. A [marked](../playing.md#scores) score has
---a star.
---
---```lua
---local ui = require("cartwheel.ui")
---
---local rank
---
---function _update()
---  if ui.pressed("a") then rank = scores.submit(math.random(100)) end
---end
---
---function _draw()
---  gfx.clear(17)
---  ui.panel(58, 60, 140, 72)
---  ui.scores(scores.top(), 64, 66, 128, { highlight = rank })
---  ui.hint({ "a", "Add a score" }, 58, 144)
---end
---```
---@param entries { name: string, value: number, marked: boolean }[] From `scores.top`.
---@param x number Its left edge.
---@param y number Its top edge.
---@param width number Its width in pixels.
---@param options? cartwheel.ScoreOptions Its highlight, format and colours.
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
