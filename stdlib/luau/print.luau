--!strict
-- `print`, which shows what a table holds.

type Host = {
	print: (line: string) -> (),
}

local MOST_DEPTH = 20
local MOST_VALUES = 100_000

local function key_order(a: any, b: any): boolean
	if type(a) == "number" and type(b) == "number" then
		return a < b
	end
	return type(a) .. tostring(a) < type(b) .. tostring(b)
end

-- Luau's own text for a vector shows a third part, which a vec2 does not have.
local function vec2_text(point: any): string
	return string.format("vec2(%.7g, %.7g)", point.x, point.y)
end

local function shown(value: any): string
	local open: { [any]: boolean? }, count = {}, 0

	local function show(item: any, depth: number): string
		count += 1
		if type(item) == "string" and depth > 0 then
			count += #item // 100
			return string.format("%q", item)
		end
		local meta: any = type(item) == "table" and getmetatable(item :: any)
		if type(item) ~= "table" or (type(meta) == "table" and rawget(meta :: any, "__tostring")) then
			return tostring(item)
		elseif open[item] or depth >= MOST_DEPTH then
			return "{...}"
		end
		local t: { [any]: any } = item
		local keys: { any }, parts: { string } = {}, {}
		for key in next, t do
			table.insert(keys, key)
		end
		table.sort(keys, key_order)
		open[t] = true
		for place, key in ipairs(keys) do
			if count > MOST_VALUES then
				table.insert(parts, "...")
				break
			end
			local label = ""
			if type(key) == "string" and string.match(key, "^[%a_][%w_]*$") then
				label = `{key} = `
			elseif key ~= place then
				label = `[{show(key, depth + 1)}] = `
			end
			table.insert(parts, label .. show(t[key], depth + 1))
		end
		open[t] = nil
		return if #parts == 0 then "{}" else "{ " .. table.concat(parts, ", ") .. " }"
	end

	return show(value, 0)
end

return function(host: Host): { [string]: any }
	local function print(...: any)
		local parts: { string } = {}
		for place = 1, select("#", ...) do
			parts[place] = shown((select(place, ...)))
		end
		host.print(table.concat(parts, "\t"))
	end

	return { print = print, ["host.vec2_text"] = vec2_text }
end
