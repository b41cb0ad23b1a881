//! `make generate`: rewrites the reference and the editor stubs from the API's description.

use std::path::Path;

fn main() -> std::io::Result<()> {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    // So that the page of an area that is gone goes too.
    let pages = checkout.join("docs/reference");
    if pages.exists() {
        std::fs::remove_dir_all(&pages)?;
    }
    std::fs::create_dir(pages)?;
    for (path, text) in gamehost_bindings::generate::files() {
        std::fs::write(checkout.join(&path), text)?;
        println!("wrote {path}");
    }
    Ok(())
}
