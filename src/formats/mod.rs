//! Files as bytes to programs, and back.
