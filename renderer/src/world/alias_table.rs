//! Walker's alias method, built as Vose does: picks from any discrete distribution in constant time.

/// For each weight, the chance of keeping it once its cell is picked evenly, and the cell to take otherwise.
/// The weights must have a positive sum.
pub fn build(weights: &[f64]) -> Vec<(f32, u32)> {
    let mean = weights.iter().sum::<f64>() / weights.len() as f64;
    let mut heights: Vec<f64> = weights.iter().map(|weight| weight / mean).collect();
    let (mut short, mut tall): (Vec<usize>, Vec<usize>) = (0..weights.len()).partition(|&cell| heights[cell] < 1.0);
    let mut table: Vec<_> = (0..weights.len() as u32).map(|cell| (1.0, cell)).collect();
    while let (Some(cell), Some(&donor)) = (short.pop(), tall.last()) {
        table[cell] = (heights[cell] as f32, donor as u32);
        heights[donor] -= 1.0 - heights[cell];
        if heights[donor] < 1.0 {
            short.extend(tall.pop());
        }
    }
    table
}
