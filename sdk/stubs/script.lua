---@meta
-- Made from Cartwheel's sdk/api. Do not edit.

---@class console
console = {}

---@class console.Stale
---The kind of thing, such as `coroutine boss` or `field speed`.
---@field what string
---The file that was edited.
---@field file string
---The line in that file.
---@field line integer
---How many such things there are.
---@field count integer

---@class console.RestartOptions
---The seed for `math.random`.
---@field seed? integer
---The name of the preset to play.
---@field preset? string
---Values that override the rules, such as `{ speed = 4 }`.
---@field rules? table<string, any>
---The player's language: `"en"` or `"zh"`.
---@field language? string
---Plays the daily game of the day with this number, which is also the seed.
---@field daily? integer
---`false` empties the save data and scores. By default they are kept.
---@field keep_save? boolean

---Declares a test. `name` is what `cartwheel test` reports, and `body` is a function that fails by
---raising an error, as `assert` does. Each test gets a fresh console, with seed 0 and no save data.
---
---```lua
---test("the score starts at 0", function()
---  local game = console.inspect()
---  assert(game.score == 0)
---end)
---```
---@param name string
---@param body function
function test(name, body) end

---Runs the cart for a number of frames, or for one if you leave it out. If the cart raises an
---error, the call raises it too, and the cart stays at its last good frame.
---
---```lua
---test("the hero stands still when left alone", function()
---  local before = console.inspect().x
---  console.step(60)
---  assert(console.inspect().x == before)
---end)
---```
---@param frames? integer
function console.step(frames) end

---Holds a button down, from the next frame until `console.release`. It runs no frame itself.
---`player` is 1 if left out.
---
---```lua
---test("walking right finds a coin", function()
---  console.hold("right")
---  console.step(30)
---  assert(console.inspect().score > 0)
---end)
---```
---@param button input.Button
---@param player? integer
function console.hold(button, player) end

---Lets go of a button, from the next frame on. It runs no frame itself. `player` is 1 if left out.
---
---```lua
---test("the hero stops", function()
---  console.hold("right")
---  console.step(10)
---  console.release("right")
---  local x = console.inspect().x
---  console.step(10)
---  assert(console.inspect().x == x)
---end)
---```
---@param button input.Button
---@param player? integer
function console.release(button, player) end

---Presses a button and lets it go. It runs two frames: one with the button down, and one with it
---up. `player` is 1 if left out.
---
---```lua
---test("the hero jumps", function()
---  local ground = console.inspect().y
---  console.tap("a")
---  assert(console.inspect().y < ground)
---end)
---```
---@param button input.Button
---@param player? integer
function console.tap(button, player) end

---Works a key of the keyboard, named as in `input.key_down`. With `down` as `true` it holds the
---key, and with `false` it lets go. With no `down` it taps the key, which runs two frames. It does
---not press the button that the key is bound to, so use `console.hold` or `console.tap` for
---buttons.
---
---```lua
----- main.lua
---local level = 1
---
---function _update()
---  if input.key_pressed("n") then level = level + 1 end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Press N. Level " .. level, 8, 8, 3)
---end
---```
---
---```lua
----- tests/example.lua
---test("N goes to the next level", function()
---  console.key("n")
---  assert(console.eval("level") == 2)
---end)
---```
---@param name string
---@param down? boolean
function console.key(name, down) end

---Leans a stick, from the next frame on. `x` goes from -1 (left) to 1 (right), and `y` from -1 (up)
---to 1 (down). `player` is 1 and `side` is `"left"` if left out. As on a pad, the left stick also
---presses a direction button when it leans halfway towards it.
---
---```lua
---test("the stick moves the hero", function()
---  local before = console.inspect().x
---  console.stick(1, 0)
---  console.step(10)
---  assert(console.inspect().x > before)
---end)
---```
---@param x number
---@param y number
---@param player? integer
---@param side? input.Side
function console.stick(x, y, player, side) end

