//! How often rendering allocates. It has a binary of its own because it replaces the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use promptfile::{Prompt, display, prompt, render};

struct Counting;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

// SAFETY: every call goes to the system's allocator. The default `realloc` calls `alloc`, so it is counted too.
#[expect(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises hold for this call too.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn counted<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let before = ALLOCATIONS.get();
    (work(), ALLOCATIONS.get() - before)
}

#[track_caller]
fn assert_one_tight_allocation(render: impl FnOnce() -> String) -> String {
    let (text, allocations) = counted(render);
    assert_eq!(allocations, 1, "for {} bytes", text.len());
    assert!(
        text.len() <= 1024 || text.capacity() * 10 <= text.len() * 11,
        "{} for {} bytes",
        text.capacity(),
        text.len()
    );
    text
}

#[track_caller]
fn assert_frugal(prompt: &impl Prompt) {
    let text = assert_one_tight_allocation(|| prompt.try_render().unwrap());
    let mut roomy = String::with_capacity(text.len() + 16);
    assert_eq!(counted(|| prompt.try_render_into(&mut roomy).unwrap()).1, 0);
    assert_eq!(roomy, text);
    assert_one_tight_allocation(|| {
        let mut empty = String::new();
        prompt.try_render_into(&mut empty).map(|()| empty).unwrap()
    });
}

prompt!("it/prompts/wrap.md");

#[test]
fn a_flat_prompt_allocates_once() {
    assert_frugal(&Wrap { inner: "short" });
    assert_frugal(&Wrap { inner: "long ".repeat(20_000) });
    assert_frugal(&Wrap { inner: Wrap { inner: -1234.5 } });
    assert_one_tight_allocation(|| Wrap { inner: display("formatted") }.render());
    assert_one_tight_allocation(|| render!("it/prompts/wrap.md", inner = 7));
}

#[test]
fn a_loop_with_filters_allocates_once_at_any_size() {
    struct Row {
        name: String,
        kind: usize,
        price: f64,
        note: Option<String>,
    }
    #[derive(Prompt)]
    #[prompt("it/prompts/rows.liquid")]
    struct Rows<'a> {
        rows: &'a [Row],
    }
    let row = |kind: usize| Row {
        name: "saw".repeat(kind % 5),
        kind,
        price: kind as f64 / 8.0,
        note: (kind % 90 == 89).then(|| "n".repeat(2000)),
    };
    let rows: Vec<_> = (0..5000).map(row).collect();
    for count in [1, 20, 80, 200, 5000] {
        assert_frugal(&Rows { rows: &rows[..count] });
    }
}
