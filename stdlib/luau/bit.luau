--!strict
-- LuaJIT's `bit`, which libraries for LÖVE use. It differs from `bit32` in its signed results, in rounding its arguments
-- to the nearest, and in taking only five bits of a shift.

-- Adding this leaves no bits for a fraction.
local ROUNDER = 2 ^ 52 + 2 ^ 51

local function unsigned(x: number): number
	return bit32.bor((x + ROUNDER) - ROUNDER)
end

local function signed(bits: number): number
	return if bits >= 2 ^ 31 then bits - 2 ^ 32 else bits
end

local function unary(operation: (number) -> number): (number) -> number
	return function(x: number): number
		return signed(operation(unsigned(x)))
	end
end

local function folded(operation: (number, number) -> number): (number, ...number) -> number
	return function(first: number, ...: number): number
		local bits = unsigned(first)
		for place = 1, select("#", ...) do
			bits = operation(bits, unsigned((select(place, ...))))
		end
		return signed(bits)
	end
end

local function shift(operation: (number, number) -> number): (number, number) -> number
	return function(x: number, by: number): number
		return signed(operation(unsigned(x), unsigned(by) % 32))
	end
end

-- A negative number of digits asks for capitals.
local function tohex(x: number, digits: number?): string
	local count = signed(unsigned(digits or 8))
	local text = string.format("%08x", unsigned(x))
	return string.sub(if count < 0 then string.upper(text) else text, 9 - math.min(math.abs(count), 8))
end

return function(_: any): { [string]: any }
	return {
		["bit.tobit"] = unary(bit32.bor),
		["bit.bnot"] = unary(bit32.bnot),
		["bit.bswap"] = unary(bit32.byteswap),
		["bit.band"] = folded(bit32.band),
		["bit.bor"] = folded(bit32.bor),
		["bit.bxor"] = folded(bit32.bxor),
		["bit.lshift"] = shift(bit32.lshift),
		["bit.rshift"] = shift(bit32.rshift),
		["bit.arshift"] = shift(bit32.arshift),
		["bit.rol"] = shift(bit32.lrotate),
		["bit.ror"] = shift(bit32.rrotate),
		["bit.tohex"] = tohex,
	}
end
