// A whole job through each real print server, behind a proxy with a password, in a lab that logs all it can.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { eventually, plainSubscriber } from '../support/broker.ts';
import { hostedLab } from '../support/hosts/lab.ts';
import { passwordProxy } from '../support/hosts/proxy.ts';
import { until } from '../support/hosts/python.ts';
import { FIRMWARE_BEHIND, START } from '../support/hosts/rigs.ts';

const PASSWORD = 'sw0rd@fish/%é';
const ROUTES = ['/api/status', '/api/rigs/sim/set-up', '/api/jobs', '/api/logs?level=debug', '/metrics'];

test.for(['octoprint', 'moonraker'])(
  'through %s a job is stopped, reset and finished, and its key and password stay in the bridge',
  async (driver, context) => {
    const flags = [`--sim-firmware=${FIRMWARE_BEHIND[driver]}`, '--sim-speed=10', '--sim-camera-resolution=640x480'];
    let proxy;
    const address = async ({ port, apiKey }) => ({
      url: (proxy = await passwordProxy(context, port, PASSWORD)).url,
      apiKey,
    });
    const { lab, server, bridge, run } = await hostedLab(context, START[driver], flags, { address, logLevel: 'debug' });
    const subscriber = await plainSubscriber(lab.operatorUrl, '>');
    context.onTestFinished(() => subscriber.close());
    const outputs = [];
    async function onLab(command) {
      const output = await run(command);
      outputs.push(output.stdout, output.stderr);
      return output.lines.at(-1);
    }

    const playing = onLab('play unruly --seed 1 --preset 6x6dn');
    const tapped = until('two taps', () => subscriber.on(/\.acted$/).length > 1, 600_000);
    expect(await Promise.race([tapped, playing])).toBeUndefined();
    expect((await onLab('stop')).error).toBeUndefined();
    expect((await playing).outcome).toBe('stopped');
    expect((await onLab('reset')).state).toBe('idle');
    const { job, ...result } = await onLab('resume');
    expect(result).toMatchObject({ outcome: 'solved', simulator: { appAgrees: true, collisions: 0 } });

    const post = async (path, body = {}) => {
      const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
      return (await fetch(`${lab.consoleUrl}/api/${path}`, request)).json();
    };
    const match = await post('rigs/sim/jobs', { game: 'gomoku', gomoku: { size: 9, friend: true } });
    const { playerLink } = await post(`jobs/${match.job}/invitation`, { showsCamera: true });
    const asGuest = async (path) => {
      const headers = { authorization: `Bearer ${playerLink.split('#')[1]}` };
      return (await fetch(new URL(path, playerLink), { headers })).text();
    };
    const guestPages = () => Promise.all(['', 'api/game', 'api/camera.jpg'].map(asGuest));
    const seenByGuest = await guestPages();

    // Failures are where an address gets quoted.
    proxy.close();
    await eventually(() => expect(bridge.output.join()).toContain('nothing listens there; check the address'));
    seenByGuest.push(...(await guestPages()));
    expect(JSON.parse(seenByGuest.at(-2)).role).toBe('player');
    await post('rigs/sim/pause');
    expect((await onLab('home')).error.code).toBe('gantry-fault');
    await onLab('doctor');
    const backup = join(lab.dataDir, 'lab.backup.gz');
    await onLab(`backup ${backup}`);
    const get = async (path) => {
      const response = await fetch(lab.consoleUrl + path);
      expect(response.status, path).toBe(200);
      return Buffer.from(await response.arrayBuffer());
    };
    const stored = readdirSync(lab.dataDir, { recursive: true }).map((name) => join(lab.dataDir, name));
    const places = {
      'the logs': [...bridge.output, ...lab.output],
      "a guest's page": seenByGuest,
      'the bus': subscriber.messages.map(({ text }) => text),
      'the commands': outputs,
      'the console': await Promise.all(ROUTES.map(get)),
      'the recording': Object.values(unzipSync(await get(`/api/jobs/${job}/recording.zip`))),
      'the backup': [gunzipSync(readFileSync(backup))],
      'the data folder': stored.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path)),
    };
    const secrets = [server.apiKey, PASSWORD, encodeURIComponent(PASSWORD), proxy.basic];
    for (const [place, contents] of Object.entries(places)) {
      const whole = Buffer.concat(contents.map((content) => Buffer.from(content)));
      expect(whole.length, place).toBeGreaterThan(100);
      expect(
        secrets.filter((secret) => whole.includes(secret)),
        place,
      ).toEqual([]);
    }
  },
);
