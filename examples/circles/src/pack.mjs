/** 26 circles in the unit square, each as [x, y, radius]: a plain grid, with one small circle in a gap. */
export function pack() {
  const circles = [];
  for (let row = 0; row < 5; row++) {
    for (let column = 0; column < 5; column++) circles.push([0.1 + 0.2 * column, 0.1 + 0.2 * row, 0.09]);
  }
  circles.push([0.2, 0.2, 0.03]);
  return circles;
}
