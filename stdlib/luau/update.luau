--!strict
-- Making a changed copy of a frozen table.

type Table = { [any]: any }
type Host = {
	-- Raises the error for argument number `place` of the API function `name`.
	mismatch: (name: string, place: number, expected: string, value: any) -> (),
	fail: (name: string, message: string, hint: string) -> (),
	vec2: (x: number, y: number) -> any,
	clone: (t: Table) -> Table,
	-- A copy that may gain or lose keys.
	writable: (t: Table) -> Table,
	-- `with`, which passes anything but two tables to `otherwise`, and whether the changes give a field nil.
	with_or: (otherwise: (t: any, changes: any, removes: boolean) -> any) -> (t: any, changes: any) -> any,
	thaw: (t: any, depth: number) -> any,
	-- Whether `t` has more than one way to any of `tables`.
	holds_twice: (t: Table, tables: { Table }) -> boolean,
	is_class: (t: Table) -> boolean,
	blend: (previous: any, world: Table, alpha: number) -> Table,
}

return function(host: Host): { [string]: any }
	local clone, writable, thawed = host.clone, host.writable, host.thaw

	local function with_key(t: Table, key: any, value: any): Table
		local copy = if rawget(t, key) == nil or value == nil then writable(t) else clone(t)
		rawset(copy, key, value)
		return copy
	end

	local function vec2_with(point: any, changes: Table, removes: boolean?): any
		if removes then
			host.fail("with", "cannot set a part of a vec2 to nil", "a vec2 has only the numbers x and y")
		end
		for key, value in next, changes do
			if (key ~= "x" and key ~= "y") or type(value) ~= "number" then
				host.fail("with", `cannot set a vec2's {tostring(key)} to a {type(value)}`, "a vec2 has only the numbers x and y")
			end
		end
		return host.vec2(changes.x or point.x, changes.y or point.y)
	end

	local with = host.with_or(function(t: any, changes: any, removes: boolean): any
		if type(changes) ~= "table" then
			host.mismatch("with", 2, "a table of changes", changes)
		elseif type(t) ~= "vector" then
			host.mismatch("with", 1, "a table or a vec2", t)
		end
		return vec2_with(t, changes, removes)
	end)

	local function without(t: any, key: any): Table
		if type(t) ~= "table" then
			host.mismatch("without", 1, "a table", t)
		elseif key == nil then
			host.mismatch("without", 2, "a key", key)
		end
		return with_key(t, key, nil)
	end

	local function changed_at(t: any, path: { any }, depth: number, change: any): any
		if depth > #path then
			return if type(change) == "function" then (change :: (old: any) -> any)(t) else change
		end
		local key = path[depth]
		if type(t) == "vector" then
			local part = changed_at((t :: any)[key], path, depth + 1, change)
			return vec2_with(t, { [key] = part }, part == nil)
		elseif type(t) ~= "table" then
			local found = if t == nil then "nothing" else `a {type(t)}`
			host.fail("with_in", `there is {found} at {tostring(path[depth - 1])}`, "each key of the path but the last must lead to a table")
		end
		return with_key(t, key, changed_at(t[key], path, depth + 1, change))
	end

	local function with_in(t: any, path: any, change: any): any
		if type(t) ~= "table" then
			host.mismatch("with_in", 1, "a table", t)
		elseif type(path) ~= "table" then
			host.mismatch("with_in", 2, "a list of keys", path)
		end
		return changed_at(t, path, 1, change)
	end

	local function tables_on_the_way(world: any, writes: { { any } }): { Table }
		local tables: { Table } = {}
		for _, write in ipairs(writes) do
			local t: any = world
			for _, key in ipairs(write[1]) do
				if type(t) ~= "table" then
					break
				end
				tables[#tables + 1] = t :: any
				t = rawget(t :: any, key)
			end
		end
		return tables
	end

	-- For tweens and the like. Each write is a list of keys and a value, and a table on their way is copied once.
	-- To a game that `thaws`, a table in two places is one thing, which must change in both. To any other it may be a
	-- part of an earlier world, kept for an undo, which must not.
	local function set_all(world: any, writes: { { any } }, thaws: boolean): any
		local is_thawed = thaws and type(world) == "table" and host.holds_twice(world, tables_on_the_way(world, writes))
		if is_thawed then
			world = thawed(world, math.huge)
		end
		local copies: { [any]: boolean? } = {}
		local function put(t: any, keys: { any }, depth: number, value: any): any
			local key = keys[depth]
			if key == nil then
				return value
			elseif type(t) == "vector" then
				return vec2_with(t, { [key] = value })
			end
			local old = rawget(t, key)
			local new = put(old, keys, depth + 1, value)
			if (copies[t] and old ~= nil and new ~= nil) or (is_thawed and not table.isfrozen(t) and not host.is_class(t)) then
				return rawset(t, key, new)
			end
			local copy = with_key(t, key, new)
			copies[copy] = true
			return copy
		end
		for _, write in ipairs(writes) do
			world = put(world, write[1], 1, write[2])
		end
		return world
	end

	local function thaw(t: any, depth: any): any
		if depth ~= nil and not (type(depth) == "number" and depth >= 1) then
			host.mismatch("thaw", 2, "a number of 1 or more", depth)
		elseif t == nil then
			host.mismatch("thaw", 1, "a table", t)
		end
		return if type(t) == "table" or type(t) == "function" then thawed(t, depth or math.huge) else t
	end

	local function blend(previous: any, world: any, alpha: any): any
		if type(alpha) ~= "number" or alpha - alpha ~= 0 then
			host.mismatch("blend", 3, "a finite number", alpha)
		end
		return if type(world) == "table" then host.blend(previous, world :: any, alpha) else world
	end

	local function cell_index(name: string, grid: any, x: any, y: any): number?
		if type(grid) ~= "table" or type(grid.width) ~= "number" or type(grid.height) ~= "number" or type(grid.cells) ~= "table" then
			host.mismatch(name, 1, "a grid", grid)
		elseif type(x) ~= "number" or x % 1 ~= 0 then
			host.mismatch(name, 2, "a whole number", x)
		elseif type(y) ~= "number" or y % 1 ~= 0 then
			host.mismatch(name, 3, "a whole number", y)
		end
		local column: number, row: number, width: number, height: number = x, y, grid.width, grid.height
		return if column >= 0 and column < width and row >= 0 and row < height then row * width + column + 1 else nil
	end

	local function grid_get(grid: any, x: any, y: any): any
		local index = cell_index("grid.get", grid, x, y)
		return index and grid.cells[index]
	end

	local function grid_set(grid: any, x: any, y: any, value: any): Table
		local index = cell_index("grid.set", grid, x, y)
		if index == nil or grid.cells[index] == nil then
			host.fail("grid.set", `the cell {x}, {y} is outside the grid`, "cells count from 0; ask `grid.inside` first")
		elseif value == nil then
			host.mismatch("grid.set", 4, "a value", value)
		end
		return with_key(grid, "cells", with_key(grid.cells, index, value))
	end

	return {
		with = with,
		without = without,
		with_in = with_in,
		thaw = thaw,
		blend = blend,
		["host.set_all"] = set_all,
		["grid.get"] = grid_get,
		["grid.set"] = grid_set,
	}
end
