// Debian's camera servers, and where a camera's password may go. With no device, each serves a picture that says so.
import { spawn } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { cameraAt } from '../../contracts/rig/cameras.ts';
import { captureFrame } from '../../contracts/subjects/index.ts';
import { endProcess, requireProgram } from '../../lib/system/programs.ts';
import { freePorts, startPrivateLab } from '../../scripts/benchmarks/labs/private-lab.ts';
import { connectBus, plainSubscriber } from '../support/broker.ts';
import { digestChallenge, isRightDigest, open, PASSWORD, pictureOf, serve, widthOf } from '../support/cameras.ts';
import { tablehand } from '../support/cli.ts';

const folder = mkdtempSync(join(tmpdir(), 'tablehand-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function expectPictures(context, program, args, port, paths) {
  const server = spawn(requireProgram(program), args, { stdio: 'ignore' });
  context.onTestFinished(() => endProcess(server, 0));
  const capture = (password, path) => open(context, cameraAt(`me:${password}@127.0.0.1:${port}${path}`, 0)).capture();
  for (const path of paths) {
    expect(await vi.waitFor(() => widthOf(capture(PASSWORD, path)), { timeout: 60_000, interval: 300 })).toBe(640);
    await expect(capture('wrong', path)).rejects.toThrow('another user or password');
  }
}

test('ustreamer gives snapshots and a stream, for a Basic password', async (context) => {
  const [port] = await freePorts(1);
  const args = [`--device=${folder}/video0`, `--port=${port}`, '--user=me', `--passwd=${PASSWORD}`];
  await expectPictures(context, 'ustreamer', args, port, ['/snapshot', '/stream']);
});

test.for([
  ['Basic', 1],
  ['Digest', 2],
])('motion gives snapshots and a stream, for a %s password', async ([, method], context) => {
  const [port] = await freePorts(1);
  const settings = [`video_device ${folder}/video0`, `target_dir ${folder}`, 'movie_output off', 'stream_maxrate 10'];
  settings.push(`stream_port ${port}`, `stream_auth_method ${method}`, `stream_authentication me:${PASSWORD}`);
  writeFileSync(join(folder, 'motion.conf'), `${settings.join('\n')}\n`);
  await expectPictures(context, 'motion', ['-n', '-c', join(folder, 'motion.conf')], port, ['/current', '/']);
});

test('no password of a camera reaches a log, the bus, the stored data or the API, whether it works or fails', async (context) => {
  const picture = await pictureOf(64);
  let isBroken = false;
  const server = createServer(({ headers }, response) => {
    if (!isBroken && isRightDigest(headers.authorization, 'GET')) return response.end(picture);
    response.writeHead(401, { 'www-authenticate': digestChallenge() }).end();
  });
  const url = `http://me:${PASSWORD}@${await serve(context, server)}/pwd=s3cret?pwd=s3cret`;
  const lab = await startPrivateLab([`--camera-url=${url}`, '--log-level=debug']);
  context.onTestFinished(() => lab.close());
  const [bus, subscriber] = [await connectBus(lab.natsUrl), await plainSubscriber(lab.natsUrl)];
  context.onTestFinished(() => Promise.all([bus.close(), subscriber.close()]));

  await bus.call(captureFrame, { rig: 'sim' }, {});
  isBroken = true;
  const said = [];
  for (const command of ['play unruly --json', 'doctor', 'status --json']) {
    const { stdout, stderr } = await tablehand(command.split(' '), { TABLEHAND_NATS_URL: lab.natsUrl });
    said.push(stdout + stderr);
  }
  for (const route of ['status', 'jobs', 'logs', 'rigs/sim/camera.jpg'])
    said.push(await (await fetch(`${lab.consoleUrl}/api/${route}`)).text());
  const files = readdirSync(lab.dataDir, { recursive: true }).map((name) => join(lab.dataDir, name));
  const stored = files
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())
    .map((path) => readFileSync(path, 'latin1'));

  for (const [place, texts] of Object.entries({ said, stored, bus: [JSON.stringify(subscriber.messages)] }))
    expect([place, texts.join().includes('another user or password')]).toEqual([place, true]);
  const everything = [...said, ...stored, ...lab.output, JSON.stringify(subscriber.messages)];
  expect(everything.join('\n').match(/.{0,80}s3cret/g)).toBeNull();
});
