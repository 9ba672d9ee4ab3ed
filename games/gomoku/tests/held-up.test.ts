// What a friend is told, on a real broker, with a test in the place of the services.
import { expect, onTestFinished, test } from 'vitest';
import { Lab } from '../../../lib/lab/lab.ts';
import { appendToJournal } from '../../../lib/storage/journal.ts';
import { announcePresence } from '../../../lib/storage/presence.ts';
import { openStorage } from '../../../lib/storage/storage.ts';
import { connectBus, eventually, privateBroker } from '../../../tests/support/broker.ts';
import { MatchSettings } from '../schemas/match.ts';
import { FollowedGames } from '../serve/friends/followed-games.ts';
import { standingOf } from '../show/console/friend/standing.ts';

test('a friend is not told to play while the board is wrong, the robot is down or the connection is lost', async () => {
  const broker = await privateBroker();
  await broker.start();
  const bus = await connectBus(broker.url);
  const storage = await openStorage(bus.nats);
  const ending = new AbortController();
  const problems = {};
  const leaving = ['planner', 'vision', 'hardware-bridge'].map((service) => {
    const presence = { service, instance: service, startedAt: new Date().toISOString() };
    return announcePresence(bus, storage.presence, () => ({ ...presence, problem: problems[service] }));
  });
  onTestFinished(async () => {
    ending.abort();
    await Promise.all(leaving.map((leave) => leave()));
    await bus.close();
    await broker.close();
  });
  const write = (event) => appendToJournal(bus, { rig: 'sim', job: 'game' }, event);
  const games = new FollowedGames(new Lab(bus, storage), ending.signal);
  const told = async (isLost) => {
    const { game, holdUp } = await games.current('game');
    const position = { black: [], white: [], toMove: game.colour };
    return standingOf({ game: { ...game, size: 9, position }, holdUp, role: 'player' }, isLost);
  };
  const isTold = (standing) => eventually(async () => expect(await told()).toMatchObject(standing));
  const heldUp = (why) => ({ title: 'The game is held up', detail: expect.stringContaining(why), tone: 'attention' });

  await write({ type: 'queued', game: 'gomoku', gomoku: MatchSettings.parse({ friend: true }) });
  await write({ type: 'asked', need: 'put-right', instruction: 'Take away the stone on a1.' });
  await isTold(heldUp('put it right'));
  await write({ type: 'asked', need: 'friend', instruction: 'Wait.' });
  await isTold({ title: 'Your turn' });
  expect(await told(true)).toMatchObject({ title: 'The game is held up' });
  problems['hardware-bridge'] = 'The connection to the gantry closed.';
  await isTold(heldUp('out of order'));
  delete problems['hardware-bridge'];
  await isTold({ title: 'Your turn' });
});
