//! What the script of an `.html` page calls. `.ci/build-page` compiles it.

mod aiming;
mod assets;
mod choices;
mod clock;
mod commands;
mod framing;
mod pace;
mod session;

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
    /// `keys` is the scene's settings as JSON, and `assets` has the pictures that they name.
    #[wasm_bindgen(constructor)]
    pub fn new(keys: &str, assets: PageAssets) -> Result<Self, String> {
        Ok(Self {
            session: Session::new(keys, assets.into_files()).map_err(thrown)?,
            texts: Vec::new(),
        })
    }

    /// The size is in CSS pixels, and `density` is the screen's pixels to each.
    pub fn resize(&mut self, width: u32, height: u32, density: f64) -> Result<(), String> {
        self.session.resize(framing::Screen { width, height, density }).map_err(thrown)
    }

    /// Tells a transparent page whether the article behind it is light.
    #[wasm_bindgen(js_name = suitHost)]
    pub fn suit_host(&mut self, is_light: bool) -> Result<(), String> {
        self.session.suit_host(is_light).map_err(thrown)
    }

    /// Changes the glass, and starts again with the same hits.
    #[wasm_bindgen(js_name = setVariant)]
    pub fn set_variant(&mut self, name: &str) -> Result<(), String> {
        self.session.set_variant(name).map_err(thrown)
    }

    /// Sets `yaw`, `width` or `height`, and shows the first cracks.
    pub fn drag(&mut self, name: &str, value: &str) -> Result<(), String> {
        self.session.drag(name, value).map_err(thrown)
    }

    /// Fits the camera to the pane, once a drag has ended.
    pub fn reframe(&mut self) -> Result<(), String> {
        self.session.reframe().map_err(thrown)
    }

    /// Shows or hides the bonds.
    #[wasm_bindgen(js_name = showBonds)]
    pub fn show_bonds(&mut self, is_shown: bool) -> Result<(), String> {
        self.session.show_bonds(is_shown).map_err(thrown)
    }

    /// A whole pane, which will break in another way.
    #[wasm_bindgen(js_name = newPane)]
    pub fn new_pane(&mut self) -> Result<(), String> {
        self.session.new_pane().map_err(thrown)
    }

    /// Strikes the glass at a pixel of the canvas or within `reach` of it, and says whether there
    /// was any.
    pub fn strike(&mut self, x: f64, y: f64, reach: f64, strength: &str) -> Result<bool, String> {
        self.session.strike([x, y].into(), reach, strength).map_err(thrown)
    }

    /// Returns the x and y of a pixel of the canvas where there is glass to strike.
    pub fn sight(&self) -> Vec<f64> {
        self.session.shown().sight().to_array().into()
    }

    /// Makes the games' one hit again, with another strength.
    #[wasm_bindgen(js_name = shootAgain)]
    pub fn shoot_again(&mut self, strength: &str) -> Result<(), String> {
        self.session.shoot_again(strength).map_err(thrown)
    }

    /// Goes to a time on the scene's clock.
    pub fn seek(&mut self, seconds: f64) {
        self.session.seek(Seconds(seconds));
    }

    /// Makes the end that `status` gives the true one.
    #[wasm_bindgen(js_name = findEnd)]
    pub fn find_end(&mut self) {
        self.session.find_end();
    }

    /// Goes to the end, which may first have to be found.
    #[wasm_bindgen(js_name = seekEnd)]
    pub fn seek_end(&mut self) {
        self.session.seek_end();
    }

    /// Plays so many seconds, at the scene's own speed.
    pub fn play(&mut self, seconds: f64) {
        self.session.play(seconds);
    }

    /// The picture, as `commands.rs` has it. Unless `is_whole`, it may be just what has moved since
    /// the last.
    pub fn draw(&mut self, is_whole: bool) -> Vec<f32> {
        let (drawing, region) = self.session.draw(is_whole);
        let commands = commands::Commands::of(&drawing, region.as_ref(), &self.session.scene);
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

    /// What the picture shows, in words.
    pub fn description(&self) -> String {
        self.session.description()
    }

    /// Returns the state as `inspect --json` prints it.
    pub fn state(&mut self) -> String {
        self.session.state()
    }

    /// A scene file of what the reader has done.
    pub fn scene(&self) -> Result<String, String> {
        self.session.toml().map_err(thrown)
    }
}
