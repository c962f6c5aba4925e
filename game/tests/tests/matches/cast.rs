//! Bodies that come, go and change their models while a level runs.

use glam::Vec3;
use sconce_formats::space;
use sconce_scene::Frame;
use sconce_shared::message::Change;
use sconce_shared::{Body, BodyId, Prop, Shape};

use crate::audience::Audience;

fn body(file: &str, x: f32) -> Body {
    Body::new(Shape::model(file), Vec3::new(x, 0.0, 64.0), Vec3::ZERO)
}

fn show(id: u32, file: &str, x: f32) -> Change {
    Change::Body(BodyId(id), body(file, x))
}

/// How far along X each instance is, but for the world's.
fn places(frame: &Frame) -> Vec<f32> {
    frame.instances[1..].iter().map(|it| space::point_to_game(it.world_from_object.translation.into()).x).collect()
}

#[test]
fn a_body_appears_takes_another_model_and_goes_while_the_others_keep_their_ids() {
    let mut audience = Audience::new();
    let both = audience.told([show(70, Prop::CRATE.file, 100.0), show(90, Prop::CRATE.file, 200.0)]);
    assert_eq!((places(&both), both.instances[1].mesh), (vec![100.0, 200.0], both.instances[2].mesh));

    let changed = audience.told([show(70, Prop::BARREL.file, 100.0)]);
    assert_eq!(audience.stage.meshes[&changed.instances[1].mesh].name, "barrel");
    assert_eq!(changed.instances[2], both.instances[2]);

    let gone = audience.told([Change::Gone(BodyId(70))]);
    assert_eq!(gone.instances, [both.instances[0].clone(), both.instances[2].clone()]);
}

#[test]
fn an_arrival_shows_its_own_bodies_whatever_the_level_holds() {
    let mut audience =
        Audience::prepared(|it| it, |it| it.bodies = vec![(BodyId(5000), body(Prop::BARREL.file, 96.0))]);
    assert_eq!(places(&audience.after(0.0)), [96.0]);
}

#[test]
fn debris_is_ready_before_it_is_wanted_and_another_model_is_staged_once_when_it_is() {
    let mut audience = Audience::new();
    let meshes = audience.stage.meshes.len();
    assert_eq!(places(&audience.told([show(9, Prop::DEBRIS.file, 64.0)])), [64.0]);
    assert_eq!(audience.stage.meshes.len(), meshes);
    for id in 10..14 {
        audience.told([show(id, Prop::CRATE.file, 64.0), Change::Gone(BodyId(id - 1))]);
        assert_eq!(audience.stage.meshes.len(), meshes + 1);
    }
}

#[test]
fn a_missing_model_hides_only_its_body_and_new_names_end_at_the_limit() {
    let mut audience = Audience::new();
    assert_eq!(places(&audience.told([show(8, "models/lost.iqm", 32.0), show(9, Prop::CRATE.file, 64.0)])), [64.0]);
    audience.told((100..1200).map(|id| show(id, &format!("models/{id}.glb"), 0.0)));
    let late = audience.told([show(10, Prop::BARREL.file, 96.0), show(11, Prop::CRATE.file, 128.0)]);
    assert_eq!(places(&late), [64.0, 128.0]);
}
