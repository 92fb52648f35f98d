//! Small numbers from a table. With itoa, which takes the rest, a loop over rows spends most of
//! its time on the branches of their lengths.

/// For each number below 1,000: its three digits, first digit lowest, and above them how many are leading zeros.
static THREE_DIGITS: [u32; 1000] = {
    let mut table = [0; 1000];
    let mut number = 0;
    while number < 1000 {
        let zeros = (number < 100) as u8 + (number < 10) as u8;
        table[number] = u32::from_le_bytes([
            b'0' + (number / 100) as u8,
            b'0' + (number / 10 % 10) as u8,
            b'0' + (number % 10) as u8,
            zeros,
        ]);
        number += 1;
    }
    table
};

/// The digits of a number below a million, first digit lowest, and their count.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn short(number: u64) -> Option<(u64, usize)> {
    let group = |number: u32| u64::from(THREE_DIGITS[number as usize]);
    let (digits, count, zeros) = match u32::try_from(number).ok()? {
        small @ ..1000 => (group(small), 3, group(small) >> 24),
        large @ ..1_000_000 => {
            let (high, low) = (group(large / 1000), group(large % 1000));
            (high & 0xff_ffff | low << 24, 6, high >> 24)
        }
        _ => return None,
    };
    Some((digits >> (zeros % 4 * 8), (count - zeros % 4) as usize))
}
