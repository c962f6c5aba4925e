-- Runs before every script. It takes away what reaches outside the game, and closes the ways around the budget.
local spend, caught = ...
local heap_kilobytes = gcinfo
-- A script can replace any global, and must not be able to change what it is charged.
local abs, max, rawlen, select, tonumber, type = math.abs, math.max, rawlen, select, tonumber, type

for _, name in { "collectgarbage", "gcinfo", "getfenv", "loadstring", "newproxy", "require", "setfenv" } do
	_G[name] = nil
end

-- An error that is caught is shown to the budget, which does not let go of one that it cares about.
local raw_pcall, raw_xpcall = pcall, xpcall
local function checked(succeeded, ...)
	if succeeded then
		return true, ...
	end
	return false, caught((...))
end
function pcall(...)
	return checked(raw_pcall(...))
end
function xpcall(body, handler, ...)
	return checked(raw_xpcall(body, function(problem)
		return handler(caught(problem))
	end, ...))
end

-- A built-in that goes through a whole string or table is one step, unless it is charged for its size.
local function size_of(value)
	local kind = type(value)
	return if kind == "string" then #value elseif kind == "table" then rawlen(value) else 0
end
local function charge(library, name, cost)
	local builtin = library[name]
	library[name] = function(...)
		local steps = cost(...) // 16
		if steps > 4 then
			spend(steps)
		end
		return builtin(...)
	end
end
local function count(value)
	return abs(tonumber(value) or 0) + size_of(value)
end
local function both(first, second)
	return size_of(first) + size_of(second)
end

for _, name in { "gmatch", "gsub", "lower", "match", "reverse", "upper" } do
	charge(string, name, both)
end
for _, name in { "codepoint", "len", "offset" } do
	charge(utf8, name, both)
end
for _, name in { "clone", "concat", "find", "unpack" } do
	charge(table, name, both)
end
-- A search may compare all of what it seeks at every place.
for _, name in { "find", "split" } do
	charge(string, name, function(text, sought)
		return size_of(text) * (1 + size_of(sought) // 16)
	end)
end
-- These go through the room that a table has, which no function tells of, and which the heap's size bounds.
for _, name in { "clear", "maxn" } do
	charge(table, name, function()
		return heap_kilobytes() * 2
	end)
end
charge(_G, "tonumber", both)
charge(string, "rep", function(text, times)
	return max(size_of(text), 1) * count(times) // 4
end)
charge(table, "create", count)
charge(table, "sort", function(list)
	return size_of(list) * 64
end)
charge(table, "move", function(_, first, last)
	return count(last) + count(first)
end)
charge(table, "insert", function(list, ...)
	return if select("#", ...) > 1 then size_of(list) // 4 else 0
end)
charge(table, "remove", function(list, place)
	return if place then size_of(list) // 4 else 0
end)
unpack = table.unpack
