-- Long thinking, spread over frames. It is measured in nodes and never by the clock, so the answer
-- comes in the same frame on every machine, in every replay and after every rewind.

---@class cartwheel.Thought
---@field done boolean
---@field answer any what the function returned, once it is done
---@field frames integer how many updates it has had
---@field resume fun()

-- Nodes left in this frame. Outside `think.update` there is no end to them.
local allowance = math.huge

local think = {}

---Prepares to call `work(...)` a little at a time. Give it values that play will not change.
---@param work function it calls `think.spend` as it goes
---@param ... any
---@return cartwheel.Thought
function think.start(work, ...)
  local self, arguments = { done = false, frames = 0 }, table.pack(...)
  self.resume = coroutine.wrap(function()
    self.answer = work(table.unpack(arguments, 1, arguments.n))
    self.done = true
  end)
  return self
end

---Counts work, and waits here for the next frame when this one's share is spent. In a function
---that was called directly, as a test does, it never waits.
---@param nodes? number (1)
function think.spend(nodes)
  allowance = allowance - (nodes or 1)
  if allowance <= 0 then coroutine.yield() end
end

---Thinks for one frame.
---@param self cartwheel.Thought
---@param nodes number this frame's share
---@return boolean done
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
