//! Test results as JUnit XML.

use std::fmt::Write;
use std::path::PathBuf;

use gamehost_host::testing::TestResult;

/// Text that is safe in an attribute or an element. XML cannot hold most control characters at all.
fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        '&' | '<' | '>' | '"' | '\'' | '\n' | '\r' | '\t' => format!("&#{};", u32::from(character)),
        '\0'..='\x1F' | '\u{FFFE}' | '\u{FFFF}' => char::REPLACEMENT_CHARACTER.to_string(),
        _ => character.to_string(),
    };
    text.chars().map(escape).collect()
}

fn totals<'a>(results: impl Iterator<Item = &'a TestResult> + Clone) -> String {
    let failures = results.clone().filter(|result| result.failure.is_some()).count();
    let seconds: f64 = results.clone().map(|result| result.time.as_secs_f64()).sum();
    format!(r#"tests="{}" failures="{failures}" errors="0" time="{seconds:.3}""#, results.count())
}

pub fn report(files: &[(PathBuf, Vec<TestResult>)]) -> String {
    let all = files.iter().flat_map(|(_, results)| results);
    let mut xml = format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n", totals(all));
    for (path, results) in files.iter().filter(|(_, results)| !results.is_empty()) {
        let path = escaped(&path.to_string_lossy());
        let _ = writeln!(xml, r#"  <testsuite name="{path}" {}>"#, totals(results.iter()));
        for result in results {
            let (name, seconds) = (escaped(&result.name), result.time.as_secs_f64());
            let _ = write!(xml, r#"    <testcase name="{name}" classname="{path}" time="{seconds:.3}">"#);
            if let Some(fault) = &result.failure {
                let _ = write!(
                    xml,
                    r#"<failure message="{}">{}</failure>"#,
                    escaped(&fault.headline()),
                    escaped(&fault.to_string())
                );
            }
            if !result.output.is_empty() {
                let _ = write!(xml, "<system-out>{}</system-out>", escaped(&result.output.join("\n")));
            }
            xml += "</testcase>\n";
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}
