--!strict
-- Stand-ins for the parts of Lua that would reach the disk, the wall clock or an unseeded random stream,
-- or that the time limit could not stop.

type Host = {
	-- A module's file, and the first time its code. Raises if there is neither.
	find_module: (name: any) -> (string, ((name: string) -> any)?),
	-- What each module returned, by file.
	modules: { [string]: any },
	random_float: () -> number,
	random_int: (low: any, high: any) -> number,
	seconds: () -> number,
}

local LONGEST_QUICK_SORT = 100_000

local unguarded_sort: any = table.sort

local function less_than(a: any, b: any): boolean
	return a < b
end

-- A sort can be stopped only while it calls Lua. One of a few numbers is left at full speed.
local function sort(items: any, less: any)
	local may_be_slow = type(items) == "table" and (rawlen(items) > LONGEST_QUICK_SORT or type(rawget(items, 1)) == "string")
	unguarded_sort(items, less or (if may_be_slow then less_than else nil))
end

return function(host: Host): { [string]: any }
	local loading: { [string]: boolean? } = {}

	local function require(name: any): any
		local file, code = host.find_module(name)
		if host.modules[file] ~= nil then
			return host.modules[file]
		elseif loading[file] then
			error(`the module "{name}" requires itself, through other modules or directly\nTry: move what they share into a module of its own`, 0)
		end
		loading[file] = true
		-- A handler that ran at the error has the module's stack, which a plain rethrow would lose.
		local ok, result = xpcall(code :: any, function(failure: any): any
			local source, line = debug.info(2, "sl")
			for level = 3, 8 do
				if source == "[C]" or source == "stdlib" then
					source, line = debug.info(level, "sl")
				end
			end
			return if type(failure) == "string" and not string.match(failure, "^[^\n]-%.luau?:%d+: ") then `{source}:{line}: {failure}` else failure
		end, name)
		loading[file] = nil
		if not ok then
			error(result, 0)
		end
		host.modules[file] = if result == nil then true else result
		return host.modules[file]
	end

	local function floored(limit: any): any
		return if type(limit) == "number" then math.floor(limit) else limit
	end

	local function random(low: any, high: any): number
		if low == nil then
			return host.random_float()
		end
		return if high == nil then host.random_int(1, floored(low)) else host.random_int(floored(low), floored(high))
	end

	local function time(): number
		return math.floor(host.seconds())
	end

	local function nothing(): number
		return 0
	end

	return {
		require = require,
		collectgarbage = nothing,
		["math.random"] = random,
		["math.randomseed"] = nothing,
		["table.sort"] = sort,
		["os.clock"] = host.seconds,
		["os.time"] = time,
	}
end
