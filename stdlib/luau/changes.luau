--!strict
-- Functions whose rule is the host's, and gives only what to change. These make the copies, and keep all the rest.

type Table = { [any]: any }
type Host = {
	-- The host's own function of this name, if it has one.
	shared: (name: string) -> any,
	clone: (t: Table) -> Table,
	writable: (t: Table) -> Table,
}

return function(host: Host): { [string]: any }
	local clone, writable, with = host.clone, host.writable, host.shared("with")
	local step, impulse, set_tile = host.shared("physics.step"), host.shared("physics.impulse"), host.shared("tiles.set")

	local function is_empty(list: any): boolean
		return type(list) == "table" and next(list) == nil
	end

	local function moved_bodies(old: Table, moved: { number }): Table
		local bodies = clone(old)
		for at = 1, #moved, 7 do
			local place = moved[at] + 1
			local body: any = clone(bodies[place])
			if getmetatable(body) or body.spin == nil then
				local x, y, angle, vx, vy, spin = table.unpack(moved, at + 1, at + 6)
				body = with(body, { x = x, y = y, angle = angle, vx = vx, vy = vy, spin = spin })
			else
				body.x, body.y, body.angle = moved[at + 1], moved[at + 2], moved[at + 3]
				body.vx, body.vy, body.spin = moved[at + 4], moved[at + 5], moved[at + 6]
			end
			bodies[place] = body
		end
		return bodies
	end

	local function spliced(old: any, items: { any }): { any }
		local new: { any } = table.create(#items + if old then #old else 0)
		local count = 0
		for _, item in ipairs(items) do
			if item.a == nil then
				table.move(old, item[1] + 1, item[1] + item[2], count + 1, new)
				count += item[2]
			else
				count += 1
				-- A clone is one block, and each later step reads it.
				new[count] = clone(item)
			end
		end
		return new
	end

	local function stepped(space: any): Table
		local found: any = step(space)
		if found == nil then
			return space
		end
		local changes: Table = { solver = found.solver }
		if found.touching then
			changes.touching = spliced(space.touching, found.touching)
		end
		if #found.moved > 0 then
			changes.bodies = moved_bodies(space.bodies, found.moved)
		end
		for _, joint in ipairs(found.joints) do
			changes.joints = changes.joints or clone(space.joints)
			changes.joints[joint[1] + 1] = with(space.joints[joint[1] + 1], joint[2])
		end
		for _, name in ipairs({ "contacts", "separations" }) do
			if #found[name] > 0 or not is_empty(space[name]) then
				changes[name] = found[name]
			end
		end
		return with(space, changes)
	end

	local function pushed(body: any, push: any, point: any): Table
		return with(body, impulse(body, push, point))
	end

	local function with_cells(old: Table?, cells: { any }): Table
		local new = writable(old or {})
		for at = 1, #cells, 2 do
			local key, value = cells[at], cells[at + 1]
			if type(value) == "table" then
				local block = with_cells(new[key], value)
				value = not is_empty(block) and block
			end
			new[key] = value or nil
		end
		return new
	end

	local function with_tile(layer: any, points: any, tile: any): Table
		local change: any = set_tile(layer, points, tile)
		local changes = with_cells(if change.afresh then nil else layer.changes, change.cells)
		return { changes = changes, map = change.map, name = layer.name }
	end

	return {
		["physics.step"] = step and stepped,
		["physics.impulse"] = impulse and pushed,
		["tiles.set"] = with_tile,
	}
end
