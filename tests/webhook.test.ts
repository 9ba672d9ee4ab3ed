// The webhook on a real broker, with a test in the place of the planner.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createServer } from '../lib/http/server.ts';
import { Lab } from '../lib/lab/lab.ts';
import { createLog } from '../lib/service/log.ts';
import { WebhookSettings } from '../contracts/lab/webhook.ts';
import { jobJournal, queueChanged } from '../contracts/subjects/index.ts';
import { openStorage } from '../lib/storage/storage.ts';
import { CLI, run } from '../scripts/benchmarks/labs/private-lab.ts';
import { tellOfJobs } from '../services/gateway/watching/webhook/news.ts';
import { serveWebhook } from '../services/gateway/watching/webhook/serve.ts';
import { Webhook } from '../services/gateway/watching/webhook/webhook.ts';
import { connectBus, eventually, plainSubscriber, privateBroker } from './support/broker.ts';
import { webhookReceiver } from './support/webhook-receiver.ts';

let broker, bus, app, context, webhook;
const ending = new AbortController();
const logged = [];
beforeAll(async () => {
  broker = await privateBroker();
  await broker.start();
  bus = await connectBus(broker.url);
  context = { bus, log: createLog('gateway', 'debug', (line) => logged.push(line)), signal: ending.signal };
  [app, webhook] = [await createServer(context.log, ''), await Webhook.open(context)];
  tellOfJobs(webhook, new Lab(bus, await openStorage(bus.nats)));
  serveWebhook(webhook, app, bus);
});
afterAll(async () => {
  ending.abort();
  await bus.close();
  await broker.close();
});

const api = async (path, body) => (await app.inject({ method: 'POST', url: `/api/webhook${path}`, body })).json();
const write = (job, event) => bus.publish(jobJournal, { rig: 'sim', job, type: event.type }, event);
const ENDED = { type: 'ended', outcome: 'solved' };

test('it tells of a wait, a pause and an end, and what users wrote stays out of the text that a chat shows', async () => {
  const { url, heard } = await webhookReceiver();
  await api('', { url, waitS: 0 });
  const words = '<!channel> @everyone [x](http://a) "\\ \u2028';
  write('one', { type: 'queued', game: 'unruly', owner: 'ada', label: '<!channel> @everyone' });
  write('one', { type: 'asked', instruction: words });
  await eventually(() => expect(heard).toHaveLength(1));
  write('one', { type: 'paused', reason: { code: '@here', message: words } });
  write('one', ENDED);
  await eventually(() => expect(heard).toHaveLength(3));
  const job = { job: 'one', rig: 'sim', game: 'unruly', owner: 'ada', label: '<!channel> @everyone' };
  expect(heard.map(({ body }) => body)).toMatchObject([
    { ...job, event: 'waiting', detail: words, text: 'Job one of ada on rig sim waits for a person.' },
    { ...job, event: 'paused', detail: words, content: 'Job one of ada on rig sim is paused.' },
    { ...job, event: 'ended', outcome: 'solved', text: 'Job one of ada on rig sim ended: solved.' },
  ]);
});

test('a short wait, and an event that was not chosen, are no news', async () => {
  const { url, heard } = await webhookReceiver();
  await api('', { url, events: ['waiting', 'ended'] });
  write('two', { type: 'asked', instruction: 'Move.' });
  write('two', { type: 'paused', reason: { code: 'paused', message: 'Paused.' } });
  write('two', ENDED);
  await eventually(() => expect(heard.map(({ body }) => body.event)).toEqual(['ended']));
});

test('a queued job is told of when it is called to the table, and when it ends without having started', async () => {
  const { url, heard } = await webhookReceiver();
  await api('', { url });
  const now = new Date().toISOString();
  const ticket = { job: 'three', rig: 'sim', game: 'unruly', limitS: 60, queuedAt: now };
  const ended = { state: 'ended', outcome: 'stopped' };
  for (const change of [{ state: 'waiting' }, { ...ended, startedAt: now }, { state: 'called' }, ended])
    bus.publish(queueChanged, { rig: 'sim' }, { ...ticket, ...change });
  await eventually(() => expect(heard.map(({ body }) => body.event)).toEqual(['waiting', 'ended']));
});

test('a message is tried again after an error of the receiver, but not after a refusal or at another address', async () => {
  const statuses = [302, 404, 503, 200];
  const { url, heard } = await webhookReceiver((response, nth) =>
    response.writeHead(statuses[nth - 1], { location: '/else' }).end(),
  );
  await api('', { url });
  for (const job of ['a', 'b', 'c']) write(job, ENDED);
  await eventually(() => expect(heard.map(({ url, body }) => url + body.job)).toEqual(['/a', '/b', '/c', '/c']));
});

test('a receiver that hangs is kept no more than 100 messages, and does not delay the next receiver', async () => {
  const [dead, next] = [await webhookReceiver(() => {}), await webhookReceiver()];
  const fresh = await Webhook.open(context);
  await fresh.set(WebhookSettings.parse({ url: dead.url }));
  const results = [];
  fresh.on('settled', (result) => results.push(result));
  for (let count = 0; count < 111; count++) fresh.send({ event: 'ended', time: new Date().toISOString() });
  expect(results).toEqual(Array(10).fill('dropped'));
  await fresh.set(WebhookSettings.parse({ url: next.url }));
  expect((await fresh.test()).last).toEqual({ time: expect.any(String) });
  expect(next.heard.map(({ body }) => body.event)).toEqual(['test']);
});

test('the address outlasts a restart, and its secrets show in no answer, log or message of the bus', async () => {
  const { url, heard } = await webhookReceiver((response) => response.writeHead(403).end('hush'));
  const watcher = await plainSubscriber(broker.url);
  const input = `${url.replace('//', '//me:hush%21@')}/hush?key=hush\n`;
  const set = await run(CLI, ['webhook', 'set', '--events=paused', `--nats-url=${broker.url}`], { input });
  expect(set.stdout, set.stderr).toContain('is told when a job pauses.');

  const state = await (await Webhook.open(context)).test();
  expect(state.last.trouble).toBe('The receiver answered with status 403.');
  expect(heard).toMatchObject([{ url: '/hush?key=hush', headers: { authorization: `Basic ${btoa('me:hush!')}` } }]);
  const refusals = await Promise.all(['file:///hush', 'hush'].map((bad) => api('', { url: bad })));
  expect(refusals).toMatchObject([{ error: {} }, { error: {} }]);
  await watcher.close();
  expect(JSON.stringify([set, state, refusals, logged, watcher.messages])).not.toContain('hush');

  await api('/remove');
  expect([(await Webhook.open(context)).state, (await api('/test')).error.code]).toEqual([{}, 'not-found']);
});
