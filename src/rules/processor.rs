//! Using the instructions of the processor at hand, in a program that was built for any.

#[derive(Clone, Copy)]
pub struct Processor(pulp::Arch);

impl Processor {
    pub fn detect() -> Processor {
        Processor(pulp::Arch::new())
    }

    /// Runs a copy of `work` that was compiled for this processor's vector and bit-counting
    /// instructions. That covers only what is inlined: the closure itself, and all that it calls.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.dispatch(work)
    }
}
