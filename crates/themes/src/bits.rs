//! Sets of curated Themes.

use crate::Theme;

/// A set of curated Themes in one word. The bits are stored, so each keeps its meaning for ever.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ThemeBits(u32);

const _: () = assert!(Theme::ALL.len() < 32, "the stored word is an i32");

impl ThemeBits {
    /// The set that [`Self::bits`] gave.
    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The word to store. It fits an `i32`.
    pub fn bits(self) -> u32 {
        self.0
    }

    /// Whether the Theme is in the set.
    pub fn contains(self, theme: Theme) -> bool {
        self.0 >> (theme as u32) & 1 == 1
    }

    /// The Themes in the set, in the order of [`Theme::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Theme> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let theme = Theme::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(*theme)
        })
    }
}

impl FromIterator<Theme> for ThemeBits {
    fn from_iter<I: IntoIterator<Item = Theme>>(themes: I) -> Self {
        Self(
            themes
                .into_iter()
                .fold(0, |bits, theme| bits | 1 << (theme as u32)),
        )
    }
}
