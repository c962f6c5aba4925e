//! `sconce bench`.

use crate::sandbox::Sandbox;

#[test]
fn json_is_one_object_whose_figures_agree() {
    let run = Sandbox::new().run("bench maps/yard.map --size 48x27 --frames 7 --quality low --scale 0.5 --json");
    let [report] = &run.succeeds().json()[..] else { panic!("there should be one line") };
    let figure = |name: &str| report[name].as_f64().unwrap_or_else(|| panic!("{name} is not in {report}"));
    assert!(!report["device"].as_str().unwrap().is_empty());
    assert_eq!((figure("frames"), figure("scale"), report["quality"].as_str()), (7.0, 0.5, Some("low")));
    for name in ["frame_ms", "cpu_ms", "gpu_ms", "gpu_memory_mb", "load_ms"] {
        assert!(figure(name) > 0.0, "{report}");
    }
    assert!(figure("frame_ms") > 0.5 * figure("gpu_ms"), "a frame should last as long as its passes: {report}");
    assert!(figure("p99_ms") >= figure("frame_ms"), "{report}");

    let passes = report["passes"].as_object().unwrap();
    assert!(passes.len() >= 3, "{report}");
    assert!(passes.values().all(|ms| (0.0..=figure("gpu_ms")).contains(&ms.as_f64().unwrap())), "{report}");
}

#[test]
fn the_table_has_a_row_for_each_pass() {
    let sandbox = Sandbox::new().with_truth("motion");
    let table = sandbox.run("bench motion.glb --size 32x18 --frames 3").succeeds();
    let report = sandbox.run("bench motion.glb --size 32x18 --frames 3 --json").succeeds().json().remove(0);
    for name in report["passes"].as_object().unwrap().keys() {
        assert!(table.stdout().lines().any(|row| row.starts_with(name) && row.ends_with('%')), "{}", table.stdout());
    }
    assert!(table.stdout().contains("Medians of 3 frames"));
}
