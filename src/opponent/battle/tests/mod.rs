mod blunders;
mod character;
mod positions;
mod thought;
mod tuning;
