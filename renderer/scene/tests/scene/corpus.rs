//! Files made by other programs, where `SCONCE_SHARED` names a folder of them.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use sconce_scene::{Bounds, Frame, InstanceId, Playback, Recorder, glam::Affine3A, gltf};

fn models_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { models_under(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|extension| extension == "glb" || extension == "gltf")).collect()
}

#[test]
fn real_files_load_and_stay_within_their_bounds_as_they_move() {
    let Some(shared) = env::var_os("SCONCE_SHARED").map(PathBuf::from) else { return };
    let paths = ["truth", "corpus/models/gltf"].map(|folder| models_under(&shared.join(folder))).concat();
    assert!(!paths.is_empty());
    for path in paths {
        let model = gltf::import(&fs::read(&path).unwrap(), |name| fs::read(path.with_file_name(name)));
        let model = model.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        assert_eq!(model.warnings, [""; 0], "{}", path.display());

        let mut stage = Recorder::default();
        let staged = model.add_to(&mut stage);
        let (posed, mut frame) = (staged.pose(Playback::looped(0, 0.7)), Frame::default());
        posed.append_to(&mut frame, Affine3A::IDENTITY, InstanceId(0));
        let points = frame.instances.iter().flat_map(|instance| {
            let mesh = &stage.meshes[&instance.mesh];
            let place = |vertex| instance.world_from_object.transform_point3(instance.pose.position(mesh, vertex));
            (0..mesh.positions.len()).map(place)
        });
        let (tight, given) = (Bounds::around(points).unwrap(), posed.bounds().unwrap());
        let [tight, given, both] = [tight, given, tight.union(given)].map(|bounds| bounds.size().length());
        assert!(both < 1.001 * given && given < 1.5 * tight, "{}: {given} for {tight}", path.display());
    }
}
