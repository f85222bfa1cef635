import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Scanner;

/** A 0-1 breadth-first search from the outside and from each prisoner. */
public class Escape {
    static int[] doorsFrom(int start, String grid, int stride) {
        int[] paid = new int[grid.length()];
        Arrays.fill(paid, -1);
        paid[start] = 0;
        ArrayDeque<Integer> queue = new ArrayDeque<>();
        for (Integer cell = start; cell != null; cell = queue.pollFirst()) {
            for (int next : new int[] {cell - stride, cell + stride, cell - 1, cell + 1}) {
                if (next < 0 || next >= paid.length || grid.charAt(next) == '*' || paid[next] >= 0) continue;
                boolean isDoor = grid.charAt(next) == '#';
                paid[next] = paid[cell] + (isDoor ? 1 : 0);
                if (isDoor) queue.addLast(next);
                else queue.addFirst(next);
            }
        }
        return paid;
    }

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        for (int cases = in.nextInt(); cases > 0; cases--) {
            int height = in.nextInt(), stride = in.nextInt() + 2;
            StringBuilder rows = new StringBuilder(".".repeat(stride));
            for (int row = 0; row < height; row++) rows.append('.').append(in.next()).append('.');
            String grid = rows + ".".repeat(stride);
            int[] outside = doorsFrom(0, grid, stride);
            int[] first = doorsFrom(grid.indexOf('$'), grid, stride);
            int[] second = doorsFrom(grid.lastIndexOf('$'), grid, stride);
            int best = Integer.MAX_VALUE;
            for (int cell = 0; cell < grid.length(); cell++) {
                int refund = grid.charAt(cell) == '#' ? 2 : 0;
                if (outside[cell] >= 0) best = Math.min(best, outside[cell] + first[cell] + second[cell] - refund);
            }
            System.out.println(best);
        }
    }
}
