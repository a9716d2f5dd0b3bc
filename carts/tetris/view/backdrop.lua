-- The picture behind everything: a shipped one, or the player's own, which the console supplies.
local look = require("view.look")
local notice = require("view.notice")

local backdrop = {}

local SHIPPED = {
  harbour = gfx.image("art/harbour.png"),
  peaks = gfx.image("art/peaks.png"),
  dunes = gfx.image("art/dunes.png"),
  reef = gfx.image("art/reef.png"),
}
local PLAIN = 1

-- `tried` keeps a missing picture from being asked for, and reported, every frame.
local own = { image = nil, tried = false }

---@param name string
---@return boolean loaded else the player is told why not
local function fetch(name)
  local image, message = gfx.picture(name)
  if message then notice.show(message) end
  own.image, own.tried = image or own.image, own.tried or image ~= nil
  return image ~= nil
end

---@return string? name of the player's own picture, once one has been chosen
function backdrop.picture()
  local name = save.read("picture")
  return type(name) == "string" and name or nil
end

---Makes one of the player's pictures the background, if it is a picture.
---@param name string
function backdrop.choose(name)
  if not fetch(name) then return end
  save.write("picture", name)
  sys.set_rule("background", "own")
end

function backdrop.update()
  local dropped = sys.dropped_picture()
  if dropped then backdrop.choose(dropped) end
  if rules.background == "own" and not own.tried then
    own.tried = true
    local name = backdrop.picture()
    if name then fetch(name) end
  end
end

function backdrop.draw()
  local choice = look.choice("background")
  local image = SHIPPED[choice]
  if choice == "own" then image = own.image or SHIPPED[look.theme_background()] end
  if image ~= SHIPPED[choice] or not image then gfx.clear(PLAIN) end
  if image then gfx.blit(image, (gfx.WIDTH - image.width) / 2, (gfx.HEIGHT - image.height) / 2) end
end

return backdrop
