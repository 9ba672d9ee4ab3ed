import { expect, test } from 'vitest';
import { distance } from '../../../../contracts/messages/geometry.ts';
import { raised, STONE_HEIGHT } from './parallax.ts';

const PICTURE = { width: 1280, height: 720 };

test.each([0, 0.5, 1])('a stone is sought where a camera that is tilted by %d radians sees it', (tilt) => {
  const project = ([u, v], height = 0) => {
    const depth = 30 - (v - 7) * Math.sin(tilt) - height * Math.cos(tilt);
    return [
      640 + (1000 * (u - 7)) / depth,
      360 + (1000 * ((v - 7) * Math.cos(tilt) - height * Math.sin(tilt))) / depth,
    ];
  };
  const toStone = raised((point) => project(point), 15, PICTURE);
  for (const point of [
    [0, 0],
    [14, 3],
    [2, 14],
  ]) {
    const truth = project(point, STONE_HEIGHT);
    expect(distance(toStone(point), truth)).toBeLessThan(0.3 * distance(project(point), truth));
  }
});
