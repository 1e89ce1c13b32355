//! Between the rule systems: from an engagement to a battle and back, on the screen or a real table.

pub mod ground;
pub mod kit;
pub mod muster;
pub mod odds;
pub mod result_form;