---Moves the mouse to the screen pixel (x, y), from the next frame on. Its left button is down if
---`down` is `true`, and up otherwise.
---
---```lua
----- main.lua
---function _draw()
---  local x, y = input.mouse()
---  if input.down("mouse_left") then gfx.circle_fill(x, y, 4, 14) end
---  gfx.text("Click to paint", 8, 8, 3)
---end
---```
---
---```lua
----- tests/example.lua
---test("a click paints a dot", function()
---  console.mouse(100, 80, true)
---  console.step()
---  assert(console.pixel(100, 80) == 14)
---end)
---```
---@param x number
---@param y number
---@param down? boolean
function console.mouse(x, y, down) end

---Types text, which the cart gets from `input.text` in the next frame. It runs no frame itself.
---
---```lua
----- main.lua
---local name = ""
---input.text_mode(true)
---
---function _update() name = name .. input.text() end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Type your name: " .. name, 8, 8, 3)
---end
---```
---
---```lua
----- tests/example.lua
---test("typing gives a name", function()
---  console.type("Wick")
---  console.step()
---  assert(console.eval("name") == "Wick")
---end)
---```
---@param text string
function console.type(text) end

---Picks one of the items that the cart added with `sys.menu`, and runs one frame. `index` counts
---from 1.
---
---```lua
----- main.lua
---local level = 1
---sys.menu({ "Skip this level" })
---
---function _update()
---  if sys.menu_choice() == 1 then level = level + 1 end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Press Esc. Level " .. level, 8, 8, 3)
---end
---```
---
---```lua
----- tests/example.lua
---test("the menu skips a level", function()
---  console.menu(1)
---  assert(console.eval("level") == 2)
---end)
---```
---@param index integer
function console.menu(index) end

---Returns how many frames the cart has completed.
---
---```lua
---test("the first coin is less than a second away", function()
---  console.hold("right")
---  while console.inspect().score == 0 do
---    console.step()
---    assert(console.frame() < 60)
---  end
---end)
---```
---@return integer frames
function console.frame() end

---Calls the cart's `_inspect`, and returns a copy of its result. It is the usual way for a test to
---see the game's state.
---
---```lua
---test("the hero starts on the left", function()
---  local game = console.inspect()
---  assert(game.x < 128)
---end)
---```
---@return any state
function console.inspect() end

---Runs a line of Lua inside the cart, as if you typed it at the prompt, and returns copies of its
---values. Use it to set a scene, or to read a variable. After `console.rewind`, the line runs on a
---copy of the game and changes nothing.
---
---```lua
---test("touching a coin scores", function()
---  console.eval("hero.x = coins[1].x")
---  console.step()
---  assert(console.eval("score") == 1)
---end)
---```
---@param code string
---@return any ...
function console.eval(code) end

---Finds when the value of a Lua expression last changed. It returns what `console.frame()` was just
---after that change, and the value. The frame is 0 if the value is as loading left it, and `nil` if
---the change is older than the history. Tables are compared by their contents.
---
---```lua
---test("the first coin is taken on the way", function()
---  console.hold("right")
---  console.step(25)
---  local frame, score = console.last_change("score")
---  assert(frame > 10 and score == 1)
---end)
---```
---@param expression string
---@return integer? frame
---@return any value
function console.last_change(expression) end

---Returns the file and line of the cart's call that last drew the screen pixel (x, y). It returns
---`nil` if no call in the history drew that pixel.
---
---```lua
---test("main.lua draws the ground", function()
---  console.step()
---  local file, line = console.drawn_by(128, 200)
---  assert(file == "main.lua" and line > 0)
---end)
---```
---@param x number
---@param y number
---@return string? file
---@return integer? line
function console.drawn_by(x, y) end

---Returns the palette index of the screen pixel (x, y), from 0 to 255.
---
---```lua
---test("the sky is light blue", function()
---  console.step()
---  assert(console.pixel(0, 0) == 27)
---end)
---```
---@param x number
---@param y number
---@return integer color
function console.pixel(x, y) end

