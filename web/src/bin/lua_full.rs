//! The runtime for games in Lua that may use the `extras`.

fn main() {
    gamehost_engine::base::extras::link();
    gamehost_web::use_language(gamehost_bindings::load_lua);
}
