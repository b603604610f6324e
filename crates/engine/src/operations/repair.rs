//! Repair of mojibake. The options and the status are in the shared state.

use crate::call::{Call, operations};
use crate::error::EngineResult;
use crate::host::Host;
use crate::input::Input;
use crate::protocol::common::STRING_LIMIT;
use crate::protocol::repair::HAS_OPTIONS;
use bianma_core::charset::CharsetId;
use bianma_core::detect::{Encoding, LanguageSet};
use bianma_core::repair::{MAX_EXPANSION, RepairOptions, RepairStatus, Repairer};

operations! {
    "runRepairPass" => run_repair_pass,
}

fn list_charsets(words: &[u32]) -> Vec<CharsetId> {
    let is_member = |charset: &CharsetId| {
        let number = usize::from(charset.number());
        words[number / 32] >> (number % 32) & 1 != 0
    };
    CharsetId::all().filter(is_member).collect()
}

/// Returns `text` with one wrong decoding undone, and sets `status`.
fn run_repair_pass<H: Host>(call: Call<H>, [text, flags]: [H::Value; 2]) -> EngineResult<H::Value> {
    let Call { host, buffers, shared } = call;
    let shared = &mut shared.repair;
    let (candidates, decoded_as);
    let mut options = RepairOptions::default();
    if host.read_number(flags)? & HAS_OPTIONS != 0 {
        candidates = Encoding::all_of(&list_charsets(&shared.candidates));
        decoded_as = list_charsets(&shared.decoded_as);
        let [low, high] = shared.languages.map(u64::from);
        let languages = LanguageSet::from_bits(high << 32 | low);
        options = RepairOptions { languages, candidates: &candidates, decoded_as: &decoded_as };
    }

    shared.status = RepairStatus::Unchanged as u32;
    let mut input = Input::<H, u16>::read(host, text, MAX_EXPANSION, &mut buffers.text_in)?;
    if input.as_slice().is_some_and(|whole| options.is_unaffected_ascii(whole)) {
        return Ok(text);
    }
    let mut repairer = Repairer::new(&options);
    input.convert(
        host,
        STRING_LIMIT,
        &mut repairer,
        &mut buffers.text_out,
        |repairer, window, out| repairer.push(window.items, window.is_last, out),
    )?;
    shared.status = repairer.get_status() as u32;
    match repairer.get_status() {
        RepairStatus::Unchanged => Ok(text),
        RepairStatus::Repaired => host.emit_text(buffers),
    }
}
