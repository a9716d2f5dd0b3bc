-- The standard game by its plain rules, to check the cart's solver against.
local M = {}

local function makes_four(columns, x, player)
  local y = #columns[x] + 1
  for _, step in ipairs({ { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } }) do
    local count = 1
    for sign = -1, 1, 2 do
      local n = sign
      while (columns[x + n * step[1]] or {})[y + n * step[2]] == player do
        count, n = count + 1, n + sign
      end
    end
    if count >= 4 then return true end
  end
  return false
end

local function wins_with(columns, x, discs)
  if #columns[x] == 6 then return false end
  if makes_four(columns, x, "us") then return true end
  if discs == 1 then return false end
  table.insert(columns[x], "us")
  local wins = true
  for reply = 1, 7 do
    if wins and #columns[reply] < 6 then
      wins = false
      if not makes_four(columns, reply, "them") then
        table.insert(columns[reply], "them")
        for follow_up = 1, 7 do
          wins = wins or wins_with(columns, follow_up, discs - 1)
        end
        table.remove(columns[reply])
      end
    end
  end
  table.remove(columns[x])
  return wins
end

-- The columns with which the side to move wins in at most so many discs.
function M.winning_columns(moves, discs)
  local columns = { {}, {}, {}, {}, {}, {}, {} }
  for i, x in ipairs(moves) do
    table.insert(columns[x], (#moves - i) % 2 == 0 and "them" or "us")
  end
  local winning = {}
  for x = 1, 7 do
    if wins_with(columns, x, discs) then winning[#winning + 1] = x end
  end
  return winning
end

return M
