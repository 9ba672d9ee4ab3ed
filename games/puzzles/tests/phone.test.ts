import { expect, test } from 'vitest';
import { visitsOf } from '../play/tap-plan.ts';
import { EXAMPLES } from '../bench/samples.ts';
import { describeId } from '../rules/notations.ts';
import { canvasMmPerPx } from '../simulate/phone/body.ts';
import { Display, DozingApp } from '../simulate/dozing.ts';
import { layKeys } from '../simulate/phone/keypad.ts';
import { PuzzleApp, screenshot } from '../simulate/puzzle-app.ts';
import { Screen } from '../simulate/phone/screen.ts';
import { touchRulesOf } from '../simulate/apps.ts';
import { solve } from '../think/solve.ts';

/** The app's cell and margin, in pixels. */
const LAYOUT = { keen: [48, 24], pearl: [31, 15], pegs: [33, 16] };

async function onPhone(game, id, use) {
  const display = new Display();
  const launch = async (desktop) => PuzzleApp.launch(desktop, game, id, await screenshot(desktop, game, id));
  const app = new DozingApp(await launch(await display.hold()), display, launch);
  const rules = touchRulesOf(game, describeId(game, id));
  const screen = new Screen(app, rules, { completionDialog: true });
  const [cellPx, marginPx] = LAYOUT[game] ?? [32, 16];
  const toMm = (units, px) => (marginPx + units * cellPx - px / 2) * canvasMmPerPx(app.canvas);
  const play = ({ inGrid: [x, y], taps = 1, isLong = false, key, to }) => {
    const onScreen = ([u, v]) => [toMm(u, app.canvas.width), toMm(v, app.canvas.height)];
    if (to) return screen.drag(onScreen([x, y]), onScreen(to));
    for (let tap = 0; tap < taps; tap++) screen.touch(onScreen([x, y]), isLong && tap === 0);
    if (key) screen.touch(layKeys(rules.keys).find((laid) => laid.key === key).centre, false);
  };
  try {
    await use(play, screen, app);
  } finally {
    await app.close();
  }
}

test.concurrent.each(
  [
    ['lightup', 'L', 1, [0.5, 0.5]],
    ['loopy', '#', 2, [2.5, 0]],
    ['pearl', '#', 2, [3, 0.5]],
  ].filter(([game]) => game in EXAMPLES),
)('a partly and wrongly played %s is put right in the real app', async (game, piece, perCell, wrong) => {
  const id = EXAMPLES[game][1];
  const { solution, gestures } = solve({ game, id }, 20_000);
  const [right, noted] = visitsOf(gestures).map(({ inGrid }) => inGrid);
  const indexOf = (place) => place.map((units) => Math.floor(units * perCell));
  const marks = solution.map((row) => [...row].fill('.'));
  const enter = (place, mark) => (marks[indexOf(place)[1]][indexOf(place)[0]] = mark);

  await onPhone(game, id, async (play, screen) => {
    for (const inGrid of [right, wrong]) play({ inGrid });
    play({ inGrid: noted, isLong: true });
    [right, wrong, noted].forEach((place) => enter(place, place === noted ? 'x' : piece));
    const rest = visitsOf(solve({ game, id, marks: marks.map((row) => row.join('')) }, 20_000).gestures);
    const isWrong = ({ inGrid }) => inGrid.join() === wrong.join();
    expect(rest.filter(isWrong)).toHaveLength(1);
    rest.filter((spot) => !isWrong(spot)).forEach(play);
    expect((await screen.shown()).hasDialog).toBe(false);
    rest.filter(isWrong).forEach(play);
    expect((await screen.shown()).hasDialog).toBe(true);
  });
});

test.concurrent.runIf(EXAMPLES.keen)(
  'Keen is typed on the keypad, is kept while the phone dozes, and a second tap on a cell turns pencil marks on',
  async () => {
    const id = EXAMPLES.keen[1];
    const [last, ...others] = visitsOf(solve({ game: 'keen', id }, 20_000).gestures);
    await onPhone('keen', id, async (play, screen, app) => {
      others.forEach(play);
      play({ ...last, taps: 2 });
      expect(await screen.isSolved()).toBe(false);
      const { rgb } = await app.picture();
      await app.doze();
      expect(Buffer.compare((await app.picture()).rgb, rgb)).toBe(0);
      play(last);
      expect(await screen.isSolved()).toBe(true);
    });
  },
);

test.concurrent.each([
  ['pegs', '4x4:PPHPOOOOOOOOOOOO', 'drags, and a flash'],
  ['flood', '3x2:078078,2', 'a narrow window, many colours, and the status bar'],
])('%s %s is solved by its last gesture, and not before: %s', async (game, id) => {
  const spots = visitsOf(solve({ game, id }, 20_000).gestures);
  await onPhone(game, id, async (play, screen) => {
    spots.slice(0, -1).forEach(play);
    expect(await screen.isSolved()).toBe(false);
    play(spots.at(-1));
    expect(await screen.isSolved()).toBe(true);
  });
});

test.concurrent('a game that is lost is not solved, though the app flashes', async () => {
  await onPhone('samegame', '3x2c3s2:1,2,1,1,2,3', async (play, screen) => {
    for (const inGrid of [
      [0.5, 1.5],
      [0.5, 1.5],
    ])
      play({ inGrid, taps: 2 });
    expect(await screen.isSolved()).toBe(false);
  });
});
