/** Who plays, by their places in the list of entrants. The first of the two begins. */
export type Pair = [number, number];

/**
 * Everyone meets everyone `meetings` times, by the circle method: in rounds in which nobody plays twice, so that the
 * table means something early on. Sides swap from one meeting to the next.
 */
export function roundRobin(entrants: number, meetings: number): Pair[] {
  // With an odd number of entrants, nobody sits in the middle, and whoever would play there rests.
  const circle = entrants % 2 === 1 ? entrants : entrants - 1;
  const once: Pair[] = [];
  for (let round = 0; round < circle; round++) {
    if (circle < entrants) once.push(round % 2 === 0 ? [round, circle] : [circle, round]);
    for (let step = 1; step < circle / 2; step++) {
      const [ahead, behind] = [(round + step) % circle, (round - step + circle) % circle];
      once.push(step % 2 === 0 ? [ahead, behind] : [behind, ahead]);
    }
  }
  const swapped = once.map(([first, second]): Pair => [second, first]);
  return Array.from({ length: meetings }, (_, meeting) => (meeting % 2 === 0 ? once : swapped)).flat();
}
