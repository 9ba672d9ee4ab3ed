// The real Moonraker, in front of a Klipper's API socket.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePorts } from '../../../scripts/benchmarks/labs/private-lab.ts';
import { klippySocket } from './klippy-socket.ts';
import { client, installed, serve, until } from './python.ts';

/** Either `gcodePort` leads to a virtual Klipper, or `socket` to a real one. It trusts nobody without the key. */
export async function startMoonraker({ gcodePort, socket, snapshotUrl, settings } = {}) {
  const program = await installed('moonraker');
  const folder = mkdtempSync(join(tmpdir(), 'tablehand-moonraker-'));
  const [port] = await freePorts(1);
  const path = socket ?? join(folder, 'klippy.sock');
  const config = [
    `[server]\nhost: 127.0.0.1\nport: ${port}\nklippy_uds_address: ${path}`,
    '[machine]\nprovider: none\nvalidate_service: False\nvalidate_config: False',
    '[announcements]\ndev_mode: True',
    '[octoprint_compat]',
    '[authorization]',
    snapshotUrl ? `[webcam bed]\nstream_url: ${snapshotUrl}\nsnapshot_url: ${snapshotUrl}` : '',
  ];
  mkdirSync(join(folder, 'config'));
  writeFileSync(join(folder, 'config', 'moonraker.conf'), config.join('\n\n'));
  const url = `http://127.0.0.1:${port}`;
  const { end } = await serve(program, ['--datapath', folder], folder, () => client(url, '')('/access/info'));
  const apiKey = await keyFrom(join(folder, 'comms', 'moonraker.sock'));
  const api = client(url, apiKey);

  const state = async () => (await api('/server/info')).result.klippy_state;
  let klippy;
  /** To another printer, with more sections in its printer.cfg. */
  async function plug(tcpPort, sections) {
    await klippy?.close();
    await until('Moonraker to miss Klipper', async () => (await state()) === 'disconnected');
    klippy = await klippySocket(path, tcpPort, sections);
    await until('Moonraker to find Klipper', async () => (await state()) === 'ready');
  }
  if (gcodePort) await plug(gcodePort, settings);

  return {
    driver: 'moonraker',
    url,
    port,
    apiKey,
    folder,
    api,
    state,
    plug,
    /** As from Mainsail. */
    send: (...commands) => api('/printer/gcode/script', { script: commands.join('\n') }),
    print: (gcode) => klippy.print(gcode),
    /** The status objects of the virtual Klipper, for a test to change. */
    status: () => klippy.status,
    cancel: () => klippy.cancel(),
    async close() {
      await Promise.all([end(), klippy?.close()]);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Its socket on the machine itself needs no key. */
async function keyFrom(path) {
  const socket = connect(path);
  socket.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'access.get_api_key' })}\x03`);
  for await (const text of socket.setEncoding('utf8')) {
    const key = /"result": ?"(\w+)"/.exec(text)?.[1];
    if (key) return key;
  }
}
