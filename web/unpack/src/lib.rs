//! Brotli, for `web/app/download.js`. An instance is used once, so it frees nothing.

use std::{ptr, slice};

/// Makes room for the caller to put the packed bytes in.
#[unsafe(no_mangle)]
pub extern "C" fn room(bytes: usize) -> *mut u8 {
    vec![0; bytes].leak().as_mut_ptr()
}

/// Gives the unpacked bytes, or null if there are not exactly `size` of them.
///
/// # Safety
/// `packed` came from [`room`], with this `length`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unpack(packed: *const u8, length: usize, size: usize) -> *const u8 {
    // SAFETY: the caller's promise.
    let mut packed = unsafe { slice::from_raw_parts(packed, length) };
    let mut unpacked = Vec::with_capacity(size);
    match brotli_decompressor::BrotliDecompress(&mut packed, &mut unpacked) {
        Ok(()) if unpacked.len() == size => unpacked.leak().as_ptr(),
        _ => ptr::null(),
    }
}
