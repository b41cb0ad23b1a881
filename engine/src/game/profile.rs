//! `--profile`: where a script spends its time, from samples of its stack.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::assets::Assets;
use crate::base::fault::{Call, Place};
use crate::base::problem::shortened;
use crate::base::sort;

const ROWS: usize = 15;

#[derive(Default)]
pub struct Profile {
    samples: u64,
    /// By file and name: samples in the function itself, and with all that it calls.
    functions: BTreeMap<(String, String), (u64, u64)>,
    lines: BTreeMap<Place, u64>,
}

impl Profile {
    /// `stack` has the innermost call first.
    pub fn record(&mut self, stack: &[Call], samples: u32) {
        let Some(innermost) = stack.first() else { return };
        let samples = u64::from(samples);
        let key = |call: &Call| (call.place.file.clone(), call.function.clone());
        self.samples += samples;
        *self.lines.entry(innermost.place.clone()).or_default() += samples;
        self.functions.entry(key(innermost)).or_default().0 += samples;
        let mut functions: Vec<_> = stack.iter().map(key).collect();
        sort::by(&mut functions, Ord::cmp);
        functions.dedup();
        for function in functions {
            self.functions.entry(function).or_default().1 += samples;
        }
    }

    pub fn report(&self, assets: &Assets) -> String {
        if self.samples == 0 {
            return "Profile: the script took too little time to sample. Run it for longer.".to_owned();
        }
        let share = |samples: u64| format!("{:5.1}%", 100.0 * samples as f64 / self.samples as f64);
        let mut report =
            format!("Profile: {} samples, about one for each millisecond in the script\n", self.samples);
        report += "\n  self   total  function\n";
        for ((file, name), (own, total)) in largest(&self.functions) {
            let name = if name.is_empty() { "(no name)" } else { name };
            let _ = writeln!(
                report,
                "{}  {}  {name} ({})",
                share(*own),
                share(*total),
                assets.source().display(file)
            );
        }
        report += "\n  self  line";
        for (place, samples) in largest(&self.lines) {
            let text = shortened(assets.source_line(place).unwrap_or_default().trim(), 70);
            let _ = write!(report, "\n{}  {}  {text}", share(*samples), assets.show_place(place));
        }
        report
    }
}

fn largest<K, V: Ord>(counts: &BTreeMap<K, V>) -> Vec<(&K, &V)> {
    let mut rows: Vec<_> = counts.iter().collect();
    sort::by(&mut rows, |(_, a), (_, b)| b.cmp(a));
    rows.truncate(ROWS);
    rows
}
