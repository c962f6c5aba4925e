-- The foundry. Its doors and lifts are wired in the map; this does two things that wires cannot.

-- Flame that spreads. When a sconce on the left is lit, those named on the right catch from it, nearest first.

local CATCHES_FROM = { gate_sconce = "nave_sconce", high_sconce = "well_sconce" }
local FLAME_SPEED = 240 -- units a second

function OnEntityOutput(entity, output)
    local followers = output == "lit" and CATCHES_FROM[entity:GetName()]
    if not followers then
        return
    end
    for _, sconce in FindAll(followers) do
        sconce:Signal("Trigger", nil, vector.magnitude(sconce:GetOrigin() - entity:GetOrigin()) / FLAME_SPEED)
    end
end

-- The engine. Its flywheel is a plain func_rotating, and the rod and the crosshead are sent after the crank pin.

local CRANK, ROD = 40, 160 -- their lengths, as built
local STRIDE_SECONDS = 0.1

function TurnEngine()
    local flywheel = Find("flywheel")
    local crank = math.rad(flywheel:GetAngles().x + tonumber(flywheel:GetKey("speed")) * STRIDE_SECONDS)
    local pin = flywheel:GetOrigin() + vector.create(math.cos(crank), 0, -math.sin(crank)) * CRANK
    local slope = math.asin(math.sin(crank) * CRANK / ROD)

    local rod, crosshead = Find("connecting_rod"), Find("crosshead")
    local line = crosshead:GetOrigin()
    rod:MoveTo(vector.create(pin.x, line.y, pin.z), STRIDE_SECONDS, vector.create(-math.deg(slope), 0, 0))
    crosshead:MoveTo(vector.create(pin.x + ROD * math.cos(slope), line.y, line.z), STRIDE_SECONDS)
    SetTimer(STRIDE_SECONDS, "TurnEngine")
end

function OnLevelStart()
    TurnEngine()
end
