//! A bound on what a library may read, where it would otherwise hold or unpack any amount.

use std::{
    cell::Cell,
    io::{self, Read, Seek, SeekFrom},
    rc::Rc,
};

/// Its clones and their readers all draw on the same bytes.
#[derive(Clone)]
pub struct Allowance {
    bytes: u64,
    spent: Rc<Cell<u64>>,
    refusal: fn(u64) -> String,
}

impl Allowance {
    /// `refusal` words the error, given `bytes`.
    pub fn new(bytes: u64, refusal: fn(u64) -> String) -> Self {
        Self { bytes, spent: Rc::default(), refusal }
    }

    pub fn over<R>(&self, input: R) -> Metered<R> {
        Metered { input, allowance: self.clone() }
    }

    pub fn spend(&self, bytes: usize) -> io::Result<()> {
        self.spent.update(|spent| spent + bytes as u64);
        self.check()
    }

    pub fn check(&self) -> io::Result<()> {
        if self.spent.get() > self.bytes { Err(io::Error::other((self.refusal)(self.bytes))) } else { Ok(()) }
    }

    pub fn renew(&self) {
        self.spent.set(0);
    }
}

/// Fails, rather than ends, at the limit.
pub struct Metered<R> {
    input: R,
    allowance: Allowance,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.allowance.spend(length).map(|()| length)
    }
}

impl<R: Seek> Seek for Metered<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.input.seek(to)
    }
}
