-- Text in the player's language, with values filled in. The pairs are in the cart's lang/*.toml.

local translate = {}

---Translates `english`, then replaces `{1}` to `{9}` with the values, so that a translation may
---put them in another order. A place with no value stays as it is written.
---@param english string
---@param ... string|number
---@return string
function translate.text(english, ...)
  local text = sys.translate(english)
  if select("#", ...) == 0 then return text end
  local values = { ... }
  return (text:gsub("{(%d)}", function(place) return values[tonumber(place)] end))
end

---Translates `one` when `count` is 1, else `many`, with the count as `{1}`.
---@param count number
---@param one string such as "{1} move"
---@param many string such as "{1} moves"
---@return string
function translate.count(count, one, many)
  local english = count == 1 and one or many
  return translate.text(english, count)
end

---A preset's or a choice's name as players read it. With no translation, `two_player` becomes
---"Two player". Booleans are the translations of "On" and "Off".
---@param value string|number|boolean
---@return string
function translate.name(value)
  if type(value) == "boolean" then return sys.translate(value and "On" or "Off") end
  local name = tostring(value)
  local text = sys.translate(name)
  if text ~= name then return text end
  return (name:gsub("_", " "):gsub("^[a-z]", string.upper))
end

return translate
