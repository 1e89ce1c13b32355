//! What leaves the program to be read elsewhere: the pack, the manual and the diary's exports.

pub mod diary;
pub mod fitted;
pub mod manual;
pub mod pack;
pub mod paper;
