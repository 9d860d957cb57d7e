//! A document in each format. No renderer works out a figure or knows which command it serves.

pub mod html;
pub mod markdown;
pub mod text;
