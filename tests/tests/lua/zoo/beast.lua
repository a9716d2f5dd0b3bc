local Beast = {}
Beast.__index = Beast

function Beast.new(x, y) return setmetatable({ x = x, y = y }, Beast) end

function Beast:walk(stride)
  self.x = (self.x + stride * 2 + math.random(-1, 1)) % 256
  self.y = (self.y + math.sin(self.x / 9)) % 200
end

return Beast
