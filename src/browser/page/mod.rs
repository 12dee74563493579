//! What the script of an `.html` page calls. `.ci/build-page` compiles it.

mod assets;
mod choices;
mod commands;
mod session;
mod view;

use wasm_bindgen::prelude::*;

use crate::engine::error::Error;
use crate::engine::units::Seconds;
use assets::PageAssets;
use session::Session;

/// A frame makes thousands of small lists, which this hands out far faster than the default does.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// A pane in the reader's hands. A method that fails throws the error's text, and changes nothing.
#[wasm_bindgen]
pub struct LivePane {
    session: Session,
    texts: Vec<String>,
}

fn thrown(error: Error) -> String {
    error.message().into()
}

#[wasm_bindgen]
impl LivePane {
    /// `assets` has the pictures that `toml` names.
    #[wasm_bindgen(constructor)]
    pub fn new(toml: &str, assets: PageAssets) -> Result<Self, String> {
        Ok(Self { session: Session::new(toml, assets).map_err(thrown)?, texts: Vec::new() })
    }

    /// The size is in CSS pixels, and `density` is the screen's pixels to each.
    pub fn resize(&mut self, width: u32, height: u32, density: f64) -> Result<(), String> {
        self.session
            .choose(|choices| choices.screen = Some(choices::Screen { width, height, density }))
            .map_err(thrown)
    }

    /// Sets `variant`, `pane.yaw`, `pane.width` or `pane.height`, and starts again.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        self.session.set(key, value).map_err(thrown)
    }

    /// Shows or hides the bonds.
    #[wasm_bindgen(js_name = showBonds)]
    pub fn show_bonds(&mut self, is_shown: bool) -> Result<(), String> {
        self.session.choose(|choices| choices.shows_bonds = Some(is_shown)).map_err(thrown)
    }

    /// A whole pane, which will break in another way.
    #[wasm_bindgen(js_name = newPane)]
    pub fn new_pane(&mut self) -> Result<(), String> {
        self.session.new_pane().map_err(thrown)
    }

    /// Strikes the glass at a pixel of the canvas, and says whether there was any.
    pub fn strike(&mut self, x: f64, y: f64, strength: &str) -> Result<bool, String> {
        self.session.strike([x, y].into(), strength).map_err(thrown)
    }

    /// Makes the games' one hit again, with another strength.
    #[wasm_bindgen(js_name = setStrength)]
    pub fn set_strength(&mut self, strength: &str) -> Result<(), String> {
        self.session.set_strength(strength).map_err(thrown)
    }

    /// Goes to a time on the scene's clock.
    pub fn seek(&mut self, seconds: f64) {
        self.session.seek(Seconds(seconds));
    }

    /// Plays so many seconds, at the scene's own speed.
    pub fn play(&mut self, seconds: f64) {
        self.session.play(seconds);
    }

    /// The picture, as `commands.rs` has it. Unless `is_whole`, it may be just what has moved since the last.
    pub fn draw(&mut self, is_whole: bool) -> Vec<f32> {
        let (drawing, region) = self.session.draw(is_whole);
        let commands = commands::Commands::of(&drawing, region.as_ref(), self.session.scene());
        self.texts = commands.texts;
        commands.numbers
    }

    /// The words that the last picture's commands count through.
    pub fn texts(&self) -> Vec<String> {
        self.texts.clone()
    }

    /// What the controls show, as JSON.
    pub fn status(&self) -> String {
        self.session.status().to_string()
    }

    /// Returns the state as `inspect --json` prints it.
    pub fn state(&self) -> String {
        self.session.state()
    }

    /// A scene file of what the reader has done.
    pub fn scene(&self) -> Result<String, String> {
        self.session.toml().map_err(thrown)
    }
}
