-- What a Sconce script can call. Give this file to the Luau language server as a definition file.
-- Lengths are in units, with Z up; times in seconds; angles in degrees, as (pitch, yaw, roll).

declare class Entity
	--- False once it has been removed. Any other method is then an error.
	function IsValid(self): boolean
	--- Whether it is a player.
	function IsPlayer(self): boolean
	--- Its number, as the `entities` command lists it.
	function GetId(self): number
	--- Its `classname`, in lower case.
	function GetClass(self): string
	--- Its `targetname`, or an empty string.
	function GetName(self): string
	--- Any of its keys, as the level has it.
	function GetKey(self, key: string): string?
	--- Where it is. For brushes, how far they are from where they were built.
	function GetOrigin(self): vector
	--- The middle of its brushes or its box.
	function GetCenter(self): vector
	--- How it is turned, or where a player looks.
	function GetAngles(self): vector
	--- In units a second.
	function GetVelocity(self): vector
	--- Puts it there at once, at rest.
	function SetOrigin(self, origin: vector): ()
	--- Turns it at once. A player takes only the yaw.
	function SetAngles(self, angles: vector): ()
	--- Throws a player or a loose thing.
	function SetVelocity(self, velocity: vector): ()
	--- Moves brushes or a model smoothly, carrying and pushing what touches them.
	function MoveTo(self, origin: vector, seconds: number, angles: vector?): ()
	--- Its model's file, if it wears one.
	function GetModel(self): string?
	--- Has it wear a model from the search path, and loop one of that model's clips.
	function SetModel(self, file: string, animation: string?): ()
	--- While false, it is neither seen nor in the way.
	function SetVisible(self, visible: boolean): ()
	--- Makes a named light this many times as bright as it was built.
	function SetBrightness(self, brightness: number): ()
	--- Plays a file under sound/ from where it is.
	function PlaySound(self, name: string, volume: number?): ()
	--- How much damage it can take.
	function GetHealth(self): number
	--- Sets that. What has none takes no damage; a player given none dies.
	function SetHealth(self, health: number): ()
	--- Harms it.
	function Damage(self, amount: number): ()
	--- Sends it a signal, which is Trigger unless one is named.
	function Signal(self, signal: string?, argument: (string | number)?, delay: number?): ()
	--- Sends whatever is wired to one of its keys, such as "OnSolved".
	function Emit(self, output: string): ()
	--- Has it fire its `target`, `killtarget` and `message`.
	function FireTargets(self): ()
	--- Lets players use it, with these words after "Press E to". With nil, they no longer can.
	function SetHint(self, words: string?): ()
	--- How often OnEntityThink is called for it. With nil, never.
	function SetThinkInterval(self, seconds: number?): ()
	--- Shows words to a player.
	function Message(self, words: string): ()
	--- Adds to a player's inventory, or with a negative count takes from it.
	function Give(self, item: string, count: number?): ()
	--- How many a player has of an item.
	function Count(self, item: string): number
	--- Whether it is a monster.
	function IsMonster(self): boolean
	--- Whether a player stands in enough light for a sentry to see.
	function IsLit(self): boolean
	--- Has a monster walk or run there, heeding nothing. Then it sends OnArrived or OnLost, and does as it likes.
	function GoTo(self, place: Entity | vector, runs: boolean?): ()
	--- Has a monster hunt something that has health, until one of them is dead.
	function Attack(self, victim: Entity): ()
	--- Has a monster stand still, and attack nothing.
	function Hold(self): ()
	--- Takes back a monster's order.
	function Release(self): ()
	--- Removes it at once.
	function Remove(self): ()
end

export type Hit = { hit: boolean, position: vector, normal: vector?, entity: Entity? }

--- The one table that outlasts a save or a reload.
declare state: { [any]: any }

--- How long the level has been played.
declare function Time(): number
--- Every player.
declare function Players(): { Entity }
--- The first entity with a `targetname`.
declare function Find(name: string): Entity?
--- All of them.
declare function FindAll(name: string): { Entity }
--- Every entity of a class.
declare function FindByClass(class: string): { Entity }
--- Every entity whose middle is this near.
declare function FindInRadius(center: vector, radius: number): { Entity }
--- The first solid, player or monster on a line. What it starts inside does not count.
declare function Trace(from: vector, to: vector, ignore: Entity?): Hit
--- Makes an entity, as a level would from these keys.
declare function Spawn(class: string, keys: { [string]: string | number | boolean | vector }?): Entity
--- Sends a signal, or Trigger, to every entity with a name.
declare function Fire(name: string, signal: string?, argument: (string | number)?, delay: number?): ()
--- Calls the global function with this name later, with plain arguments. Returns the timer's number.
declare function SetTimer(seconds: number, name: string, ...: any): number
--- Takes that back. False if it is too late.
declare function CancelTimer(timer: number?): boolean
--- Shows words to every player.
declare function Message(words: string): ()
--- Plays a file under sound/, at a place or everywhere.
declare function PlaySound(name: string, origin: vector?, volume: number?): ()
--- Shows "explosion", "sparks", "water", "mud", "slime", "lava", "blood" or "quake". It does no harm.
declare function Effect(name: string, origin: vector, direction: vector?): ()
--- An explosion that does.
declare function Explode(origin: vector, damage: number): ()
--- Leaves for another level, named as in an exit's `map` key.
declare function ChangeLevel(map: string): ()

-- Define any of these. Signals and outputs are named in lower case, and outputs without their "On".

--- Every entity has been made and started.
declare OnLevelStart: () -> ()
--- Once a tick, which is 40 times a second.
declare OnLevelThink: () -> ()
--- A wire has sent a signal to `!level`. Only the level's script gets this.
declare OnLevelSignal: (signal: string, argument: string, activator: Entity?) -> ()
--- A player has come into the level.
declare OnPlayerEnter: (player: Entity) -> ()
--- It has been made.
declare OnEntitySpawn: (entity: Entity) -> ()
--- Once a tick, or as SetThinkInterval says.
declare OnEntityThink: (entity: Entity) -> ()
--- Each tick that a player spends in it or against it.
declare OnEntityTouch: (entity: Entity, player: Entity) -> ()
--- A player has used it. `on` is false when a toggle is switched off or a hold is let go.
declare OnEntityUse: (entity: Entity, player: Entity, on: boolean) -> ()
--- It is about to lose health. Return a number to have it lose that much instead.
declare OnEntityDamage: (entity: Entity, amount: number, attacker: Entity?) -> ...number
--- It has lost the last of its health.
declare OnEntityDie: (entity: Entity, attacker: Entity?) -> ()
--- It has been sent a signal, which may be of your own invention.
declare OnEntitySignal: (entity: Entity, signal: string, argument: string, activator: Entity?) -> ()
--- It has sent an output, such as "opened", wired or not.
declare OnEntityOutput: (entity: Entity, output: string, activator: Entity?) -> ()
