---Spreads a long calculation over several frames, so that the game does not freeze. Use it for a
---computer opponent's search.
---
---Your function counts its work in nodes, by calling `think.spend`. A node is any unit of work that
---you choose, such as one position examined. The clock is never read, so the answer comes in the
---same frame on every machine, in every replay and after every rewind.
---
---A thought is a coroutine. After a reload, the calls that were under way finish with their old
---code. To cancel a thought, stop updating it and drop it.
---
---```lua
---local think = require("cartwheel.think")
---
---local function sum_to(last)
---  local sum = 0
---  for number = 1, last do
---    sum = sum + number
---    think.spend()
---  end
---  return sum
---end
---
---local thought = think.start(sum_to, 100000)
---
---function _update() think.update(thought, 1000) end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text(thought.done and "The sum is " .. thought.answer or "Thinking...", 8, 8, 3)
---end
---```

---A calculation that is under way, or finished.
---@class cartwheel.Thought
---@field done boolean Whether the function has returned.
---@field answer any What the function returned, once it is done.
---@field frames integer How many updates it has had.
---@field resume fun()

-- Nodes left in this frame. Outside `think.update` there is no end to them.
local allowance = math.huge

local think = {}

---Prepares to run a function a little at a time. Nothing runs until `think.update`. Do not change
---the tables that you give it until the thought is done or dropped.
---@param work function The function. It must call `think.spend` as it goes.
---@param ... any The arguments to give it.
---@return cartwheel.Thought thought The new thought.
function think.start(work, ...)
  local self, arguments = { done = false, frames = 0 }, table.pack(...)
  self.resume = coroutine.wrap(function()
    self.answer = work(table.unpack(arguments, 1, arguments.n))
    self.done = true
  end)
  return self
end

---Counts some work. When this frame's share is used up, your function waits here until the next
---`think.update`. If the function was called directly, as by a test, it never waits. Do not call
---this inside a coroutine of your own.
---@param nodes? number How much work to count. Default: 1.
function think.spend(nodes)
  allowance = allowance - (nodes or 1)
  if allowance <= 0 then coroutine.yield() end
end

---Runs the function for one frame's share of work. Call it in every `_update`.
---@param self cartwheel.Thought The thought.
---@param nodes number How much work it may do in this frame.
---@return boolean done Whether the function has returned. Its result is in the field `answer`.
function think.update(self, nodes)
  self.frames = self.frames + 1
  if self.done then return true end
  local outer = allowance
  local _ <close> = setmetatable({}, { __close = function() allowance = outer end })
  allowance = nodes
  self.resume()
  return self.done
end

return think