---Returns the colour that shows at the screen pixel (x, y), as `0xRRGGBB`. Unlike `console.pixel`,
---it follows changes to the palette and `gfx.fade`.
---
---```lua
---test("the sky is not faded", function()
---  console.step()
---  assert(console.color(0, 0) == 0x9CC8FF)
---end)
---```
---@param x number
---@param y number
---@return integer rgb
function console.color(x, y) end

---Returns a short string that stands for all the colours on the screen. Compare two of them to
---learn whether the picture changed.
---
---```lua
---test("a jump changes the picture", function()
---  console.step()
---  local before = console.hash()
---  console.tap("a")
---  assert(console.hash() ~= before)
---end)
---```
---@return string hash
function console.hash() end

---Saves the screen as a PNG file, so that you can see what a test saw. A cart's own tests save into
---its `.cartwheel/screenshots` folder.
---
---```lua
---test("a picture of a jump", function()
---  console.tap("a")
---  console.step(15)
---  console.screenshot("jump.png")
---end)
---```
---@param path string
function console.screenshot(path) end

---Returns the text of one of the cart's files. `path` starts at the cart's folder.
---
---```lua
---test("the rules have a moon preset", function()
---  local text = console.read("rules.toml")
---  assert(text:find("presets.moon", 1, true))
---end)
---```
---@param path string
---@return string text
function console.read(path) end

---Reloads the running cart as if you had saved `text` in the file at `path`. The file on disk does
---not change. It returns `true`, or `false` and the problem if the console refuses the edit.
---
---```lua
---test("an edit makes coins worth ten", function()
---  local code = console.read("main.lua"):gsub("score %+ 1", "score + 10")
---  assert(console.edit("main.lua", code))
---  console.hold("right")
---  console.step(25)
---  assert(console.inspect().score == 10)
---end)
---```
---@param path string
---@param text string
---@return boolean ok
---@return string? problem
function console.edit(path, text) end

---Returns a list of the parts of the game in progress that edits could not update. The list is
---empty if every edit applied in full.
---
---```lua
----- main.lua
---function _init() gfx.clear(24) end
---
---function _draw() gfx.text("Only _init clears the screen", 8, 8, 3) end
---```
---
---```lua
----- tests/example.lua
---test("an edit cannot change what _init drew", function()
---  console.step(10)
---  local code = console.read("main.lua"):gsub("24", "16")
---  assert(console.edit("main.lua", code))
---  assert(console.stale()[1].what == "drawing that loading did")
---end)
---```
---@return console.Stale[] stale
function console.stale() end

---Brings stale things up to date, as Shift+F5 does. The console goes back to before the oldest
---stale thing was made, and plays the recorded input again under the newest code.
---
---```lua
----- main.lua
---function _init() gfx.clear(24) end
---
---function _draw() gfx.text("Only _init clears the screen", 8, 8, 3) end
---```
---
---```lua
----- tests/example.lua
---test("a redo runs the edited _init", function()
---  console.step(10)
---  local code = console.read("main.lua"):gsub("24", "16")
---  assert(console.edit("main.lua", code))
---  assert(#console.stale() == 1)
---  console.redo()
---  assert(console.pixel(0, 0) == 16)
---end)
---```
function console.redo() end

---Takes the game back in time by a number of frames, as holding Backspace does.
---
---```lua
---test("a rewind puts the coin back", function()
---  console.hold("right")
---  console.step(30)
---  console.rewind(25)
---  assert(console.inspect().score == 0)
---end)
---```
---@param frames integer
function console.rewind(frames) end

---Starts the cart again from its first frame. The options let a test try another seed, preset or
---language.
---
---```lua
---test("the hero is still in the air after a second on the moon", function()
---  console.restart({ preset = "moon" })
---  local ground = console.inspect().y
---  console.tap("a")
---  console.step(60)
---  assert(console.inspect().y < ground)
---end)
---```
---@param options? console.RestartOptions
function console.restart(options) end
