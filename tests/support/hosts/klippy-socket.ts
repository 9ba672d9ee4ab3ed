// Klipper's API socket, as far as Moonraker uses it, in front of the virtual Klipper's G-code port.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { oneAtATime } from '../../../lib/work/waiting.ts';

const UPDATE_MS = 250;
const SETTINGS = {
  printer: { kinematics: 'cartesian', max_z_velocity: 50, max_z_accel: 1000 },
  stepper_z: { endstop_pin: '^PA7' },
  force_move: { enable_force_move: true },
  idle_timeout: { timeout: 600 },
};

export async function klippySocket(path, gcodePort, sections = {}) {
  const status = {
    webhooks: { state: 'ready', state_message: '' },
    configfile: { settings: { ...SETTINGS, ...sections }, config: {} },
    toolhead: { axis_minimum: [0, 0, 0, 0], axis_maximum: [220, 220, 250, 0], max_velocity: 500, max_accel: 5000 },
    gcode_move: { gcode_position: [0, 0, 0, 0] },
    print_stats: { state: 'standby', filename: '' },
    idle_timeout: { state: 'Ready' },
    extruder: { temperature: 20, target: 0 },
    heater_bed: { temperature: 20, target: 0 },
  };
  const port = connect({ port: gcodePort, host: '127.0.0.1', noDelay: true }).on('error', () => {});
  const inTurn = oneAtATime();
  /** One for each line that awaits its "ok". */
  const listeners = [];
  let client;

  const output = (response) => client?.output && client.send({ ...client.output, params: { response } });
  createInterface({ input: port }).on('line', (line) => {
    const state = /^\/\/ Klipper state: (Ready|Shutdown|Disconnect)/.exec(line)?.[1];
    if (state) status.webhooks.state = state === 'Disconnect' ? 'startup' : state.toLowerCase();
    if (state === 'Disconnect') client?.socket.end();
    else if (state) output(line);
    else if (line.startsWith('ok')) listeners.shift()(line.slice(3), true);
    else listeners[0]?.(line, false);
  });
  const exchange = (line) =>
    new Promise((resolve) => {
      const lines = [];
      listeners.push((text, isLast) => {
        if (text) lines.push(isLast && text.startsWith('FIRMWARE') ? `// ${text}` : text);
        if (isLast) resolve(lines);
      });
      port.write(`${line}\n`);
    });
  const run = (script) =>
    inTurn(async () => {
      for (const line of script.split('\n')) {
        const answer = await exchange(line);
        answer.forEach(output);
        const error = answer.find((text) => text.startsWith('!!'));
        if (error) throw new Error(error.slice(3));
        if (line === 'FIRMWARE_RESTART') return void (status.gcode_move.gcode_position = [0, 0, 0, 0]);
        status.gcode_move.gcode_position = (await exchange('M114'))[0].match(/-?[\d.]+/g).map(Number);
      }
    });
  const pick = (objects) => ({
    eventtime: performance.now() / 1000,
    status: Object.fromEntries(Object.keys(objects).map((name) => [name, status[name] ?? {}])),
  });

  const endpoints = {
    info: () => ({
      ...status.webhooks,
      software_version: 'v0.13.0-simulated',
      klipper_path: '/none',
      python_path: '/none',
    }),
    list_endpoints: () => ({ endpoints: Object.keys(endpoints) }),
    register_remote_method: () => {},
    emergency_stop: () => void exchange('M112'),
    'gcode/script': ({ script }) => run(script),
    'gcode/subscribe_output': ({ response_template }) => void (client.output = response_template),
    'objects/list': () => ({ objects: Object.keys(status) }),
    'objects/query': ({ objects }) => pick(objects),
    'objects/subscribe': (params) => pick((client.subscription = params).objects),
  };
  const server = createServer((socket) => {
    const send = (message) => socket.writable && socket.write(`${JSON.stringify(message)}\x03`);
    client = { socket, send };
    let partial = '';
    socket.on('error', () => {}).setEncoding('utf8');
    socket.on('data', (text) => {
      const requests = (partial + text).split('\x03');
      partial = requests.pop();
      for (const { id, method, params } of requests.map((request) => JSON.parse(request))) {
        new Promise((resolve) => resolve(endpoints[method](params))).then(
          (result) => send({ id, result: result ?? {} }),
          ({ message }) => send({ id, error: { error: 'WebRequestError', message } }),
        );
      }
    });
  });
  const updates = setInterval(() => {
    const { objects, response_template } = client?.subscription ?? {};
    if (objects) client.send({ ...response_template, params: pick(objects) });
  }, UPDATE_MS);
  await run('');
  await once(server.listen(path), 'listening');

  return {
    /** Resolves once the print has begun. */
    print(gcode) {
      output('File opened:part.gcode Size:1');
      status.print_stats.state = 'printing';
      void (async () => {
        for (const line of gcode.split('\n')) if (status.print_stats.state === 'printing') await run(line);
        status.print_stats.state = 'complete';
      })();
    },
    status,
    cancel: () => void (status.print_stats.state = 'cancelled'),
    async close() {
      clearInterval(updates);
      port.destroy();
      client?.socket.destroy();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
