use super::common::flag;
use super::describe::{constants, shared_state};
use bianma_core::repair::{self, RepairStatus};

shared_state! {
    /// One of the `STATUS_` constants.
    status: u32,
    /// The bits of a `LanguageSet`, low word first.
    languages: [u32; 2],
    /// Sets of charsets, with one bit for each charset number.
    candidates: [u32; CHARSET_SET_WORD_COUNT as usize],
    decoded_as: [u32; CHARSET_SET_WORD_COUNT as usize],
}

constants! {
    /// The shared state holds this call's options.
    HAS_OPTIONS = flag(0);

    STATUS_UNCHANGED = RepairStatus::Unchanged as u32;
    STATUS_REPAIRED = RepairStatus::Repaired as u32;

    CHARSET_SET_WORD_COUNT = 8;
    MAX_PASS_COUNT = repair::MAX_PASS_COUNT;
}
