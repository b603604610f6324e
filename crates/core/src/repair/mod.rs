//! Repairs mojibake: text that was decoded with the wrong charset. docs/repair.md has the method.

mod blocks;
mod byte_cursor;
mod context;
mod damage;
mod fast_path;
mod hypothesis;
mod legacy;
mod out_of_model;
mod path;
mod priors;
mod reading;
mod repairer;
mod scorer;
mod screen;
mod search;
mod shortlist;
mod tables;
mod transcoding;
mod utf8;
mod window;

pub use priors::RepairOptions;
pub use repairer::{MAX_EXPANSION, MAX_PASS_COUNT, RepairStatus, Repairer};
