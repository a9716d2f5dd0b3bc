-- Plays one of the board games to its end by its own hints, and prints the CPU time of its frames.

local SETTINGS = {
  reversi = { opponent = "hard" },
  sliding = { size = 5, face = "lighthouse" },
  klotski = { layout = 38 },
}
local title = console.inspect()
local kind = title.layout and "klotski" or title.size == 8 and "reversi" or "sliding"
local times = { title = {}, play = {}, result = {}, review = {}, thinking = {} }
local run, longest = 0, 0

local function is_thinking(now) return now.thinking or now.review and not now.review.done end

local function step(frames)
  for _ = 1, frames do
    local before, started = console.inspect(), os.clock()
    console.step()
    local spent, after = os.clock() - started, console.inspect()
    local thinking = is_thinking(before) or is_thinking(after)
    table.insert(times[thinking and "thinking" or after.screen], spent * 1000)
    -- Nobody waits for Reversi's review, so it does not count as a long thought.
    run = (before.thinking or after.thinking) and run + 1 or 0
    longest = math.max(longest, run)
  end
end

local function press(button)
  console.hold(button)
  step(1)
  console.release(button)
  step(11)
end

console.restart({ rules = SETTINGS[kind] })
step(600)
press("a")
while console.inspect().state == "playing" do
  local hint = console.inspect().hint
  if kind == "reversi" and hint then console.mouse(hint.x * 22, hint.y * 22 + 10) end
  press(kind == "reversi" and hint and "a" or "x")
end
step(600)
if kind == "reversi" then
  press("down")
  press("a")
  for _ = 1, 60 do
    press("right")
  end
end

for _, name in ipairs({ "title", "play", "result", "review", "thinking" }) do
  local list, sum = times[name], 0
  table.sort(list)
  for _, time in ipairs(list) do
    sum = sum + time
  end
  local high = list[math.ceil(#list * 0.99)]
  local line = "  %-8s mean %.2f ms, 99th percentile %.2f ms"
  if high then print(line:format(name, sum / #list, high)) end
end
print(("  longest thought: %d frames"):format(longest))
