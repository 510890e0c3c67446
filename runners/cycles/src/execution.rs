//! Adds up the price of instructions as they run.

use crate::cores::{Core, Pipeline, Step};
use crate::instruction::Instruction;

#[derive(Clone, Copy, Debug, Default)]
pub struct Price {
    pub instructions: u64,
    pub cycles: u64,
}

pub struct Execution {
    core: &'static Core,
    pipeline: Pipeline,
    previous: Instruction,
    /// An instruction's price depends on the next, so the last is not yet in `price`.
    last: Option<Instruction>,
    pub price: Price,
    /// The address of the first instruction that the core's table lacks.
    pub unpriced: Option<u64>,
}

impl Execution {
    pub fn new(core: &'static Core) -> Self {
        Self {
            core,
            pipeline: Pipeline::default(),
            previous: Instruction::default(),
            last: None,
            price: Price::default(),
            unpriced: None,
        }
    }

    pub fn run(&mut self, next: &Instruction) {
        let Some(mut this) = self.last.replace(*next) else { return };
        // At the end of a page, QEMU 7 counts half of the next Thumb instruction in this one's size.
        if next.address > this.address {
            this.bytes = this.bytes.min(next.address - this.address);
        }
        match (self.core.cycles)(Step { previous: &self.previous, this: &this, next }, &mut self.pipeline) {
            Some(cycles) => self.price.cycles += u64::from(cycles),
            None => self.unpriced = self.unpriced.or(Some(this.address)),
        }
        self.price.instructions += 1;
        self.previous = this;
    }
}
