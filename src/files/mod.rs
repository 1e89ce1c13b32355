//! What users write: campaigns, battles, army lists, pictures and forms, and the words typed for the calculators.

pub mod archive;
pub mod army_list;
pub mod army_spec;
pub mod editor;
pub mod foreign;
pub mod photograph;
pub mod result_form;
pub mod scenario;
pub mod sheet;
pub mod siege_spec;
#[cfg(test)]
mod tests;
pub mod unit_spec;
mod unpacking;
mod workbook;
