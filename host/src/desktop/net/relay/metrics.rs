//! What `/metrics` reports. Nothing here may name a room or an address.

use std::collections::BTreeMap;
use std::fmt::Write;

#[derive(Default)]
pub struct Counters {
    pub rooms_opened: u64,
    pub messages_received: u64,
    pub bytes_received: u64,
    pub messages_sent: u64,
    pub bytes_sent: u64,
    pub late_wakes: u64,
    refusals: BTreeMap<&'static str, u64>,
}

pub struct Gauges {
    pub rooms: usize,
    pub machines: usize,
    pub connections: usize,
    pub memory: usize,
    pub is_draining: bool,
}

impl Counters {
    pub fn refused(&mut self, reason: &'static str) {
        *self.refusals.entry(reason).or_default() += 1;
    }

    /// In Prometheus' text format.
    pub fn report(&self, now: &Gauges) -> String {
        let mut text = String::new();
        let mut add = |name: &str, help: &str, samples: &[(String, u64)]| {
            let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
            let _ =
                writeln!(text, "# HELP gamehost_relay_{name} {help}\n# TYPE gamehost_relay_{name} {kind}");
            for (labels, value) in samples {
                let _ = writeln!(text, "gamehost_relay_{name}{labels} {value}");
            }
        };
        for (name, help, value) in [
            ("rooms", "Rooms that are open.", now.rooms as u64),
            ("machines", "Machines that are connected to a room.", now.machines as u64),
            ("connections", "Connections of every kind.", now.connections as u64),
            ("memory_bytes", "Memory in rooms and queues.", now.memory as u64),
            ("draining", "1 once it has been told to stop.", now.is_draining.into()),
            ("rooms_opened_total", "Rooms that were opened.", self.rooms_opened),
            ("messages_received_total", "Messages from machines.", self.messages_received),
            ("received_bytes_total", "Bytes in those.", self.bytes_received),
            ("messages_sent_total", "Messages to machines.", self.messages_sent),
            ("sent_bytes_total", "Bytes in those.", self.bytes_sent),
            ("late_wakes_total", "Times that a room was served over a tick late.", self.late_wakes),
        ] {
            add(name, help, &[(String::new(), value)]);
        }
        let refusals =
            self.refusals.iter().map(|(reason, count)| (format!("{{reason=\"{reason}\"}}"), *count));
        add(
            "refusals_total",
            "Requests and connections that the relay refused.",
            &refusals.collect::<Vec<_>>(),
        );
        text
    }
}
