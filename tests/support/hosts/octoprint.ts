// The real OctoPrint, with a serial port that leads to a firmware's TCP port.
import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { endProcess, spawnDependent } from '../../../lib/system/programs.ts';
import { freePorts } from '../../../scripts/benchmarks/labs/private-lab.ts';
import { client, installed, serve, until } from './python.ts';

/** These would go online, or only take time. */
const LEFT_OUT =
  'achievements announcements backup discovery errortracking gcodeviewer health_check pi_support pluginmanager softwareupdate tracking virtual_printer';

/** Each opening of the port is a new connection, which resets the board, as DTR does. */
function cable(path, gcodePort) {
  let socat;
  let isPlugged = true;
  (function plug() {
    const pty = `pty,raw,echo=0,wait-slave,pty-interval=0.02,link=${path}`;
    socat = spawnDependent('socat', ['-t0', pty, `tcp:127.0.0.1:${gcodePort},nodelay`], { stdio: 'ignore' });
    socat.on('exit', () => isPlugged && plug());
  })();
  return () => {
    isPlugged = false;
    return endProcess(socat);
  };
}

/** `apiKey` is its owner's, and `watcherKey` that of a user who may only look. */
export async function startOctoPrint({ gcodePort, snapshotUrl, host = '127.0.0.1' } = {}) {
  const program = await installed('octoprint');
  const folder = mkdtempSync(join(tmpdir(), 'tablehand-octoprint-'));
  const [port] = await freePorts(1);
  const [apiKey, watcherKey] = [0, 1].map(() => randomBytes(16).toString('hex'));
  const tty = join(folder, 'ttyUSB0');
  const user = (key, groups) => ({
    active: true,
    password: 'none',
    apikey: key,
    groups,
    permissions: [],
    settings: {},
  });
  const users = { owner: user(apiKey, ['admins', 'users']), watcher: user(watcherKey, ['readonly']) };
  const config = {
    server: { firstRun: false, onlineCheck: { enabled: false }, pluginBlacklist: { enabled: false } },
    // A pseudo-terminal has no parity.
    serial: { additionalPorts: [tty], useParityWorkaround: 'never' },
    plugins: {
      _disabled: LEFT_OUT.split(' '),
      classicwebcam: { _config_version: 1, snapshot: snapshotUrl, stream: snapshotUrl },
    },
    accessControl: { defaultReauthenticationTimeout: 0 },
    devel: { webassets: { bundle: false, clean_on_startup: false } },
  };
  writeFileSync(join(folder, 'users.yaml'), stringify(users));
  writeFileSync(join(folder, 'config.yaml'), stringify(config));
  const url = `http://${host === '0.0.0.0' ? '127.0.0.1' : host}:${port}`;
  const api = client(url, apiKey);
  const args = ['serve', '--iknowwhatimdoing', '--basedir', folder, '--host', host, '--port', String(port)];
  const { end, freeze } = await serve(program, args, folder, () => api('/api/version'));

  const state = async () => (await api('/api/connection')).current.state;
  let unplug;
  /** To another printer, as its owner would. */
  async function plug(tcpPort) {
    await unplug?.();
    await until('OctoPrint to miss its port', async () => /^(Offline|Closed)/.test(await state()));
    unplug = cable(tty, tcpPort);
    await until('the serial port', () => existsSync(tty));
    await api('/api/connection', { command: 'connect', port: tty, baudrate: 115_200 });
    await until('OctoPrint to connect', async () => (await state()) === 'Operational');
  }
  if (gcodePort) await plug(gcodePort);

  return {
    driver: 'octoprint',
    url,
    port,
    apiKey,
    watcherKey,
    folder,
    api,
    state,
    plug,
    freeze,
    /** As from its own page. */
    send: (...commands) => api('/api/printer/command', { commands }),
    async print(gcode) {
      const form = new FormData();
      form.set('file', new Blob([gcode]), 'part.gcode');
      form.set('print', 'true');
      await api('/api/files/local', form);
    },
    /** Answers the next request for a key, as its owner would in the dialog. */
    async allowKey(decision = true) {
      let token;
      await until(
        'a request for a key',
        async () => ([token] = Object.keys((await api('/api/plugin/appkeys')).pending))[0],
      );
      await api(`/plugin/appkeys/decision/${token}`, { decision });
    },
    cancel: () => api('/api/job', { command: 'cancel' }),
    async close() {
      await Promise.all([end(), unplug?.()]);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
