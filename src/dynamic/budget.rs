//! Bounds on the work of one interpreted render.

use crate::Data;

/// The most bytes of output.
pub(super) const OUTPUT_BYTES: usize = 64 << 20;
/// The most steps. One is a tag, a turn of a loop, an item that a filter handles, or [`STEP_BYTES`] of its text.
pub(super) const STEPS: usize = 10_000_000;
pub(super) const STEP_BYTES: usize = 32;

/// How much a value holds.
#[derive(Default)]
pub(super) struct Weight {
    pub bytes: usize,
    pub items: usize,
    pub has_object: bool,
    /// Whether it holds a value that a compiled prompt passed on without its content.
    pub has_opaque: bool,
}

impl Weight {
    pub fn of(value: &Data<'_>) -> Self {
        let mut weight = Weight::default();
        weight.add(value);
        weight
    }

    fn add(&mut self, value: &Data<'_>) {
        self.items += 1;
        match value {
            Data::Text(text) => self.bytes += text.len(),
            // A list can hold one large value many times, so the count stops where no budget would do.
            Data::List(items) => items.iter().for_each(|item| self.add_unless_spent(item)),
            Data::Map(entries) => {
                self.has_object = true;
                entries.iter().for_each(|(_, value)| self.add_unless_spent(value));
            }
            Data::Opaque => self.has_opaque = true,
            _ => {}
        }
    }

    fn add_unless_spent(&mut self, value: &Data<'_>) {
        if self.items <= STEPS {
            self.add(value);
        }
    }

    pub fn steps(&self) -> usize {
        self.items + self.bytes / STEP_BYTES
    }
}
