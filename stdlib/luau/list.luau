--!strict
-- Lists. No function here changes its argument.

type List = { any }
type Host = {
	mismatch: (name: string, place: number, expected: string, value: any) -> (),
	fail: (name: string, message: string, hint: string) -> (),
	-- A random place from 1 to `length`, if the API function `name` may be called now.
	random_index: (name: string, length: number) -> number,
}

return function(host: Host): { [string]: any }
	local function as_list(name: string, items: any): List
		if type(items) ~= "table" then
			host.mismatch(name, 1, "a list", items)
		elseif #items == 0 and next(items) ~= nil then
			host.fail(name, "expected a list, got a map", "go through a map with `for key, value in pairs(t) do`")
		end
		return items
	end

	local function check_function(name: string, place: number, callback: any)
		if type(callback) ~= "function" then
			host.mismatch(name, place, "a function", callback)
		end
	end

	local function copied(items: List, room: number): List
		return table.move(items, 1, #items, 1, table.create(#items + room))
	end

	local function map(items: List, change: (item: any, index: number) -> any): List
		local length = #as_list("list.map", items)
		check_function("list.map", 2, change)
		local result: List, count = table.create(length), 0
		for index = 1, length do
			local item = change(items[index], index)
			if item ~= nil then
				count += 1
				result[count] = item
			end
		end
		return result
	end

	local function filter(items: List, keep: (item: any, index: number) -> any): List
		local length = #as_list("list.filter", items)
		check_function("list.filter", 2, keep)
		local result: List = {}
		for index = 1, length do
			if keep(items[index], index) then
				table.insert(result, items[index])
			end
		end
		return result
	end

	local function fold(items: List, total: any, combine: (total: any, item: any) -> any): any
		local length = #as_list("list.fold", items)
		check_function("list.fold", 3, combine)
		for index = 1, length do
			total = combine(total, items[index])
		end
		return total
	end

	local function find(items: List, matches: (item: any, index: number) -> any): (any, number?)
		local length = #as_list("list.find", items)
		check_function("list.find", 2, matches)
		for index = 1, length do
			if matches(items[index], index) then
				return items[index], index
			end
		end
		return nil, nil
	end

	local function appended(items: List, item: any): List
		local result = copied(as_list("list.appended", items), 1)
		if item == nil then
			host.mismatch("list.appended", 2, "a value", item)
		end
		result[#items + 1] = item
		return result
	end

	local function joined(items: List, more: List): List
		if type(more) ~= "table" then
			host.mismatch("list.joined", 2, "a list", more)
		end
		return table.move(more, 1, #more, #as_list("list.joined", items) + 1, copied(items, #more))
	end

	local function removed(items: List, index: number): List
		local result = copied(as_list("list.removed", items), 0)
		if type(index) ~= "number" or index % 1 ~= 0 or index < 1 or index > #items then
			host.mismatch("list.removed", 2, `a whole number from 1 to {#items}`, index)
		end
		table.remove(result, index)
		return result
	end

	local function sorted_by(items: List, key_of: (item: any) -> any): List
		local length = #as_list("list.sorted_by", items)
		check_function("list.sorted_by", 2, key_of)
		local keys: List, order: { number } = table.create(length), table.create(length, 0)
		for index = 1, length do
			local key = key_of(items[index])
			keys[index], order[index] = key, index
			if type(key) ~= type(keys[1]) or key ~= key or (type(key) ~= "number" and type(key) ~= "string") then
				host.fail("list.sorted_by", "the keys must be all numbers or all strings", "return what to sort by, such as `item.score`")
			end
		end
		-- `table.sort` is not stable, so ties go by place.
		table.sort(order, function(a: number, b: number): boolean
			return if keys[a] == keys[b] then a < b else keys[a] < keys[b]
		end)
		return map(order, function(index: number): any
			return items[index]
		end)
	end

	local function pick(items: List): any
		if #as_list("rand.pick", items) == 0 then
			host.fail("rand.pick", "the list is empty", "check its length first")
		end
		return items[host.random_index("rand.pick", #items)]
	end

	local function shuffled(items: List): List
		local result = copied(as_list("rand.shuffled", items), 0)
		for last = #result, 2, -1 do
			local other = host.random_index("rand.shuffled", last)
			result[last], result[other] = result[other], result[last]
		end
		return result
	end

	return {
		["list.map"] = map,
		["list.filter"] = filter,
		["list.fold"] = fold,
		["list.find"] = find,
		["list.appended"] = appended,
		["list.joined"] = joined,
		["list.removed"] = removed,
		["list.sorted_by"] = sorted_by,
		["rand.pick"] = pick,
		["rand.shuffled"] = shuffled,
	}
end
