//! The runtime for games in Rhai.

fn main() {
    gamehost_web::use_language(gamehost_bindings::load_rhai);
}
