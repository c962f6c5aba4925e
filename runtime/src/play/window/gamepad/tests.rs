use super::*;

const STEP: Duration = Duration::from_millis(10);

fn tilted(stick: usize, tilt: Vec2) -> Gamepad {
    let mut pad = Gamepad::default();
    (0..2).for_each(|axis| _ = pad.take(PadEvent::Tilt { stick, axis, value: tilt[axis] }, Attention::Game));
    pad
}

fn hold(pad: &mut Gamepad, milliseconds: u32, attention: Attention) -> Vec<Act> {
    (0..milliseconds / 10).flat_map(|_| pad.hold_until(pad.now + STEP, attention, Sticks::default())).collect()
}

#[test]
fn a_stick_is_dead_near_its_middle_and_turns_gently_until_near_its_rim() {
    let degrees_in_a_second = |tilt: f32| -> f32 {
        let acts = hold(&mut tilted(1, Vec2::X * tilt), 1000, Attention::Game);
        acts.iter().map(|act| if let Act::Steer(Input::Turn(degrees)) = act { degrees.x } else { f32::NAN }).sum()
    };
    let [drifting, half, full] = [0.14, 0.55, 0.97].map(degrees_in_a_second);
    assert_eq!(drifting, 0.0);
    assert!((full - Sticks::default().degrees_per_second).abs() < 0.1 && (half / full - 0.25).abs() < 0.01);
}

#[test]
fn the_player_stops_walking_when_the_menu_opens_or_the_pad_is_unplugged() {
    let (mut pad, walk) = (tilted(0, Vec2::Y), |stick| [Act::Steer(Input::Walk(stick))]);
    assert_eq!(hold(&mut pad, 100, Attention::Game), walk(Vec2::Y));
    assert_eq!(hold(&mut pad, 1000, Attention::Menu), walk(Vec2::ZERO));
    assert_eq!(hold(&mut pad, 100, Attention::Game), walk(Vec2::Y));
    assert_eq!(pad.take(PadEvent::Unplugged, Attention::Game), Some(Act::ReleaseAll));
    assert_eq!(hold(&mut pad, 100, Attention::Game), walk(Vec2::ZERO));
}

#[test]
fn the_stick_and_the_cross_move_through_a_menu_once_and_then_repeat() {
    let mut pad = tilted(0, Vec2::new(0.3, -0.8));
    assert_eq!(hold(&mut pad, 390, Attention::Menu), [Act::InMenu(Press::Down)]);
    assert_eq!(hold(&mut pad, 270, Attention::Menu).len(), 3);

    let mut pad = Gamepad::default();
    assert_eq!(pad.take(PadEvent::Press(PadButton::Left), Attention::Menu), Some(Act::InMenu(Press::Left)));
    assert_eq!(hold(&mut pad, 450, Attention::Menu), [Act::InMenu(Press::Left)]);
    pad.take(PadEvent::Release(PadButton::Left), Attention::Menu);
    assert_eq!(hold(&mut pad, 1000, Attention::Menu), []);
}

#[test]
fn a_button_goes_to_whatever_has_the_players_attention() {
    let press = |attention| Gamepad::default().take(PadEvent::Press(PadButton::A), attention);
    assert_eq!(press(Attention::Game), Some(Act::Hold(PadButton::A, true)));
    assert_eq!(press(Attention::Menu), Some(Act::InMenu(Press::Accept)));
    assert_eq!(press(Attention::Binding), Some(Act::Bind(PadButton::A)));
    assert_eq!(press(Attention::Elsewhere), None);
}
