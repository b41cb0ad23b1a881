//! The licences of what is inside a runtime. `make generate` writes them, so that packing needs no other tool.

pub const FILE: &str = "THIRD-PARTY-LICENSES.txt";
pub const DESKTOP: &str = include_str!("licences/desktop.txt");
pub const WEB: &str = include_str!("licences/web.txt");
