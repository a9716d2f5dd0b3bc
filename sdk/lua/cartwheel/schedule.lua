---Runs your functions later: once, again and again, or as a script that waits between its steps.
---Use it for waves of enemies and for cut scenes.
---
---Each thing that you schedule is a task. Tasks run oldest first. An edit of your code reaches
---their functions, even in a script that is waiting.
---
---```lua
---local schedule = require("cartwheel.schedule")
---
---local later = schedule.new()
---local message, ticks = "Ready...", 0
---
---schedule.every(later, 20, function() ticks = ticks + 1 end)
---schedule.after(later, 30, function() message = "Press Z" end)
---schedule.script(later, function()
---  schedule.wait_until(function() return input.pressed("a") end)
---  message = "Wait for it..."
---  schedule.wait(60)
---  message = "Go!"
---end)
---
---function _update() schedule.update(later) end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text(message .. "\nTicks: " .. ticks, 8, 8, 3)
---end
---```

local timer = require("cartwheel.timer")

---Something that has been scheduled.
---@class cartwheel.Task
---@field done boolean Whether it has ended or been cancelled.
---@field timer? cartwheel.Timer # for an action
---@field action? fun()
---@field resume? fun() # for a script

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

---Makes an empty schedule. Call `schedule.update` on it in every frame.
---@return cartwheel.Schedule schedule The new schedule.
function schedule.new() return { tasks = {} } end

---Calls a function once, after a delay.
---@param self cartwheel.Schedule The schedule.
---@param frames number How many updates from now to call it.
---@param action fun() The function to call.
---@return cartwheel.Task task The task, for `schedule.cancel`.
function schedule.after(self, frames, action)
  local wait = timer.after(frames)
  return add_action(self, wait, action)
end

---Calls a function again and again, until you cancel it. It is called at most once in a frame.
---@param self cartwheel.Schedule The schedule.
---@param frames number The updates between calls. A fraction carries over to the next wait.
---@param action fun() The function to call.
---@return cartwheel.Task task The task, for `schedule.cancel`.
function schedule.every(self, frames, action)
  local wait = timer.every(frames)
  return add_action(self, wait, action)
end

---Starts a function that may wait between its steps, with `schedule.wait` and
---`schedule.wait_until`. It begins in the next update.
---@param self cartwheel.Schedule The schedule.
---@param body function The function to run.
---@param ... any The arguments to give it.
---@return cartwheel.Task task The task, for `schedule.cancel`.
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

---Pauses a script for some frames, while the game goes on. Only a script may call it.
---@param frames? number How many updates to wait. Default: 1.
function schedule.wait(frames)
  for _ = 1, math.ceil(frames or 1) do
    pause()
  end
end

---Pauses a script until a function returns true. Only a script may call it.
---@param condition fun(): any It is called at once, and then once in each update.
function schedule.wait_until(condition)
  while not condition() do
    pause()
  end
end

---Ends a task, so that it never runs again.
---@param task cartwheel.Task What `schedule.after`, `every` or `script` returned.
function schedule.cancel(task) task.done = true end

---Cancels every task, as when a level ends.
---@param self cartwheel.Schedule The schedule.
function schedule.clear(self)
  for _, task in ipairs(self.tasks) do
    task.done = true
  end
end

---Counts one frame and runs the tasks that are due. Call it in every `_update`. A task that is
---added during this call begins in the next update.
---@param self cartwheel.Schedule The schedule.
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
