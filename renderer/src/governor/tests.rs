//! The governor against a model of a GPU, in virtual time.

use super::*;

const SIZE: UVec2 = UVec2::new(2560, 1440);
const PERIOD_MS: f32 = 1000.0 / 60.0;

/// A frame costs `fixed_ms`, and `full_size_ms` times its share of the pixels. Its time is known two frames later.
struct Model {
    governor: Governor,
    settings: Settings,
    fixed_ms: f32,
    full_size_ms: f32,
    /// Each time is out by up to this share, either way.
    noise: f32,
    random: u32,
    in_flight: VecDeque<(f32, f32)>,
}

impl Model {
    fn new(fixed_ms: f32, full_size_ms: f32) -> Self {
        let (governor, settings) = (Governor::new(DeviceKind::Discrete), Settings::default().with_target_fps(60.0));
        Self { governor, settings, fixed_ms, full_size_ms, noise: 0.0, random: 1, in_flight: VecDeque::new() }
    }

    fn cost_ms(&self, scale: f32) -> f32 {
        self.fixed_ms + self.full_size_ms * scale * scale
    }

    /// The scale of each frame.
    fn run(&mut self, frames: usize) -> Vec<f32> {
        let frame = |_| {
            if self.in_flight.len() == 2
                && let Some((scale, ms)) = self.in_flight.pop_front()
            {
                self.governor.observe(scale, Duration::from_secs_f32(ms / 1000.0));
            }
            let scale = self.governor.choose(&self.settings, SIZE);
            self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let error = self.noise * (self.random as i32 as f32 / i32::MAX as f32);
            self.in_flight.push_back((scale, self.cost_ms(scale) * (1.0 + error)));
            scale
        };
        (0..frames).map(frame).collect()
    }

    fn settle(&mut self) -> f32 {
        self.run(600)[599]
    }
}

fn changes(scales: &[f32]) -> usize {
    scales.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

#[test]
fn it_closes_in_on_the_target_from_either_side_and_stays() {
    for (fixed_ms, full_size_ms) in [(0.0, 20.0), (2.0, 40.0), (5.0, 120.0), (11.0, 30.0)] {
        let mut falling = Model::new(fixed_ms, full_size_ms);
        let mut rising = Model { governor: Governor::new(DeviceKind::Software), ..Model::new(fixed_ms, full_size_ms) };
        let (down, up) = (falling.run(1800), rising.run(1800));
        assert!(down.is_sorted_by(|a, b| a >= b) && up.is_sorted());
        assert_eq!((changes(&down[60..]), changes(&up[1500..])), (0, 0));
        for scale in [down[1799], up[1799]] {
            let load = falling.cost_ms(scale) / PERIOD_MS;
            assert!((0.75..0.95).contains(&load), "{fixed_ms} + {full_size_ms} ms settled at a load of {load}");
        }
    }
}

#[test]
fn noise_does_not_keep_the_scale_moving() {
    for full_size_ms in (20..60).step_by(3) {
        let mut model = Model { noise: 0.15, ..Model::new(2.0, full_size_ms as f32) };
        model.settle();
        let minute = model.run(3600);
        assert!(changes(&minute) <= 2, "{} changes at {full_size_ms} ms", changes(&minute));
        assert!((0.6..0.9).contains(&(model.cost_ms(minute[3599]) / PERIOD_MS)));
    }
}

#[test]
fn a_heavy_load_is_met_within_a_quarter_of_a_second_and_the_scale_returns_after_it() {
    let mut model = Model::new(2.0, 20.0);
    let before = model.settle();
    model.full_size_ms *= 3.0;
    let during = model.run(120);
    assert!(during[15..].iter().all(|&scale| model.cost_ms(scale) < PERIOD_MS));
    model.full_size_ms /= 3.0;
    assert!(model.run(240)[239] > 0.93 * before);
}

#[test]
fn hitches_move_nothing() {
    let mut model = Model::new(2.0, 20.0);
    let settled = model.settle();
    for _ in 0..10 {
        model.fixed_ms += 20_000.0;
        model.run(2);
        model.fixed_ms -= 20_000.0;
        assert!(model.run(20).iter().all(|&scale| scale == settled));
    }
}

#[test]
fn the_scale_stays_between_a_legible_floor_and_the_one_asked_for() {
    assert_eq!(Model::new(50.0, 500.0).settle() * SIZE.y as f32, LEAST_ROWS);
    let mut idle = Model::new(0.0, 0.0);
    assert_eq!(idle.settle(), 1.0);
    idle.settings.scale = 0.7;
    assert_eq!(idle.run(1), [0.7]);
    idle.settings.scale = 0.1;
    assert_eq!(idle.settle(), 0.1);
}

#[test]
fn with_no_sensible_target_the_scale_is_the_one_asked_for() {
    for target_fps in [None, Some(0.0), Some(-1.0), Some(f32::NAN), Some(f32::INFINITY)] {
        let mut model = Model::new(50.0, 500.0);
        (model.settings.target_fps, model.settings.scale) = (target_fps, 0.8);
        assert_eq!(model.settle(), 0.8);
    }
}
