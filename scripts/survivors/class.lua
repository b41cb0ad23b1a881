-- Classes, as in any LÖVE tutorial. A class is its instances' metatable, and calling it makes one.

local Object = {}
Object.__index = Object

function Object.new() end

function Object:extend(fields)
  local class = fields or {}
  class.__index, class.__call, class.super = class, Object.__call, self
  return setmetatable(class, self)
end

function Object:__call(...)
  local instance = setmetatable({}, self)
  instance:new(...)
  return instance
end

return Object
