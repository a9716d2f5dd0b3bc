-- A game as named screens, such as title, play and result, of which one has each frame.

---@class cartwheel.Screen
---@field enter? fun(shared: any) called when it takes over
---@field update fun(shared: any): string? returns the next screen's name when it is time to leave
---@field draw fun(shared: any)

---@class cartwheel.Screens
---@field name string the current screen
---@field all table<string, cartwheel.Screen>
---@field shared any what every screen is given

local screens = {}

---The first screen's `enter` is not called, so that loading has no effect on the game.
---@param all table<string, cartwheel.Screen>
---@param first string
---@param shared? any
---@return cartwheel.Screens
function screens.new(all, first, shared)
  if not all[first] then error(("no screen is called '%s'"):format(first), 2) end
  return { all = all, name = first, shared = shared }
end

---Updates the current screen, and enters the one that it names.
---@param self cartwheel.Screens
function screens.update(self)
  local name = self.all[self.name].update(self.shared)
  if not name then return end
  local screen = self.all[name]
  if not screen then
    error(("the screen '%s' asked for '%s', which is no screen"):format(self.name, name), 2)
  end
  self.name = name
  if screen.enter then screen.enter(self.shared) end
end

---@param self cartwheel.Screens
function screens.draw(self) self.all[self.name].draw(self.shared) end

return screens
