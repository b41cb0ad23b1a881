--!strict
-- `blend`. It skips whatever the two worlds share, so its cost is that of what changed.

type Table = { [any]: any }
type Host = {
	mismatch: (name: string, place: number, expected: string, value: any) -> (),
	clone: (t: Table) -> Table,
	-- Whether the world holds it by its name, as it does a class.
	is_named: (t: Table) -> boolean,
}

local function is_list(t: Table): boolean
	local length, count = rawlen(t), 0
	if length == 0 then
		return next(t) == nil
	end
	for _ in next, t do
		count += 1
	end
	return count == length and rawget(t, length) ~= nil and rawget(t, 1) ~= nil
end

local function id_of(item: any): any
	local id = if type(item) == "table" then rawget(item :: any, "id") else nil
	return if type(id) == "string" or (type(id) == "number" and id == id) then id else nil
end

return function(host: Host): { [string]: any }
	local clone, is_named = host.clone, host.is_named

	-- The same rule as the host's `blend`, which would have to copy both worlds out of the VM every frame.
	local function blended(old: any, new: any, alpha: number): any
		if type(new) ~= "table" or type(old) ~= "table" or rawequal(old, new) or id_of(old) ~= id_of(new) or is_named(new) then
			return new
		end
		local result: Table = clone(new)
		if rawlen(new) > 0 and is_list(new) and is_list(old) then
			local by_id: Table? = nil
			for index, item in ipairs(new :: { any }) do
				local id, before = id_of(item), rawget(old, index)
				if id == nil then
					before = if rawlen(old) == rawlen(new) then before else nil
				elseif id_of(before) ~= id then
					if by_id == nil then
						local found: Table = {}
						for place = rawlen(old), 1, -1 do
							found[id_of(rawget(old, place)) or found] = rawget(old, place)
						end
						by_id = found
					end
					before = (by_id :: Table)[id]
				end
				result[index] = blended(before, item, alpha)
			end
			return result
		end
		for key, value in next, new :: Table do
			local before, kind = rawget(old, key), type(value)
			if kind == "table" then
				result[key] = blended(before, value, alpha)
			elseif (key == "x" or key == "y" or key == "pos") and (kind == "number" or kind == "vector") then
				if type(before) == kind and before ~= value then
					result[key] = before + (value - before) * alpha
				end
			end
		end
		return result
	end

	local function blend(previous: any, world: any, alpha: any): any
		if type(alpha) ~= "number" or alpha - alpha ~= 0 then
			host.mismatch("blend", 3, "a finite number", alpha)
		end
		return blended(previous, world, alpha)
	end

	return { blend = blend }
end
