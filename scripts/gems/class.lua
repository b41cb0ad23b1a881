-- A class is its instances' metatable. Calling it makes an instance, and runs its `new`.

local function construct(class, ...)
  local instance = setmetatable({}, class)
  instance:new(...)
  return instance
end

return function(parent)
  local class = {}
  class.__index = class
  return setmetatable(class, { __index = parent, __call = construct })
end
