import { expect, test } from 'vitest';
import { overlay } from '../../see/overlay/overlay.ts';
import { solve } from '../../think/solve.ts';
import { BUDGET_MS, read, show } from '../../tests/app-pictures.ts';

test("the overlay draws Loopy's loop on its edges", async () => {
  const { image } = await show('loopy');
  const scene = await read(image);
  const decision = solve(scene, BUDGET_MS);
  const { data, info } = await (
    await overlay(await image.toBuffer(), scene, decision, 1600)
  )
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const [[left, top], , [right]] = scene.corners;
  const isBlueAt = (x, y) => {
    const at =
      3 * (Math.round(top + (y * (right - left)) / 14) * info.width + Math.round(left + (x * (right - left)) / 14));
    return data[at + 2] > data[at] + 100;
  };
  for (const x of [1, 3, 5, 7, 9, 11, 13]) expect(isBlueAt(x, 6)).toBe(decision.solution[6][x] === '#');
});
