//! What a player does, as the runtime reports it.

use glam::Vec2;

use crate::Guise;

/// One thing that a player did. The runtime decides which key is which [`Button`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A button went down. A repeat changes nothing.
    Press(Button),
    /// A button came up.
    Release(Button),
    /// The mouse moved by this many raw counts, rightwards and downwards.
    Look(Vec2),
    /// A stick turned the view by this many degrees, rightwards and downwards.
    Turn(Vec2),
    /// A stick is now pushed this far to the right and ahead, each from -1 to 1.
    Walk(Vec2),
}

/// Something that a player can hold down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// Moves ahead.
    Forward,
    /// Moves backwards.
    Back,
    /// Steps left.
    MoveLeft,
    /// Steps right.
    MoveRight,
    /// Jumps, or flies up.
    Jump,
    /// Crouches, or flies down.
    Crouch,
    /// Uses what is in reach.
    Use,
    /// Attacks.
    Attack,
    /// Draws the pistol.
    Weapon1,
    /// Draws the shotgun.
    Weapon2,
    /// Draws the rocket launcher.
    Weapon3,
    /// Draws the flare gun.
    Weapon4,
    /// Draws the next weapon that can be fired.
    NextWeapon,
    /// Draws the one before.
    PreviousWeapon,
}

impl Button {
    /// Those that draw each of [`Weapon::ALL`](crate::Weapon::ALL).
    pub const WEAPONS: [Self; 4] = [Self::Weapon1, Self::Weapon2, Self::Weapon3, Self::Weapon4];

    /// The button that the console holds with `+NAME` and releases with `-NAME`.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "forward" => Self::Forward,
            "back" => Self::Back,
            "moveleft" => Self::MoveLeft,
            "moveright" => Self::MoveRight,
            "jump" => Self::Jump,
            "crouch" => Self::Crouch,
            "use" => Self::Use,
            "attack" => Self::Attack,
            _ => return None,
        })
    }
}

/// What a player has chosen for themselves.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preferences {
    /// How far the mouse turns the view, on Quake II's scale: 0.022 degrees a count at 1.
    pub sensitivity: f32,
    /// The key that holds [`Button::Use`], as hints name it.
    pub use_key: Option<String>,
    /// The same for the one that opens the menu.
    pub menu_key: &'static str,
    /// Pushing the mouse or the stick away looks down.
    pub inverts_look: bool,
    /// What other players are to call them.
    pub name: String,
    /// A graph shows how the line is doing.
    pub shows_net_graph: bool,
    /// A corner shows how many frames are drawn a second.
    pub shows_frame_rate: bool,
    /// How other players are to see them.
    pub guise: Guise,
    /// How wide the view is on a 16:9 screen. A wider screen sees more to each side.
    pub fov_degrees: f32,
    /// The view and the weapon sway with each step.
    pub bobs: bool,
    /// The view leaps with each shot.
    pub recoils: bool,
    /// The view is knocked by each hurt.
    pub kicks: bool,
    /// Of all sound, from 0 to 1.
    pub volume: f32,
    /// The share of that for music.
    pub music_volume: f32,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            sensitivity: 3.0,
            use_key: Some("E".into()),
            menu_key: "Escape",
            inverts_look: false,
            name: "player".into(),
            shows_net_graph: false,
            shows_frame_rate: false,
            guise: Guise::default(),
            fov_degrees: 90.0,
            bobs: true,
            recoils: true,
            kicks: true,
            volume: 0.8,
            music_volume: 0.5,
        }
    }
}
