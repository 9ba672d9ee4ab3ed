import { AXES } from '../../../contracts/motion.ts';
import type { Gantry } from '../gantry.ts';
import type { MarlinLink } from './link.ts';
import { fixed } from './protocol.ts';

const HOMING_MS = 60_000;
const feed = (speedMmPerS: number) => `F${fixed(speedMmPerS * 60)}`;

export async function marlinGantry(link: MarlinLink): Promise<Gantry> {
  async function prepare() {
    await link.greet();
    // Millimetres, absolute positions, and motors that stay on: idle ones switch off silently and can slip.
    for (const command of ['G21', 'G90', 'M84 S0']) await link.send(command);
  }

  await prepare();
  const moveTo: Gantry['moveTo'] = (target, speedMmPerS) => {
    const words = AXES.flatMap((axis) => {
      const mm = target[axis];
      return mm === undefined ? [] : axis[0]!.toUpperCase() + fixed(mm);
    });
    return link.send(['G1', ...words, feed(speedMmPerS)].join(' '));
  };
  const moveBy: Gantry['moveBy'] = async (offset, speedMmPerS) => {
    await link.send('G91');
    await moveTo(offset, speedMmPerS);
    await link.send('G90');
  };
  async function position() {
    await link.send('M400');
    const [xMm, yMm, zMm] = /X:(\S+) Y:(\S+) Z:(\S+)/
      .exec((await link.ask('M114')).join())!
      .slice(1)
      .map(Number);
    return { xMm: xMm!, yMm: yMm!, zMm: zMm! };
  }
  return {
    firmware: { name: 'marlin', version: '', advice: [] },
    homesZOverBed: false,
    lost: link.lost,
    moveTo,
    moveBy,
    lift: (mm, speedMmPerS) => moveBy({ zMm: mm }, speedMmPerS).then(() => true),
    home: (axes) => link.send(axes === 'xy' ? 'G28 X Y' : 'G28 Z', HOMING_MS),
    position,
    dwell: (ms) => link.send(`G4 P${ms}`, ms),
    settle: () => link.send('M400'),
    async perform(action) {
      for (const command of ['M400', action].flat()) await link.send(command as string);
    },
    converse: (line) => link.ask(line),
    async halt(cause) {
      // M112 would be as quick, but only a power cycle undoes it.
      link.interrupt('M410', cause);
      await prepare();
      return position();
    },
    close: () => link.close(),
  };
}
