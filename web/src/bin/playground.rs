//! The playground's runtime: both languages, the `extras`, and its tools.

fn main() {
    gamehost_engine::base::extras::link();
    gamehost_engine::base::playground::link();
    gamehost_web::playground::serve();
}
