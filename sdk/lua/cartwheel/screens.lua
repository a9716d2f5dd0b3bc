---Splits a game into named screens, such as title, play and result. One screen is current, and only
---that screen is updated and drawn.
---
---A screen is a table with the functions `update` and `draw`. To leave, its `update` returns the
---name of the next screen. In a larger game, give each screen a file of its own.
---
---```lua
---local screens = require("cartwheel.screens")
---
---local title, play = {}, {}
---
---function title.update() return input.pressed("a") and "play" or nil end
---function title.draw() gfx.text("Press Z to play", 8, 8, 3) end
---
---function play.enter(game) game.time = 120 end
---function play.update(game)
---  game.time = game.time - 1
---  if game.time == 0 then return "title" end
---end
---function play.draw(game) gfx.text("Time left: " .. game.time, 8, 8, 14) end
---
---local flow = screens.new({ title = title, play = play }, "title", { time = 0 })
---
---function _update() screens.update(flow) end
---
---function _draw()
---  gfx.clear(24)
---  screens.draw(flow)
---end
---```

---One screen. Each of its functions is called with the `shared` value.
---@class cartwheel.Screen
---@field enter? fun(shared: any) Runs when the screen becomes the current one.
---@field update fun(shared: any): string? Runs a frame. To leave, it returns a screen's name.
---@field draw fun(shared: any) Draws the screen.

---A set of screens.
---@class cartwheel.Screens
---@field name string The name of the current screen.
---@field all table<string, cartwheel.Screen>
---@field shared any The value that every screen is given.

---@param self cartwheel.Screens
---@param job "update"|"draw"
---@return function
local function current(self, job)
  local missing = "the screen '%s' has no %s function"
  return self.all[self.name][job] or error(missing:format(self.name, job), 3)
end

local screens = {}

---Makes a set of screens. The first screen's `enter` is not called, so that loading has no effect
---on the game.
---@param all table<string, cartwheel.Screen> Every screen, by name.
---@param first string The name of the screen to start on.
---@param shared? any A value for the screens to share, such as the game's state.
---@return cartwheel.Screens flow The new set.
function screens.new(all, first, shared)
  if not all[first] then error(("no screen is called '%s'"):format(first), 2) end
  return { all = all, name = first, shared = shared }
end

---Calls the current screen's `update`. If that returns a name, the named screen is entered at once,
---and draws this same frame. Call it in `_update`.
---@param self cartwheel.Screens The result of `screens.new`.
function screens.update(self)
  local name = current(self, "update")(self.shared)
  if not name then return end
  local screen = self.all[name]
  if not screen then
    error(("the screen '%s' asked for '%s', which is no screen"):format(self.name, name), 2)
  end
  self.name = name
  if screen.enter then screen.enter(self.shared) end
end

---Calls the current screen's `draw`. Call it in `_draw`.
---@param self cartwheel.Screens The result of `screens.new`.
function screens.draw(self) current(self, "draw")(self.shared) end

return screens
