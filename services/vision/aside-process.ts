// A program: it runs the tasks that aside.ts sends it, and asks there for frames.
import type { Frame } from '../../contracts/pictures/frame.ts';
import { GAME_FOLDERS } from '../../games/index.ts';
import { loadGames } from '../../lib/games/load.ts';
import { loadOpenCv } from '../../lib/imaging/opencv.ts';
import type { Frames } from '../../lib/imaging/see.ts';
import { outputOf, type Settled, settled } from '../../lib/work/settled.ts';
import type { Errand, FromAside, ToAside } from './aside.ts';
import { loadVisionTasks } from './tasks.ts';

const send = (message: FromAside) => process.send!(message, undefined, undefined, () => undefined);

const errands = new Map<number, (result: Settled<unknown>) => void>();
let errandsSent = 0;

async function ask(errand: Errand): Promise<unknown> {
  const number = ++errandsSent;
  send({ errand: number, ...errand });
  const result = await new Promise<Settled<unknown>>((resolve) => errands.set(number, resolve));
  errands.delete(number);
  return outputOf(result);
}

const frames: Frames = {
  load: (frame) => ask({ load: frame }) as Promise<Buffer>,
  store: (jpeg) => ask({ store: jpeg }) as Promise<Frame>,
};

// Not awaited here: a message that came before there is a listener would be lost.
const ready = Promise.all([loadGames(GAME_FOLDERS).then(loadVisionTasks), loadOpenCv()]);

async function run(subject: string, request: unknown): Promise<void> {
  const result = await settled(async () => {
    const [tasks] = await ready;
    return tasks.get(subject)!.run(request, frames);
  });
  send({ result, residentBytes: process.memoryUsage.rss() });
}

process.on('message', (message: ToAside) => {
  if ('errand' in message) errands.get(message.errand)?.(message.result);
  else void run(message.subject, message.request);
});
process.on('disconnect', () => process.exit());
