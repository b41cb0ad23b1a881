//! Medians, spread and ratios.

#[derive(Clone, Copy)]
pub struct Unit(pub &'static str, pub f64);

pub const MS: Unit = Unit("ms", 1e-3);
pub const US: Unit = Unit("µs", 1e-6);
pub const MIB: Unit = Unit("MiB", 1_048_576.0);
pub const PERCENT: Unit = Unit("%", 0.01);

pub fn percentile(samples: &[f64], share: f64) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}

pub fn median(samples: &[f64]) -> f64 {
    percentile(samples, 0.5)
}

pub fn mean(samples: &[f64]) -> f64 {
    samples.iter().sum::<f64>() / samples.len() as f64
}

pub fn column(rows: &[Vec<f64>], place: usize) -> Vec<f64> {
    rows.iter().map(|row| row[place]).collect()
}

/// The median, and the lowest and highest.
fn spread(samples: &[f64], Unit(name, size): Unit) -> String {
    let [low, middle, high] = [0.0, 0.5, 1.0].map(|share| percentile(samples, share) / size);
    format!("{middle:.2} {name} ({low:.2} to {high:.2})")
}

pub fn figure(what: &str, samples: &[f64], unit: Unit) {
    println!("  {what}: {}", spread(samples, unit));
}

/// With nothing to compare against, as under `cargo test`, this is only a figure.
pub fn ratio(what: &str, samples: &[f64], against: &[f64], unit: Unit, target: f64) {
    if against.is_empty() {
        return figure(what, samples, unit);
    }
    let ratio = median(samples) / median(against);
    let verdict = if ratio <= target { "met" } else { "MISSED" };
    println!(
        "  {what}: {} against {} = {ratio:.2}x, target {target}x {verdict}",
        spread(samples, unit),
        spread(against, unit)
    );
}
