-- Things to do later: once, again and again, or as a script that waits between its steps.

local timer = require("cartwheel.timer")

---@class cartwheel.Task
---@field done boolean whether it has ended or been cancelled
---@field timer? cartwheel.Timer for an action
---@field action? fun()
---@field resume? fun() for a script

---@class cartwheel.Schedule
---@field tasks cartwheel.Task[] oldest first

---@param self cartwheel.Schedule
---@param countdown cartwheel.Timer
---@param action fun()
---@return cartwheel.Task
local function add_action(self, countdown, action)
  if type(action) ~= "function" then error("expected a function, not " .. type(action), 2) end
  local task = { done = false, timer = countdown, action = action }
  table.insert(self.tasks, task)
  return task
end

local function pause()
  if not coroutine.isyieldable() then error("only a script can wait: see schedule.script", 3) end
  coroutine.yield()
end

local schedule = {}

---@return cartwheel.Schedule
function schedule.new() return { tasks = {} } end

---Calls `action` once, in the update that is `frames` from now.
---@param self cartwheel.Schedule
---@param frames number
---@param action fun()
---@return cartwheel.Task
function schedule.after(self, frames, action)
  local wait = timer.after(frames)
  return add_action(self, wait, action)
end

---Calls `action` every so many frames, at most once a frame, until it is cancelled.
---@param self cartwheel.Schedule
---@param frames number fractions carry over
---@param action fun()
---@return cartwheel.Task
function schedule.every(self, frames, action)
  local wait = timer.every(frames)
  return add_action(self, wait, action)
end

---Runs `body(...)` from the next update on. It may call `schedule.wait` and `schedule.wait_until`.
---@param self cartwheel.Schedule
---@param body function
---@param ... any
---@return cartwheel.Task
function schedule.script(self, body, ...)
  if type(body) ~= "function" then error("expected a function, not " .. type(body), 2) end
  local task, arguments = { done = false }, table.pack(...)
  task.resume = coroutine.wrap(function()
    body(table.unpack(arguments, 1, arguments.n))
    task.done = true
  end)
  table.insert(self.tasks, task)
  return task
end

---In a script: goes on so many updates later.
---@param frames? number (1)
function schedule.wait(frames)
  for _ = 1, math.ceil(frames or 1) do
    pause()
  end
end

---In a script: goes on as soon as `condition` gives true. It is asked now, and once in each update.
---@param condition fun(): any
function schedule.wait_until(condition)
  while not condition() do
    pause()
  end
end

---@param task cartwheel.Task
function schedule.cancel(task) task.done = true end

---Cancels every task.
---@param self cartwheel.Schedule
function schedule.clear(self)
  for _, task in ipairs(self.tasks) do
    task.done = true
  end
end

---Counts one frame, and runs what is due, oldest first. What that adds begins in the next update.
---@param self cartwheel.Schedule
function schedule.update(self)
  local tasks = self.tasks
  for index = 1, #tasks do
    local task = tasks[index]
    if not task.done then
      if task.resume then
        task.resume()
      elseif timer.update(task.timer) then
        task.done = timer.done(task.timer)
        task.action()
      end
    end
  end
  self.tasks = {}
  for _, task in ipairs(tasks) do
    if not task.done then table.insert(self.tasks, task) end
  end
end

return schedule
