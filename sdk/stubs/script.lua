---@meta
-- Made from Cartwheel's sdk/api. Do not edit.

---@class console
console = {}

---@class console.Stale
---The kind of thing, such as `coroutine boss` or `field speed`.
---@field what string
---The file that was edited.
---@field file string
---The line there.
---@field line integer
---How many there are.
---@field count integer

---@class console.RestartOptions
---Seeds `math.random`.
---@field seed? integer
---The preset.
---@field preset? string
---Overrides, by rule.
---@field rules? table<string, any>
---The player's language.
---@field language? string
---Plays the daily game of this day, which is also the seed.
---@field daily? integer
---`false` empties the save data and scores.
---@field keep_save? boolean

---Declares a test. Each gets a fresh console.
---@param name string
---@param body function
function test(name, body) end

---Runs one frame, or several. It raises the cart's error, leaving it at the last good frame.
---@param frames? integer
function console.step(frames) end

---Holds a button from the next frame on.
---@param button input.Button
---@param player? integer
function console.hold(button, player) end

---Lets it go.
---@param button input.Button
---@param player? integer
function console.release(button, player) end

---Runs one frame with the button down and one with it up.
---@param button input.Button
---@param player? integer
function console.tap(button, player) end

---Holds a key or lets it go; with no `down`, taps it.
---@param name string
---@param down? boolean
function console.key(name, down) end

---Leans a stick from the next frame on. As on a pad, the left one also presses the directions that
---it leans halfway to.
---@param x number
---@param y number
---@param player? integer
---@param side? input.Side
function console.stick(x, y, player, side) end

---Moves the pointer, with its left button down or up.
---@param x number
---@param y number
---@param down? boolean
function console.mouse(x, y, down) end

---Types text in the next frame.
---@param text string
function console.type(text) end

---Picks one of the cart's pause-menu items, and runs a frame.
---@param index integer
function console.menu(index) end

---Frames completed.
---@return integer frames
function console.frame() end

---A copy of what the cart's `_inspect` returns.
---@return any state
function console.inspect() end

---Runs a line as at the prompt, and gives plain copies of its values. In the past it runs on a
---copy.
---@param code string
---@return any ...
function console.eval(code) end

---What `console.frame()` was just after the value last changed, and the value. Tables are compared
---by content.
---@param expression string
---@return integer? frame
---@return any value
function console.last_change(expression) end

---The cart's call that last drew a point of the screen, if one has.
---@param x number
---@param y number
---@return string? file
---@return integer? line
function console.drawn_by(x, y) end

---The palette index at a point of the screen.
---@param x number
---@param y number
---@return integer color
function console.pixel(x, y) end

---The colour that shows there, as `0xRRGGBB`.
---@param x number
---@param y number
---@return integer rgb
function console.color(x, y) end

---A hash of the screen's colours.
---@return string hash
function console.hash() end

---Saves the screen as a PNG file. A cart's own tests save into `.cartwheel/screenshots`.
---@param path string
function console.screenshot(path) end

---One of the cart's files.
---@param path string
---@return string text
function console.read(path) end

---Reloads as saving the file would, without touching the disk.
---@param path string
---@param text string
---@return boolean ok
---@return string? problem
function console.edit(path, text) end

---What edits have not reached.
---@return console.Stale[] stale
function console.stale() end

---Plays the recorded input again under the newest code, from before the oldest stale thing was
---made.
function console.redo() end

---Goes back in time.
---@param frames integer
function console.rewind(frames) end

---Starts the cart again.
---@param options? console.RestartOptions
function console.restart(options) end
