//! The runtime for games in Lua.

fn main() {
    gamehost_web::use_language(gamehost_bindings::load_lua);
}
