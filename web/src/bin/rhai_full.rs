//! The runtime for games in Rhai that may use shaders or font files.

fn main() {
    gamehost_engine::base::extras::link();
    gamehost_web::use_language(gamehost_bindings::load_rhai);
}
