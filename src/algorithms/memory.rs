//! Large tables of words, which start as zeros and cost nothing until they are touched.

#[cfg(any(unix, windows))]
type Pages = memmap2::MmapMut;
#[cfg(not(any(unix, windows)))]
type Pages = Vec<u64>;

/// Aligned for words of 64 bits.
pub struct Zeroed(Pages);

impl Zeroed {
    pub fn new(bytes: usize) -> Self {
        #[cfg(any(unix, windows))]
        let pages = Pages::map_anon(bytes).expect("out of memory");
        #[cfg(not(any(unix, windows)))]
        let pages = vec![0; bytes.div_ceil(8)];
        // Look-ups land all over a table, and small pages make each one a TLB miss as well. If huge
        // ones are refused, ordinary ones will do.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Self(pages)
    }

    #[inline(always)]
    pub fn as_ptr<T>(&self) -> *const T {
        self.0.as_ptr().cast()
    }

    #[inline(always)]
    pub fn items<T: bytemuck::Pod>(&self) -> &[T] {
        bytemuck::cast_slice(&self.0)
    }

    #[inline(always)]
    pub fn items_mut<T: bytemuck::Pod>(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
