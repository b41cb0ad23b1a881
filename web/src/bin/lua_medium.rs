//! The runtime for games in Lua that use only the common extras.

fn main() {
    gamehost_engine::base::extras::link_common();
    gamehost_web::use_language(gamehost_bindings::load_lua);
}
