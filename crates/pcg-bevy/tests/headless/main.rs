//! The plugin in an app with no renderer. It is one program, since each would have to link Bevy.

mod game;
mod ground;
mod maps;
mod origin;
mod packs;
mod sky;
mod stars;
