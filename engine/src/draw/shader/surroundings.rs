//! The uniforms that the prelude declares, and that change from batch to batch.

pub struct Surroundings {
    /// Of the image that is drawn, and of the target, in a script's pixels.
    pub image_size: [f32; 2],
    pub screen_size: [f32; 2],
    pub flash: u32,
    /// The prelude's `ghLeastAlpha`, of the image that is drawn.
    pub least_alpha: f32,
}

impl Surroundings {
    pub(super) const UNIFORMS: usize = 3;
    pub const WORDS: usize = 12;

    pub fn words(&self) -> [u32; Self::WORDS] {
        let ([width, height], [screen_width, screen_height]) = (self.image_size, self.screen_size);
        let [a, r, g, b] = self.flash.to_be_bytes().map(|part| f32::from(part) / 255.0);
        [0.0, width, height, self.least_alpha, screen_width, screen_height, 1.0, 0.0, r, g, b, a]
            .map(f32::to_bits)
    }
}
