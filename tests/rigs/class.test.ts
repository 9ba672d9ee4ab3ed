// A teacher and two students on a whole lab that has TLS.
import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { connect } from '@nats-io/transport-node';
import { afterAll, beforeAll, expect, test } from 'vitest';
import WebSocket from 'ws';
import { dealAndStart, pauseJob, resumeJob, startJob } from '../../contracts/subjects/index.ts';
import { actInMatch } from '../../games/gomoku/subjects.ts';
import { readCertificate, signOwnCertificate } from '../../lib/service/certificate.ts';
import { CLI, run, startPrivateLab } from '../../scripts/benchmarks/labs/private-lab.ts';
import { connectBus } from '../support/broker.ts';
import { tablehand } from '../support/cli.ts';

let lab, caFile, tokens, secureUrl;

beforeAll(async () => {
  lab = await startPrivateLab(['--tls=on', '--sim-speed=100']);
  caFile = join(lab.dataDir, 'secrets', 'tls', 'ca.pem');
  secureUrl = lab.consoleUrl.replace('http', 'https');
  const env = { TABLEHAND_NATS_URL: lab.operatorUrl };
  const { stdout } = await run(CLI, ['accounts', 'add', '--json'], { env, input: 'Ada\r\nBob\r\n' });
  tokens = Object.fromEntries(JSON.parse(stdout).accounts.map(({ name, token }) => [name, token]));
});
afterAll(() => lab.close());

const as = (who) => ({
  TABLEHAND_NATS_URL: lab.natsUrl.replace('nats://', `tls://${who}:${tokens[who]}@`),
  TABLEHAND_CA: caFile,
});

test('the console and its WebSockets are encrypted, and plain HTTP leads there', async () => {
  const ca = await (await fetch(`${lab.consoleUrl}/ca.pem`)).text();
  const headers = { authorization: `Bearer ${tokens.ada}` };
  const [response] = await once(get(`${secureUrl}/api/me`, { ca, headers }), 'response');
  expect(JSON.parse(Buffer.concat(await response.toArray()))).toMatchObject({ name: 'ada' });
  const socket = new WebSocket(`${secureUrl.replace('http', 'ws')}/api/events`, { ca, headers });
  await once(socket, 'open');
  socket.terminate();

  const plain = (path) => fetch(lab.consoleUrl + path, { headers, redirect: 'manual' });
  expect((await plain('/')).headers.get('location')).toBe(`${secureUrl}/`);
  expect([(await plain('/api/me')).status, (await plain('/healthz')).ok]).toEqual([403, true]);
});

test('the broker takes nobody unencrypted, and a client that cannot check it is told how', async () => {
  await expect(connect({ servers: lab.natsUrl, tls: null })).rejects.toThrow(/tls/i);
  const { json } = await tablehand(['status', '--json'], { ...as('ada'), TABLEHAND_CA: '' });
  expect(json.error.message).toContain('TABLEHAND_CA');
});

test("a student's command line plays a job, which is theirs", async () => {
  const args = ['play', 'unruly', '--preset=6x6dn', '--seed=71271', '--label', 'First <try>', '--json'];
  const { json } = await tablehand(args, as('ada'));
  expect(json).toMatchObject({ outcome: 'solved' });
  const { rigs } = (await tablehand(['status', '--json'], as('bob'))).json;
  expect(rigs[0].job).toMatchObject({ job: json.job, owner: 'ada', label: 'First <try>' });
});

test('the planner itself keeps a job from another student, who can only stop the rig', async () => {
  const bus = await connectBus(lab.operatorUrl);
  const [ada, bob] = ['ada', 'bob'].map((name) => bus.as({ name, role: 'student' }));
  const rig = 'sim';
  await ada.call(dealAndStart, {}, { rig, game: 'gomoku', gomoku: { size: 9 } });
  const resign = { rig, action: { type: 'resign' } };
  const refusal = (asked) => expect(asked).rejects.toMatchObject({ code: 'forbidden' });
  await refusal(bob.call(actInMatch, {}, resign));
  await refusal(bob.call(pauseJob, {}, { rig }));
  await ada.call(pauseJob, {}, { rig });
  await refusal(bob.call(actInMatch, {}, resign));
  await refusal(bob.call(resumeJob, {}, { rig }));
  await refusal(bob.call(startJob, {}, { rig, game: 'gomoku' }));
  expect(await ada.call(actInMatch, {}, resign)).toMatchObject({ state: 'ended' });
  await bus.close();
  expect((await tablehand(['stop', '--json'], as('bob'))).json).toMatchObject({ rig, state: 'stopped' });
});

test('a new name is signed by the same authority, and a folder without a certificate is refused', async () => {
  const folder = join(lab.dataDir, 'other');
  await signOwnCertificate(folder, '');
  const authority = new X509Certificate(readFileSync(join(folder, 'ca.pem')));
  await signOwnCertificate(folder, 'lab.test, 192.0.2.7');
  const renewed = new X509Certificate(readCertificate(folder).cert);
  expect([renewed.verify(authority.publicKey), renewed.checkHost('lab.test'), renewed.checkIP('192.0.2.7')]).toEqual([
    true,
    'lab.test',
    '192.0.2.7',
  ]);
  expect(() => readCertificate(lab.dataDir)).toThrow('a folder with cert.pem');
});
