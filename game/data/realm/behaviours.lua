--!strict
-- What NPCs do. Five times a second, an NPC's behaviours are tried in order until one returns a plan.

type Sighting = { name: string, at: vector, text: string? }
-- A behaviour may keep what it likes in an NPC, under other names than these.
type Npc = {
	now: number, at: vector, home: vector, route: { vector }, lines: { string },
	health: number, is_walking: boolean, is_fighting: boolean,
	player: Sighting?, foe: Sighting?, heard: Sighting?,
	[string]: any,
}
type Plan = { walk: vector?, pace: number?, face: vector?, command: string? }

local ARM, CHAT, SIGHT, ROAM, LEASH = 64, 200, 320, 260, 900

local function distance(from: vector, to: vector): number
	return vector.magnitude(to - from)
end

-- True at most once in so many seconds, or up to half as many again.
local function is_due(npc: Npc, what: string, seconds: number): boolean
	if npc.now < (npc[what] or 0) then return false end
	npc[what] = npc.now + seconds * (1 + math.random() / 2)
	return true
end

local behaviours = {}

function behaviours.wander(npc: Npc): Plan?
	if npc.is_walking or not is_due(npc, "next_stroll", 4) then return nil end
	local turn = math.random() * 2 * math.pi
	return { walk = npc.home + vector.create(math.cos(turn), math.sin(turn), 0) * ROAM }
end

function behaviours.stay(npc: Npc): Plan?
	if npc.is_walking or distance(npc.at, npc.home) < ARM then return nil end
	return { walk = npc.home }
end

function behaviours.patrol(npc: Npc): Plan?
	if npc.is_walking or #npc.route == 0 then return nil end
	npc.leg = npc.leg or 1
	if distance(npc.at, npc.route[npc.leg]) < ARM then npc.leg = npc.leg % #npc.route + 1 end
	return { walk = npc.route[npc.leg] }
end

-- Fights back, and gives up once it has been led too far.
function behaviours.guard(npc: Npc): Plan?
	local foe = npc.foe
	if not foe then return nil end
	if distance(npc.at, npc.home) > LEASH then return { command = "stop", walk = npc.home, pace = 0.7 } end
	local plan: Plan = { walk = if distance(npc.at, foe.at) > ARM then foe.at else npc.at, pace = 0.7, face = foe.at }
	if not npc.is_fighting then plan.command = "attack " .. foe.name end
	return plan
end

function behaviours.hunt(npc: Npc): Plan?
	local prey = npc.player
	if npc.foe or not prey or distance(npc.at, prey.at) > SIGHT or distance(npc.at, npc.home) > ROAM + ARM then return nil end
	return { command = "attack " .. prey.name }
end

-- Badly hurt, it runs for a few seconds.
function behaviours.flee(npc: Npc): Plan?
	if npc.foe and npc.health < 0.3 and is_due(npc, "next_flight", 10) then
		npc.flees_until = npc.now + 2
		local away = vector.normalize(npc.at - npc.foe.at + vector.create(0.1, 0, 0))
		return { command = "stop", walk = npc.at + away * ROAM, pace = 0.5 }
	end
	return if npc.now < (npc.flees_until or 0) then {} else nil
end

function behaviours.trade(npc: Npc): Plan?
	local buyer = npc.player
	if not buyer or distance(npc.at, buyer.at) > CHAT or not is_due(npc, "next_cry", 40) then return nil end
	return { face = buyer.at, command = `say Good day, {buyer.name}. See what I have: /shop` }
end

function behaviours.talk(npc: Npc): Plan?
	local speaker = npc.heard
	if not speaker or #npc.lines == 0 or distance(npc.at, speaker.at) > CHAT or not is_due(npc, "next_word", 2) then
		return nil
	end
	npc.line, npc.next_stroll = (npc.line or 0) % #npc.lines + 1, npc.now + 6
	return { walk = npc.at, face = speaker.at, command = "say " .. npc.lines[npc.line] }
end

return behaviours
