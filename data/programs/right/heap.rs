//! Dijkstra's algorithm from the outside and from each prisoner.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

fn doors_from(start: usize, grid: &[u8], stride: usize) -> Vec<Option<u32>> {
    let mut paid = vec![None; grid.len()];
    let mut heap = BinaryHeap::from([(Reverse(0), start)]);
    paid[start] = Some(0);
    while let Some((Reverse(so_far), cell)) = heap.pop() {
        // A step off one side of the ring lands on the other side, which is outside too.
        for next in [cell.wrapping_sub(stride), cell + stride, cell.wrapping_sub(1), cell + 1] {
            if next < grid.len() && grid[next] != b'*' && paid[next].is_none() {
                let total = so_far + u32::from(grid[next] == b'#');
                paid[next] = Some(total);
                heap.push((Reverse(total), next));
            }
        }
    }
    paid
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace().skip(1);
    while let (Some(height), Some(width)) = (words.next(), words.next()) {
        let stride = width.parse::<usize>().unwrap() + 2;
        let rows: String = words.by_ref().take(height.parse().unwrap()).map(|row| format!(".{row}.")).collect();
        let grid = format!("{0}{rows}{0}", ".".repeat(stride)).into_bytes();
        let starts = (0..grid.len()).filter(|&cell| cell == 0 || grid[cell] == b'$');
        let tables: Vec<_> = starts.map(|start| doors_from(start, &grid, stride)).collect();
        let totals = (0..grid.len()).filter_map(|cell| {
            let sum: u32 = tables.iter().map(|table| table[cell]).sum::<Option<u32>>()?;
            Some(sum - 2 * u32::from(grid[cell] == b'#'))
        });
        println!("{}", totals.min().unwrap());
    }
}
