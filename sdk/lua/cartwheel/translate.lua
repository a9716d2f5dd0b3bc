---Gives text in the player's language, with values filled in. The translations come from the cart's
---`lang` folder. Text that has no translation stays in English.
---
---```lua
---local translate = require("cartwheel.translate")
---
---function _draw()
---  gfx.clear(24)
---  gfx.text(translate.text("{1} of {2}", 3, 5), 8, 8, 3)
---  gfx.text(translate.count(2, "{1} move", "{1} moves"), 8, 20, 3)
---  gfx.text(translate.name("two_player"), 8, 32, 3)
---end
---```
---
---In `lang/zh.toml`:
---
---```toml lang/zh.toml
---"{1} of {2}" = "{2} 中的 {1}"
---"{1} move" = "{1} 步"
---"{1} moves" = "{1} 步"
---"two_player" = "双人"
---```

local translate = {}

---Translates text, and then replaces `{1}` to `{9}` with the values. A translation may put them in
---another order. A place that has no value stays as it is written.
---@param english string The text in English, such as `"{1} of {2}"`.
---@param ... string|number The values for `{1}`, `{2}` and so on.
---@return string text The finished text.
function translate.text(english, ...)
  local text = sys.translate(english)
  if select("#", ...) == 0 then return text end
  local values = { ... }
  return (text:gsub("{(%d)}", function(place) return values[tonumber(place)] end))
end

---Translates the singular when the count is 1, and otherwise the plural.
---@param count number The number, which replaces `{1}`.
---@param one string The singular, such as `"{1} move"`.
---@param many string The plural, such as `"{1} moves"`.
---@return string text The finished text.
function translate.count(count, one, many)
  local english = count == 1 and one or many
  return translate.text(english, count)
end

---Turns the name of a preset or a choice into text for the player. With no translation,
---`two_player` becomes "Two player". A boolean becomes the translation of "On" or "Off".
---@param value string|number|boolean The name or value.
---@return string text The text to show.
function translate.name(value)
  if type(value) == "boolean" then return sys.translate(value and "On" or "Off") end
  local name = tostring(value)
  local text = sys.translate(name)
  if text ~= name then return text end
  return (name:gsub("_", " "):gsub("^[a-z]", string.upper))
end

return translate
