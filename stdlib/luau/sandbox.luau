--!strict
-- Stand-ins for the parts of Lua that would reach the disk, the wall clock or an unseeded random stream,
-- or that the time limit could not stop.

type Host = {
	-- A module's file and its code, or the name of a built-in one. Raises if there is neither.
	find_module: (name: any) -> (string, ((name: string) -> any)?),
	-- What each module returned, by file.
	modules: { [string]: any },
	-- Notes where an error is, while its stack is still there.
	note_error: (failure: any) -> (),
	-- A function from Lua source, or nothing and why.
	compile: (source: string, name: string, environment: any) -> (any, string?),
	-- A library that LuaJIT has built in.
	built_in: { [string]: any },
	random_float: () -> number,
	random_int: (low: any, high: any) -> number,
	randomseed: (seed: any) -> (),
	os_clock: () -> number,
	os_time: () -> number,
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
		if code == nil then
			return host.built_in[file]
		elseif host.modules[file] ~= nil then
			return host.modules[file]
		elseif loading[file] then
			error(`the module "{name}" requires itself, through other modules or directly\nTry: move what they share into a module of its own`, 0)
		end
		loading[file] = true
		-- A handler that ran at the error has the module's stack, which a plain rethrow would lose.
		local ok, result = xpcall(code :: any, function(failure: any): any
			host.note_error(failure)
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

	local function load(chunk: any, name: any, _mode: any, environment: any): (any, string?)
		local source = chunk
		if type(chunk) == "function" then
			local pieces: { string } = {}
			for piece in chunk :: any do
				if piece == "" then
					break
				end
				table.insert(pieces, piece)
			end
			source = table.concat(pieces)
		elseif type(chunk) ~= "string" then
			error(`invalid argument #1 to 'load' (string expected, got {type(chunk)})`, 2)
		end
		return host.compile(source, if type(name) == "string" then name else source, environment)
	end

	local function loadstring(source: any, name: any): (any, string?)
		return load(source, name, nil, nil)
	end

	local function random_limit(limit: any, place: number): number
		if type(limit) ~= "number" or not (math.abs(limit) <= 2 ^ 53) then
			local found = if type(limit) == "number" then tostring(limit) else type(limit)
			error(`invalid argument #{place} to 'math.random' (a whole number expected, got {found})`, 3)
		end
		return math.floor(limit :: any)
	end

	local function random(low: any, high: any): number
		if low == nil then
			return host.random_float()
		end
		local first: number = if high == nil then 1 else random_limit(low, 1)
		local last: number = if high == nil then random_limit(low, 1) else random_limit(high, 2)
		if first > last then
			error(`\`math.random\`: there is no whole number from {first} up to {last}\nTry: give the lower number first, and a single one of 1 or more`, 2)
		end
		return host.random_int(first, last)
	end

	local function nothing(): number
		return 0
	end

	return {
		require = require,
		load = load,
		loadstring = loadstring,
		collectgarbage = nothing,
		["math.random"] = random,
		["math.randomseed"] = host.randomseed,
		["table.sort"] = sort,
		["os.clock"] = host.os_clock,
		["os.time"] = host.os_time,
	}
end
