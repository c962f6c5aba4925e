//! What cues and beams look like.

use glam::{Vec3, vec3};
use sconce_client::effects::{Canvas, CueEffect};
use sconce_formats::space;
use sconce_scene::{Effect, Frame, Visibility};
use sconce_shared::message::Change;
use sconce_shared::{Body, BodyId, Cue, Shape};

use crate::audience::Audience;

const AHEAD: Vec3 = vec3(128.0, 0.0, 32.0);

fn cue(name: &str) -> Change {
    Change::Cue(Cue::new(name, AHEAD))
}

fn light(frame: &Frame) -> Vec3 {
    frame.effects.iter().map(|effect| effect.light).sum()
}

/// Where every effect is, and every instance but the world's, in units.
fn places(frame: &Frame) -> Vec<Vec3> {
    let instances = frame.instances[1..].iter().map(|instance| instance.world_from_object.translation.into());
    frame.effects.iter().map(|effect| effect.from).chain(instances).map(space::point_to_game).collect()
}

#[test]
fn an_explosion_gives_a_warm_light_leaves_smoke_and_clears() {
    let mut audience = Audience::new();
    let blast = audience.told([cue(Cue::EXPLOSION)]);
    assert!(light(&blast).x > 20.0 && light(&blast).x > 2.0 * light(&blast).z, "{}", light(&blast));
    assert!(places(&blast).iter().all(|place| place.distance(AHEAD) < 64.0));

    let smoke = audience.after(1.35);
    assert!(light(&smoke) == Vec3::ZERO && !smoke.effects.is_empty());
    let is_soot = |it: &Effect| it.opacity > 0.0 && audience.stage.textures.contains_key(&it.texture.unwrap());
    assert!(smoke.effects.iter().all(is_soot));
    assert_eq!(audience.after(1.1).effects, []);
}

#[test]
fn each_splash_flies_the_way_that_it_points_and_ends() {
    for name in Cue::SPLASHES {
        let mut audience = Audience::new();
        audience.told([Change::Cue(Cue::new(name, AHEAD).towards(Vec3::Y))]);
        let frame = audience.after(0.2);
        assert!(places(&frame).len() > 20 && places(&frame).iter().all(|place| place.y > 0.0), "{name}");
        assert_eq!(light(&frame) != Vec3::ZERO, ["sparks", "lava"].contains(&name), "{name}");
        assert!(frame.instances.is_sorted_by(|a, b| a.id < b.id), "{name}");
        assert_eq!(places(&audience.after(1.0)), [], "{name}");
    }
}

#[test]
fn a_quake_turns_the_view_a_little_however_strong_or_many_and_leaves_it_as_it_was() {
    let mut audience = Audience::new();
    let still = audience.after(0.5).camera;
    audience.told(vec![Change::Cue(Cue::new(Cue::QUAKE, Vec3::splat(9000.0)).with_strength(1e30)); 40]);
    let shaken = Vec::from_iter((0..16).map(|_| audience.after(0.025).camera));
    let most = shaken.iter().map(|it| it.rotation.angle_between(still.rotation).to_degrees()).fold(0.0, f32::max);
    assert!((1.0..3.5).contains(&most), "{most}");
    assert!(shaken.iter().all(|camera| camera.position == still.position));
    assert_eq!(audience.after(0.5).camera, still);
}

#[test]
fn cues_are_bounded_in_number_and_strength_and_nonsense_shows_nothing() {
    let mut audience = Audience::new();
    let weak = [0.0, -1.0].map(|strength| Change::Cue(Cue::new(Cue::EXPLOSION, AHEAD).with_strength(strength)));
    assert_eq!(places(&audience.told(weak.into_iter().chain([cue("fireworks")]))), []);

    let mut wild = Cue::new(Cue::EXPLOSION, AHEAD).with_strength(f32::MAX);
    wild.direction = Vec3::MAX;
    let flood = audience.told(vec![Change::Cue(wild); 5000]);
    assert!((64..20_000).contains(&flood.effects.len()), "{}", flood.effects.len());
    assert!(
        flood.effects.iter().all(|effect| effect.from.is_finite() && effect.radius < 4.0 && effect.light.x < 500.0)
    );
}

#[test]
fn a_mod_adds_an_effect_by_name() {
    fn wisp(canvas: &mut Canvas) {
        canvas.add(Effect::particle(canvas.origin + canvas.direction * canvas.age_seconds, 0.1, Vec3::ONE));
    }
    let mut audience = Audience::prepared(|client| client.with_effect("wisp", CueEffect::new(2.0, wisp)), |_| {});
    audience.told([cue("wisp")]);
    let [place] = places(&audience.after(0.95))[..] else { panic!("there is not one wisp") };
    assert!(place.distance(AHEAD + Vec3::Z * 32.0) < 2.0, "{place}");
    assert_eq!(places(&audience.after(1.1)), []);
}

#[test]
fn a_beam_shines_in_its_colour_between_its_ends_while_it_is_there() {
    let (mut audience, to) = (Audience::new(), vec3(128.0, 256.0, 32.0));
    let mut beam =
        Body::new(Shape::Beam { to, width: 4.0, color: Vec3::Y * 1e9, bends: Vec::new() }, AHEAD, Vec3::ZERO);
    let frame = audience.told([Change::Body(BodyId(7), beam.clone())]);
    assert_eq!([frame.effects[0].from, frame.effects[0].to].map(space::point_to_game), [AHEAD, to]);
    assert!(frame.effects.iter().all(|effect| effect.visibility == Visibility::Everywhere));
    assert!(light(&frame).x == 0.0 && (1.0..100.0).contains(&light(&frame).y), "{}", light(&frame));

    beam.is_present = false;
    assert_eq!(audience.told([Change::Body(BodyId(7), beam)]).effects, []);
}
