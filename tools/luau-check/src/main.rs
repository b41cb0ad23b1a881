//! `luau-check FILE...` type-checks each file in strict mode. The status is 1 if any has an error or a warning.

use std::error::Error;
use std::process::ExitCode;

use luau_analyze::Checker;

/// Each complaint, as `line:column: message`.
fn complaints(source: &str) -> Result<Vec<String>, Box<dyn Error>> {
    let result = Checker::new()?.check(source)?;
    if result.timed_out || result.cancelled {
        return Err("the check did not finish".into());
    }
    let found = result.diagnostics.iter();
    Ok(found.map(|found| format!("{}:{}: {}", found.line + 1, found.col + 1, found.message)).collect())
}

fn main() -> ExitCode {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    if paths.is_empty() {
        eprintln!("usage: luau-check FILE...");
        return ExitCode::from(2);
    }
    let mut count = 0;
    for path in &paths {
        let found = std::fs::read_to_string(path).map_err(Box::from).and_then(|source| complaints(&source));
        for complaint in found.unwrap_or_else(|error| vec![format!(" {error}")]) {
            eprintln!("{path}:{complaint}");
            count += 1;
        }
    }
    println!("luau-check: {} files, {count} problems", paths.len());
    if count == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

#[cfg(test)]
mod tests {
    use super::complaints;

    #[test]
    fn a_type_error_planted_in_the_library_is_found() {
        let source = include_str!("../../../stdlib/luau/list.luau");
        let planted = source.replacen("host.mismatch(name, 1,", "host.mismatch(name, \"one\",", 1);
        let found = complaints(&planted).unwrap();
        assert!(found.iter().any(|line| line.contains("'number'") && line.contains("'string'")), "{found:?}");
    }
}
