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
  return {
    lost: link.lost,
    moveTo(target, speedMmPerS) {
      const words = AXES.flatMap((axis) => {
        const mm = target[axis];
        return mm === undefined ? [] : axis[0]!.toUpperCase() + fixed(mm);
      });
      return link.send(['G1', ...words, feed(speedMmPerS)].join(' '));
    },
    async lift(mm, speedMmPerS) {
      for (const command of ['G91', `G1 Z${fixed(mm)} ${feed(speedMmPerS)}`, 'G90']) await link.send(command);
    },
    home: (axes) => link.send(axes === 'xy' ? 'G28 X Y' : 'G28 Z', HOMING_MS),
    dwell: (ms) => link.send(`G4 P${ms}`, ms),
    settle: () => link.send('M400'),
    async halt(cause) {
      // M112 would be as quick, but only a power cycle undoes it.
      link.interrupt('M410', cause);
      await prepare();
    },
    close: () => link.close(),
  };
}
