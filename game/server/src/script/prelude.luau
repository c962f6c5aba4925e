-- Runs before every script. It takes away what reaches outside the game, and closes the ways around the budget.
local spend, caught = ...
local select, type = select, type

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
	return math.abs(tonumber(value) or 0)
end
local function both(first, second)
	return size_of(first) + size_of(second)
end

for _, name in { "find", "gmatch", "gsub", "lower", "match", "reverse", "split", "upper" } do
	charge(string, name, both)
end
for _, name in { "codepoint", "len", "offset" } do
	charge(utf8, name, both)
end
for _, name in { "clear", "clone", "concat", "find", "maxn", "unpack" } do
	charge(table, name, both)
end
charge(string, "rep", function(text, times)
	return math.max(size_of(text), 1) * count(times) // 4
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
